//! The layout that all objects share.
//!
//! An object is a header, then some values, then raw words. The header says how many values
//! there are, so the collector needs to know nothing else about any type.

use std::marker::PhantomData;
use std::mem::offset_of;
use std::ptr::{self, NonNull};

use crate::{Heap, Value, Word};

/// How an object's words are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Shape {
    /// Values only, at least one.
    Record,
    /// A boxed integer.
    Int,
    /// A boxed float.
    Num,
    /// A [`Text`](crate::Text).
    Text,
    /// The storage of a vector or of texts. Never seen outside this crate.
    Buffer,
    /// A [`Vector`](crate::Vector) of booleans, a bit each.
    Bits,
    /// A vector of integers.
    Ints,
    /// A vector of floats.
    Nums,
    /// A vector of texts.
    Texts,
    /// A vector of values.
    Values,
}

#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct Header {
    pub(crate) shape: Shape,
    /// The age, [`LARGE`], [`ANNEXED`] and [`FLAGGED`].
    pub(crate) state: u8,
    pub(crate) kind: u16,
    /// How many of the words that follow are values.
    pub(crate) values: u32,
}

/// Where an object's [`Shape`] is.
pub const SHAPE_OFFSET: i32 = offset_of!(Header, shape) as i32;
/// Where an object's age is.
pub const STATE_OFFSET: i32 = offset_of!(Header, state) as i32;
/// The bits of the age. They are zero until the object survives a collection.
pub const AGE_MASK: u8 = 0b11;
/// Set if the object has an allocation of its own rather than a cell in a block.
pub(crate) const LARGE: u8 = 0b100;
/// Set if the object has an entry in the [`Annex`](crate::annex::Annex).
pub(crate) const ANNEXED: u8 = 0b1000;
/// One bit that belongs to the runtime.
const FLAGGED: u8 = 0b1_0000;

/// A pointer to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object<'h>(NonNull<Header>, PhantomData<&'h Heap>);

impl<'h> Object<'h> {
    /// # Safety
    /// An object lives at `address` throughout `'h`.
    #[inline]
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: no object is at address zero.
        Self(
            unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(address)) },
            PhantomData,
        )
    }

    /// For [`Word::from_bits`], whose caller vouches for the address.
    #[inline]
    pub(crate) fn at_or_null(address: usize) -> Option<Self> {
        NonNull::new(ptr::with_exposed_provenance_mut(address))
            .map(|header| Self(header, PhantomData))
    }

    #[inline]
    pub(crate) fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    #[inline]
    pub(crate) fn header(self) -> Header {
        // SAFETY: the object is alive, and no reference to its header is ever held.
        unsafe { self.0.read() }
    }

    #[inline]
    pub(crate) fn set_header(self, header: Header) {
        // SAFETY: as for `header`.
        unsafe { self.0.write(header) }
    }

    /// The address of the word at `index` after the header.
    #[inline]
    pub(crate) fn word(self, index: usize) -> *mut u64 {
        self.0.as_ptr().cast::<u64>().wrapping_add(1 + index)
    }

    #[inline]
    pub(crate) fn is_young(self) -> bool {
        // SAFETY: as for `header`.
        unsafe { (*self.0.as_ptr()).state & AGE_MASK == 0 }
    }

    /// The object's layout.
    #[inline]
    pub fn shape(self) -> Shape {
        // SAFETY: as for `header`.
        unsafe { (*self.0.as_ptr()).shape }
    }

    /// The number that the object was made with.
    #[inline]
    pub fn kind(self) -> u16 {
        // SAFETY: as for `header`.
        unsafe { (*self.0.as_ptr()).kind }
    }

    /// A bit whose meaning belongs to the runtime. It starts clear, and outlasts a change of kind.
    #[inline]
    pub fn flag(self) -> bool {
        // SAFETY: as for `header`.
        unsafe { (*self.0.as_ptr()).state & FLAGGED != 0 }
    }

    /// Sets or clears [`Self::flag`].
    pub fn set_flag(self, flag: bool) {
        let header = self.header();
        let state = header.state & !FLAGGED | if flag { FLAGGED } else { 0 };
        self.set_header(Header { state, ..header });
    }

    /// How many fields a record has. Other shapes have none.
    #[inline]
    pub fn field_count(self) -> usize {
        let header = self.header();
        if header.shape == Shape::Record { header.values as usize } else { 0 }
    }

    /// A record's field, or null if there is no such field.
    #[inline]
    pub fn field(self, index: usize) -> Value<'h> {
        if index >= self.field_count() {
            return Value::NULL;
        }
        // SAFETY: the word is a field, and a live object's fields are alive.
        unsafe { Value::from_bits(*self.word(index)) }
    }

    /// Writes a record's field.
    ///
    /// # Panics
    /// If there is no such field.
    #[inline]
    pub fn set_field(self, heap: &'h Heap, index: usize, value: Value<'h>) {
        assert!(index < self.field_count(), "no such field");
        // SAFETY: the word is a field of this object.
        unsafe { heap.store(self, self.word(index), value) }
    }

    /// Turns a record or a vector, in place, into a record of `kind` whose only field is `value`.
    ///
    /// Both shapes have a value as their first word, so no word that the write barrier has noted
    /// ever comes to hold raw bits. What does not fit one field goes in an object behind it.
    ///
    /// # Panics
    /// If the object is immutable.
    #[inline]
    pub fn turn_into(self, heap: &'h Heap, kind: u16, value: Value<'h>) {
        assert!(
            self.shape() == Shape::Record || self.vector().is_some(),
            "an immutable object cannot change"
        );
        let header = self.header();
        if (header.shape, header.kind, header.values) != (Shape::Record, kind, 1) {
            self.set_header(Header { shape: Shape::Record, kind, values: 1, ..header });
        }
        // SAFETY: the first word is a value in either shape.
        unsafe { heap.store(self, self.word(0), value) }
    }
}
