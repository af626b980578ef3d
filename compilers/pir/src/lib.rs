//! The PIR and PASM assembler, and its inverse.
//!
//! PIR's in-memory form is a [`Unit`] whose subs use as many registers as they like. A compiler
//! builds each body with a [`SubBuilder`], then has [`allocate`] pack the registers into small
//! frames. [`assemble`] does the same from text, and [`disassemble`] gives the text back.
//!
//! Text goes through three stages: `syntax` makes statements, `outline` sorts them into subs, and
//! `lower` drives a builder for each sub. [`optimize`] may then improve the code.
#![forbid(unsafe_code)]

mod allocate;
mod builder;
mod catalog;
mod classic;
mod directory;
mod disassemble;
mod edit;
mod lower;
mod optimize;
mod outline;
mod positions;
mod problems;
mod select;
mod spelling;
mod syntax;
mod trace;

use std::path::PathBuf;

use bumpalo::Bump;
use pct_bytecode::{Unit, verify};
use pct_source::{Diagnostics, FileId, Sources, error};

pub use crate::allocate::allocate;
pub use crate::builder::{Label, SubBuilder};
pub use crate::catalog::{forms, is_op, rows};
pub use crate::disassemble::disassemble;
pub use crate::optimize::{Level, optimize};
use crate::problems::{Problems, unsupported};
pub use crate::select::{SelectError, Term, fits};
use crate::spelling::{bank_named, register_bank};
pub use crate::syntax::escape_raw_bytes;
pub use crate::trace::trace;

/// An assembly language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// PIR.
    #[default]
    Pir,
    /// PASM.
    Pasm,
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language that the file is in.
    pub dialect: Dialect,
    /// Where `.include` looks, after the working folder and the including file's own.
    pub include_paths: Vec<PathBuf>,
    /// How hard to optimize.
    pub optimize: Level,
}

/// Assembles `file`, adding what it includes to `sources`. The unit is allocated and verifies.
///
/// ```
/// let mut sources = pct_source::Sources::default();
/// let file = sources.add("hello.pir", ".sub main\n    say 'Hello'\n.end\n");
/// let unit = pct_pir::assemble(&mut sources, file, &Default::default()).unwrap();
/// assert_eq!(unit.subs[0].body.code[0].op, pct_bytecode::Op::Say);
/// ```
pub fn assemble(
    sources: &mut Sources,
    file: FileId,
    options: &Options,
) -> Result<Unit, Diagnostics> {
    let arena = Bump::new();
    let mut problems = Problems::default();
    let statements = syntax::parse(&arena, sources, file, options, &mut problems);
    // A dropped statement would make later stages report what is not wrong.
    problems.check()?;
    let outline = outline::outline(statements, sources, options.dialect, &mut problems);
    let mut shared = lower::Shared::new(&outline);
    let subs =
        (0..outline.drafts.len()).filter_map(|index| shared.lower(index, &mut problems)).collect();
    problems.check()?;

    let (files, statics, annotations) = (outline.files, outline.statics, outline.annotations);
    let mut unit = Unit { files, statics, annotations, subs };
    optimize(&mut unit, options.optimize);
    for (sub, draft) in unit.subs.iter().zip(&outline.drafts) {
        if let Err(fault) = verify(&unit, &sub.body) {
            problems.push(error(draft.name.span, fault, "expected a sub within the VM's limits"));
        }
    }
    problems.check().map(|()| unit)
}
