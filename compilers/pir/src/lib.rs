//! The PIR and PASM assembler.
//!
//! PIR's in-memory form is a [`Unit`](pct_bytecode::Unit) whose subs use as many registers as they
//! like. A compiler builds each body with a [`SubBuilder`], then has [`allocate`] pack the
//! registers into small frames.
#![forbid(unsafe_code)]

mod allocate;
mod builder;
mod catalog;
mod select;

pub use allocate::allocate;
pub use builder::{Label, SubBuilder};
pub use catalog::{forms, is_op, rows};
pub use select::{SelectError, Term, fits};

use pct_bytecode::{Dialect, Unit};
use pct_source::{Diagnostic, Diagnostics, FileId, Sources};

/// How to read a file.
#[derive(Clone, Debug)]
pub struct Options {
    /// The language that the file is in.
    pub dialect: Dialect,
    /// Where `.include` looks, after the working folder and the including file's own.
    pub include_paths: Vec<std::path::PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { dialect: Dialect::Pir, include_paths: Vec::new() }
    }
}

/// Assembles `file`.
pub fn assemble(_: &mut Sources, _: FileId, _: &Options) -> Result<Unit, Diagnostics> {
    Err(vec![Diagnostic::error().with_message("reading assembly text is not supported yet")])
}
