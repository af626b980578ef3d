//! Moves, conversions and statics.

use pct_bytecode::Bank;
use pct_heap::{Value, Vector};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::array;
use crate::vm::Vm;

pub(crate) use std::convert::identity as same;

pub(crate) use crate::strings::number::truncate as num_to_int;

#[inline]
pub(crate) fn int_to_num(int: i64) -> f64 {
    int as f64
}

/// Writing a result converts it to its register's type, so nothing is left to do here.
#[inline]
pub(crate) fn unchanged<'v>(_: &'v Vm, value: Datum<'v>, _: Bank) -> Result<Datum<'v>> {
    Ok(value)
}

#[inline]
pub(crate) fn null<T: Default>() -> T {
    T::default()
}

#[inline]
pub(crate) fn boxed<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<Value<'v>> {
    value.to_pmc(vm)
}

#[inline]
pub(crate) fn immutable<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<Value<'v>> {
    value.plain().to_immutable(vm)
}

/// A static is a vector of one element.
#[inline]
pub(crate) fn get_static<'v>(_: &'v Vm, cell: Vector<'v>, _: Bank) -> Result<Option<Datum<'v>>> {
    Ok(array::get(cell, 0))
}

#[inline]
pub(crate) fn set_static<'v>(vm: &'v Vm, cell: Vector<'v>, value: Datum<'v>) -> Result<()> {
    array::put(vm, cell, value, || Ok(0))
}
