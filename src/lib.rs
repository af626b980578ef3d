//! pct.
pub mod command;
