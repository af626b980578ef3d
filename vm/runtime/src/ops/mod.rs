//! The functions that the op table names. What each does is said there.
//!
//! A function's signature follows from its row: it takes the inputs, preceded by the VM if the op
//! reads or changes the heap, and gives a `Result` unless the op is pure. If it writes a
//! register of any bank, it is told last which bank that is.

pub(crate) mod aggregate;
pub(crate) mod arithmetic;
pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod control;
pub(crate) mod convert;
pub(crate) mod global;
pub(crate) mod int;
pub(crate) mod io;
pub(crate) mod lexical;
pub(crate) mod num;
pub(crate) mod pmc;
pub(crate) mod stack;
pub(crate) mod string;
pub(crate) mod system;
