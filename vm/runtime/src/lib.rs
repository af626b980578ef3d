//! The virtual machine: loads bytecode and runs it.
//!
//! It falls into two halves. The `engine` moves between frames and instructions, and holds all the
//! `unsafe` code. The ops, PMCs and strings are safe functions of typed values, which know nothing
//! of frames and are the same whether the interpreter or machine code calls them.
//!
//! The runtime knows compilers only as a [`Loader`], and the JIT only as a [`jit::Compiler`].

#[macro_use]
mod error;

mod binding;
mod datum;
#[allow(unsafe_code)]
mod engine;
mod fault;
mod interpreter;
mod ops;
mod pmc;
mod program;
mod replay;
mod streams;
mod strings;
mod vm;

pub use engine::jit;
pub use error::{Activation, Backtrace, RunError};
pub use fault::Fault;
pub use interpreter::{DEFAULT_STACK_BYTES, Interpreter, Loader, Options};
pub use streams::Streams;
