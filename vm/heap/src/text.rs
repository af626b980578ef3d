//! Immutable strings of characters.
//!
//! A text stores one byte a character, or four if it must, so indexing takes constant time
//! whatever its encoding. Short texts hold their characters themselves. Long ones are windows on
//! a shared buffer that only ever fills up: a slice is a smaller window, and appending to the
//! window that ends where the buffer's contents do is a larger one. That makes building a string
//! in a loop linear.

use std::cmp::Ordering;
use std::mem::offset_of;
use std::slice;

use crate::{Heap, Object, OutOfMemory, Shape, Value, Word};

/// The most bytes that a slice or a concatenation copies rather than shares.
const SHORT_BYTES: usize = 24;

#[derive(Clone, Copy)]
#[repr(C)]
struct Fields {
    /// The object that holds the characters, or null if they follow these fields.
    owner: u64,
    data: *const u8,
    length: usize,
}

/// What stands in a buffer before its characters.
#[repr(C)]
struct Fill {
    /// Where its contents end.
    next: *mut u8,
    /// Where its room ends.
    end: *mut u8,
}

/// Where a text has the address of its characters.
pub const TEXT_DATA: i32 = 8 + offset_of!(Fields, data) as i32;
/// Where a text has its 64-bit length.
pub const TEXT_LENGTH: i32 = 8 + offset_of!(Fields, length) as i32;
/// Where a text has the 16 bits whose lowest says that it is wide. The eight above are its tag.
pub const TEXT_WIDE: i32 = offset_of!(crate::object::Header, kind) as i32;

/// What an S register holds: a string, or null, which reads as the empty one.
///
/// Texts compare by their characters. Each also carries a tag that belongs to the runtime.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Text<'h>(pub(crate) Option<Object<'h>>);

/// The characters of a text.
#[derive(Clone, Copy, Debug)]
pub enum Chars<'a> {
    /// Characters below 256.
    Narrow(&'a [u8]),
    /// Any characters.
    Wide(&'a [char]),
}

impl<'a> Chars<'a> {
    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Narrow(bytes) => bytes.len(),
            Self::Wide(chars) => chars.len(),
        }
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The one at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Option<char> {
        match self {
            Self::Narrow(bytes) => bytes.get(index).copied().map(char::from),
            Self::Wide(chars) => chars.get(index).copied(),
        }
    }

    /// Each in turn.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = char> + Clone + use<'a> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }

    #[inline]
    fn is_wide(self) -> bool {
        matches!(self, Self::Wide(_))
    }

    /// # Safety
    /// `to` has room for the characters at that width, and `wide` holds if they are wide.
    #[inline(always)]
    unsafe fn write(self, to: *mut u8, wide: bool) {
        // SAFETY: passed on from the caller. Wide storage is aligned.
        unsafe {
            match self {
                Self::Narrow(bytes) if !wide => copy_bytes(bytes, to),
                _ => self
                    .iter()
                    .enumerate()
                    .for_each(|(index, each)| to.cast::<char>().add(index).write(each)),
            }
        }
    }
}

/// Most strings are so short that calling `memcpy` would cost more than the copy. Two words that
/// overlap cover any length up to their sum.
///
/// # Safety
/// `to` has room for `bytes`.
#[inline(always)]
unsafe fn copy_bytes(bytes: &[u8], to: *mut u8) {
    let (from, length) = (bytes.as_ptr(), bytes.len());
    // SAFETY: each copy lies within `length` bytes.
    let ends = |size: usize| unsafe {
        to.copy_from_nonoverlapping(from, size);
        to.add(length - size).copy_from_nonoverlapping(from.add(length - size), size);
    };
    match length {
        0 => {}
        // SAFETY: likewise.
        1..4 => [0, length / 2, length - 1]
            .into_iter()
            .for_each(|at| unsafe { *to.add(at) = *from.add(at) }),
        4..8 => ends(4),
        8..=16 => ends(8),
        // SAFETY: likewise.
        _ => unsafe { to.copy_from_nonoverlapping(from, length) },
    }
}

#[inline]
fn width(wide: bool) -> usize {
    if wide { size_of::<char>() } else { 1 }
}

impl<'h> Text<'h> {
    /// The null string.
    pub const NULL: Self = Self(None);

    /// A text that holds a copy of `chars`.
    #[inline]
    pub fn new(heap: &'h Heap, tag: u8, chars: Chars<'_>) -> Result<Self, OutOfMemory> {
        Self::join(heap, tag, &[chars])
    }

