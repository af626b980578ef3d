//! `parrot`: runs PIR, PASM, PAST and bytecode, or converts them.
#![forbid(unsafe_code)]

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use pct::command::{self, Settings, failure};
use pct::input::Format;
use pct_bytecode::{Packfile, write_pbc};
use pct_pir::{Dialect, disassemble};
use pct_source::{Diagnostics, Sources};

/// Runs a .pir, .pasm, .past or .pbc file, or converts it with -o.
#[derive(Parser)]
#[command(name = "parrot", version, args_override_self = true)]
struct Arguments {
    /// Write the program to this .pbc, .pasm or .pir file instead of running it; - writes PASM to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Also look for included files in this folder
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// What runs the program
    #[arg(short = 'R', long, value_name = "CORE", default_value = "jit")]
    runcore: Runcore,
    /// Accepted for compatibility: there is no bytecode optimizer yet, and the JIT always optimizes
    #[arg(short = 'O', long, value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=2))]
    optimize: Option<u8>,
    /// Read the file as PASM, whatever its name
    #[arg(short = 'a', long)]
    pasm: bool,
    /// Read the file as bytecode, whatever its name
    #[arg(short = 'c', long, conflicts_with = "pasm")]
    pbc: bool,
    /// The program, or - for standard input, then its own arguments
    #[arg(required = true, trailing_var_arg = true, num_args = 1.., value_names = ["FILE", "ARGS"])]
    program: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Runcore {
    /// The interpreter, and machine code for what is hot
    Jit,
    /// The interpreter alone. All code is verified, so `slow` and `bounds` mean the same
    #[value(alias = "slow", alias = "bounds")]
    Fast,
}

fn main() -> ExitCode {
    let mut sources = Sources::default();
    run(Arguments::parse(), &mut sources)
        .unwrap_or_else(|errors| command::report(&sources, &errors, false))
}

fn run(arguments: Arguments, sources: &mut Sources) -> Result<ExitCode, Diagnostics> {
    let Arguments { output, include, mut settings, runcore, pasm, pbc, program, optimize: _ } =
        arguments;
    settings.interpret_only = runcore == Runcore::Fast;
    settings.compilers.include_paths = include;
    let path = Path::new(&program[0]);
    let bytes =
        read(path).map_err(|cause| failure(format!("cannot read {}: {cause}", path.display())))?;
    let format = pasm.then_some(Format::Assembly(Dialect::Pasm)).or(pbc.then_some(Format::Pbc));
    let packfile = settings.compilers.packfile(sources, path, &bytes, format)?;
    command::protect_input(path, output.as_deref())?;
    match output {
        Some(output) => convert(&packfile, &output),
        None => {
            let argv = program.iter().map(|argument| argument.to_string_lossy().into_owned());
            Ok(command::run(packfile, argv.collect(), &settings))
        }
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != "-" {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

fn convert(packfile: &Packfile, output: &Path) -> Result<ExitCode, Diagnostics> {
    let unit = packfile.unpack().map_err(|cause| failure(cause.to_string()))?;
    let file = Some(output).filter(|&output| output != "-");
    let bytes = match file.map_or(Some(Format::Assembly(Dialect::Pasm)), Format::of_path) {
        Some(Format::Pbc) => write_pbc(&unit),
        Some(Format::Assembly(dialect)) => disassemble(&unit, dialect).into_bytes(),
        Some(Format::Past) | None => {
            return Err(failure(format!(
                "cannot tell what to write to {}; expected a name ending in .pbc, .pasm or .pir",
                output.display()
            )));
        }
    };
    Ok(command::write_output(file, &bytes))
}
