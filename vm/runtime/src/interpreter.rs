//! The VM as its host sees it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use pct_bytecode::Packfile;

use crate::binding::Values;
use crate::error::{Cause, Result, RunError};
use crate::pmc::array;
use crate::program::Purpose;
use crate::vm::Vm;
use crate::{Streams, jit, strings};

/// How far the stack may grow unless [`Options::stack_bytes`] says otherwise: enough for tens of
/// millions of calls.
pub const DEFAULT_STACK_BYTES: usize = 1 << 30;

/// Compiles the source files that a program loads.
pub trait Loader {
    /// The bytecode of the file at `path`, whose contents are `bytes`, or what is wrong with it.
    fn compile(&mut self, path: &Path, bytes: &[u8]) -> Result<Packfile, String>;
}

/// What an [`Interpreter`] is made with.
pub struct Options {
    /// The JIT. Without one, all code is interpreted.
    pub jit: Option<Box<dyn jit::Compiler>>,
    /// What `load_bytecode` compiles source with. Without one, it loads only bytecode.
    pub loader: Option<Box<dyn Loader>>,
    /// Where `load_bytecode` looks, before the current folder.
    pub library_paths: Vec<PathBuf>,
    /// The standard streams.
    pub streams: Streams,
    /// How far the stack may grow.
    pub stack_bytes: usize,
    /// Collect after every so many allocations, to test the collector.
    pub gc_stress: Option<NonZeroUsize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            jit: None,
            loader: None,
            library_paths: Vec::new(),
            streams: Streams::default(),
            stack_bytes: DEFAULT_STACK_BYTES,
            gc_stress: None,
        }
    }
}

/// One virtual machine, with its own heap, globals and machine code.
///
/// It uses up to a megabyte of the native stack of the thread that runs it.
pub struct Interpreter(
    /// Machine code holds addresses within the VM, so it never moves.
    Box<Vm>,
);

impl Interpreter {
    /// An interpreter with nothing loaded. It fails only if memory is exhausted.
    pub fn new(options: Options) -> Result<Self, RunError> {
        Vm::new(options).map(Self).map_err(|throw| into_error(*throw.0))
    }

    /// Loads a program, runs it with `argv`, and gives its exit status. Its output is flushed
    /// however it ends.
    pub fn run(&mut self, packfile: Packfile, argv: &[String]) -> Result<i32, RunError> {
        let ran = run_main(&mut self.0, packfile, argv);
        let endings = [ran, self.0.console.flush()].into_iter().filter_map(Result::err);
        endings.into_iter().try_fold(0, |status, throw| match *throw.0 {
            Cause::Exit(exit) => Ok(if status == 0 { exit } else { status }),
            cause => Err(into_error(cause)),
        })
    }
}

fn run_main(vm: &mut Vm, packfile: Packfile, argv: &[String]) -> Result<()> {
    let argv = vm
        .heap
        .hold(array::of_strings(vm, argv.iter().map(|argument| strings::new(vm, argument)))?);
    vm.control.argv = Some(argv.clone());
    let Some(main) = vm.load(packfile, Purpose::Program)? else { return Ok(()) };
    vm.call(
        |vm| Ok((main.get(&vm.heap), Values::from_iter([argv.get(&vm.heap).into()]))),
        |_, _| Ok(()),
    )
}

fn into_error(cause: Cause) -> RunError {
    match cause {
        Cause::Error(error) | Cause::Uncaught(error) => error,
        _ => into_error(*error!("guest code was needed where none can run").0),
    }
}
