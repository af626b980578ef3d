//! Arithmetic on PMCs. Two integers give an integer where the result is one; all else is a float.

use pct_heap::{Unpacked, Value};

use super::{int, num};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::vm::Vm;

/// A binary operator.
pub(crate) trait Operator {
    fn apply<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Datum<'v>>;
}

#[cold]
fn overflow() -> Throw {
    error!("integer overflow: the result needs a BigInt, which is not supported yet")
}

fn exact<'v>(result: Option<i64>) -> Result<Datum<'v>> {
    result.map(Datum::Int).ok_or_else(overflow)
}

macro_rules! operators {
    ($($name:ident |$left:ident, $right:ident| $ints:expr, $nums:expr;)*) => {$(
        pub(crate) struct $name;

        impl Operator for $name {
            #[inline]
            fn apply<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Datum<'v>> {
                if let (Datum::Int($left), Datum::Int($right)) = (left.plain(), right.plain()) {
                    return $ints;
                }
                let ($left, $right) = (left.to_num(vm)?, right.to_num(vm)?);
                Ok(Datum::from($nums))
            }
        }
    )*};
}

operators! {
    Add |a, b| exact(a.checked_add(b)), a + b;
    Sub |a, b| exact(a.checked_sub(b)), a - b;
    Mul |a, b| exact(a.checked_mul(b)), a * b;
    Div |a, b| num::div(a as f64, b as f64).map(Datum::from), num::div(a, b)?;
    FloorDiv |a, b| if b == -1 { exact(a.checked_neg()) } else { int::floor_div(a, b).map(Datum::Int) }, num::floor_div(a, b)?;
    Mod |a, b| int::div(a, b).map(|_| Datum::Int(int::modulo(a, b))), num::div(a, b).map(|_| num::modulo(a, b))?;
    Pow |a, b| u32::try_from(b).map_or(Ok(Datum::from(num::pow_int(a as f64, b))), |b| exact(a.checked_pow(b))), a.powf(b);
}

pub(crate) struct Concat;

impl Operator for Concat {
    fn apply<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Datum<'v>> {
        super::string::concat(vm, left.to_text(vm)?, right.to_text(vm)?).map(Datum::Str)
    }
}

/// A result is mutable if the PMC that it came from is.
#[inline]
fn like<'v>(vm: &'v Vm, source: Value<'v>, result: Datum<'v>) -> Result<Value<'v>> {
    if matches!(source.unpack(), Unpacked::Object(_)) {
        result.to_pmc(vm)
    } else {
        result.to_immutable(vm)
    }
}

/// Only a scalar takes the result: an array would take it for a size.
#[inline]
fn update<'v>(vm: &'v Vm, target: Value<'v>, result: Datum<'v>) -> Result<Value<'v>> {
    match crate::pmc::Type::of_value(target).map(|class| class.vtable().roles(class)) {
        Some(["scalar", ..]) => super::pmc::set_value(vm, target, result),
        _ => Err(crate::pmc::lacks(target, "arithmetic in place")),
    }
}

pub(crate) fn fresh<'v, O: Operator>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    like(vm, left, O::apply(vm, left.into(), right)?)
}

pub(crate) fn in_place<'v, O: Operator>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    update(vm, left, O::apply(vm, left.into(), right)?)
}

fn unary<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    on_int: fn(i64) -> Option<i64>,
    on_num: fn(f64) -> f64,
) -> Result<Datum<'v>> {
    match Datum::Pmc(value).plain() {
        Datum::Int(int) => exact(on_int(int)),
        other => Ok(Datum::from(on_num(other.to_num(vm)?))),
    }
}

pub(crate) fn neg<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    like(vm, value, unary(vm, value, i64::checked_neg, |num| -num)?)
}

pub(crate) fn neg_in_place<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    update(vm, value, unary(vm, value, i64::checked_neg, |num| -num)?)
}

pub(crate) fn abs<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    like(vm, value, unary(vm, value, i64::checked_abs, f64::abs)?)
}

pub(crate) fn abs_in_place<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    update(vm, value, unary(vm, value, i64::checked_abs, f64::abs)?)
}
