//! Logic on PMCs. The binary ops give one of their operands, not a copy.

use pct_heap::Value;

use super::like;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::number::scalar;
use crate::pmc::object::overrides::{self, Slot};
use crate::pmc::system::read_only;
use crate::pmc::{self, Type};
use crate::vm::Vm;

pub(crate) fn and<'v>(vm: &'v Vm, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    Ok(if Datum::Pmc(left).to_bool(vm)? { right } else { left })
}

pub(crate) fn or<'v>(vm: &'v Vm, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    Ok(if Datum::Pmc(left).to_bool(vm)? { left } else { right })
}

pub(crate) fn xor<'v>(vm: &'v Vm, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    match (Datum::Pmc(left).to_bool(vm)?, Datum::Pmc(right).to_bool(vm)?) {
        (true, false) => Ok(left),
        (false, true) => Ok(right),
        _ => truth_like(vm, left, false),
    }
}

pub(crate) fn not<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    truth_like(vm, value, !Datum::Pmc(value).to_bool(vm)?)
}

pub(crate) fn not_in_place<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    read_only::check(value, "set_bool")?;
    let truth = Datum::from(!Datum::Pmc(value).to_bool(vm)?);
    match pmc::resolve(value).map(|this| (this, Type::of(this))) {
        Some((this, Type::Integer | Type::Float | Type::Undef)) => {
            scalar::fill(vm, this, Type::Boolean, truth).map(|()| value)
        }
        _ if overrides::call(vm, value, Slot::set_bool, &[truth])?.is_some() => Ok(value),
        // An array would take the truth for a size.
        Some((this, _)) if this.vector().is_some() => Err(pmc::lacks(value, "set_bool")),
        _ => crate::ops::pmc::set_value(vm, value, truth),
    }
}

/// A Boolean; but a String stays a String, and an immutable value immutable.
fn truth_like<'v>(vm: &'v Vm, source: Value<'v>, truth: bool) -> Result<Value<'v>> {
    match pmc::resolve(source).map(Type::of) {
        Some(Type::String) => like(vm, source, Datum::from(truth).to_text(vm)?.into()),
        Some(_) => scalar::boolean(vm, truth),
        None => like(vm, source, truth.into()),
    }
}
