//! Remembers what a name means in a class.
//!
//! The cache is one table of pairs of entries, keyed by the *addresses* of an owner and a name. A constant
//! string keeps its address, so each instruction finds its answer again with three comparisons. An
//! entry holds its owner and name, so neither address can come to mean something else. Any change
//! to a class starts a new epoch, which outdates every entry at once.

use std::cell::{Cell, OnceCell};

use pct_heap::{Handle, Object, Text, Value, Word};

use super::parts::lazily;
use crate::error::Result;
use crate::pmc::Type;
use crate::vm::Vm;

const PAIR_BITS: u32 = 8;
/// An owner, a name, a stamp and the answer.
const ENTRY_FIELDS: usize = 4;

#[derive(Default)]
pub(super) struct Cache {
    entries: OnceCell<Handle>,
    epoch: Cell<u32>,
}

/// What a name is looked up as.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Method,
    ReadAttribute,
    WriteAttribute,
    Class,
}

/// Outdates all that has been looked up.
pub(super) fn invalidate(vm: &Vm) {
    let epoch = &vm.objects.cache.epoch;
    epoch.set(epoch.get().wrapping_add((Topic::Class as u32 + 1).next_power_of_two()));
}

/// A value that differs after each [`invalidate`].
#[inline]
pub(super) fn epoch(vm: &Vm) -> Value<'_> {
    Value::small(vm.objects.cache.epoch.get())
}

#[inline]
fn stamp(vm: &Vm, topic: Topic) -> Value<'_> {
    Value::small(vm.objects.cache.epoch.get() | topic as u32)
}

#[inline]
fn entries(vm: &Vm) -> Result<Object<'_>> {
    let entries = lazily(vm, &vm.objects.cache.entries, || {
        let empty = vec![Value::NULL; (2 * ENTRY_FIELDS) << PAIR_BITS];
        Ok(vm.heap.record(Type::Internal as u16, &empty)?.into())
    })?;
    Ok(entries.object().expect("the cache is a record"))
}

/// What `find` gives for `name` in `owner`. Only an answer is remembered, never the lack of one.
#[inline]
pub(super) fn lookup<'v>(
    vm: &'v Vm,
    topic: Topic,
    owner: Value<'v>,
    name: Text<'v>,
    find: impl FnOnce() -> Result<Option<Value<'v>>>,
) -> Result<Option<Value<'v>>> {
    let (entries, key) = (entries(vm)?, [owner, name.into(), stamp(vm, topic)]);
    let mixed = (owner.bits().rotate_left(20) ^ name.bits() ^ topic as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let newer = (mixed >> (u64::BITS - PAIR_BITS)) as usize * 2 * ENTRY_FIELDS;
    for at in [newer, newer + ENTRY_FIELDS] {
        if (0..key.len()).all(|part| entries.field(at + part) == key[part]) {
            return Ok(Some(entries.field(at + key.len())));
        }
    }
    remember(vm, entries, newer, key, find)
}

/// Makes what `find` gives the newer entry of a pair.
#[cold]
fn remember<'v>(
    vm: &'v Vm,
    entries: Object<'v>,
    newer: usize,
    key: [Value<'v>; 3],
    find: impl FnOnce() -> Result<Option<Value<'v>>>,
) -> Result<Option<Value<'v>>> {
    let Some(answer) = find()? else { return Ok(None) };
    for (field, value) in (newer..).zip(key.into_iter().chain([answer])) {
        entries.set_field(&vm.heap, field + ENTRY_FIELDS, entries.field(field));
        entries.set_field(&vm.heap, field, value);
    }
    Ok(Some(answer))
}

/// The methods that are remembered for `class`.
pub(super) fn methods<'v>(vm: &'v Vm, class: Value<'v>) -> Result<Vec<(Text<'v>, Value<'v>)>> {
    let (entries, stamp) = (entries(vm)?, stamp(vm, Topic::Method));
    Ok((0..entries.field_count())
        .step_by(ENTRY_FIELDS)
        .filter(|&at| entries.field(at) == class && entries.field(at + 2) == stamp)
        .filter(|&at| entries.field(at + 3).object().is_some())
        .map(|at| (super::parts::text_in(entries, at + 1), entries.field(at + 3)))
        .collect())
}
