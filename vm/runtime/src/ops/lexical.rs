//! Lexical variables. They live in contexts, so a closure needs no frame.

use pct_bytecode::Bank;
use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::control::context;
use crate::pmc::control::lexpad::Variable;
use crate::pmc::sub;
use crate::strings;
use crate::vm::Vm;

#[inline]
fn own(vm: &Vm, number: i64) -> Result<Variable<'_>> {
    let found =
        vm.context().object().and_then(|context| Variable::numbered(vm, context, number as usize));
    found.ok_or_else(|| error!(LexNotFound: "the sub has no lexical numbered {number}"))
}

/// The lexical called `name` that `context` can see.
fn visible<'v>(vm: &'v Vm, context: Value<'v>, name: Text<'v>) -> Option<Variable<'v>> {
    let name = strings::as_str(name);
    context::scopes(context).find_map(|scope| Variable::named(vm, scope, &name))
}

/// The PMC in the lexical called `name` that the running sub can see, unless it is null.
#[inline]
pub(crate) fn visible_pmc<'v>(vm: &'v Vm, name: Text<'v>) -> Option<Value<'v>> {
    match visible(vm, vm.context().object()?.into(), name)?.get() {
        Datum::Pmc(value) if !value.is_null() => Some(value),
        _ => None,
    }
}

fn dynamic<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Option<Variable<'v>>> {
    let name = strings::as_str(name);
    Ok(vm.calls()?.skip(1).find_map(|call| Variable::named(vm, call.context.object()?, &name)))
}

fn as_pmc<'v>(vm: &'v Vm, found: Option<Variable<'v>>) -> Result<Value<'v>> {
    found.map_or(Ok(Value::NULL), |found| found.of_bank(vm, Bank::P)?.get().to_pmc(vm))
}

#[inline]
pub(crate) fn get(vm: &Vm, number: i64, _: Bank) -> Result<Datum<'_>> {
    own(vm, number).map(Variable::get)
}

#[inline]
pub(crate) fn set<'v>(vm: &'v Vm, number: i64, value: Datum<'v>) -> Result<()> {
    own(vm, number)?.set(vm, value)
}

pub(crate) fn find<'v>(vm: &'v Vm, name: Text<'v>, want: Bank) -> Result<Datum<'v>> {
    visible(vm, vm.context(), name)
        .map_or(Ok(Datum::zero(want)), |found| found.of_bank(vm, want).map(Variable::get))
}

pub(crate) fn store<'v>(vm: &'v Vm, name: Text<'v>, value: Datum<'v>) -> Result<()> {
    visible(vm, vm.context(), name)
        .ok_or_else(|| error!(LexNotFound: "Lexical '{name}' not found"))?
        .set(vm, value)
}

pub(crate) fn find_dynamic<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    as_pmc(vm, dynamic(vm, name)?)
}

pub(crate) fn store_dynamic<'v>(vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
    dynamic(vm, name)?
        .ok_or_else(|| error!(LexNotFound: "Lexical '{name}' not found in dynamic scope"))?
        .set(vm, value.into())
}

pub(crate) fn find_in_callers<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    as_pmc(vm, vm.calls()?.skip(1).find_map(|call| visible(vm, call.context, name)))
}

/// Each candidate of a multi is captured.
pub(crate) fn capture<'v>(vm: &'v Vm, target: Value<'v>) -> Result<()> {
    if sub::capture(vm, target, vm.context()) {
        return Ok(());
    }
    let count = super::aggregate::elements(vm, target)
        .map_err(|_| error!("Attempting to capture_lex on non-Sub PMC"))?;
    for place in 0..count {
        if let Some(Datum::Pmc(candidate)) =
            super::aggregate::get(vm, target, place.into(), Bank::P)?
        {
            sub::capture(vm, candidate, vm.context());
        }
    }
    Ok(())
}

pub(crate) fn closure<'v>(vm: &'v Vm, sub: Value<'v>) -> Result<Value<'v>> {
    let closure = super::pmc::clone(vm, sub)?;
    capture(vm, closure).map(|()| closure)
}
