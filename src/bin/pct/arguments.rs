//! The command line of `pct`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use pct::command::Settings;
use pct_toolkit::Target;

/// Runs, checks and compiles programs in any language that has a grammar and a transform.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to show errors in a program
    #[arg(long, global = true, value_name = "STYLE", default_value = "full")]
    pub diagnostics: DiagnosticStyle,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program and run it
    Run {
        #[command(flatten)]
        front: Front,
        #[command(flatten)]
        settings: Settings,
        /// The program, then its own arguments
        #[arg(required = true, trailing_var_arg = true, num_args = 1..)]
        #[arg(value_names = ["FILE", "ARGS"], value_parser = any_path())]
        program: Vec<PathBuf>,
    },
    /// Report the errors in programs without running them
    Check {
        #[command(flatten)]
        front: Front,
        /// The programs
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Compile a program as far as one stage
    Compile {
        #[command(flatten)]
        front: Front,
        /// The stage [default: the extension of OUT, or pir]
        #[arg(long, value_parser = target())]
        target: Option<Target>,
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        /// The program
        file: PathBuf,
    },
    /// List the bundled languages
    Languages {
        #[command(subcommand)]
        command: Option<LanguagesCommand>,
    },
}

#[derive(Subcommand)]
pub enum LanguagesCommand {
    /// Compile the bundled languages into the cache now, not on first use
    Build,
}

/// How to read a program.
#[derive(Args)]
pub struct Front {
    /// A bundled language, or a language's folder [default: by the program's extension]
    #[arg(long, value_name = "NAME|DIR")]
    pub lang: Option<PathBuf>,
    /// Also look for modules in this folder
    #[arg(short = 'I', long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiagnosticStyle {
    /// With the source lines
    Full,
    /// One line each, for editors and CI
    Short,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let names = PossibleValuesParser::new(Target::ALL.map(Target::name));
    names.try_map(|name| Target::named(&name).ok_or("there is no such stage"))
}

/// Clap's own parser for paths refuses an empty one, which is a valid argument to a program.
fn any_path() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::OsStringValueParser::new().map(PathBuf::from)
}
