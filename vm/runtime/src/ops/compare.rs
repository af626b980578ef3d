//! Tests and comparisons.

use std::cmp::Ordering;

use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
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

/// Compares as strings if the left PMC is one, or if the right is a string outright; otherwise
/// as numbers. `None` means NaN.
fn partial_order<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Option<Ordering>> {
    let against_register = matches!((left, right), (Datum::Pmc(_), Datum::Int(_) | Datum::Num(_)));
    let as_strings = matches!(right, Datum::Str(_))
        || (matches!(left.plain(), Datum::Str(_)) && !against_register);
    Ok(match (left.plain(), right.plain()) {
        (Datum::Int(left), Datum::Int(right)) => Some(left.cmp(&right)),
        _ if as_strings => left.to_text(vm)?.partial_cmp(&right.to_text(vm)?),
        _ => left.to_num(vm)?.partial_cmp(&right.to_num(vm)?),
    })
}

pub(crate) fn order<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<i64> {
    Ok(partial_order(vm, left, right)?.map_or(0, |order| order as i64))
}

/// Two PMCs that are not both scalars are equal if they are one, or have equal elements.
pub(crate) fn pmc_eq<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    let mut pending = smallvec::SmallVec::<[_; 1]>::from([(Datum::Pmc(left), right)]);
    let mut seen = None;
    while let Some((left, right)) = pending.pop() {
        let is_scalar = |pmc| Type::of_value(pmc).is_some_and(Type::holds_scalar);
        let equal = match (left, right) {
            (Datum::Pmc(left), Datum::Pmc(right)) if !is_scalar(left) || !is_scalar(right) => {
                // A pair met again is either being compared or already found equal, so cycles end.
                let pair = [left, right].map(pct_heap::Word::bits);
                let seen: &mut foldhash::HashSet<_> = seen.get_or_insert_default();
                left == right
                    || !seen.insert(pair)
                    || pair_elements(left, right, |pair| pending.push(pair))
            }
            _ => partial_order(vm, left, right)? == Some(Ordering::Equal),
        };
        if !equal {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether two PMCs can be equal. If so, `compare` has been given the pairs that must be.
fn pair_elements<'v>(
    left: Value<'v>,
    right: Value<'v>,
    mut compare: impl FnMut((Datum<'v>, Datum<'v>)),
) -> bool {
    use crate::pmc::{array, hash::Hash, resolve};
    let (Some(left), Some(right)) = (resolve(left), resolve(right)) else { return false };
    if let (Some(left), Some(right)) = (left.vector(), right.vector()) {
        (0..left.len())
            .filter_map(|place| array::get(left, place).zip(array::get(right, place)))
            .for_each(compare);
        left.len() == right.len()
    } else if let (Some(left), Some(right)) = (Hash::of(left), Hash::of(right)) {
        let mut entries = left.entries();
        left.len() == right.len()
            && entries.all(|(key, value)| {
                right.get(key).map(|other| compare((value.into(), other.into()))).is_some()
            })
    } else {
        Type::of(left) == Type::Undef && Type::of(right) == Type::Undef
    }
}

pub(crate) fn pmc_ne<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    Ok(!pmc_eq(vm, left, right)?)
}

pub(crate) fn pmc_lt<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    Ok(partial_order(vm, left.into(), right)?.is_some_and(Ordering::is_lt))
}

pub(crate) fn pmc_le<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    Ok(partial_order(vm, left.into(), right)?.is_some_and(Ordering::is_le))
}

pub(crate) fn pmc_gt<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    Ok(partial_order(vm, left.into(), right)?.is_some_and(Ordering::is_gt))
}

pub(crate) fn pmc_ge<'v>(vm: &'v Vm, left: Value<'v>, right: Datum<'v>) -> Result<bool> {
    Ok(partial_order(vm, left.into(), right)?.is_some_and(Ordering::is_ge))
}
