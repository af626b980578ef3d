//! Ops on arrays, hashes and iterators.

use pct_bytecode::Bank;
use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::send;
use crate::vm::Vm;

pub(crate) use crate::pmc::aggregate::iterator::iterate as iter;

/// A null element is no element, so that it reads as zero or empty rather than failing to convert.
#[inline]
fn present(element: Datum<'_>) -> Option<Datum<'_>> {
    Some(element).filter(|element| !matches!(element, Datum::Pmc(value) if value.is_null()))
}

#[inline]
pub(crate) fn get<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    want: Bank,
) -> Result<Option<Datum<'v>>> {
    send(aggregate, "get_keyed", |vtable, this| vtable.get_keyed(vm, this, key, want)).map(present)
}

#[inline]
pub(crate) fn set<'v>(
    vm: &'v Vm,
    aggregate: Value<'v>,
    key: Datum<'v>,
    value: Datum<'v>,
) -> Result<()> {
    send(aggregate, "set_keyed", |vtable, this| vtable.set_keyed(vm, this, key, value))
}

pub(crate) fn exists<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<bool> {
    send(aggregate, "exists_keyed", |vtable, this| vtable.exists_keyed(vm, this, key))
}

pub(crate) fn defined<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<bool> {
    match if exists(vm, aggregate, key)? { get(vm, aggregate, key, Bank::P)? } else { None } {
        Some(Datum::Pmc(element)) => super::pmc::defined(vm, element),
        element => Ok(element.is_some()),
    }
}

pub(crate) fn delete<'v>(vm: &'v Vm, aggregate: Value<'v>, key: Datum<'v>) -> Result<()> {
    send(aggregate, "delete_keyed", |vtable, this| vtable.delete_keyed(vm, this, key))
}

#[inline]
pub(crate) fn elements<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<i64> {
    send(aggregate, "elements", |vtable, this| vtable.elements(vm, this))
}

#[inline]
pub(crate) fn push<'v>(vm: &'v Vm, aggregate: Value<'v>, value: Datum<'v>) -> Result<()> {
    if crate::pmc::array::push_unconverted(vm, aggregate, value)? {
        return Ok(());
    }
    send(aggregate, "push", |vtable, this| vtable.push(vm, this, value))
}

pub(crate) fn pop<'v>(vm: &'v Vm, aggregate: Value<'v>, want: Bank) -> Result<Option<Datum<'v>>> {
    send(aggregate, "pop", |vtable, this| vtable.pop(vm, this, want)).map(present)
}

pub(crate) fn unshift<'v>(vm: &'v Vm, aggregate: Value<'v>, value: Datum<'v>) -> Result<()> {
    send(aggregate, "unshift", |vtable, this| vtable.unshift(vm, this, value))
}

pub(crate) fn shift<'v>(vm: &'v Vm, aggregate: Value<'v>, want: Bank) -> Result<Option<Datum<'v>>> {
    send(aggregate, "shift", |vtable, this| vtable.shift(vm, this, want)).map(present)
}
