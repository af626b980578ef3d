//! What each piece of syntax assembles to, read back through the disassembler.

use pct_bytecode::Bank;
use pct_pir::{Dialect, SelectError, SubBuilder, disassemble, fits, forms};

use crate::assemble;

/// Checks each `source => expected` in `cases`, where `|` parts lines. An expectation that starts
/// with `!` is part of an error.
fn check(cases: &str, dialect: Dialect) {
    let mut failures = String::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (source, expected) = case.rsplit_once("  =>  ").unwrap();
        let source = source.replace(" | ", "\n");
        let source =
            if dialect == Dialect::Pir { format!(".sub f\n{source}\n.end") } else { source };
        let found = assemble(&source, dialect).map(|unit| {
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
    check(include_str!("pir.cases"), Dialect::Pir);
}

#[test]
fn pasm() {
    check(include_str!("pasm.cases"), Dialect::Pasm);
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
    assert_eq!(forms("concat"), ["concat S, S, S", "concat S, S", "concat P, P, X", "concat P, X"]);
}
