//! No input makes a panic, and runaway input gets a quick refusal.

use fastrand::Rng;
use pct_pir::{Dialect, Options, disassemble};
use pct_source::Sources;

use crate::{assemble, round_trip};

const SAMPLE: &str = include_str!("sample.pir");

#[test]
fn mutated_programs_assemble_or_are_refused() {
    assemble(SAMPLE, Dialect::Pir).unwrap();
    let mut accepted = 0;
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let dialect = rng.choice([Dialect::Pir, Dialect::Pasm]).unwrap();
        let text = match seed % 4 {
            0 => disassemble(&round_trip::unit(&mut rng), dialect),
            _ => SAMPLE.to_owned(),
        };
        let mut pieces: Vec<&str> = match rng.u8(..4) {
            0 => text.split("").collect(),
            1 => text.split_inclusive('\n').collect(),
            _ => text
                .split_inclusive(|each: char| !each.is_alphanumeric() && !"$._".contains(each))
                .collect(),
        };
        for _ in 0..rng.u8(1..4) {
            let [here, there] = [(); 2].map(|()| rng.usize(..pieces.len()));
            match rng.u8(..13) {
                0..3 => pieces[here] = "",
                3..6 => pieces.insert(here, pieces[there]),
                6..9 => pieces.swap(here, there),
                9..12 => pieces[here] = pieces[there],
                _ => pieces.truncate(here + 1),
            }
        }
        match assemble(&pieces.concat(), dialect) {
            Ok(_) => accepted += 1,
            Err(errors) => assert!(!errors.contains("at instruction"), "seed {seed}: {errors}"),
        }
    }
    assert!((200..3800).contains(&accepted), "{accepted}");
}

#[test]
fn runaway_macros_are_refused() {
    let refusal = |text: &str| assemble(text, Dialect::Pasm).unwrap_err();
    assert!(refusal(".macro m\n.m\n.endm\n.m").contains("nest too deeply"));
    assert!(refusal(".macro_const A .A\nsay .A").contains("nest too deeply"));
    assert!(refusal(".macro m(a)\n.m({.a .a})\n.endm\n.m(1)").contains("too much code"));
    let long_text = format!(".macro_const A '{}'\n", "a".repeat(100_000));
    assert!(refusal(&(long_text + &"say .A\n".repeat(5000))).contains("too much code"));
    let doubling: String =
        (0..60).map(|n| format!(".macro m{}\n.m{n}\n.m{n}\n.endm\n", n + 1)).collect();
    assert!(refusal(&format!(".macro m0\n.endm\n{doubling}.m60")).contains("too much code"));
}

#[test]
fn errors_stop_at_twenty() {
    assert_eq!(assemble(&"oops\n".repeat(1000), Dialect::Pasm).unwrap_err().lines().count(), 20);
}

#[test]
fn includes_are_searched_in_order_and_cycles_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (near, far) = (folder.path().join("near"), folder.path().join("far"));
    for (place, name, text) in [
        (&near, "main.pasm", ".include 'both.inc'\n.include 'far.inc'\n.include 'both.inc'\n"),
        (&near, "both.inc", "say 'near'"),
        (&far, "both.inc", "say 'hidden'"),
        (&far, "far.inc", "\u{feff}say 'far'\r\n"),
        (&near, "cycle.pasm", ".include '../near/cycle.pasm'"),
    ] {
        std::fs::create_dir_all(place).unwrap();
        std::fs::write(place.join(name), text).unwrap();
    }
    let options =
        Options { dialect: Dialect::Pasm, include_paths: vec![far], ..Options::default() };
    let run = |name: &str| {
        let mut sources = Sources::default();
        let file = sources.load(&near.join(name)).unwrap();
        pct_pir::assemble(&mut sources, file, &options)
    };
    let text = disassemble(&run("main.pasm").unwrap(), Dialect::Pasm);
    let said: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("    say ")).collect();
    assert_eq!(said, ["\"near\"", "\"far\"", "\"near\""]);
    assert!(run("cycle.pasm").unwrap_err()[0].message.contains("includes itself"));
}
