//! The classic stacks.

/// The stacks of one interpreter.
#[derive(Default)]
pub(crate) struct State {}
