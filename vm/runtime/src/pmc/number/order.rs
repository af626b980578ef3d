//! How numbers and strings compare. The left operand decides which of the two they are taken for.

use std::cmp::Ordering;

use pct_heap::Value;

use super::exact;
use super::tower::{Number, class_of, is_cell};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Comparison;
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// They compare as strings if the right is an S register, or if the left is a string and the right
/// is not an I or N register.
fn as_strings(left: Datum<'_>, right: Datum<'_>, how: Comparison) -> bool {
    match (how, left, right) {
        (Comparison::Natural, _, Datum::Str(_)) => true,
        (Comparison::Natural, Datum::Pmc(_), Datum::Int(_) | Datum::Num(_)) => false,
        (Comparison::Natural, _, _) => {
            matches!(left, Datum::Str(_)) || class_of(left) == Some(Type::String)
        }
        _ => how == Comparison::Strings,
    }
}

/// `None` means that one is NaN.
pub(crate) fn partial<'v>(
    vm: &'v Vm,
    left: Datum<'v>,
    right: Datum<'v>,
    how: Comparison,
) -> Result<Option<Ordering>> {
    if as_strings(left, right, how) {
        return Ok(left.to_text(vm)?.partial_cmp(&right.to_text(vm)?));
    }
    if how == Comparison::Natural {
        exact::check_comparand(left, "cmp", right)?;
    }
    numerically(Number::of(vm, left)?, Number::of(vm, right)?)
}

fn numerically(left: Number, right: Number) -> Result<Option<Ordering>> {
    use Number::{BigInt, BigNum, Complex, Float, Int};
    Ok(match (left, right) {
        (Int(left), Int(right)) => Some(left.cmp(&right)),
        (BigInt(left), BigInt(right)) => Some(left.cmp(&right)),
        (left @ (Int(_) | Float(_)), right @ (Int(_) | Float(_)))
        | (left @ Complex(_), right)
        | (left, right @ Complex(_)) => left.to_float().partial_cmp(&right.to_float()),
        // Any exact number is as far from an infinity as zero is.
        (Float(left), _) if !left.is_finite() => left.partial_cmp(&0.0),
        (_, Float(right)) if !right.is_finite() => 0.0.partial_cmp(&right),
        (left @ BigNum(_), right) | (left, right @ BigNum(_)) => {
            Some(left.into_decimal()?.cmp(&right.into_decimal()?))
        }
        (left, right) => Some(left.into_ratio()?.cmp(&right.into_ratio()?)),
    })
}

/// Whether a cell or an immutable value equals `right`.
pub(crate) fn equal<'v>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
    how: Comparison,
) -> Result<bool> {
    let this = Datum::Pmc(left);
    if let (Comparison::Natural, Datum::Pmc(_)) = (how, right) {
        let Some(class) = class_of(right) else { return Ok(false) };
        match pmc::resolve(left).map(Type::of) {
            // An immutable value equals only a number or a string.
            None if class == Type::Undef || !is_cell(class) => return Ok(false),
            Some(Type::Undef) => return Ok(class == Type::Undef),
            Some(Type::Boolean) => return Ok(this.to_bool(vm)? == right.to_bool(vm)?),
            Some(Type::Integer) if !is_cell(class) => {
                return Ok(this.to_int(vm)? == right.to_int(vm)?);
            }
            _ => exact::check_comparand(this, "is_equal", right)?,
        }
    }
    if as_strings(this, right, how) {
        return Ok(this.to_text(vm)? == right.to_text(vm)?);
    }
    let (first, second) = (Number::of(vm, this)?, Number::of(vm, right)?);
    if [this, right].map(class_of).contains(&Some(Type::Complex)) {
        return Ok(first.to_complex() == second.to_complex());
    }
    Ok(numerically(first, second)? == Some(Ordering::Equal))
}
