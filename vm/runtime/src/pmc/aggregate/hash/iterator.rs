//! Iterators over hashes, and the entries that they give.
//!
//! An iterator is a range of entry numbers, so making one copies nothing. It skips entries that are
//! deleted meanwhile, and does not reach those that are added.

use std::ops::Range;

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value, Vector};

use super::vtable::hash_in;
use super::{ENTRIES, FIRST, Hash};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::aggregate as ops;
use crate::pmc::aggregate::iterator::{is_from_end, stop_iteration};
use crate::pmc::aggregate::{converted, number, set_number};
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::{Vm, vector};

const HASH: usize = 0;
/// The vector of entries that the numbers refer to.
const WALKED: usize = 1;
const START: usize = 2;
const END: usize = 3;

pub(super) fn over<'v>(vm: &'v Vm, class: Type, hash: Hash<'v>) -> Result<Value<'v>> {
    Ok(vm.heap.record(class as u16, &fields(hash))?.into())
}

fn fields(hash: Hash<'_>) -> [Value<'_>; 4] {
    [hash.into(), hash.0.field(ENTRIES), hash.0.field(FIRST), Value::small(hash.end() as u32)]
}

fn restart<'v>(vm: &'v Vm, this: Object<'v>, hash: Value<'v>) -> Reply<()> {
    for (field, value) in fields(hash_in(hash)?).into_iter().enumerate() {
        this.set_field(&vm.heap, field, value);
    }
    Ok(Some(()))
}

#[inline]
fn half(entries: Vector<'_>, place: usize) -> Value<'_> {
    entries.get(place).unwrap_or_default()
}

/// The entries that are left. Neither the first nor the last of them is deleted.
#[inline]
fn rest<'v>(vm: &'v Vm, this: Object<'v>) -> (Vector<'v>, Range<usize>) {
    let is_live = |entries, entry: usize| !half(entries, 2 * entry).is_null();
    let (mut entries, mut range) =
        (vector(this.field(WALKED)), number(this, START)..number(this, END));
    while entries.len() % 2 == 1 {
        let renumber = |limit| (0..limit).filter(|&entry| is_live(entries, entry)).count();
        range = renumber(range.start)..renumber(range.end);
        entries = vector(half(entries, entries.len() - 1));
        this.set_field(&vm.heap, WALKED, entries.object().into());
    }
    while !range.is_empty() && !is_live(entries, range.start) {
        range.start += 1;
    }
    while !range.is_empty() && !is_live(entries, range.end - 1) {
        range.end -= 1;
    }
    set_number(vm, this, START, range.start);
    set_number(vm, this, END, range.end);
    (entries, range)
}

fn take<'v>(vm: &'v Vm, this: Object<'v>, end: usize, want: Bank) -> Reply<Datum<'v>> {
    let (entries, mut range) = rest(vm, this);
    let gives_entries = Type::of(this) == Type::HashIterator;
    let Some(entry) = (if end == START { range.next() } else { range.next_back() }) else {
        return match want {
            Bank::S if gives_entries => Ok(Some(strings::ascii(vm, "")?.into())),
            _ => Err(stop_iteration()),
        };
    };
    let (layout, key) = (hash_in(this.field(HASH))?.layout(), half(entries, 2 * entry));
    let taken = if want == Bank::P && gives_entries {
        let fields = [key, half(entries, 2 * entry + 1), this.field(HASH)];
        Datum::Pmc(vm.heap.record(Type::HashIteratorKey as u16, &fields)?.into())
    } else {
        converted(vm, layout.key(key), want)?
    };
    set_number(vm, this, end, if end == START { range.start } else { range.end });
    Ok(Some(taken))
}

/// The vtable of HashIterator and of OrderedHashIterator, which gives keys rather than entries.
pub(crate) struct HashIterator;

impl Vtable for HashIterator {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        if class == Type::OrderedHashIterator {
            return Err(error!("Iterator init without aggregate"));
        }
        Ok(over(vm, class, Hash::new(vm)?)?.object())
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Iterator)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["iterator"]
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        restart(vm, this, argument.to_pmc(vm)?)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        is_from_end(value.to_int(vm)?)
            .ok_or_else(|| error!("HashIterator: unknown iterator type"))?;
        restart(vm, this, this.field(HASH))
    }

    fn get_pmc<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(Some(this.field(HASH)))
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!rest(vm, this).1.is_empty()))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        hash_in(this.field(HASH))?.close_gaps(vm)?;
        Ok(Some(rest(vm, this).1.len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        let element = ops::get(vm, hash_in(this.field(HASH))?.into(), key, want)?;
        Ok(Some(element.unwrap_or(Value::NULL.into())))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        ops::exists(vm, hash_in(this.field(HASH))?.into(), key).map(Some)
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        take(vm, this, START, want)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        take(vm, this, END, want)
    }

    fn get_iter<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(Some(this.into()))
    }
}

/// An entry: a record of its key, its value and its hash. It converts as its key does.
pub(crate) struct HashIteratorKey;

/// The key and the value of a HashIteratorKey.
fn halves(entry: Object<'_>) -> [Datum<'_>; 2] {
    let [key, value, hash] = [0, 1, 2].map(|field| entry.field(field));
    match pmc::resolve(hash).and_then(Hash::of).map(Hash::layout) {
        Some(layout) => [layout.key(key), layout.value(value)],
        None => [key.into(), value.into()],
    }
}

/// The key of a HashIteratorKey.
pub(crate) fn entry_key(entry: Object<'_>) -> Datum<'_> {
    halves(entry)[0]
}

fn half_of<'v, const HALF: usize>(
    _: &'v Vm,
    entry: Value<'v>,
    arguments: &[Datum<'v>],
) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(pmc::resolve(entry).map(|entry| halves(entry)[HALF]))
}

impl Vtable for HashIteratorKey {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL; 3])?))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("key", Method::Leaf(half_of::<0>)), ("value", Method::Leaf(half_of::<1>))]
    }

    fn get_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        entry_key(this).to_pmc(vm).map(Some)
    }

    fn get_integer<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(if let Datum::Int(key) = entry_key(this).plain() { key } else { -1 }))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        match entry_key(this) {
            Datum::Str(key) => Ok(key),
            Datum::Pmc(key) if key.is_null() => strings::ascii(vm, ""),
            key => pmc::aggregate::check_depth().and_then(|()| key.to_text(vm)),
        }
        .map(Some)
    }
}
