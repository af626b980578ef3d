//! What each piece of syntax assembles to, read back through the disassembler.

use pct_bytecode::{Bank, Operand};
use pct_pir::{Dialect, Level, Options, SelectError, SubBuilder, disassemble, fits, forms};

use crate::{assemble, assemble_with};

/// Checks each `source => expected` in `cases`, where `|` parts lines. An expectation that starts
/// with `!` is part of an error.
pub fn check(cases: &str, dialect: Dialect, optimize: Level) {
    let options = Options { dialect, optimize, ..Options::default() };
    let mut failures = String::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (source, expected) = case.rsplit_once("  =>  ").unwrap();
        let source = source.replace(" | ", "\n");
        let source =
            if dialect == Dialect::Pir { format!(".sub f\n{source}\n.end") } else { source };
        let found = assemble_with(&source, &options).map(|unit| {
            let text = disassemble(&unit, Dialect::Pasm);
            let lines = text.lines().skip(1).map(str::trim);
            let lines: Vec<_> =
                lines.filter(|line| !line.is_empty() && !line.starts_with(".annotate")).collect();
            lines.join(" | ").trim_end_matches(" | returncc").to_owned()
        });
        match (&found, expected.strip_prefix('!')) {
            (Ok(code), None) if code == expected => {}
            (Err(errors), Some(part)) if errors.contains(part) => {}
            _ => failures += &format!("{case}\n    {}\n", found.unwrap_or_else(|errors| errors)),
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn pir() {
    check(include_str!("pir.cases"), Dialect::Pir, Level::None);
}

#[test]
fn pasm() {
    check(include_str!("pasm.cases"), Dialect::Pasm, Level::None);
}

#[test]
fn positions_follow_the_directives() {
    let text = ".sub f\n  say 1\n.line 20\nsay 2\n.file 'g.pir'\nsay 3\n.annotate 'file', 'a.pl'\n\
                .annotate 'line', 5\nsay 4\n.annotate 'column', 9\n.end";
    let unit = assemble(text, Dialect::Pir).unwrap();
    let places = unit.subs[0].body.code.iter().map(|each| {
        let file = &unit.files[each.position.file as usize];
        (file.name.as_str(), file.text.is_some(), each.position.line, each.position.column)
    });
    let expected = [
        ("t", true, 2, 3),
        ("t", false, 20, 1),
        ("g.pir", false, 22, 1),
        ("a.pl", false, 5, 0),
        ("a.pl", false, 5, 9),
    ];
    assert_eq!(Vec::from_iter(places), expected);
}

#[test]
fn each_instruction_has_the_annotations_in_effect() {
    let text = ".sub f\nsay 1\n.annotate 'a', 1\n.annotate 'b', 'x'\nsay 2\n.annotate 'a', 2\n.end";
    let unit = assemble(text, Dialect::Pir).unwrap();
    let numbers = unit.subs[0].body.code.iter().map(|each| each.position.annotations);
    assert_eq!(Vec::from_iter(numbers), [0, 1, 2]);
    let set = |a| vec![("a".into(), Operand::Int(a)), ("b".into(), Operand::Str("x".into()))];
    assert_eq!(unit.annotations, [set(1), set(2)]);
}

#[test]
fn raw_bytes_are_text_only_in_strings_of_bytes() {
    let source = b"iso-8859-1:\"\xe4\\\"\xf6\" \xe4 \"\xe4\" binary:\"\xff\"";
    let escaped = b"iso-8859-1:\"\\xe4\\\"\\xf6\" \xe4 \"\xe4\" binary:\"\\xff\"";
    assert_eq!(*pct_pir::escape_raw_bytes(source), *escaped);
}

#[test]
fn a_failed_selection_appends_nothing() {
    let mut sub = SubBuilder::new();
    let (number, text) = (sub.register(Bank::I), sub.register(Bank::S));
    let fault = sub.emit_named("local_branch", [number, text]).unwrap_err();
    assert_eq!(fault.to_string(), "`local_branch` cannot take the operands I, S");
    let fault = sub.emit_named("pirnt", [text]).unwrap_err();
    assert_eq!(fault, SelectError::UnknownOp { name: "pirnt".into(), suggestion: Some("print") });
    assert_eq!(sub.finish().code.len(), 1);
}

#[test]
fn ops_can_be_asked_about() {
    assert!(
        fits("isgt", &[Bank::I, Bank::N, Bank::I]) && !fits("add", &[Bank::I, Bank::N, Bank::N])
    );
    assert_eq!(forms("concat"), ["concat P, P, X", "concat P, X", "concat S, S, S", "concat S, S"]);
}
