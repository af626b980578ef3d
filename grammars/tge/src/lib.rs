//! Tree transforms: a small pure language that maps a grammar's matches to PAST.
//!
//! [`Transform::compile`] checks a `.tg` file against its grammar, so that a missing capture, op
//! or transform is found before any program is read. [`Transform::run`] then gives the PAST of a
//! parsed file. `docs/transforms.md` is the reference.
#![forbid(unsafe_code)]

mod compile;
mod evaluate;
mod program;
mod syntax;

pub use evaluate::{Document, Driver};
pub use program::Transform;
