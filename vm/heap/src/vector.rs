//! Growable sequences of one type, with room at both ends.
//!
//! The elements lie in a buffer of their own, so a vector keeps its identity as it grows. The
//! buffer is zero wherever there is no element. A vector of bits differs only in that its
//! addresses count bits rather than bytes.

use std::mem::offset_of;
use std::ptr::with_exposed_provenance_mut;

use crate::{Heap, Object, OutOfMemory, Shape, Value, Word};

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Fields {
    buffer: u64,
    /// The address of the first element.
    data: usize,
    length: usize,
    /// How many elements fit from the first one on.
    capacity: u32,
    /// How many fit before it.
    front: u32,
}

/// Where a vector has the address of its first element.
pub const VECTOR_DATA: i32 = 8 + offset_of!(Fields, data) as i32;
/// Where a vector has its 32-bit capacity, which is exact until it has been resized twice.
pub const VECTOR_CAPACITY: i32 = 8 + offset_of!(Fields, capacity) as i32;
/// Where a vector has its 64-bit length.
pub const VECTOR_LENGTH: i32 = 8 + offset_of!(Fields, length) as i32;
/// Where a vector has the object that holds its elements, whose age the write barrier tests.
pub const VECTOR_BUFFER: i32 = 8 + offset_of!(Fields, buffer) as i32;

/// The room that the first push makes.
const FIRST_CAPACITY: usize = 4;

/// A growable sequence of at most 2^32 - 1 elements.
#[derive(Clone, Copy, Debug)]
pub struct Vector<'h> {
    object: Object<'h>,
    shape: Shape,
}

impl<'h> Object<'h> {
    /// This object as a vector, if it is one.
    #[inline]
    pub fn vector(self) -> Option<Vector<'h>> {
        let shape = self.shape();
        (shape as u8 >= Shape::Bits as u8).then_some(Vector { object: self, shape })
    }

    /// This object as a vector, if it is one of `T`s.
    #[inline]
    pub fn vector_of<T: Word<'h>>(self) -> Option<Vector<'h>> {
        self.vector()
            .filter(|_| self.shape() == T::VECTOR)
            .map(|_| Vector { object: self, shape: T::VECTOR })
    }
}

impl<'h> Vector<'h> {
    /// An empty vector.
    ///
    /// # Panics
    /// If `shape` is not a vector's.
    #[inline]
    pub fn new(heap: &'h Heap, shape: Shape, kind: u16) -> Result<Self, OutOfMemory> {
        assert!(shape as u8 >= Shape::Bits as u8, "not a vector's shape");
        // SAFETY: the object has room for the fields, which are written at once.
        unsafe {
            let object = heap.allocate(shape, kind, 1, size_of::<Fields>() / 8 - 1)?;
            object.word(0).cast::<Fields>().write(Fields::default());
            Ok(Self { object, shape })
        }
    }

