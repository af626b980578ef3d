//! Ops on arrays, hashes and iterators.

use pct_bytecode::Bank;
use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::aggregate::key;
use crate::pmc::system::read_only;
use crate::pmc::{self, Type, array, hash, send};
use crate::vm::Vm;

pub(crate) use crate::pmc::aggregate::image::{freeze, thaw};

/// A null element is no element, so that it reads as zero or empty rather than failing to convert.
#[inline]
fn present(element: Datum<'_>) -> Option<Datum<'_>> {
    Some(element).filter(|element| !matches!(element, Datum::Pmc(value) if value.is_null()))
}

/// The aggregate that holds the element, and its key there. They differ if the key is a path.
#[inline]
fn reach<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<(Value<'v>, Datum<'v>)> {
    match key {
        // The interpreter reads all the parts of a key as one request.
        Datum::Pmc(key) if Type::of_value(aggregate) != Some(Type::ParrotInterpreter) => {
            key::follow(vm, aggregate, key)
        }
        _ => Ok((aggregate, key)),
    }
}

#[inline]
pub(crate) fn get<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    want: Bank,
) -> Result<Option<Datum<'v>>> {
    let (aggregate, key) = reach(vm, aggregate, key)?;
    send(aggregate, "get_keyed", |vtable, this| vtable.get_keyed(vm, this, key, want)).map(present)
}

#[inline]
pub(crate) fn set<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    value: Datum<'v>,
) -> Result<()> {
    let (aggregate, key) = reach(vm, aggregate, key)?;
    read_only::check_keyed(aggregate, key, value)?;
    send(aggregate, "set_keyed", |vtable, this| vtable.set_keyed(vm, this, key, value))
}

#[inline]
fn get_pmc<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<Option<Value<'v>>> {
    get(vm, aggregate, key, Bank::P)?.map(|element| element.to_pmc(vm)).transpose()
}

#[inline]
pub(crate) fn descend<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<Value<'v>> {
    get_pmc(vm, aggregate, key)?.map_or_else(|| key::missing_in(vm, aggregate), Ok)
}

pub(crate) fn fetch<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    class: Datum<'v>,
) -> Result<Value<'v>> {
    get_pmc(vm, aggregate, key)?.map_or_else(|| super::pmc::new(vm, class), Ok)
}

pub(crate) fn vivify<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    class: Datum<'v>,
) -> Result<Value<'v>> {
    if let Some(element) = get_pmc(vm, aggregate, key)? {
        return Ok(element);
    }
    let element = super::pmc::new(vm, class)?;
    set(vm, aggregate, key, element.into()).map(|()| element)
}

pub(crate) fn exists<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<bool> {
    let (aggregate, key) = reach(vm, aggregate, key)?;
    if aggregate.is_null() {
        return Ok(false);
    }
    send(aggregate, "exists_keyed", |vtable, this| vtable.exists_keyed(vm, this, key))
}

/// A type with no test of its own has its element read and tested.
pub(crate) fn defined<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<bool> {
    let (aggregate, key) = reach(vm, aggregate, key)?;
    if let Some(this) = pmc::resolve(aggregate)
        && let Some(answer) = Type::of(this).vtable().defined_keyed(vm, this, key)?
    {
        return Ok(answer);
    }
    match if exists(vm, aggregate, key)? { get(vm, aggregate, key, Bank::P)? } else { None } {
        Some(Datum::Pmc(element)) => super::pmc::defined(vm, element),
        element => Ok(element.is_some()),
    }
}

pub(crate) fn delete<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<()> {
    let (aggregate, key) = reach(vm, aggregate, key)?;
    read_only::check(aggregate, "delete_keyed")?;
    send(aggregate, "delete_keyed", |vtable, this| vtable.delete_keyed(vm, this, key))
}

#[inline]
pub(crate) fn elements<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<i64> {
    send(aggregate, "elements", |vtable, this| vtable.elements(vm, this))
}

#[inline]
pub(crate) fn push<'v>(vm: &'v Vm, aggregate: Value<'v>, value: Datum<'v>) -> Result<()> {
    if array::push_unconverted(vm, aggregate, value)? {
        return Ok(());
    }
    read_only::check(aggregate, "push")?;
    send(aggregate, "push", |vtable, this| vtable.push(vm, this, value))
}

pub(crate) fn pop<'v>(vm: &'v Vm, aggregate: Value<'v>, want: Bank) -> Result<Option<Datum<'v>>> {
    read_only::check(aggregate, "pop")?;
    send(aggregate, "pop", |vtable, this| vtable.pop(vm, this, want)).map(present)
}

pub(crate) fn unshift<'v>(vm: &'v Vm, aggregate: Value<'v>, value: Datum<'v>) -> Result<()> {
    read_only::check(aggregate, "unshift")?;
    send(aggregate, "unshift", |vtable, this| vtable.unshift(vm, this, value))
}

pub(crate) fn shift<'v>(vm: &'v Vm, aggregate: Value<'v>, want: Bank) -> Result<Option<Datum<'v>>> {
    read_only::check(aggregate, "shift")?;
    send(aggregate, "shift", |vtable, this| vtable.shift(vm, this, want)).map(present)
}

pub(crate) fn splice<'v>(
    vm: &'v Vm,
    array: Value<'v>,
    from: Value<'v>,
    offset: i64,
    count: i64,
) -> Result<()> {
    read_only::check(array, "splice")?;
    send(array, "splice", |vtable, this| vtable.splice(vm, this, from, offset, count))
}

pub(crate) fn flatten_array_into<'v>(
    vm: &'v Vm,
    target: Value<'v>,
    source: Value<'v>,
    overwrite: i64,
) -> Result<()> {
    // The first writes change the size, and the op may run again after them.
    let size = if overwrite == 0 { elements(vm, target)? } else { 0 };
    let start = Datum::Pmc(vm.once(|| Datum::Int(size).to_immutable(vm))?).to_int(vm)?;
    vm.each((0..).zip(array::gather(vm, source)?), |(index, element)| {
        set(vm, target, start.saturating_add(index).into(), element)
    })?;
    Ok(())
}

pub(crate) fn flatten_hash_into<'v>(
    vm: &'v Vm,
    target: Value<'v>,
    source: Value<'v>,
    overwrite: i64,
) -> Result<()> {
    read_only::check(target, "set_pmc_keyed")?;
    hash::merge(vm, target, source, overwrite != 0)
}

pub(crate) fn slurp_array_from<'v>(vm: &'v Vm, source: Value<'v>, start: i64) -> Result<Value<'v>> {
    let start = usize::try_from(start).map_err(|_| error!(OutOfBounds: "index out of bounds"))?;
    array::of_pmcs(vm, array::gather(vm, source)?.into_iter().skip(start))
}

pub(crate) fn iter<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<Value<'v>> {
    send(aggregate, "get_iter", |vtable, this| vtable.get_iter(vm, this))
}
