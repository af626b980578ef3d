//! Iterator, which all iterators descend from, and ArrayIterator.
//!
//! An ArrayIterator is a range of indices, fixed when it starts. It serves anything that has a size
//! and takes integer keys.

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use super::{check_depth, converted, number, set_number};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::ops::aggregate as ops;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable};
use crate::vm::Vm;

const ARRAY: usize = 0;
const START: usize = 1;
const END: usize = 2;
/// Which of those two the iterator is at, for keys to count from.
const CURSOR: usize = 3;

/// Whether this direction from `iterator.pasm` restarts at the end, if it restarts at all.
pub(super) fn is_from_end(direction: i64) -> Option<bool> {
    match direction {
        0 | 1 => Some(false),
        4 => Some(true),
        _ => None,
    }
}

#[cold]
pub(super) fn stop_iteration() -> Throw {
    error!(OutOfBounds: "StopIteration")
}

pub(crate) struct AbstractIterator;

impl Vtable for AbstractIterator {
    fn instantiate<'v>(&self, _: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Err(error!("Direct creation of Iterator"))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["iterator"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("next", Method::Leaf(next))]
    }
}

fn next<'v>(vm: &'v Vm, iterator: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    ops::shift(vm, iterator, Bank::P)
}

/// A new ArrayIterator.
pub(crate) fn over_array<'v>(vm: &'v Vm, array: Value<'v>) -> Result<Value<'v>> {
    Ok(vm.heap.record(Type::ArrayIterator as u16, &fields(vm, array, START)?)?.into())
}

fn fields<'v>(vm: &'v Vm, array: Value<'v>, cursor: usize) -> Result<[Value<'v>; 4]> {
    let length = u32::try_from(ops::elements(vm, array)?.max(0))
        .map_err(|_| error!(OutOfBounds: "too many elements for an ArrayIterator"))?;
    Ok([array, Value::small(0), Value::small(length), Value::small(cursor as u32)])
}

fn restart<'v>(vm: &'v Vm, this: Object<'v>, array: Value<'v>, cursor: usize) -> Reply<()> {
    for (field, value) in fields(vm, array, cursor)?.into_iter().enumerate() {
        this.set_field(&vm.heap, field, value);
    }
    Ok(Some(()))
}

/// What is walked, which could even be this iterator.
#[inline]
fn array(this: Object<'_>) -> Result<Value<'_>> {
    let array = this.field(ARRAY);
    if array.object().and_then(Object::vector).is_none() {
        check_depth()?;
    }
    Ok(array)
}

#[inline]
fn take<'v>(vm: &'v Vm, this: Object<'v>, end: usize, want: Bank) -> Reply<Datum<'v>> {
    let mut rest = number(this, START)..number(this, END);
    let index = if end == START { rest.next() } else { rest.next_back() };
    let index = index.ok_or_else(stop_iteration)? as i64;
    let element = ops::get(vm, array(this)?, index.into(), want)?;
    let element = converted(vm, element.unwrap_or(Value::NULL.into()), want)?;
    set_number(vm, this, end, if end == START { rest.start } else { rest.end });
    Ok(Some(element))
}

fn index<'v>(vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Result<Datum<'v>> {
    Ok(key.to_int(vm)?.saturating_add(number(this, number(this, CURSOR)) as i64).into())
}

pub(crate) struct ArrayIterator;

impl Vtable for ArrayIterator {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(over_array(vm, super::array::of_pmcs(vm, std::iter::empty())?)?.object())
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Iterator)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["iterator"]
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        restart(vm, this, argument.to_pmc(vm)?, START)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let from_end = is_from_end(value.to_int(vm)?)
            .ok_or_else(|| error!("Wrong direction for ArrayIterator"))?;
        restart(vm, this, this.field(ARRAY), if from_end { END } else { START })
    }

    fn get_pmc<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(Some(this.field(ARRAY)))
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(number(this, START) < number(this, END)))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some((number(this, END) - number(this, START)) as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        let element = ops::get(vm, array(this)?, index(vm, this, key)?, want)?;
        Ok(Some(element.unwrap_or(Value::NULL.into())))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        ops::exists(vm, array(this)?, index(vm, this, key)?).map(Some)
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
