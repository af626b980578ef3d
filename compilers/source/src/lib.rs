//! Source files, spans and diagnostics, shared by every compiler stage.
//!
//! A stage never prints. It returns [`Diagnostic`]s that point into [`Sources`] by [`Span`], and
//! the command that drives it chooses how to [`render`] them.
#![forbid(unsafe_code)]

mod diagnostic;
mod render;
mod sources;

pub use diagnostic::{Diagnostic, Diagnostics, error, note_at};
pub use render::{Style, render};
pub use sources::{FileId, Location, Sources, Span};
