//! The value word: one 64-bit pointer, integer or float.
//!
//! | Low bits | Meaning |
//! |---|---|
//! | `000` | a pointer to an object; all zero is null |
//! | `xx1` | an integer of 63 bits |
//! | `x10` | a float that carries its own tag |
//! | `100` | free, for constants |
//!
//! A float tags itself. Adding [`FLOAT_BIAS`] to its exponent and rotating brings two exponent
//! bits to the bottom, and they read `10` for zero, infinity, NaN and every magnitude from
//! 2^-127 to 2^129. Numbers that fit no tag live in immutable boxes.

use std::marker::PhantomData;

use crate::{Heap, Object, OutOfMemory, Shape, Text};

/// The bits that are zero in a pointer.
pub const TAG_MASK: u64 = 0b111;
const FLOAT_BIAS: u64 = 640 << 52;
const FLOAT_ROTATION: u32 = 4;

/// What a P register holds. Two values are equal when they are the same word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Value<'h>(u64, PhantomData<&'h Heap>);

/// A [`Value`] taken apart. Boxes do not show.
#[derive(Clone, Copy, Debug)]
pub enum Unpacked<'h> {
    /// No value.
    Null,
    /// An immutable integer.
    Int(i64),
    /// An immutable float.
    Num(f64),
    /// An immutable string.
    Text(Text<'h>),
    /// A record or a vector.
    Object(Object<'h>),
}

impl<'h> Value<'h> {
    /// The null value.
    pub const NULL: Self = Self(0, PhantomData);

    /// An integer that is sure to fit the tag.
    #[inline]
    pub fn small(int: u32) -> Self {
        Self(u64::from(int) << 1 | 1, PhantomData)
    }

    /// An integer, boxed if it needs all 64 bits.
    #[inline]
    pub fn int(heap: &'h Heap, int: i64) -> Result<Self, OutOfMemory> {
        match int.checked_mul(2) {
            Some(doubled) => Ok(Self(doubled as u64 | 1, PhantomData)),
            None => heap.number_box(Shape::Int, int as u64),
        }
    }

    /// A float, boxed if its exponent is extreme.
    #[inline]
    pub fn num(heap: &'h Heap, num: f64) -> Result<Self, OutOfMemory> {
        let word = num.to_bits().wrapping_add(FLOAT_BIAS).rotate_left(FLOAT_ROTATION);
        if word & 0b11 == 0b10 {
            Ok(Self(word, PhantomData))
        } else {
            heap.number_box(Shape::Num, num.to_bits())
        }
    }

    /// Whether this is null.
    #[inline]
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The object that this points to, of any shape.
    #[inline]
    pub fn object(self) -> Option<Object<'h>> {
        // SAFETY: a value with a pointer's tag was made from a live object of this heap.
        (self.0 & TAG_MASK == 0 && self.0 != 0).then(|| unsafe { Object::at(self.0 as usize) })
    }

    /// The integer that [`Self::small`] was given.
    #[inline]
    pub fn as_small(self) -> Option<u32> {
        (self.0 & 1 == 1).then_some((self.0 >> 1) as u32)
    }

    /// Takes the value apart.
    #[inline]
    pub fn unpack(self) -> Unpacked<'h> {
        match self.object() {
            Some(object) => match object.shape() {
                // SAFETY: a box has one word after its header.
                Shape::Int => Unpacked::Int(unsafe { *object.word(0) } as i64),
                // SAFETY: likewise.
                Shape::Num => Unpacked::Num(f64::from_bits(unsafe { *object.word(0) })),
                Shape::Text => Unpacked::Text(Text(Some(object))),
                _ => Unpacked::Object(object),
            },
            None if self.0 & 1 == 1 => Unpacked::Int(self.0 as i64 >> 1),
            None if self.0 == 0 => Unpacked::Null,
            None => Unpacked::Num(f64::from_bits(
                self.0.rotate_right(FLOAT_ROTATION).wrapping_sub(FLOAT_BIAS),
            )),
        }
    }
}

impl<'h> From<Object<'h>> for Value<'h> {
    #[inline]
    fn from(object: Object<'h>) -> Self {
        Self(object.address() as u64, PhantomData)
    }
}

impl<'h> From<Text<'h>> for Value<'h> {
    #[inline]
    fn from(text: Text<'h>) -> Self {
        text.0.map_or(Self::NULL, Self::from)
    }
}

/// A type that fits a register or a vector's element. Zero bits are its zero or null.
///
/// # Safety
/// If [`Self::VECTOR`] holds references, [`Self::bits`] must give the bits of a live [`Value`] that
/// such a vector may hold.
pub unsafe trait Word<'h>: Copy {
    /// The shape of a vector of these.
    const VECTOR: Shape;

    /// The word's bits.
    fn bits(self) -> u64;

    /// The inverse of [`Self::bits`].
    ///
    /// # Safety
    /// `bits` is zero or came from this type, and what it points to lives throughout `'h`.
    unsafe fn from_bits(bits: u64) -> Self;
}

macro_rules! word {
    ($type:ty, $shape:ident, |$word:ident| $to:expr, |$bits:ident| $from:expr) => {
        // SAFETY: only values and texts name a vector of references, and they give their own bits.
        unsafe impl<'h> Word<'h> for $type {
            const VECTOR: Shape = Shape::$shape;

            #[inline]
            fn bits(self) -> u64 {
                let $word = self;
                $to
            }

            #[inline]
            unsafe fn from_bits($bits: u64) -> Self {
                $from
            }
        }
    };
}

word!(bool, Bits, |bit| u64::from(bit), |bits| bits != 0);
word!(i64, Ints, |int| int as u64, |bits| bits as i64);
word!(f64, Nums, |num| num.to_bits(), |bits| f64::from_bits(bits));
word!(Value<'h>, Values, |value| value.0, |bits| Value(bits, PhantomData));
word!(Text<'h>, Texts, |text| Value::from(text).0, |bits| Text(Object::at_or_null(bits as usize)));
