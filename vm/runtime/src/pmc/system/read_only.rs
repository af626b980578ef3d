//! Read-only PMCs.
//!
//! Being read-only is the flag in an object's header, which each op that changes a PMC tests. The
//! interpreter and machine code write to vectors with no such test, so a vector's elements first
//! move behind a [`Type::Moved`] record, where only the ops can reach them.

use pct_heap::{Object, Value};

use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::{self, Type};
use crate::vm::Vm;

pub(crate) fn set<'v>(vm: &'v Vm, object: Object<'v>, is_read_only: bool) -> Result<()> {
    if let Some(items) = object.vector().filter(|_| is_read_only) {
        object.turn_into(&vm.heap, Type::Moved as u16, items.duplicate(&vm.heap)?.object().into());
    }
    object.set_flag(is_read_only);
    Ok(())
}

#[inline(always)]
pub(crate) fn holds(value: Value<'_>) -> bool {
    value.object().is_some_and(Object::flag)
}

/// Checks that the vtable function `operation` may change `target`.
#[inline(always)]
pub(crate) fn check(target: Value<'_>, operation: &str) -> Result<()> {
    if holds(target) { Err(refusal(target, operation)) } else { Ok(()) }
}

/// Checks that `value` may be put at `key` in `target`.
#[inline(always)]
pub(crate) fn check_keyed(target: Value<'_>, key: Datum<'_>, value: Datum<'_>) -> Result<()> {
    if holds(target) { Err(keyed_refusal(target, key, value)) } else { Ok(()) }
}

#[cold]
fn keyed_refusal(target: Value<'_>, key: Datum<'_>, value: Datum<'_>) -> Throw {
    let element = match value {
        Datum::Int(_) => "integer",
        Datum::Num(_) => "number",
        Datum::Str(_) => "string",
        Datum::Pmc(_) => "pmc",
    };
    let suffix = if matches!(key, Datum::Int(_)) { "_int" } else { "" };
    refusal(target, &format!("set_{element}_keyed{suffix}"))
}

#[cold]
pub(crate) fn refusal(target: Value<'_>, operation: &str) -> Throw {
    let class = match pmc::object::Instance::of(target) {
        Some(instance) => instance.class().full_name().to_string(),
        None => Type::of_value(target).map_or("", Type::name).into(),
    };
    error!(WriteToConstclass: "{operation}() in read-only instance of '{class}'")
}
