//! Random programs, each generated together with a closure that does what it should do.
//!
//! They assign in the middle of expressions and jump out of loops, which is where computing
//! straight into a register, or turning a test round, would go wrong.

use fastrand::Rng;
use pct_jako::JAKO;
use pct_runtime::{Interpreter, Options};
use pct_source::Sources;
use pct_toolkit::{Cache, GrammarLanguage, Job, Origin};

const PLACES: [&str; 6] = ["a", "b", "c", "shared", "cells[0]", "cells[1]"];
const SHARED: usize = 3;

type State = [i64; PLACES.len()];
type Code<T> = (String, Box<dyn Fn(&mut State) -> T>);
type Operator = (&'static str, fn(i64, i64) -> i64);

const ARITHMETIC: [Operator; 5] = [
    ("+", i64::wrapping_add),
    ("-", i64::wrapping_sub),
    ("*", i64::wrapping_mul),
    ("&", |x, y| x & y),
    ("^", |x, y| x ^ y),
];

const COMPARISONS: [Operator; 6] = [
    ("<", |x, y| (x < y).into()),
    ("<=", |x, y| (x <= y).into()),
    (">", |x, y| (x > y).into()),
    (">=", |x, y| (x >= y).into()),
    ("==", |x, y| (x == y).into()),
    ("!=", |x, y| (x != y).into()),
];

fn code<T>(text: String, run: impl Fn(&mut State) -> T + 'static) -> Code<T> {
    (text, Box::new(run))
}

fn store(state: &mut State, place: usize, value: i64) -> i64 {
    state[place] = value;
    value
}

fn expression(random: &mut Rng, depth: u32) -> Code<i64> {
    let (place, small) = (random.usize(..PLACES.len()), random.i64(-2..4));
    let name = PLACES[place];
    if depth == 0 {
        return match random.u8(..5) {
            0 => code(format!("({small})"), move |_| small),
            1 => code(format!("{name}++"), move |s| {
                store(s, place, s[place].wrapping_add(1)).wrapping_sub(1)
            }),
            _ => code(name.to_owned(), move |s| s[place]),
        };
    }
    let [(x, run_x), (y, run_y), (z, run_z)] = [(); 3].map(|()| {
        let depth = random.u32(..depth);
        expression(random, depth)
    });
    let (op, apply) = random.choice(ARITHMETIC).unwrap();
    let (relation, compare) = random.choice(COMPARISONS).unwrap();
    match random.u8(..9) {
        0 => code(format!("({x} {op} {y})"), move |s| apply(run_x(s), run_y(s))),
        1 => code(format!("({x} {relation} {y})"), move |s| compare(run_x(s), run_y(s))),
        2 => code(format!("({x} && {y})"), move |s| (run_x(s) != 0 && run_y(s) != 0).into()),
        3 => code(format!("({x} || {y})"), move |s| (run_x(s) != 0 || run_y(s) != 0).into()),
        4 => code(format!("(!{x})"), move |s| (run_x(s) == 0).into()),
        5 => code(
            format!("({x} ? {y} : {z})"),
            move |s| if run_x(s) != 0 { run_y(s) } else { run_z(s) },
        ),
        6 => code(format!("({name} = {x})"), move |s| {
            let value = run_x(s);
            store(s, place, value)
        }),
        7 => code(format!("({name} {op}= {x})"), move |s| {
            let value = apply(s[place], run_x(s));
            store(s, place, value)
        }),
        _ => code(format!("mix({x}, {y})"), move |s| {
            let difference = run_x(s).wrapping_sub(run_y(s));
            store(s, SHARED, s[SHARED] ^ difference)
        }),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    On,
    Next,
    Last,
}

fn block(random: &mut Rng, depth: u32) -> Code<Flow> {
    let (texts, runs): (Vec<_>, Vec<_>) =
        (0..random.u8(..4)).map(|_| statement(random, depth)).unzip();
    code(format!("{{ {} }}", texts.join("\n")), move |s| {
        runs.iter().map(|run| run(s)).find(|&flow| flow != Flow::On).unwrap_or(Flow::On)
    })
}

fn statement(random: &mut Rng, depth: u32) -> Code<Flow> {
    let (test, run_test) = expression(random, 3);
    match random.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => {
            code(
                format!("next if ({test});"),
                move |s| if run_test(s) != 0 { Flow::Next } else { Flow::On },
            )
        }
        1 => code(format!("last unless ({test});"), move |s| {
            if run_test(s) == 0 { Flow::Last } else { Flow::On }
        }),
        2 | 3 => code(format!("{test};"), move |s| (run_test(s), Flow::On).1),
        4 | 5 => {
            let ((yes, run_yes), (no, run_no)) =
                (block(random, depth - 1), block(random, depth - 1));
            code(format!("if ({test}) {yes} else {no}"), move |s| {
                if run_test(s) != 0 { run_yes(s) } else { run_no(s) }
            })
        }
        _ => looping(random, (test, run_test), depth - 1),
    }
}

fn looping(random: &mut Rng, (test, run_test): Code<i64>, depth: u32) -> Code<Flow> {
    let ((body, run_body), (step, run_step)) = (block(random, depth), expression(random, 2));
    let text = format!("{{ var int n; while (n++ < 3 && {test}) {body} continue {{ {step}; }} }}");
    code(text, move |s| {
        for _ in 0..3 {
            if run_test(s) == 0 || run_body(s) == Flow::Last {
                break;
            }
            run_step(s);
        }
        Flow::On
    })
}

#[test]
fn random_programs_do_what_they_say() {
    let sources = &mut Sources::default();
    let language = GrammarLanguage::load(Origin::Bundled(&JAKO), &Cache::none(), sources).unwrap();
    for seed in 0..500 {
        let (body, run) = looping(&mut Rng::with_seed(seed), code("1".into(), |_| 1), 3);
        let mut state = [1, 2, 3, 4, 0, 0];
        run(&mut state);
        let checks = PLACES
            .iter()
            .zip(state)
            .map(|(name, value)| format!("sys::exit(1) if ({name} != {value});"));
        let program = format!(
            "use sys; var int a = 1, b = 2, c = 3, shared = 4; var int[] cells = new int[2];
             sub int mix(int x, int y) {{ return shared ^= x - y; }}
             {body} {} sys::exit(42);",
            checks.collect::<String>()
        );
        let job =
            Job { language: &language, file: sources.add("random.jako", &program), folders: &[] };
        let unit = job.compile(sources).unwrap();
        let status = Interpreter::new(Options::default()).unwrap().run(unit.into(), &[]).unwrap();
        assert_eq!(status, 42, "seed {seed}: {program}");
    }
}
