//! Bitwise ops on strings and on PMCs.
//!
//! A string's bits are those of its bytes. A PMC is converted to an integer or a string, and
//! unlike in arithmetic the result goes into the PMC that the target already holds.

use std::borrow::Cow;

use pct_bytecode::Encoding;
use pct_heap::{Text, Value};

use super::like;
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::int;
use crate::ops::pmc::set_value;
use crate::strings;
use crate::vm::Vm;

/// A binary bitwise operator.
pub(crate) trait Bitwise {
    fn apply<'v>(vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Datum<'v>>;
}

macro_rules! operators {
    ($($name:ident |$vm:ident, $left:ident, $right:ident| $convert:ident $result:expr;)*) => {$(
        pub(crate) struct $name;

        impl Bitwise for $name {
            fn apply<'v>($vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<Datum<'v>> {
                let ($left, $right) = (left.$convert($vm)?, right.$convert($vm)?);
                Ok($result.into())
            }
        }
    )*};
}

operators! {
    And |vm, a, b| to_int a & b;
    Or |vm, a, b| to_int a | b;
    Xor |vm, a, b| to_int a ^ b;
    Left |vm, a, b| to_int int::shift_left(a, b);
    Right |vm, a, b| to_int int::shift_right(a, b);
    RightLogical |vm, a, b| to_int int::shift_right_logical(a, b);
    AndBytes |vm, a, b| to_text and_bytes(vm, a, b)?;
    OrBytes |vm, a, b| to_text or_bytes(vm, a, b)?;
    XorBytes |vm, a, b| to_text xor_bytes(vm, a, b)?;
}

pub(crate) fn in_place<'v, O: Bitwise>(
    vm: &'v Vm,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    into::<O>(vm, left, left, right)
}

/// A null target gets a new PMC.
pub(crate) fn into<'v, O: Bitwise>(
    vm: &'v Vm,
    target: Value<'v>,
    left: Value<'v>,
    right: Datum<'v>,
) -> Result<Value<'v>> {
    let result = O::apply(vm, left.into(), right)?;
    if target.is_null() { like(vm, left, result) } else { set_value(vm, target, result) }
}

pub(crate) fn not<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    into::<Xor>(vm, Value::NULL, value, Datum::Int(!0))
}

pub(crate) fn not_in_place<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    in_place::<Xor>(vm, value, Datum::Int(!0))
}

pub(crate) fn not_string<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    like(vm, value, not_bytes(vm, Datum::Pmc(value).to_text(vm)?)?.into())
}

pub(crate) fn not_string_in_place<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    set_value(vm, value, not_bytes(vm, Datum::Pmc(value).to_text(vm)?)?.into())
}

/// As long as the shorter string.
pub(crate) fn and_bytes<'v>(vm: &'v Vm, left: Text<'v>, right: Text<'v>) -> Result<Text<'v>> {
    let (left, right) = (bytes(left), bytes(right));
    binary(vm, left.iter().zip(right.iter()).map(|(a, b)| a & b))
}

pub(crate) fn or_bytes<'v>(vm: &'v Vm, left: Text<'v>, right: Text<'v>) -> Result<Text<'v>> {
    padded(vm, left, right, |a, b| a | b)
}

pub(crate) fn xor_bytes<'v>(vm: &'v Vm, left: Text<'v>, right: Text<'v>) -> Result<Text<'v>> {
    padded(vm, left, right, |a, b| a ^ b)
}

pub(crate) fn not_bytes<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    binary(vm, bytes(text).iter().map(|byte| !byte))
}

/// The shorter string counts as ending in zeros.
fn padded<'v>(
    vm: &'v Vm,
    left: Text<'v>,
    right: Text<'v>,
    merge: impl Fn(u8, u8) -> u8,
) -> Result<Text<'v>> {
    let (left, right) = (bytes(left), bytes(right));
    let byte = |side: &[u8], at: usize| side.get(at).copied().unwrap_or(0);
    binary(vm, (0..left.len().max(right.len())).map(|at| merge(byte(&left, at), byte(&right, at))))
}

fn binary(vm: &Vm, bytes: impl Iterator<Item = u8>) -> Result<Text<'_>> {
    strings::narrow(vm, Encoding::Binary, &bytes.collect::<Vec<u8>>())
}

/// An encoding whose units are wider than a byte counts as UTF-8, so that its ASCII lines up.
fn bytes(text: Text<'_>) -> Cow<'_, [u8]> {
    match strings::encoding(text) {
        Encoding::Utf16 | Encoding::Ucs2 | Encoding::Ucs4 => text.to_string().into_bytes().into(),
        _ => strings::bytes(text),
    }
}
