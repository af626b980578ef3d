//! `pct`: runs, checks and compiles programs in any language that the toolkit can load.
#![forbid(unsafe_code)]

mod arguments;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use pct::command::{self, Settings};
use pct_source::{Diagnostics, Sources};
use pct_toolkit::{Cache, Catalog, GrammarLanguage, Job, Origin, Target};

use crate::arguments::{Arguments, Command, DiagnosticStyle, Front, LanguagesCommand};

const BUNDLED: Catalog = Catalog(&[&pct_jako::JAKO]);

type Outcome<T = ExitCode> = Result<T, Diagnostics>;

fn main() -> ExitCode {
    let Arguments { command, diagnostics } = Arguments::parse();
    let sources = &mut Sources::default();
    let outcome = match command {
        Command::Run { front, settings, program } => run(sources, &front, &settings, &program),
        Command::Check { front, files } => check(sources, &front, &files),
        Command::Compile { front, target, output, file } => {
            compile(sources, &front, target, output.as_deref(), &file)
        }
        Command::Languages { command: None } => list_languages(sources),
        Command::Languages { command: Some(LanguagesCommand::Build) } => build_languages(sources),
    };
    let short = diagnostics == DiagnosticStyle::Short;
    outcome.unwrap_or_else(|errors| command::report(sources, &errors, short))
}

/// Loads the program at `path` and its language, and hands them to `work`.
fn with_job<T>(
    sources: &mut Sources,
    front: &Front,
    path: &Path,
    work: impl FnOnce(&Job, &mut Sources) -> Outcome<T>,
) -> Outcome<T> {
    let file = sources.load(path).map_err(|error| vec![error])?;
    let origin = match &front.lang {
        Some(name) => BUNDLED.named(name),
        None => BUNDLED.for_program(path, sources),
    };
    let origin = origin.map_err(|error| vec![error])?;
    let language = GrammarLanguage::load(origin, &Cache::of_user(), sources)?;
    let beside = path.parent().map(Path::to_owned);
    let folders: Vec<_> = beside.into_iter().chain(front.include.iter().cloned()).collect();
    work(&Job { language: &language, file, folders: &folders }, sources)
}

fn run(sources: &mut Sources, front: &Front, settings: &Settings, program: &[PathBuf]) -> Outcome {
    let unit = with_job(sources, front, &program[0], |job, sources| job.compile(sources))?;
    let argv = program.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
    Ok(command::run(unit.into(), argv, settings))
}

fn check(sources: &mut Sources, front: &Front, files: &[PathBuf]) -> Outcome {
    let check = |file: &PathBuf| with_job(sources, front, file, |job, it| job.compile(it)).err();
    let errors: Diagnostics = files.iter().filter_map(check).flatten().collect();
    if errors.is_empty() { Ok(ExitCode::SUCCESS) } else { Err(errors) }
}

fn compile(
    sources: &mut Sources,
    front: &Front,
    target: Option<Target>,
    output: Option<&Path>,
    file: &Path,
) -> Outcome {
    command::protect_input(file, output)?;
    let by_extension = || Target::named(output?.extension()?.to_str()?);
    let target = target.or_else(by_extension).unwrap_or(Target::Pir);
    let bytes = with_job(sources, front, file, |job, sources| job.output(sources, target))?;
    Ok(command::write_output(output, &bytes))
}

fn list_languages(sources: &mut Sources) -> Outcome {
    let mut list = String::new();
    for bundle in BUNDLED.0 {
        let manifest = Origin::Bundled(bundle).manifest(sources).map_err(|error| vec![error])?;
        _ = writeln!(
            list,
            "{:10} .{:6} {}",
            manifest.name, manifest.extension, manifest.description
        );
    }
    Ok(command::write_output(None, list.as_bytes()))
}

fn build_languages(sources: &mut Sources) -> Outcome {
    for bundle in BUNDLED.0 {
        let language = GrammarLanguage::load(Origin::Bundled(bundle), &Cache::of_user(), sources)?;
        let state = match language.stored() {
            None => "up to date",
            Some(Ok(())) => "built",
            Some(Err(cause)) => {
                return Err(command::failure(format!(
                    "cannot write {} to the cache: {cause}",
                    bundle.name
                )));
            }
        };
        let status = command::write_output(None, format!("{}: {state}\n", bundle.name).as_bytes());
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}
