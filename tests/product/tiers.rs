//! The interpreter and the JIT must not be told apart, by output or by backtrace.
//!
//! `PCT_SEEDS=FIRST..END` runs other seeds than the quick few.

use std::cell::RefCell;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::rc::Rc;

use pct::bytecode::Packfile;
use pct::jit::Jit;
use pct::runtime::{Interpreter, Options, Streams};

use crate::random_programs::program;

/// Output that fails once it is long, which ends a program that would go on for ever.
#[derive(Clone, Default)]
struct Captured(Rc<RefCell<Vec<u8>>>);

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.borrow().len() > 100_000 {
            Err(io::ErrorKind::BrokenPipe.into())
        } else {
            self.0.borrow_mut().write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a program prints, and then how it ends.
pub fn transcript(packfile: Packfile, options: Options) -> String {
    let output = Captured::default();
    let streams = Streams {
        input: Box::new(io::empty()),
        output: Box::new(output.clone()),
        error: Box::new(io::sink()),
        interactive: false,
    };
    let ending = Interpreter::new(Options { streams, ..options })
        .unwrap()
        .run(packfile, &[])
        .map_err(|error| {
            let places = error
                .backtrace
                .activations
                .iter()
                .map(|each| (each.sub.clone(), each.line, each.count));
            (error.message, places.collect::<Vec<_>>())
        });
    format!("{}{ending:?}", String::from_utf8_lossy(&output.0.borrow()))
}

pub fn assemble(text: &str) -> pct::bytecode::Unit {
    assemble_with(text, &Default::default())
}

pub fn assemble_with(text: &str, options: &pct::pir::Options) -> pct::bytecode::Unit {
    let mut sources = pct::source::Sources::default();
    let file = sources.add("test.pir", text);
    pct::pir::assemble(&mut sources, file, options).unwrap_or_else(|errors| {
        panic!("{}", pct::source::render(&sources, &errors[0], Default::default()))
    })
}

#[test]
fn random_programs_run_alike_in_every_tier() {
    let seeds = std::env::var("PCT_SEEDS").unwrap_or("0..60".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let (mut finished, mut total) = (0, 0);
    for seed in first.parse().unwrap()..end.parse::<u64>().unwrap() {
        let text = program(seed);
        let unit = assemble(&text);
        let interpreted = transcript(unit.clone().into(), Options::default());
        let gc_stress = NonZeroUsize::new(seed as usize % 3);
        let compiled = transcript(
            unit.into(),
            Options { jit: Some(Box::new(Jit::eager())), gc_stress, ..Options::default() },
        );
        assert!(interpreted == compiled, "seed {seed} runs differently:\n{text}");
        finished += usize::from(interpreted.ends_with("Ok(0)"));
        total += 1;
    }
    assert!(2 * finished > total, "only {finished} of {total} programs ran to their end");
}

#[test]
fn a_boolean_array_stores_the_truth_of_a_number_in_every_tier() {
    let text = "
.sub main :main
    $P0 = new 'FixedBooleanArray', 4
    $N0 = 'NaN'
again:
    store($P0, 0, 0.5)
    store($P0, 1, -0.0)
    store($P0, 2, $N0)
    store($P0, 3, -0.25)
    $S0 = join '', $P0
    print $S0
    inc $I0
    if $I0 < 50 goto again
.end
.sub store
    .param pmc bits
    .param int place
    .param num value
    bits[place] = value
.end
";
    for options in
        [Options::default(), Options { jit: Some(Box::new(Jit::eager())), ..Options::default() }]
    {
        assert_eq!(transcript(assemble(text).into(), options), "1011".repeat(50) + "Ok(0)");
    }
}
