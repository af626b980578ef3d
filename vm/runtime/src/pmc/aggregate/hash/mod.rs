//! Hash tables, which keep the order of insertion.
//!
//! A hash is two of the heap's vectors: its entries, and an open-addressed index into them. So it
//! has nothing to free when it dies, and the write barrier covers it an entry at a time. String
//! keys have a path of their own here; `typed` adds the other kinds.

mod iterator;
mod ordered;
mod registry;
mod typed;
mod vtable;

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use foldhash::fast::RandomState;
use pct_heap::{Chars, Object, Shape, Text, Unpacked, Value, Vector};

pub(crate) use self::iterator::{HashIterator, HashIteratorKey, entry_key};
pub(crate) use self::ordered::OrderedHash;
pub(crate) use self::registry::AddrRegistry;
pub(crate) use self::typed::Layout;
pub(crate) use self::vtable::{HashVtable, merge};
use super::{number, set_number};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::vm::{Vm, vector};

/// Keys and values by turns. A deleted entry's key is null. When the gaps are closed, the old
/// vector gains the new one as a last, odd element, for iterators to follow.
const ENTRIES: usize = 0;
/// A power of two of words, at most half used: 32 bits of a key's hash above its entry's number
/// plus one, or zero where free.
const INDEX: usize = 1;
/// The number of entries that are not deleted.
const COUNT: usize = 2;
/// The number of the first entry that is not deleted.
const FIRST: usize = 3;
/// The [`Layout`].
const LAYOUT: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Hash<'v>(Object<'v>);

impl<'v> From<Hash<'v>> for Value<'v> {
    fn from(hash: Hash<'v>) -> Self {
        hash.0.into()
    }
}

/// The order of a hash never depends on this, so the seed can be random.
#[inline]
fn hasher() -> impl Hasher {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    SEED.build_hasher()
}

/// Equal strings hash alike, however they are stored.
#[inline]
fn hash_of(key: Text<'_>) -> u32 {
    let mut hasher = hasher();
    match key.chars() {
        Chars::Narrow(bytes) => hasher.write(bytes),
        Chars::Wide(chars) => {
            match chars.iter().map(|&each| u8::try_from(each)).collect::<Result<Vec<u8>, _>>() {
                Ok(bytes) => hasher.write(&bytes),
                Err(_) => chars.iter().for_each(|&each| hasher.write_u32(each.into())),
            }
        }
    }
    hasher.finish() as u32
}

#[inline]
pub(super) fn hash_of_ints(ints: impl IntoIterator<Item = i64>) -> u32 {
    let mut hasher = hasher();
    ints.into_iter().for_each(|int| hasher.write_i64(int));
    hasher.finish() as u32
}

fn part(vm: &Vm, shape: Shape) -> Result<Vector<'_>> {
    Ok(Vector::new(&vm.heap, shape, Type::Internal as u16)?)
}

impl<'v> Hash<'v> {
    pub(crate) fn new(vm: &'v Vm) -> Result<Self> {
        Self::with(vm, Type::Hash, Layout::DEFAULT)
    }

    /// An empty table of any type that [`Self::of`] accepts.
    pub(crate) fn with(vm: &'v Vm, class: Type, layout: Layout) -> Result<Self> {
        let [entries, index] = [part(vm, Shape::Values)?, part(vm, Shape::Ints)?];
        let zero = Value::small(0);
        let layout = Value::small(layout.bits().into());
        let fields = [entries.object().into(), index.object().into(), zero, zero, layout];
        Ok(Self(vm.heap.record(class as u16, &fields)?))
    }

    pub(crate) fn of(object: Object<'v>) -> Option<Self> {
        matches!(Type::of(object), Type::Hash | Type::OrderedHash | Type::AddrRegistry)
            .then_some(Self(object))
    }

