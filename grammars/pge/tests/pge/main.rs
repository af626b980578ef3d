//! PGE and the matcher, through the public interface.

mod checks;
mod errors;
mod limits;
mod patterns;
mod random;
mod trees;

use pct_pge::{Grammar, Match, Tree};
use pct_source::{Diagnostics, Sources};

/// Each error on a line: its place, its message, and what its labels say.
fn summary(sources: &Sources, errors: &Diagnostics) -> String {
    let line = |error: &pct_source::Diagnostic| {
        let labels = error.labels.iter().map(|label| {
            let at = sources.location(pct_source::Span::new(label.file_id, label.range.clone()));
            format!("{}:{} {}", at.line, at.column, label.message)
        });
        format!("{} | {}", error.message, labels.collect::<Vec<_>>().join(" | "))
    };
    errors.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn compile_file(text: &str) -> Result<Grammar, String> {
    let mut sources = Sources::default();
    let file = sources.add("test.pg", text);
    Grammar::compile(&sources, file).map_err(|errors| summary(&sources, &errors))
}

/// Compiles `declarations`, which start at line 2, column 1.
fn compile(declarations: &str) -> Result<Grammar, String> {
    compile_file(&format!("grammar Test {{\n{declarations}\n}}"))
}

fn parse(grammar: &Grammar, text: &str) -> Result<Tree, String> {
    let mut sources = Sources::default();
    let file = sources.add("input", text);
    grammar.parse(&sources, file).map_err(|errors| summary(&sources, &errors))
}

/// How many bytes `TOP` matches at the start of `text`.
fn prefix(grammar: &Grammar, text: &str) -> Option<usize> {
    let mut sources = Sources::default();
    let file = sources.add("input", text);
    let top = grammar.schema().rule_id("TOP").unwrap();
    grammar.parse_from(&sources, file, top, 0).ok().map(|tree| tree.end())
}

/// The text of a match, with parentheses around each operator's.
fn grouped(found: Match<'_>) -> String {
    match found.rule_name().contains("fix:") {
        true => format!("({})", found.children().map(grouped).collect::<Vec<_>>().join(" ")),
        false => found.text().into(),
    }
}

const CALC: &str = include_str!("calc.pg");

fn calc() -> Grammar {
    compile_file(CALC).unwrap()
}
