//! Hashes with string keys, in the order of insertion.
//!
//! A hash is two of the heap's vectors: its entries, and an open-addressed index into them. So it
//! has nothing to free when it dies, and the write barrier covers it an entry at a time.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use foldhash::fast::RandomState;
use pct_heap::{Chars, Object, Shape, Text, Unpacked, Value, Vector};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable};
use crate::strings;
use crate::vm::{Vm, vector};

/// Keys and values by turns. A deleted entry's key is null.
const ENTRIES: usize = 0;
/// A power of two of words, at most half used: 32 bits of a key's hash above its entry's number
/// plus one, or zero where free.
const INDEX: usize = 1;
/// The number of entries that are not deleted.
const COUNT: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Hash<'v>(Object<'v>);

impl<'v> From<Hash<'v>> for Value<'v> {
    fn from(hash: Hash<'v>) -> Self {
        hash.0.into()
    }
}

/// Equal strings hash alike, however they are stored. The order of a hash never depends on this,
/// so the seed can be random.
#[inline]
fn hash_of(key: Text<'_>) -> u32 {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    let mut hasher = SEED.build_hasher();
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

impl<'v> Hash<'v> {
    pub(crate) fn new(vm: &'v Vm) -> Result<Self> {
        let part = |shape| {
            Vector::new(&vm.heap, shape, Type::Internal as u16).map(|part| part.object().into())
        };
        Ok(Self(vm.heap.record(
            Type::Hash as u16,
            &[part(Shape::Values)?, part(Shape::Ints)?, Value::small(0)],
        )?))
    }

    pub(crate) fn of(object: Object<'v>) -> Option<Self> {
        (Type::of(object) == Type::Hash).then_some(Self(object))
    }

    pub(crate) fn len(self) -> usize {
        self.0.field(COUNT).as_small().unwrap_or(0) as usize
    }

    pub(crate) fn get(self, key: Text<'v>) -> Option<Value<'v>> {
        self.part(ENTRIES).get(2 * self.find(key, hash_of(key))? + 1)
    }

    pub(crate) fn insert(self, vm: &'v Vm, key: Text<'v>, value: Value<'v>) -> Result<()> {
        let hash = hash_of(key);
        if let Some(number) = self.find(key, hash) {
            self.part(ENTRIES).set(&vm.heap, 2 * number + 1, value);
            return Ok(());
        }
        if self.part(ENTRIES).len() >= self.part(INDEX).len() {
            self.rebuild(vm)?;
        }
        let (entries, key) = (self.part(ENTRIES), Datum::Str(key).to_immutable(vm)?);
        let at = entries.len();
        entries.resize(&vm.heap, at + 2)?;
        entries.set(&vm.heap, at, key);
        entries.set(&vm.heap, at + 1, value);
        self.note(vm, hash, at / 2);
        self.0.set_field(&vm.heap, COUNT, Value::small(self.len() as u32 + 1));
        Ok(())
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = (Text<'v>, Value<'v>)> {
        live_entries(self.part(ENTRIES))
    }

    fn remove(self, vm: &'v Vm, key: Text<'v>) {
        if let Some(number) = self.find(key, hash_of(key)) {
            self.part(ENTRIES).set(&vm.heap, 2 * number, Value::NULL);
            self.part(ENTRIES).set(&vm.heap, 2 * number + 1, Value::NULL);
            self.0.set_field(&vm.heap, COUNT, Value::small(self.len() as u32 - 1));
        }
    }

    #[inline]
    fn part(self, field: usize) -> Vector<'v> {
        vector(self.0.field(field))
    }

    /// Searches the index from where `hash` belongs. Gives the number of the first entry with that
    /// hash that `matches`, or else the free place that ended the search.
    #[inline(always)]
    fn probe(self, hash: u32, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let index = self.part(INDEX);
        let mut place = hash as usize;
        loop {
            place &= index.len().wrapping_sub(1);
            let word = index.get::<i64>(place).unwrap_or(0) as u64;
            let Some(number) = (word as u32 as usize).checked_sub(1) else { return Err(place) };
            if (word >> 32) as u32 == hash && matches(number) {
                return Ok(number);
            }
            place += 1;
        }
    }

    #[inline(always)]
    fn find(self, key: Text<'v>, hash: u32) -> Option<usize> {
        let entries = self.part(ENTRIES);
        self.probe(hash, |number| key_at(entries, number) == Some(key)).ok()
    }

    /// Puts the entry with this number in the index.
    fn note(self, vm: &'v Vm, hash: u32, number: usize) {
        let (Ok(free) | Err(free)) = self.probe(hash, |_| false);
        self.part(INDEX).set(&vm.heap, free, (u64::from(hash) << 32 | (number + 1) as u64) as i64);
    }

    /// Drops the deleted entries, and makes the index large enough for half as many again. The
    /// old index is read in order and has the hashes, so no key is touched.
    fn rebuild(self, vm: &'v Vm) -> Result<()> {
        let (entries, old_index) = (self.part(ENTRIES), self.part(INDEX));
        let index = Vector::new(&vm.heap, Shape::Ints, Type::Internal as u16)?;
        index.resize(&vm.heap, (3 * self.len()).next_power_of_two().max(8))?;
        self.0.set_field(&vm.heap, INDEX, index.object().into());

        let has_gaps = 2 * self.len() < entries.len();
        let (mut new_numbers, mut kept) = (Vec::new(), 0);
        for number in (0..entries.len() / 2).filter(|_| has_gaps) {
            let [key, value] =
                [0, 1].map(|half| entries.get::<Value<'v>>(2 * number + half).unwrap_or_default());
            new_numbers.push((!key.is_null()).then_some(kept));
            if !key.is_null() {
                entries.set(&vm.heap, 2 * kept, key);
                entries.set(&vm.heap, 2 * kept + 1, value);
                kept += 1;
            }
        }
        entries.resize(&vm.heap, 2 * self.len())?;
        for word in (0..old_index.len())
            .filter_map(|place| old_index.get::<i64>(place))
            .filter(|&word| word != 0)
        {
            let number = word as u32 as usize - 1;
            if let Some(number) = new_numbers.get(number).copied().unwrap_or(Some(number)) {
                self.note(vm, (word >> 32) as u32, number);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn key_at(entries: Vector<'_>, number: usize) -> Option<Text<'_>> {
    if let Unpacked::Text(key) = entries.get::<Value<'_>>(2 * number)?.unpack() {
        Some(key)
    } else {
        None
    }
}

fn live_entries(entries: Vector<'_>) -> impl Iterator<Item = (Text<'_>, Value<'_>)> {
    (0..entries.len() / 2)
        .filter_map(move |number| Some((key_at(entries, number)?, entries.get(2 * number + 1)?)))
}

pub(crate) struct HashVtable;

impl Vtable for HashVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(Some(Hash::new(vm)?.0))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn can_change(&self) -> bool {
        true
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        let copy =
            |field| Hash(this).part(field).duplicate(&vm.heap).map(|part| part.object().into());
        Ok(Some(vm.heap.record(this.kind(), &[copy(ENTRIES)?, copy(INDEX)?, this.field(COUNT)])?))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, &format!("Hash[{:#x}]", pct_heap::Word::bits(Value::from(this))))
            .map(Some)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(Hash(this).len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: pct_bytecode::Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(Hash(this).get(key.to_text(vm)?).unwrap_or_default().into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        Hash(this).insert(vm, key.to_text(vm)?, value.to_pmc(vm)?).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(Hash(this).get(key.to_text(vm)?).is_some()))
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        Hash(this).remove(vm, key.to_text(vm)?);
        Ok(Some(()))
    }
}