    pub(crate) fn object(self) -> Object<'v> {
        self.0
    }

    pub(crate) fn len(self) -> usize {
        number(self.0, COUNT)
    }

    #[inline]
    pub(crate) fn get(self, key: Text<'v>) -> Option<Value<'v>> {
        Some(self.value_at(self.find(key, hash_of(key))?))
    }

    pub(crate) fn insert(self, vm: &'v Vm, key: Text<'v>, value: Value<'v>) -> Result<()> {
        let hash = hash_of(key);
        match self.find(key, hash) {
            Some(entry) => self.set_value_at(vm, entry, value),
            None => self.add(vm, hash, Datum::Str(key).to_immutable(vm)?, value)?,
        }
        Ok(())
    }

    pub(crate) fn remove(self, vm: &'v Vm, key: Text<'v>) -> Result<()> {
        self.find(key, hash_of(key)).map_or(Ok(()), |entry| self.remove_at(vm, entry))
    }

    /// The entries whose keys are strings.
    pub(crate) fn entries(self) -> impl Iterator<Item = (Text<'v>, Value<'v>)> {
        self.pairs().filter_map(|(key, value)| match Datum::Pmc(key).plain() {
            Datum::Str(key) => Some((key, value)),
            _ => None,
        })
    }

    /// Every key and value, as stored.
    pub(super) fn pairs(self) -> impl Iterator<Item = (Value<'v>, Value<'v>)> {
        self.numbers().map(move |entry| (self.key_at(entry), self.value_at(entry)))
    }

    /// The numbers of the entries that are not deleted.
    pub(super) fn numbers(self) -> impl Iterator<Item = usize> {
        (number(self.0, FIRST)..self.end()).filter(move |&entry| !self.key_at(entry).is_null())
    }

    /// A table with the same keys and the very same values.
    pub(crate) fn shallow_copy(self, vm: &'v Vm) -> Result<Self> {
        let copy = |field| self.part(field).duplicate(&vm.heap).map(|part| part.object().into());
        let [count, first, layout] = [COUNT, FIRST, LAYOUT].map(|field| self.0.field(field));
        let fields = [copy(ENTRIES)?, copy(INDEX)?, count, first, layout];
        Ok(Self(vm.heap.record(self.0.kind(), &fields)?))
    }

    #[inline]
    fn part(self, field: usize) -> Vector<'v> {
        vector(self.0.field(field))
    }

    /// The number that the next entry will have.
    #[inline]
    fn end(self) -> usize {
        self.part(ENTRIES).len() / 2
    }

    #[inline]
    fn key_at(self, entry: usize) -> Value<'v> {
        self.part(ENTRIES).get(2 * entry).unwrap_or_default()
    }

    #[inline]
    pub(super) fn value_at(self, entry: usize) -> Value<'v> {
        self.part(ENTRIES).get(2 * entry + 1).unwrap_or_default()
    }

    #[inline]
    pub(super) fn set_value_at(self, vm: &'v Vm, entry: usize, value: Value<'v>) {
        self.part(ENTRIES).set(&vm.heap, 2 * entry + 1, value);
    }

    /// Adds an entry for a key that has none.
    #[inline]
    fn add(self, vm: &'v Vm, hash: u32, key: Value<'v>, value: Value<'v>) -> Result<()> {
        if self.part(ENTRIES).len() >= self.part(INDEX).len() {
            self.rebuild(vm)?;
        }
        let entries = self.part(ENTRIES);
        let at = entries.len();
        entries.resize(&vm.heap, at + 2)?;
        entries.set(&vm.heap, at, key);
        entries.set(&vm.heap, at + 1, value);
        self.note(vm, hash, at / 2);
        set_number(vm, self.0, COUNT, self.len() + 1);
        Ok(())
    }

    /// Deletes an entry. The others may get new numbers.
    fn remove_at(self, vm: &'v Vm, entry: usize) -> Result<()> {
        self.blank(vm, entry);
        set_number(vm, self.0, FIRST, self.numbers().next().unwrap_or(self.end()));
        if self.end() > 4 * self.len() + 32 { self.rebuild(vm) } else { Ok(()) }
    }

    fn blank(self, vm: &'v Vm, entry: usize) {
        self.part(ENTRIES).set(&vm.heap, 2 * entry, Value::NULL);
        self.set_value_at(vm, entry, Value::NULL);
        set_number(vm, self.0, COUNT, self.len() - 1);
    }

    /// Gives the entries consecutive numbers, and returns the first.
    fn close_gaps(self, vm: &'v Vm) -> Result<usize> {
        if number(self.0, FIRST) + self.len() < self.end() {
            self.rebuild(vm)?;
        }
        Ok(number(self.0, FIRST))
    }

    /// Searches the index from where `hash` belongs. Gives the number of the first entry with that
    /// hash that `matches`, or else the free place that ended the search.
    #[inline(always)]
    fn probe(self, hash: u32, mut matches: impl FnMut(usize) -> bool) -> Result<usize, usize> {
        let index = self.part(INDEX);
        let mut place = hash as usize;
        loop {
            place &= index.len().wrapping_sub(1);
            let word = index.get::<i64>(place).unwrap_or(0) as u64;
            let Some(entry) = (word as u32 as usize).checked_sub(1) else { return Err(place) };
            if (word >> 32) as u32 == hash && matches(entry) {
                return Ok(entry);
            }
            place += 1;
        }
    }

    #[inline(always)]
    fn find(self, key: Text<'v>, hash: u32) -> Option<usize> {
        let has_key =
            |entry| matches!(self.key_at(entry).unpack(), Unpacked::Text(other) if other == key);
        self.probe(hash, has_key).ok()
    }

    /// Puts the entry with this number in the index.
    fn note(self, vm: &'v Vm, hash: u32, entry: usize) {
        let (Ok(free) | Err(free)) = self.probe(hash, |_| false);
        self.part(INDEX).set(&vm.heap, free, (u64::from(hash) << 32 | (entry + 1) as u64) as i64);
    }

    /// Drops the deleted entries, and makes the index large enough for half as many again. The
    /// old index is read in order and has the hashes, so no key is touched.
    fn rebuild(self, vm: &'v Vm) -> Result<()> {
        let (old_index, index) = (self.part(INDEX), part(vm, Shape::Ints)?);
        index.resize(&vm.heap, (3 * self.len()).next_power_of_two().max(8))?;
        let mut new_numbers = Vec::new();
        if self.len() < self.end() {
            let entries = part(vm, Shape::Values)?;
            entries.resize(&vm.heap, 2 * self.len())?;
            new_numbers.resize(self.end(), None);
            for (new, old) in self.numbers().enumerate() {
                entries.set(&vm.heap, 2 * new, self.key_at(old));
                entries.set(&vm.heap, 2 * new + 1, self.value_at(old));
                new_numbers[old] = Some(new as u32);
            }
            self.part(ENTRIES).push(&vm.heap, Value::from(entries.object()))?;
            self.0.set_field(&vm.heap, ENTRIES, entries.object().into());
            set_number(vm, self.0, FIRST, 0);
        }
        self.0.set_field(&vm.heap, INDEX, index.object().into());
        for word in (0..old_index.len())
            .filter_map(|place| old_index.get::<i64>(place))
            .filter(|&word| word != 0)
        {
            let entry = word as u32 - 1;
            if let Some(entry) = new_numbers.get(entry as usize).copied().unwrap_or(Some(entry)) {
                self.note(vm, (word >> 32) as u32, entry as usize);
            }
        }
        Ok(())
    }
}
