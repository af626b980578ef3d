//! `parrot`: runs PIR, PASM, PAST and bytecode, or converts them.
#![forbid(unsafe_code)]

mod arguments;

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use pct::command::{self, failure};
use pct::input::Format;
use pct_bytecode::{Packfile, Unit, write_pbc};
use pct_pir::{Dialect, disassemble};
use pct_source::{Diagnostics, Sources};

use self::arguments::{Arguments, Runcore};

fn main() -> ExitCode {
    let mut sources = Sources::default();
    run(Arguments::parse(), &mut sources)
        .unwrap_or_else(|errors| command::report(&sources, &errors, false))
}

fn run(arguments: Arguments, sources: &mut Sources) -> Result<ExitCode, Diagnostics> {
    if arguments.runtime_prefix {
        return print_prefix();
    }
    let Arguments { output, mut settings, runcore, trace, pasm, pbc, mut program, .. } = arguments;
    let traces = trace.is_some() || runcore == Runcore::Trace;
    // What follows `-t` is its flags, unless it is the last word.
    if program.is_empty() {
        program.extend(trace.flatten());
    }
    if program.is_empty() {
        Arguments::command().error(ErrorKind::MissingRequiredArgument, "expected a file").exit();
    }
    settings.classic_errors = true;
    settings.interpret_only = runcore != Runcore::Jit;
    settings.compilers.include_paths = command::search_path(&arguments.include, "PARROT_INCLUDE");
    settings.compilers.optimize = arguments.optimization.level();
    let path = Path::new(&program[0]);
    let bytes =
        read(path).map_err(|cause| failure(format!("cannot read {}: {cause}", path.display())))?;
    let format = pasm.then_some(Format::Assembly(Dialect::Pasm)).or(pbc.then_some(Format::Pbc));
    let mut packfile = settings.compilers.packfile(sources, path, &bytes, format)?;
    command::protect_input(path, output.as_deref())?;
    if let Some(output) = output {
        let status = convert(&unpack(&packfile)?, &output, arguments.output_pbc)?;
        if !arguments.run_pbc || status != ExitCode::SUCCESS {
            return Ok(status);
        }
    }
    if traces {
        let mut unit = unpack(&packfile)?;
        pct_pir::trace(&mut unit);
        packfile = unit.into();
    }
    let argv = program.iter().map(|argument| argument.to_string_lossy().into_owned());
    Ok(command::run(packfile, argv.collect(), &settings))
}

/// Prints the folder above the one that holds this command.
fn print_prefix() -> Result<ExitCode, Diagnostics> {
    let command = std::env::current_exe()
        .map_err(|cause| failure(format!("cannot find this command's file: {cause}")))?;
    let prefix = command.ancestors().nth(2).unwrap_or(Path::new("/"));
    Ok(command::write_output(None, format!("{}\n", prefix.display()).as_bytes()))
}

fn unpack(packfile: &Packfile) -> Result<Unit, Diagnostics> {
    packfile.unpack().map_err(|cause| failure(cause.to_string()))
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != "-" {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

fn convert(unit: &Unit, output: &Path, as_pbc: bool) -> Result<ExitCode, Diagnostics> {
    let file = Some(output).filter(|&output| output != "-");
    let format = match file {
        None if !as_pbc => Some(Format::Assembly(Dialect::Pasm)),
        Some(file) if !as_pbc && file.extension().is_some() => Format::of_path(file),
        _ => Some(Format::Pbc),
    };
    let bytes = match format {
        Some(Format::Pbc) => write_pbc(unit),
        Some(Format::Assembly(dialect)) => disassemble(unit, dialect).into_bytes(),
        Some(Format::Past) | None => {
            return Err(failure(format!(
                "cannot tell what to write to {}; expected a name ending in .pbc, .pasm or .pir",
                output.display()
            )));
        }
    };
    Ok(command::write_output(file, &bytes))
}
