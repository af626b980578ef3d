//! The command line, which follows the original Parrot's. `help.txt` describes it.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use pct::command::Settings;
use pct_pir::Level;

#[derive(Parser)]
#[command(name = "parrot", version, args_override_self = true)]
#[command(override_help = include_str!("help.txt"))]
#[command(override_usage = "parrot [Options] <file> [<program options...>]")]
pub struct Arguments {
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long, requires = "output")]
    pub output_pbc: bool,
    #[arg(short, long)]
    pub run_pbc: bool,
    #[arg(short = 'I', long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[arg(short = 'R', long, value_name = "CORE", default_value = "jit")]
    pub runcore: Runcore,
    #[arg(short, long, value_name = "FLAGS", num_args = 0..=1)]
    pub trace: Option<Option<OsString>>,
    #[command(flatten)]
    pub optimization: Optimization,
    #[arg(short = 'a', long)]
    pub pasm: bool,
    #[arg(short = 'c', long, conflicts_with = "pasm")]
    pub pbc: bool,
    #[arg(long)]
    pub runtime_prefix: bool,
    #[command(flatten)]
    _ignored: Ignored,
    #[arg(trailing_var_arg = true, num_args = 1.., value_names = ["FILE", "ARGS"])]
    #[arg(required_unless_present_any = ["runtime_prefix", "trace"])]
    pub program: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Runcore {
    Jit,
    /// All code is verified, so `slow` and `bounds` mean the same.
    #[value(alias = "slow", alias = "bounds")]
    Fast,
    Trace,
}

/// A bare `-O` must not take the file for its level, so the digit of `-O2` is a flag of its own.
#[derive(Args)]
pub struct Optimization {
    #[arg(short = 'O', long, value_name = "LEVEL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = clap::value_parser!(u8).range(0..=2))]
    optimize: Option<u8>,
    #[arg(short = '0', requires = "optimize", overrides_with_all = ["one", "two"])]
    zero: bool,
    #[arg(short = '1', requires = "optimize", overrides_with = "two")]
    one: bool,
    #[arg(short = '2', requires = "optimize")]
    two: bool,
}

impl Optimization {
    pub fn level(&self) -> Level {
        let digit = [self.zero, self.one, self.two].iter().position(|&given| given);
        let level = digit.or(self.optimize.map(usize::from)).unwrap_or(0);
        [Level::None, Level::Basic, Level::Full][level]
    }
}

/// Options that scripts pass to the original, and that change no result.
#[derive(Args)]
struct Ignored {
    #[arg(short = 'D', long)]
    parrot_debug: Option<String>,
    #[arg(short = 'G', long)]
    no_gc: bool,
    #[arg(short, long)]
    gc: Option<String>,
    #[arg(long)]
    gc_debug: bool,
    #[arg(long)]
    gc_dynamic_threshold: Option<f64>,
    #[arg(long)]
    gc_min_threshold: Option<f64>,
    #[arg(long)]
    gc_nursery_size: Option<f64>,
    #[arg(long)]
    hash_seed: Option<String>,
    #[arg(long, alias = "destroy-at-end")]
    leak_test: bool,
    #[arg(long, allow_hyphen_values = true, value_parser = thread_count)]
    numthreads: Option<u32>,
    #[arg(short, long)]
    warnings: bool,
    #[arg(short = 'X', long)]
    dynext: Vec<PathBuf>,
}

fn thread_count(text: &str) -> Result<u32, &'static str> {
    match text.parse() {
        Ok(0 | 1) => Err("the minimum number of threads is 2"),
        count => count.map_err(|_| "invalid number of threads"),
    }
}
