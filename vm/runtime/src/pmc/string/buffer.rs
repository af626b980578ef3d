//! ByteBuffer: a resizable array of bytes, which turns into strings and back.
//!
//! The bytes are packed eight to a word in a vector of integers. Those past the end are zero.

use pct_bytecode::{Bank, Encoding};
use pct_heap::{Object, Shape, Value, Vector};

use super::{count_in, set_count};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::{Vm, vector};

const WORDS: usize = 0;
const LENGTH: usize = 1;

/// The most bytes that one character takes in any encoding.
const LONGEST_CHARACTER: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Buffer<'v>(Object<'v>);

impl<'v> Buffer<'v> {
    /// A new ByteBuffer that holds `bytes`.
    pub(crate) fn new(vm: &'v Vm, bytes: &[u8]) -> Result<Self> {
        let words = Vector::new(&vm.heap, Shape::Ints, Type::Internal as u16)?;
        let fields = [words.object().into(), Value::small(0)];
        let buffer = Self(vm.heap.record(Type::ByteBuffer as u16, &fields)?);
        buffer.fill(vm, bytes).map(|()| buffer)
    }

    /// The buffer that `value` is, if it is one.
    pub(crate) fn of(value: Value<'v>) -> Option<Self> {
        pmc::resolve(value).filter(|&this| Type::of(this) == Type::ByteBuffer).map(Self)
    }

    pub(crate) fn len(self) -> usize {
        count_in(self.0, LENGTH)
    }

    /// At most `most` bytes from `start`.
    pub(crate) fn bytes(self, start: usize, most: usize) -> Vec<u8> {
        let (start, end) = (start.min(self.len()), start.saturating_add(most).min(self.len()));
        let mut bytes: Vec<u8> =
            (start / 8..end.div_ceil(8)).flat_map(|word| self.word_at(8 * word)).collect();
        bytes.drain(..start % 8);
        bytes.truncate(end - start);
        bytes
    }

    /// Makes `bytes` the whole contents.
    pub(crate) fn fill(self, vm: &'v Vm, bytes: &[u8]) -> Result<()> {
        self.resize(vm, bytes.len())?;
        for (index, chunk) in bytes.chunks(8).enumerate() {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.words().set(&vm.heap, index, i64::from_le_bytes(word));
        }
        Ok(())
    }

    fn words(self) -> Vector<'v> {
        vector(self.0.field(WORDS))
    }

    fn word_at(self, place: usize) -> [u8; 8] {
        self.words().get::<i64>(place / 8).unwrap_or(0).to_le_bytes()
    }

    fn get(self, place: usize) -> u8 {
        self.word_at(place)[place % 8]
    }

    /// Does nothing past the last word.
    fn set(self, vm: &'v Vm, place: usize, byte: u8) {
        let mut word = self.word_at(place);
        word[place % 8] = byte;
        self.words().set(&vm.heap, place / 8, i64::from_le_bytes(word));
    }

    fn resize(self, vm: &'v Vm, length: usize) -> Result<()> {
        self.words().resize(&vm.heap, length.div_ceil(8))?;
        (length..self.len().min(length.next_multiple_of(8)))
            .for_each(|place| self.set(vm, place, 0));
        set_count(vm, self.0, LENGTH, length)
    }

    fn set_growing(self, vm: &'v Vm, place: usize, value: Datum<'v>) -> Reply<()> {
        let byte = value.to_int(vm)? as u8;
        if place >= self.len() {
            self.resize(vm, place + 1)?;
        }
        self.set(vm, place, byte);
        Ok(Some(()))
    }
}

impl<'v> From<Buffer<'v>> for Value<'v> {
    fn from(buffer: Buffer<'v>) -> Self {
        buffer.0.into()
    }
}

pub(crate) struct BufferVtable;

impl Vtable for BufferVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(Some(Buffer::new(vm, &[])?.0))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("get_chars", Method::Leaf(get_chars)),
            ("get_string", Method::Leaf(get_string)),
            ("get_string_as", Method::Leaf(get_string_as)),
        ]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        let words = Buffer(this).words().duplicate(&vm.heap)?;
        Ok(Some(vm.heap.record(this.kind(), &[words.object().into(), this.field(LENGTH)])?))
    }

    /// A string gives its bytes; a number is the new size.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        match value.plain() {
            Datum::Str(text) => Buffer(this).fill(vm, &strings::bytes(text)).map(Some),
            Datum::Pmc(other) if let Some(other) = Buffer::of(other) => {
                Buffer(this).fill(vm, &other.bytes(0, usize::MAX)).map(Some)
            }
            size => {
                let size = usize::try_from(size.to_int(vm)?)
                    .map_err(|_| error!(OutOfBounds: "illegal argument"))?;
                Buffer(this).resize(vm, size).map(Some)
            }
        }
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(Buffer(this).len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(Datum::Int(Buffer(this).get(key.to_int(vm)? as usize).into())))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let place = usize::try_from(key.to_int(vm)?)
            .map_err(|_| error!("Negative position not allowed"))?;
        Buffer(this).set_growing(vm, place, value)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Buffer(this).set_growing(vm, Buffer(this).len(), value)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        pmc::aggregate::iterator::over_array(vm, this.into()).map(Some)
    }
}

fn invocant(this: Value<'_>) -> Result<Buffer<'_>> {
    Buffer::of(this).ok_or_else(|| error!("the invocant is not a ByteBuffer"))
}

fn decode<'v>(vm: &'v Vm, this: Value<'v>, encoding: Encoding) -> Reply<Datum<'v>> {
    Ok(Some(strings::decode(vm, encoding, &invocant(this)?.bytes(0, usize::MAX))?.into()))
}

/// `get_string(encoding)`: the string that the bytes spell.
fn get_string<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [name] = exactly(arguments)?;
    decode(vm, this, strings::encoding_named(name.to_text(vm)?)?)
}

/// `get_string_as(string)`: the same, in that string's encoding.
fn get_string_as<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [model] = exactly(arguments)?;
    decode(vm, this, strings::encoding(model.to_text(vm)?))
}

/// `get_chars(byte, count, encoding)`: so many characters, starting at that byte.
fn get_chars<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let ([start, count, name], buffer) = (exactly(arguments)?, invocant(this)?);
    let (start, count) = (start.to_int(vm)? as usize, count.to_int(vm)? as usize);
    let encoding = strings::encoding_named(name.to_text(vm)?)?;
    let bytes = buffer.bytes(start, count.saturating_mul(LONGEST_CHARACTER));
    let (end, found) = strings::measure(encoding, &bytes, count);
    if found < count || start > buffer.len() {
        return Err(error!(OutOfBounds: "index out of bounds"));
    }
    Ok(Some(strings::decode(vm, encoding, &bytes[..end])?.into()))
}
