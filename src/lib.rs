//! A compiler toolkit and register VM: write a grammar and a transform, and get a language with a
//! JIT. This crate gathers the parts, and holds what the `pct` and `parrot` commands share.
//!
//! ```
//! use pct::runtime::{Interpreter, Options};
//!
//! let mut sources = pct::source::Sources::default();
//! let file = sources.add("answer.pir", ".sub main\n    $I0 = 6 * 7\n    exit $I0\n.end\n");
//! let unit = pct::pir::assemble(&mut sources, file, &Default::default()).unwrap();
//!
//! let jit = Box::new(pct::jit::Jit::background());
//! let mut interpreter = Interpreter::new(Options { jit: Some(jit), ..Options::default() })?;
//! assert_eq!(interpreter.run(unit.into(), &[])?, 42);
//! # Ok::<(), pct::runtime::RunError>(())
//! ```
#![forbid(unsafe_code)]

mod backtrace;
pub mod command;
pub mod input;

pub use pct_bytecode as bytecode;
pub use pct_jit as jit;
pub use pct_past as past;
pub use pct_pir as pir;
pub use pct_runtime as runtime;
pub use pct_source as source;
pub use pct_toolkit as toolkit;
