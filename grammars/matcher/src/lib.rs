//! The matcher program, its machine and the Match tree.
//!
//! A compiler for some syntax of rules fills in a [`Program`]. [`Program::run`] matches text
//! against it and gives a [`Tree`] of [`Match`]es, or a [`Failure`] that says what was expected.
//! This crate knows no syntax and no files.
#![forbid(unsafe_code)]

mod automaton;
mod class;
mod link;
mod machine;
mod program;
mod schema;
mod trail;
mod tree;

pub use automaton::{Automaton, Edge};
pub use class::{Category, CharSet, Class, is_word};
pub use machine::Extent;
pub use program::{Address, Anchor, ClassId, Label, Op, Program, Space};
pub use schema::{Capture, CaptureId, Count, Fixity, Rule, RuleId, RuleKind, Schema};
pub use trail::Failure;
pub use tree::{Children, Match, Tree};
