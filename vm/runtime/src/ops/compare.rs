//! Tests and comparisons.

use std::cmp::Ordering;

use pct_heap::{Object, Text, Value};

use super::arithmetic::opened;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::number::{self, tower};
use crate::pmc::object::overrides::{self, Slot};
use crate::pmc::vtable::Comparison;
use crate::pmc::{self, Type};
use crate::vm::Vm;

#[inline]
pub(crate) fn eq<T: PartialEq>(left: T, right: T) -> bool {
    left == right
}

#[inline]
pub(crate) fn ne<T: PartialEq>(left: T, right: T) -> bool {
    left != right
}

#[inline]
pub(crate) fn lt<T: PartialOrd>(left: T, right: T) -> bool {
    left < right
}

#[inline]
pub(crate) fn le<T: PartialOrd>(left: T, right: T) -> bool {
    left <= right
}

#[inline]
pub(crate) fn not_lt(left: f64, right: f64) -> bool {
    !lt(left, right)
}

#[inline]
pub(crate) fn not_le(left: f64, right: f64) -> bool {
    !le(left, right)
}

pub(crate) fn is_true<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<bool> {
    value.to_bool(vm)
}

pub(crate) fn is_false<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<bool> {
    Ok(!value.to_bool(vm)?)
}

#[inline]
pub(crate) fn is_null(value: Datum<'_>) -> bool {
    match value {
        Datum::Str(text) => text.is_null(),
        Datum::Pmc(value) => value.is_null(),
        Datum::Int(_) | Datum::Num(_) => false,
    }
}

#[inline]
pub(crate) fn is_not_null(value: Datum<'_>) -> bool {
    !is_null(value)
}

#[inline]
pub(crate) fn same_string(left: Text<'_>, right: Text<'_>) -> bool {
    Value::from(left) == Value::from(right)
}

#[inline]
pub(crate) fn not_same_string(left: Text<'_>, right: Text<'_>) -> bool {
    !same_string(left, right)
}

/// A [`Comparison`] as a type, so that an op is compiled for it alone.
pub(crate) trait How {
    const HOW: Comparison;
}

macro_rules! comparisons {
    ($($name:ident)*) => {$(
        pub(crate) struct $name;

        impl How for $name {
            const HOW: Comparison = Comparison::$name;
        }
    )*};
}

comparisons!(Natural Numbers Strings);

/// The order of two Integers, two Floats or one of each, if that is what they are.
#[inline(always)]
fn quickly(left: Datum<'_>, right: Datum<'_>, how: Comparison) -> Option<Ordering> {
    match (opened(left), opened(right)) {
        _ if how == Comparison::Strings => None,
        (Datum::Int(left), Datum::Int(right)) => Some(left.cmp(&right)),
        (Datum::Num(left), Datum::Num(right)) => left.get().partial_cmp(&right.get()),
        (Datum::Num(left), Datum::Int(right)) => left.get().partial_cmp(&(right as f64)),
        (Datum::Int(left), Datum::Num(right)) => (left as f64).partial_cmp(&right.get()),
        _ => None,
    }
}

/// `left`, if its vtable decides how it compares with `right`. It does not against an N or S
/// register, to whose type it is converted.
fn judge<'v>(left: Datum<'v>, right: Datum<'v>) -> Option<Object<'v>> {
    let (Datum::Pmc(left), Datum::Pmc(_) | Datum::Int(_)) = (left, right) else { return None };
    pmc::resolve(left).filter(|this| !tower::is_cell(Type::of(*this)))
}

/// `None` means that one is NaN.
#[inline(always)]
fn partial_order<'v>(
    vm: &'v Vm,
    left: Datum<'v>,
    right: Datum<'v>,
    how: Comparison,
) -> Result<Option<Ordering>> {
    quickly(left, right, how)
        .map_or_else(|| any_order(vm, left, right, how), |order| Ok(Some(order)))
}

#[inline(never)]
fn any_order<'v>(
    vm: &'v Vm,
    left: Datum<'v>,
    right: Datum<'v>,
    how: Comparison,
) -> Result<Option<Ordering>> {
    if let Some(this) = judge(left, right)
        && let Some(order) = Type::of(this).vtable().compare(vm, this, right, how)?
    {
        return Ok(Some(order.cmp(&0)));
    }
    number::order::partial(vm, left, right, how)
}

pub(crate) fn order<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<i64> {
    order_as::<Natural>(vm, left, right)
}

pub(crate) fn order_as<'v, H: How>(
    vm: &'v Vm,
    left: impl Into<Datum<'v>>,
    right: impl Into<Datum<'v>>,
) -> Result<i64> {
    Ok(partial_order(vm, left.into(), right.into(), H::HOW)?.map_or(0, |order| order as i64))
}

pub(crate) fn boxed_order<'v>(vm: &'v Vm, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    match overrides::call(vm, left, Slot::cmp_pmc, &[right.into()])? {
        Some(result) => result.to_pmc(vm),
        None => Datum::Int(order(vm, left.into(), right.into())?).to_pmc(vm),
    }
}

#[inline]
pub(crate) fn pmc_eq<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    equal::<Natural>(vm, left, right)
}

#[inline(always)]
pub(crate) fn equal<'v, H: How>(
    vm: &'v Vm,
    left: Value<'v>,
    right: impl Into<Datum<'v>>,
) -> Result<bool> {
    let right = right.into();
    quickly(left.into(), right, H::HOW)
        .map_or_else(|| any_equal(vm, left, right, H::HOW), |order| Ok(order.is_eq()))
}

#[inline(always)]
pub(crate) fn unequal<'v, H: How>(
    vm: &'v Vm,
    left: Value<'v>,
    right: impl Into<Datum<'v>>,
) -> Result<bool> {
    Ok(!equal::<H>(vm, left, right)?)
}

/// Two PMCs with no opinion are equal if they are one.
#[inline(never)]
fn any_equal<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>, how: Comparison) -> Result<bool> {
    let judge = judge(left.into(), right);
    if let Some(this) = judge
        && let Some(verdict) = Type::of(this).vtable().is_equal(vm, this, right, how)?
    {
        return Ok(verdict);
    }
    match (how, right) {
        (Comparison::Natural, Datum::Pmc(right)) if judge.is_some() || left.is_null() => {
            Ok(left == right)
        }
        _ => number::order::equal(vm, left, right, how),
    }
}

macro_rules! relations {
    ($($name:ident $holds:ident)*) => {$(
        #[inline(always)]
        pub(crate) fn $name<'v, H: How>(
            vm: &'v Vm,
            left: Value<'v>,
            right: impl Into<Datum<'v>>,
        ) -> Result<bool> {
            Ok(partial_order(vm, left.into(), right.into(), H::HOW)?.is_some_and(Ordering::$holds))
        }
    )*};
}

relations!(less is_lt at_most is_le greater is_gt at_least is_ge);