    /// The vector as an object.
    #[inline]
    pub fn object(self) -> Object<'h> {
        self.object
    }

    /// Which type of element it holds.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The number of elements.
    #[inline]
    pub fn len(self) -> usize {
        self.fields().length
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The element at `index`, if there is one and it is a `T`.
    #[inline]
    pub fn get<T: Word<'h>>(self, index: usize) -> Option<T> {
        // SAFETY: the index is in range, and the element is a live `T`.
        (self.shape == T::VECTOR && index < self.len())
            .then(|| unsafe { T::from_bits(self.read(index)) })
    }

    /// Replaces the element at `index`. Returns false if there is none, or it is not a `T`.
    #[inline]
    pub fn set<T: Word<'h>>(self, heap: &'h Heap, index: usize, element: T) -> bool {
        let fits = self.shape == T::VECTOR && index < self.len();
        if fits {
            // SAFETY: the index is in range, and the element has the vector's type.
            unsafe { Self { shape: T::VECTOR, ..self }.write(heap, index, element.bits()) };
        }
        fits
    }

    /// Adds an element at the end.
    ///
    /// # Panics
    /// If this is not a vector of `T`s.
    #[inline]
    pub fn push<T: Word<'h>>(self, heap: &'h Heap, element: T) -> Result<(), OutOfMemory> {
        assert!(self.shape == T::VECTOR, "an element of another type");
        let Fields { length, capacity, .. } = self.fields();
        if length == capacity as usize {
            self.grow(heap, FIRST_CAPACITY.max(length + 1))?;
        }
        self.set_extent(Fields { length: length + 1, ..self.fields() });
        self.set(heap, length, element);
        Ok(())
    }

    /// The address of the word that holds the element at `index`. It is good until the vector
    /// changes its length or dies.
    #[inline]
    pub fn address_of(self, index: usize) -> usize {
        self.fields().data + index * self.stride()
    }

    /// Drops elements from the end, or adds zeros there.
    #[inline]
    pub fn resize(self, heap: &'h Heap, length: usize) -> Result<(), OutOfMemory> {
        let fields = self.fields();
        if length > fields.capacity as usize {
            self.grow(heap, length)?;
        }
        // SAFETY: the indices are in range, and zero suits every type.
        (length..fields.length).for_each(|index| unsafe { self.write(heap, index, 0) });
        self.set_extent(Fields { length, ..self.fields() });
        Ok(())
    }

    /// Adds a zero at the start.
    pub fn grow_front(self, heap: &'h Heap) -> Result<(), OutOfMemory> {
        if self.fields().front == 0 {
            let room = self.len() / 2 + 4;
            self.reallocate(heap, room, self.len() + room)?;
        }
        let Fields { buffer, data, length, capacity, front } = self.fields();
        let data = data - self.stride();
        self.set_extent(Fields {
            buffer,
            data,
            length: length + 1,
            capacity: capacity + 1,
            front: front - 1,
        });
        Ok(())
    }

    /// Removes the element at `index`, if there is one. At either end that takes constant time.
    pub fn remove(self, heap: &'h Heap, index: usize) {
        let Fields { buffer, data, length, capacity, front } = self.fields();
        if index >= length {
            return;
        }
        // SAFETY: every index is below the length, and the elements keep their type.
        unsafe {
            if index == 0 && length > 1 {
                self.write(heap, 0, 0);
                let data = data + self.stride();
                self.set_extent(Fields {
                    buffer,
                    data,
                    length: length - 1,
                    capacity: capacity - 1,
                    front: front + 1,
                });
            } else {
                (index + 1..length).for_each(|from| self.write(heap, from - 1, self.read(from)));
                self.write(heap, length - 1, 0);
                self.set_extent(Fields { buffer, data, length: length - 1, capacity, front });
            }
        }
    }

    /// Replaces the `removed` elements from `start` on with `added` zeros. Dropping elements from
    /// the start moves nothing.
    ///
    /// # Panics
    /// If there are no such elements.
    pub fn splice(
        self,
        heap: &'h Heap,
        start: usize,
        removed: usize,
        added: usize,
    ) -> Result<(), OutOfMemory> {
        let length = self.len();
        assert!(start <= length && removed <= length - start, "no such elements");
        if start == 0 && added < removed {
            (added..removed).for_each(|_| self.remove(heap, 0));
        } else if added != removed {
            let (tail, resized) =
                (start + removed..length, (length - removed).saturating_add(added));
            // SAFETY: the vector has the greater of its two lengths while its tail moves.
            let shift = |from| unsafe { self.write(heap, from - removed + added, self.read(from)) };
            if added > removed {
                self.resize(heap, resized)?;
                tail.rev().for_each(shift);
            } else {
                tail.for_each(shift);
                self.resize(heap, resized)?;
            }
        }
        // SAFETY: the indices are in range, and zero suits every type.
        (start..start + added).for_each(|index| unsafe { self.write(heap, index, 0) });
        Ok(())
    }

    /// Puts the elements in the opposite order.
    pub fn reverse(self, heap: &'h Heap) {
        for low in 0..self.len() / 2 {
            let high = self.len() - 1 - low;
            // SAFETY: both indices are in range, and the elements keep their type.
            unsafe {
                let first = self.read(low);
                self.write(heap, low, self.read(high));
                self.write(heap, high, first);
            }
        }
    }

    /// Sorts a vector of integers or of floats in place. Returns false for any other.
    pub fn sort_numbers(self) -> bool {
        let Fields { data, length, .. } = self.fields();
        // SAFETY: the elements lie there, need no barrier, and are borrowed by nothing else.
        unsafe {
            match self.shape {
                Shape::Ints | Shape::Nums if length == 0 => {}
                Shape::Ints => {
                    std::slice::from_raw_parts_mut(with_exposed_provenance_mut::<i64>(data), length)
                        .sort_unstable()
                }
                Shape::Nums => {
                    std::slice::from_raw_parts_mut(with_exposed_provenance_mut(data), length)
                        .sort_unstable_by(f64::total_cmp)
                }
                _ => return false,
            }
        }
        true
    }

    /// A new vector of the same kind with the same elements.
    pub fn duplicate(self, heap: &'h Heap) -> Result<Self, OutOfMemory> {
        let copy = Self::new(heap, self.shape, self.object.kind())?;
        if !self.is_empty() {
            copy.set_extent(self.fields());
            copy.reallocate(heap, 0, self.len())?;
        }
        Ok(copy)
    }

    /// Makes room for `length` elements, and at least doubles it.
    fn grow(self, heap: &'h Heap, length: usize) -> Result<(), OutOfMemory> {
        self.reallocate(heap, 0, length.max(self.len().saturating_mul(2).min(u32::MAX as usize)))
    }

    /// Moves the elements to a new buffer, with room for at least one. The buffer is young, so
    /// filling it needs no barrier.
    #[inline(never)]
    fn reallocate(self, heap: &'h Heap, front: usize, capacity: usize) -> Result<(), OutOfMemory> {
        let total =
            u32::try_from(front.saturating_add(capacity)).map_err(|_| OutOfMemory)? as usize;
        let buffer = match self.shape {
            Shape::Bits => heap.buffer(0, total.div_ceil(64))?,
            Shape::Ints | Shape::Nums => heap.buffer(0, total)?,
            _ => heap.buffer(total, 0)?,
        };
        let start =
            buffer.word(0).expose_provenance() * if self.shape == Shape::Bits { 8 } else { 1 };
        let old = self.fields();
        let data = start + front * self.stride();
        // SAFETY: both buffers hold `length` elements at their `data`, and word 0 is a value.
        unsafe {
            if self.shape == Shape::Bits {
                (0..old.length)
                    .for_each(|index| write_bit(data + index, read_bit(old.data + index)));
            } else if old.length > 0 {
                with_exposed_provenance_mut::<u64>(data)
                    .copy_from(with_exposed_provenance_mut(old.data), old.length);
            }
            heap.store(self.object, self.object.word(0), buffer.into());
        }
        self.set_extent(Fields { data, capacity: capacity as u32, front: front as u32, ..old });
        Ok(())
    }

    #[inline]
    fn stride(self) -> usize {
        if self.shape == Shape::Bits { 1 } else { 8 }
    }

    #[inline]
    fn fields(self) -> Fields {
        // SAFETY: the object was made with these fields. Even after `turn_into` they describe a
        // buffer that cannot be freed during `'h`.
        unsafe { self.object.word(0).cast::<Fields>().read() }
    }

    /// Writes every field but the buffer, which needs the barrier.
    #[inline]
    fn set_extent(self, Fields { data, length, capacity, front, .. }: Fields) {
        // SAFETY: as for `fields`; nothing else refers to them meanwhile.
        let fields = unsafe { &mut *self.object.word(0).cast::<Fields>() };
        (fields.data, fields.length, fields.capacity, fields.front) =
            (data, length, capacity, front);
    }

    /// # Safety
    /// `index` is below the length.
    #[inline]
    unsafe fn read(self, index: usize) -> u64 {
        let address = self.address_of(index);
        // SAFETY: the address is within the buffer.
        unsafe {
            if self.shape == Shape::Bits {
                read_bit(address)
            } else {
                *with_exposed_provenance_mut(address)
            }
        }
    }

    /// # Safety
    /// `index` is below the length, and `bits` is a live word of the vector's type.
    #[inline]
    unsafe fn write(self, heap: &'h Heap, index: usize, bits: u64) {
        let address = self.address_of(index);
        // SAFETY: the address is within the buffer, and the first field is a value.
        unsafe {
            match self.shape {
                Shape::Bits => write_bit(address, bits),
                Shape::Ints | Shape::Nums => *with_exposed_provenance_mut(address) = bits,
                _ => {
                    let buffer =
                        Value::from_bits(self.fields().buffer).object().unwrap_or(self.object);
                    heap.store(
                        buffer,
                        with_exposed_provenance_mut(address),
                        Value::from_bits(bits),
                    );
                }
            }
        }
    }
}

/// # Safety
/// `bit / 8` is the address of a byte in a buffer.
#[inline]
unsafe fn read_bit(bit: usize) -> u64 {
    // SAFETY: passed on from the caller.
    u64::from(unsafe { *with_exposed_provenance_mut::<u8>(bit / 8) } >> (bit % 8) & 1)
}

/// # Safety
/// As for [`read_bit`].
#[inline]
unsafe fn write_bit(bit: usize, to: u64) {
    // SAFETY: passed on from the caller.
    let byte = unsafe { &mut *with_exposed_provenance_mut::<u8>(bit / 8) };
    *byte = *byte & !(1 << (bit % 8)) | (to as u8 & 1) << (bit % 8);
}
