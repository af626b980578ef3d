//! Tests of the assembler that need no VM. Programs that run are in the workspace's `tests/programs`.

mod allocation;
mod limits;
mod optimizer;
mod round_trip;
mod text;

use pct_bytecode::Unit;
use pct_pir::{Dialect, Options};
use pct_source::{Sources, Style, render};

/// The unit, or the errors in their short form.
fn assemble(text: &str, dialect: Dialect) -> Result<Unit, String> {
    assemble_with(text, &Options { dialect, ..Options::default() })
}

fn assemble_with(text: &str, options: &Options) -> Result<Unit, String> {
    let mut sources = Sources::default();
    let file = sources.add("t", text);
    pct_pir::assemble(&mut sources, file, options).map_err(|problems| {
        assert!(!problems.is_empty());
        for problem in &problems {
            assert!(render(&sources, problem, Style::Full).contains("expected"), "{problem:?}");
        }
        problems.iter().map(|problem| render(&sources, problem, Style::Short)).collect()
    })
}
