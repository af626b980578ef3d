//! The value word, the objects it points to, and the collector.
//!
//! The collector is precise, generational and non-moving. It runs only in [`Heap::collect`],
//! which takes the heap by `&mut`, while every [`Value`] borrows the heap by `&`. So code that
//! allocates needs no rooting, and the compiler rejects code that keeps a value across a
//! collection in anything but a [`Handle`].
//!
//! The heap knows [`Shape`]s, which are layouts. What an object means is its `kind`, a number
//! that belongs to the runtime.
#![allow(unsafe_code)]

mod annex;
mod collect;
mod heap;
mod object;
mod space;
mod text;
mod value;
mod vector;

pub use collect::{Collection, Tracer};
pub use heap::{Handle, Heap, OutOfMemory};
pub use object::{Object, Shape};
pub use text::{Chars, Text};
pub use value::{Unpacked, Value, Word};
pub use vector::Vector;

/// Byte offsets and tags, for machine code that reads objects directly.
pub mod layout {
    pub use crate::object::{AGE_MASK, SHAPE_OFFSET, STATE_OFFSET};
    pub use crate::text::{TEXT_DATA, TEXT_LENGTH, TEXT_WIDE};
    pub use crate::value::TAG_MASK;
    pub use crate::vector::{VECTOR_BUFFER, VECTOR_CAPACITY, VECTOR_DATA, VECTOR_LENGTH};
}
