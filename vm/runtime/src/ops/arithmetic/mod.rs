//! Arithmetic on PMCs.
//!
//! Each op is made for one operator, and has the work on Integers and Floats inlined. Any other
//! cell goes to the numeric tower, and any other PMC to its vtable.

pub(crate) mod bits;
pub(crate) mod logic;
pub(crate) mod random;

use pct_heap::{Object, Unpacked, Value};

use super::{int, num};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::number::{scalar, tower};
use crate::pmc::system::read_only;
use crate::pmc::vtable::Operator;
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// An operator as a type, so that an op is compiled for it alone.
pub(crate) trait Fixed {
    const OPERATOR: Operator;
}

macro_rules! operators {
    ($($name:ident)*) => {$(
        pub(crate) struct $name;

        impl Fixed for $name {
            const OPERATOR: Operator = Operator::$name;
        }
    )*};
}

operators!(Add Subtract Multiply Divide FloorDivide Modulus Pow Concatenate Neg Absolute);

/// `value`, if it is an Integer or a Float.
#[inline(always)]
fn numeric_cell(value: Value<'_>) -> Option<Object<'_>> {
    let is_numeric = |kind| kind == Type::Integer as u16 || kind == Type::Float as u16;
    value.object().filter(|cell| is_numeric(cell.kind()) && cell.field_count() > 0)
}

/// The number in an Integer, a Float or an immutable value. Anything else is left as it is.
#[inline(always)]
pub(super) fn opened(value: Datum<'_>) -> Datum<'_> {
    let Datum::Pmc(pmc) = value else { return value };
    match numeric_cell(pmc).map_or(pmc, |cell| cell.field(0)).unpack() {
        Unpacked::Int(int) => int.into(),
        Unpacked::Num(num) => num.into(),
        _ => value,
    }
}

#[inline(always)]
fn quickly<'v>(operator: Operator, left: Value<'v>, right: Datum<'v>) -> Option<Datum<'v>> {
    let (left, right) = match (opened(left.into()), opened(right)) {
        (Datum::Int(left), Datum::Int(right)) => return tower::on_ints(operator, left, right),
        (Datum::Num(left), Datum::Num(right)) => (left.get(), right.get()),
        (Datum::Num(left), Datum::Int(right)) => (left.get(), right as f64),
        (Datum::Int(left), Datum::Num(right)) => (left as f64, right.get()),
        _ => return None,
    };
    tower::on_floats(operator, left, right).map(Datum::from)
}

/// A result is mutable if the PMC that it came from is.
#[inline(always)]
fn like<'v>(vm: &'v Vm, source: Value<'v>, result: Datum<'v>) -> Result<Value<'v>> {
    if matches!(source.unpack(), Unpacked::Object(_)) {
        result.to_pmc(vm)
    } else {
        result.to_immutable(vm)
    }
}

#[inline(always)]
pub(crate) fn fresh<'v, O: Fixed>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    match quickly(O::OPERATOR, left, right) {
        Some(result) => like(vm, left, result),
        None => any_fresh(vm, left, O::OPERATOR, Some(right)),
    }
}

#[inline(always)]
pub(crate) fn in_place<'v, O: Fixed>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    match quickly(O::OPERATOR, left, right) {
        Some(result) if !read_only::holds(left) => replace(vm, left, result),
        _ => any_in_place(vm, left, O::OPERATOR, Some(right)),
    }
}

/// Puts a number in an Integer or a Float, or in the place of an immutable number.
#[inline(always)]
fn replace<'v>(vm: &'v Vm, target: Value<'v>, result: Datum<'v>) -> Result<Value<'v>> {
    match numeric_cell(target) {
        Some(cell) => scalar::fill(vm, cell, Type::holding(result), result).map(|()| target),
        None => result.to_immutable(vm),
    }
}

pub(crate) fn divide<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<Value<'v>> {
    if let Datum::Pmc(divisor) = right
        && let Some(quotient) = tower::whole_quotient(left, divisor)
    {
        return Datum::Int(quotient).to_pmc(vm);
    }
    fresh::<Divide>(vm, left, right)
}

/// `inc` and `dec`, whose `STEP` is 1 or -1.
#[inline(always)]
pub(crate) fn step<'v, const STEP: i64>(vm: &'v Vm, target: Value<'v>) -> Result<Value<'v>> {
    let operator = if STEP > 0 { Operator::Increment } else { Operator::Decrement };
    match quickly(Operator::Add, target, STEP.into()) {
        Some(result) if !read_only::holds(target) => replace(vm, target, result),
        _ => any_in_place(vm, target, operator, None),
    }
}

pub(crate) fn unary<'v, O: Fixed>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    any_fresh(vm, value, O::OPERATOR, None)
}

pub(crate) fn unary_in_place<'v, O: Fixed>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    any_in_place(vm, value, O::OPERATOR, None)
}

#[inline(never)]
fn any_fresh<'v>(
    vm: &'v Vm,
    left: Value<'v>,
    operator: Operator,
    right: Option<Datum<'v>>,
) -> Result<Value<'v>> {
    let result = match pmc::resolve(left) {
        Some(this) if !tower::is_cell(Type::of(this)) => {
            Type::of(this).vtable().operate(vm, this, operator, right)?
        }
        None if left.is_null() => None,
        _ => Some(tower::operate(vm, left, operator, right)?),
    };
    match (result, right) {
        (Some(result), _) => like(vm, left, result),
        // Whatever has a number can be raised to a power.
        (None, Some(exponent)) if operator == Operator::Pow => {
            Datum::from(Datum::Pmc(left).to_num(vm)?.powf(exponent.to_num(vm)?)).to_pmc(vm)
        }
        (None, _) => Err(pmc::lacks(left, &entry_name("", operator, right))),
    }
}

#[inline(never)]
fn any_in_place<'v>(
    vm: &'v Vm,
    left: Value<'v>,
    operator: Operator,
    right: Option<Datum<'v>>,
) -> Result<Value<'v>> {
    let prefix =
        if matches!(operator, Operator::Increment | Operator::Decrement) { "" } else { "i_" };
    if read_only::holds(left) {
        return Err(read_only::refusal(left, &entry_name(prefix, operator, right)));
    }
    let done = match pmc::resolve(left) {
        Some(this) if tower::is_cell(Type::of(this)) => {
            Some(tower::operate_in_place(vm, this, operator, right)?)
        }
        Some(this) => Type::of(this).vtable().operate_in_place(vm, this, operator, right)?,
        None if left.is_null() => None,
        None => return any_fresh(vm, left, operator, right),
    };
    done.map(|()| left).ok_or_else(|| pmc::lacks(left, &entry_name(prefix, operator, right)))
}

/// What Parrot calls the vtable function.
fn entry_name(prefix: &str, operator: Operator, right: Option<Datum<'_>>) -> String {
    let suffix = match right {
        Some(Datum::Int(_)) => "_int",
        Some(Datum::Num(_)) => "_float",
        Some(Datum::Str(_)) => "_str",
        _ => "",
    };
    [prefix, operator.name(), suffix].concat()
}

/// `cmod` works on integers, unless the divisor is an N register.
pub(crate) fn remainder<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<Value<'v>> {
    if right.to_num(vm)? == 0.0 {
        return Err(int::divide_by_zero());
    }
    let result = match right {
        Datum::Num(divisor) => num::remainder(Datum::Pmc(left).to_num(vm)?, divisor.get())?.into(),
        _ => int::remainder(Datum::Pmc(left).to_int(vm)?, right.to_int(vm)?)?.into(),
    };
    like(vm, left, result)
}
