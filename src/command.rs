//! What the two commands share.

use std::path::Path;
use std::process::ExitCode;

use pct_bytecode::Packfile;
use pct_source::{Diagnostic, Sources, Style};

/// How to run a program.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Settings {}

/// Runs a program.
pub fn run(_packfile: Packfile, _argv: Vec<String>, _settings: &Settings) -> ExitCode {
    eprintln!("error: the VM is not built yet");
    ExitCode::FAILURE
}

/// Prints diagnostics.
pub fn report(sources: &Sources, diagnostics: &[Diagnostic], short: bool) -> ExitCode {
    for diagnostic in diagnostics {
        eprint!("{}", pct_source::render(sources, diagnostic, if short { Style::Short } else { Style::Full }));
    }
    ExitCode::FAILURE
}

/// Writes a compiler's output.
pub fn write_output(path: Option<&Path>, bytes: &[u8]) -> ExitCode {
    use std::io::Write;
    let written = path.map_or_else(|| std::io::stdout().write_all(bytes), |path| std::fs::write(path, bytes));
    if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
