//! The optimizer must not be told from its absence, by output or by backtrace.

use std::fmt::Write;

use fastrand::Rng;
use pct::pir::Level;
use pct::runtime::Options;

use crate::random_programs::program;
use crate::tiers::{assemble_with, transcript};

/// Says whether optimizing changed the code at all.
fn runs_alike(text: &str) -> bool {
    let [plain, basic, full] = [Level::None, Level::Basic, Level::Full]
        .map(|optimize| assemble_with(text, &pct::pir::Options { optimize, ..Default::default() }));
    let differs = plain != full;
    let expected = transcript(plain.into(), Options::default());
    for optimized in [basic, full] {
        assert!(transcript(optimized.into(), Options::default()) == expected, "{text}");
    }
    differs
}

/// Arithmetic in nested counted loops, with many constants and many variables written only once.
fn counted_loops(seed: u64) -> String {
    const OPS: [&str; 12] =
        ["add", "sub", "mul", "mod", "band", "bor", "bxor", "shl", "shr", "islt", "isne", "fdiv"];
    let mut random = Rng::with_seed(seed);
    let mut text = String::from(".sub main\n.param pmc argv\n$I0 = elements argv\n$I0 += 5\n");
    let (mut open, mut variables) = (Vec::new(), 2);
    for step in 100..140 {
        let mut value = || match random.u8(..3) {
            0 => random.i64(-3..70).to_string(),
            _ => format!("$I{}", random.u32(..variables)),
        };
        let (a, b) = (value(), value());
        _ = match random.u8(..10) {
            0 | 1 if open.len() < 3 => {
                open.push(step);
                let test =
                    ["", &format!("unless $I{step} goto end{step}")][random.usize(..2)].to_owned();
                writeln!(text, "$I{step} = {}\ntop{step}: {test}", random.u8(1..5))
            }
            2 | 3 if let Some(step) = open.pop() => {
                writeln!(text, "dec $I{step}\nif $I{step} goto top{step}\nend{step}:")
            }
            4 => writeln!(text, "if {a} < {b} goto skip{step}\nsay {a}\ninc $I1\nskip{step}:"),
            5 => writeln!(text, "$I1 += $I{}\nsay {a}", open.last().unwrap_or(&0)),
            choice => {
                let target = if choice == 6 { random.u32(..variables) } else { variables };
                variables += u32::from(target == variables);
                let op = random.choice(OPS).unwrap();
                let b = if op == "fdiv" { "7" } else { &b };
                writeln!(text, "{op} $I{target}, {a}, {b}")
            }
        };
    }
    for step in open.into_iter().rev() {
        _ = writeln!(text, "dec $I{step}\nif $I{step} goto top{step}\nend{step}:");
    }
    for variable in (0..variables).filter(|_| random.bool()) {
        _ = writeln!(text, "say $I{variable}");
    }
    text + ".end\n"
}

#[test]
fn random_programs_run_alike_at_every_level() {
    assert!((0..150).filter(|&seed| runs_alike(&program(seed))).count() > 100);
}

#[test]
fn counted_loops_run_alike_at_every_level() {
    assert!((0..400).filter(|&seed| runs_alike(&counted_loops(seed))).count() > 300);
}
