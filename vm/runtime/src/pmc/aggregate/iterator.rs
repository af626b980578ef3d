//! Iterators over an array's elements, and over the keys that a hash had when one was made.

use pct_heap::{Object, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable, array};
use crate::vm::Vm;

/// The array that is walked.
const ITEMS: usize = 0;
/// How many elements have been taken from its start.
const FRONT: usize = 1;
/// How many have been taken from its end.
const BACK: usize = 2;

/// The arguments of `set` that restart an iterator, as `iterator.pasm` names them.
const FROM_START: i64 = 0;
const FROM_END: i64 = 4;

pub(crate) fn iterate<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<Value<'v>> {
    let (class, items) = match crate::pmc::resolve(aggregate)
        .map(|this| (this.vector(), Hash::of(this), Type::of(this)))
    {
        Some((Some(_), ..)) => (Type::ArrayIterator, aggregate),
        Some((_, Some(hash), _)) => {
            (Type::HashIterator, array::of_strings(vm, hash.entries().map(|(key, _)| Ok(key)))?)
        }
        Some((.., Type::ArrayIterator | Type::HashIterator)) => return Ok(aggregate),
        _ => return Err(crate::pmc::lacks(aggregate, "get_iter")),
    };
    Ok(vm.heap.record(class as u16, &[items, Value::small(0), Value::small(0)])?.into())
}

pub(crate) struct Iterator;

fn taken(this: Object<'_>, end: usize) -> usize {
    this.field(end).as_small().unwrap_or(0) as usize
}

fn take<'v>(vm: &'v Vm, this: Object<'v>, end: usize) -> Reply<Datum<'v>> {
    let items = array::items(this.field(ITEMS), "an iterator")?;
    let mut rest = taken(this, FRONT)..items.len().saturating_sub(taken(this, BACK));
    let place = if end == FRONT { rest.next() } else { rest.next_back() }
        .ok_or_else(|| error!("StopIteration"))?;
    this.set_field(&vm.heap, end, Value::small(taken(this, end) as u32 + 1));
    Ok(array::get(items, place))
}

impl Vtable for Iterator {
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        if !matches!(value.to_int(vm)?, FROM_START | FROM_END) {
            return Err(error!("Wrong direction for an iterator"));
        }
        [FRONT, BACK].into_iter().for_each(|end| this.set_field(&vm.heap, end, Value::small(0)));
        Ok(Some(()))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let length = array::items(this.field(ITEMS), "an iterator")?.len();
        Ok(Some(length.saturating_sub(taken(this, FRONT) + taken(this, BACK)) as i64))
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, _: pct_bytecode::Bank) -> Reply<Datum<'v>> {
        take(vm, this, FRONT)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, _: pct_bytecode::Bank) -> Reply<Datum<'v>> {
        take(vm, this, BACK)
    }
}
