//! What the two commands share: running a program, and reporting to the user.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use pct_bytecode::Packfile;
use pct_jit::Jit;
use pct_runtime::{DEFAULT_STACK_BYTES, Interpreter, Options, jit};
use pct_source::{Diagnostic, Diagnostics, Sources, Style};

use crate::backtrace;
use crate::input::Compilers;

/// How to run a program.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Settings {
    /// Also look for libraries in this folder
    #[arg(short = 'L', long = "library", value_name = "DIR")]
    pub library_paths: Vec<PathBuf>,
    /// How far the call stack may grow [default: 1024]
    #[arg(long, value_name = "MEGABYTES")]
    pub stack_size: Option<NonZeroUsize>,
    /// Whether to use the interpreter alone, whatever `PARROT_JIT` says.
    #[arg(skip)]
    pub interpret_only: bool,
    /// Whether to show a run-time error in Parrot's form.
    #[arg(skip)]
    pub classic_errors: bool,
    /// What compiles the source files that the program loads.
    #[arg(skip)]
    pub compilers: Compilers,
}

impl Settings {
    fn options(&self) -> Result<Options, String> {
        let variable = |name| {
            std::env::var_os(name)
                .map(|value| value.to_string_lossy().into_owned())
                .filter(|value| !value.is_empty())
        };
        let jit = match variable("PARROT_JIT").as_deref() {
            None | Some("on") => Some(Jit::background()),
            Some("eager") => Some(Jit::eager()),
            Some("off") => None,
            Some(other) => {
                return Err(format!("PARROT_JIT is `{other}`; expected `on`, `off` or `eager`"));
            }
        };
        let gc_stress = variable("PARROT_GC_STRESS").map(|period| {
            period.parse().map_err(|_| {
                format!("PARROT_GC_STRESS is `{period}`; expected a whole number from 1 up")
            })
        });
        Ok(Options {
            jit: jit
                .filter(|_| !self.interpret_only)
                .map(|jit| Box::new(jit) as Box<dyn jit::Compiler>),
            loader: Some(Box::new(self.compilers.clone())),
            library_paths: search_path(&self.library_paths, "PARROT_LIBRARY"),
            stack_bytes: self
                .stack_size
                .map_or(DEFAULT_STACK_BYTES, |megabytes| megabytes.get().saturating_mul(1 << 20)),
            gc_stress: gc_stress.transpose()?,
            ..Options::default()
        })
    }
}

/// The folders `given` on the command line, and then those that the environment's `variable` lists.
pub fn search_path(given: &[PathBuf], variable: &str) -> Vec<PathBuf> {
    let listed = std::env::var_os(variable).unwrap_or_default();
    let listed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
    given.iter().cloned().chain(listed).collect()
}

/// Runs a program as the last thing that the process does, and shows any error that ends it.
pub fn run(packfile: Packfile, argv: Vec<String>, settings: &Settings) -> ExitCode {
    let options = match settings.options() {
        Ok(options) => options,
        Err(message) => return fail(message),
    };
    let render =
        if settings.classic_errors { backtrace::render_classic } else { backtrace::render };
    // The system frees a process's memory faster than the interpreter can.
    let ended = Interpreter::new(options)
        .and_then(|interpreter| std::mem::ManuallyDrop::new(interpreter).run(packfile, &argv));
    ended.map_or_else(
        |error| show(&render(&error, full_style())),
        |status| ExitCode::from(status as u8),
    )
}

/// Shows diagnostics, on one line each if `short`, and gives the status of failure.
pub fn report(sources: &Sources, diagnostics: &[Diagnostic], short: bool) -> ExitCode {
    let style = if short { Style::Short } else { full_style() };
    show(
        &diagnostics
            .iter()
            .map(|diagnostic| pct_source::render(sources, diagnostic, style))
            .collect::<String>(),
    )
}

/// An error that has no place in any source.
pub fn failure(message: String) -> Diagnostics {
    vec![Diagnostic::error().with_message(message)]
}

fn fail(message: String) -> ExitCode {
    report(&Sources::default(), &failure(message), false)
}

/// Refuses an `output` that is the file `input`.
pub fn protect_input(input: &Path, output: Option<&Path>) -> Result<(), Diagnostics> {
    match (input.canonicalize(), output.map(Path::canonicalize)) {
        (Ok(source), Some(Ok(target))) if source == target => {
            Err(failure(format!("the output would overwrite {}", input.display())))
        }
        _ => Ok(()),
    }
}

/// Writes a compiler's output to `path`, or else to standard output.
pub fn write_output(path: Option<&Path>, bytes: &[u8]) -> ExitCode {
    let written = match path {
        Some(path) => std::fs::write(path, bytes),
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => fail(format!(
            "cannot write {}: {cause}",
            path.unwrap_or(Path::new("the output")).display()
        )),
        _ => ExitCode::SUCCESS,
    }
}

fn full_style() -> Style {
    if AutoStream::choice(&io::stderr()) == ColorChoice::Never {
        Style::Full
    } else {
        Style::Colour
    }
}

fn show(error: &str) -> ExitCode {
    // If standard error is closed, the status is all that can be told.
    _ = io::stderr().write_all(error.as_bytes());
    ExitCode::FAILURE
}
