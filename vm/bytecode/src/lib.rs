//! What compilers and the VM agree on: the ops, the shape of a compiled unit, and its file format.
//!
//! A [`Unit`] is plain data that anyone may build. A [`Packfile`] is a unit on its way into the
//! VM, from memory or from a `.pbc` file, and it hands out no code that has not been verified.
#![forbid(unsafe_code)]

mod encoding;
pub mod flow;
pub mod loops;
mod op;
mod packfile;
mod table;
mod unit;
mod verify;

pub use encoding::Encoding;
pub use op::{Effect, Kind, OpInfo, Outcome};
pub use packfile::{FORMAT_VERSION, FormatError, Packfile, is_pbc, write_pbc};
pub use table::Op;
pub use unit::*;
pub use verify::{MAX_REGISTERS, VerifyError, verify};
