//! The matcher program, its machine and the Match tree.
#![forbid(unsafe_code)]

mod schema;
mod tree;

pub use schema::{Capture, CaptureId, Count, Fixity, Rule, RuleId, RuleKind, Schema};
pub use tree::{Children, Match, Tree};