    /// Whether this is null.
    #[inline]
    pub fn is_null(self) -> bool {
        self.0.is_none()
    }

    /// The tag that it was made with; null has 0.
    #[inline]
    pub fn tag(self) -> u8 {
        self.0.map_or(0, |object| (object.kind() >> 1) as u8)
    }

    /// The number of characters.
    #[inline]
    pub fn len(self) -> usize {
        self.0.map_or(0, |object| fields(object).length)
    }

    /// Whether there are no characters.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The characters.
    #[inline]
    pub fn chars(self) -> Chars<'h> {
        let Some(object) = self.0 else { return Chars::Narrow(&[]) };
        let Fields { data, length, .. } = fields(object);
        // SAFETY: the owner keeps the characters alive, and they never change once written.
        unsafe {
            match object.kind() & 1 {
                0 => Chars::Narrow(slice::from_raw_parts(data, length)),
                _ => Chars::Wide(slice::from_raw_parts(data.cast(), length)),
            }
        }
    }

    /// The characters from `start` up to `end`, in constant time.
    ///
    /// # Panics
    /// If the range is not within the text.
    #[inline]
    pub fn slice(self, heap: &'h Heap, start: usize, end: usize) -> Result<Self, OutOfMemory> {
        let (part, data) = match self.chars() {
            Chars::Narrow(bytes) => (Chars::Narrow(&bytes[start..end]), bytes[start..].as_ptr()),
            Chars::Wide(chars) => (Chars::Wide(&chars[start..end]), chars[start..].as_ptr().cast()),
        };
        match self.0 {
            Some(object) if part.len() * width(part.is_wide()) > SHORT_BYTES => {
                let owner = owner(object).unwrap_or(object);
                Self::window(heap, object.kind(), owner, data, part.len())
            }
            _ => Self::new(heap, self.tag(), part),
        }
    }

    /// The same characters under another tag, in constant time. Null stays null.
    pub fn with_tag(self, heap: &'h Heap, tag: u8) -> Result<Self, OutOfMemory> {
        let Some(object) = self.0.filter(|_| tag != self.tag()) else { return Ok(self) };
        let Fields { data, length, .. } = fields(object);
        let owner = owner(object).unwrap_or(object);
        Self::window(heap, kind(tag, self.chars().is_wide()), owner, data, length)
    }

    /// This text followed by `more`.
    #[inline]
    pub fn concat(self, heap: &'h Heap, tag: u8, more: Chars<'_>) -> Result<Self, OutOfMemory> {
        let first = self.chars();
        let wide = first.is_wide() || more.is_wide();
        let length = first.len() + more.len();
        if length * width(wide) <= SHORT_BYTES {
            // SAFETY: the length and the width are those of the two parts.
            return unsafe { Self::filled(heap, tag, wide, length, [first, more].into_iter()) };
        }
        self.append(heap, tag, more)
    }

    fn append(self, heap: &'h Heap, tag: u8, more: Chars<'_>) -> Result<Self, OutOfMemory> {
        let first = self.chars();
        let wide = first.is_wide() || more.is_wide();
        let length = first.len() + more.len();
        let (first_bytes, bytes) = (first.len() * width(wide), length * width(wide));
        let appendable = self.0.filter(|_| wide == first.is_wide()).and_then(|object| {
            let buffer = owner(object).filter(|owner| owner.shape() == Shape::Buffer)?;
            let fill = buffer.word(0).cast::<Fill>();
            // SAFETY: a text's buffer starts with its fill.
            let Fill { next, end } = unsafe { fill.read() };
            (fields(object).data.wrapping_add(first_bytes) == next)
                .then(|| (buffer, end.addr() - next.addr()))
        });
        // SAFETY: each write is within the room just checked or allocated, where no text looks.
        unsafe {
            let buffer = match appendable {
                Some((buffer, room)) if room >= bytes - first_bytes => buffer,
                outgrown => {
                    let words = if outgrown.is_some() { 2 * bytes } else { bytes }.div_ceil(8);
                    let buffer =
                        heap.allocate(Shape::Buffer, 0, 0, size_of::<Fill>() / 8 + words)?;
                    let start = buffer.word(size_of::<Fill>() / 8).cast::<u8>();
                    first.write(start, wide);
                    buffer
                        .word(0)
                        .cast::<Fill>()
                        .write(Fill { next: start.add(first_bytes), end: start.add(8 * words) });
                    buffer
                }
            };
            let fill = buffer.word(0).cast::<Fill>();
            let data = (*fill).next.sub(first_bytes);
            more.write((*fill).next, wide);
            (*fill).next = data.add(bytes);
            Self::window(heap, kind(tag, wide), buffer, data, length)
        }
    }

    /// This text `count` times over.
    pub fn repeat(self, heap: &'h Heap, count: usize) -> Result<Self, OutOfMemory> {
        let chars = self.chars();
        let length = chars
            .len()
            .checked_mul(count)
            .filter(|&length| length < usize::MAX / 8)
            .ok_or(OutOfMemory)?;
        let copies = std::iter::repeat_n(chars, if length == 0 { 0 } else { count });
        // SAFETY: the copies are that long together, and as wide as each other.
        unsafe { Self::filled(heap, self.tag(), chars.is_wide(), length, copies) }
    }

    /// All the `parts`, one after another.
    #[inline]
    pub fn join(heap: &'h Heap, tag: u8, parts: &[Chars<'_>]) -> Result<Self, OutOfMemory> {
        let wide = parts.iter().any(|part| part.is_wide());
        let length = parts.iter().try_fold(0_usize, |sum, part| sum.checked_add(part.len()));
        let length = length.filter(|&length| length < usize::MAX / 8).ok_or(OutOfMemory)?;
        // SAFETY: the length and the width are those of the parts.
        unsafe { Self::filled(heap, tag, wide, length, parts.iter().copied()) }
    }

    /// A text that holds its own characters.
    ///
    /// # Safety
    /// The `parts` have `length` characters in all, and `wide` holds if any part is wide.
    #[inline(always)]
    unsafe fn filled<'p>(
        heap: &'h Heap,
        tag: u8,
        wide: bool,
        length: usize,
        parts: impl Iterator<Item = Chars<'p>>,
    ) -> Result<Self, OutOfMemory> {
        const FIELD_WORDS: usize = size_of::<Fields>() / 8;
        let raw = FIELD_WORDS - 1 + (length * width(wide)).div_ceil(8);
        // SAFETY: the object has room for the fields and the characters, which fill it.
        unsafe {
            let object = heap.allocate(Shape::Text, kind(tag, wide), 1, raw)?;
            let mut data = object.word(FIELD_WORDS).cast::<u8>();
            object.word(0).cast::<Fields>().write(Fields { owner: 0, data, length });
            for part in parts {
                part.write(data, wide);
                data = data.add(part.len() * width(wide));
            }
            Ok(Self(Some(object)))
        }
    }

    #[inline]
    fn window(
        heap: &'h Heap,
        kind: u16,
        owner: Object<'h>,
        data: *const u8,
        length: usize,
    ) -> Result<Self, OutOfMemory> {
        // SAFETY: the object has room for the fields, which are written at once.
        unsafe {
            let object = heap.allocate(Shape::Text, kind, 1, size_of::<Fields>() / 8 - 1)?;
            object.word(0).cast::<Fields>().write(Fields {
                owner: Value::from(owner).bits(),
                data,
                length,
            });
            Ok(Self(Some(object)))
        }
    }
}

#[inline]
fn kind(tag: u8, wide: bool) -> u16 {
    u16::from(tag) << 1 | u16::from(wide)
}

#[inline]
fn fields(text: Object<'_>) -> Fields {
    // SAFETY: only texts are passed here, and they start with these fields.
    unsafe { text.word(0).cast::<Fields>().read() }
}

#[inline]
fn owner(text: Object<'_>) -> Option<Object<'_>> {
    Object::at_or_null(fields(text).owner as usize)
}

impl PartialEq for Text<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self.chars(), other.chars()) {
            _ if self.0 == other.0 => true,
            (Chars::Narrow(left), Chars::Narrow(right)) => left == right,
            (left, right) => left.len() == right.len() && left.iter().eq(right.iter()),
        }
    }
}

impl PartialOrd for Text<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(match (self.chars(), other.chars()) {
            (Chars::Narrow(left), Chars::Narrow(right)) => left.cmp(right),
            (left, right) => left.iter().cmp(right.iter()),
        })
    }
}

impl std::fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.chars().iter().try_for_each(|each| std::fmt::Write::write_char(out, each))
    }
}
