//! Continuations: a PMC around one of the engine's resumptions.

use pct_heap::{Object, Text, Value};

use super::{context, trace};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// In an exception handler too. It is null until `set_label` gives it a place.
pub(super) const RESUMPTION: usize = 0;

fn record(value: Value<'_>) -> Option<Object<'_>> {
    pmc::resolve(value)
        .filter(|this| matches!(Type::of(*this), Type::Continuation | Type::ExceptionHandler))
}

/// The continuation or handler that `value` is, or is an instance of a subclass of.
pub(crate) fn underlying(value: Value<'_>) -> Option<Object<'_>> {
    [Type::ExceptionHandler, Type::Continuation]
        .into_iter()
        .find_map(|class| super::built_in(value, class))
}

pub(crate) fn aim<'v>(vm: &'v Vm, this: Object<'v>, resumption: Value<'v>) {
    this.set_field(&vm.heap, RESUMPTION, resumption);
}

/// Where `value` resumes, if it is a continuation.
pub(crate) fn resumption_of(value: Value<'_>) -> Result<Option<Value<'_>>> {
    match record(value).map(|this| this.field(RESUMPTION)) {
        Some(resumption) if resumption.is_null() => {
            Err(error!("Continuation invoked without initialization"))
        }
        resumption => Ok(resumption),
    }
}

/// A Continuation for `resumption`; null for null.
pub(super) fn new<'v>(vm: &'v Vm, resumption: Value<'v>) -> Result<Value<'v>> {
    Ok(if resumption.is_null() {
        resumption
    } else {
        vm.heap.record(Type::Continuation as u16, &[resumption])?.into()
    })
}

/// The return continuation of the call that is `level` out from the running one.
pub(super) fn of_level(vm: &Vm, level: usize) -> Result<Value<'_>> {
    let mut resumptions = std::iter::successors(Some(vm.return_resumption()?), |&each| {
        Some(vm.resumption_below(each))
    });
    new(vm, resumptions.by_ref().take_while(|each| !each.is_null()).nth(level).unwrap_or_default())
}

/// The sub that made a Continuation with `new`, or null.
fn maker(value: Value<'_>) -> Value<'_> {
    record(value)
        .filter(|this| Type::of(*this) == Type::Continuation)
        .map_or(Value::NULL, |this| this.field(1))
}

fn place(value: Value<'_>) -> Value<'_> {
    record(value).map_or(Value::NULL, |this| this.field(RESUMPTION))
}

pub(crate) struct Continuation;

impl Vtable for Continuation {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(
            class as u16,
            &[Value::NULL, vm.program.sub(&vm.heap, vm.engine.current_routine())],
        )?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            (
                "caller",
                Method::Leaf(|vm, this, _| {
                    Ok(Some(
                        vm.captured_calls(place(this))
                            .next()
                            .map_or_else(|| maker(this), |call| context::sub_of_call(vm, call))
                            .into(),
                    ))
                }),
            ),
            (
                "continuation",
                Method::Leaf(|vm, this, _| {
                    Ok(Some(new(vm, vm.resumption_below(place(this)))?.into()))
                }),
            ),
        ]
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(if let Datum::Pmc(other) = value {
            record(other).map(|_| aim(vm, this, place(other)))
        } else {
            None
        })
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        self.set_value(vm, this, value.into())
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!this.field(RESUMPTION).is_null()))
    }

    fn defined<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        self.get_bool(vm, this)
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let call = vm.captured_calls(this.field(RESUMPTION)).next();
        strings::new(
            vm,
            &call.map_or_else(String::new, |call| {
                trace::describe(vm, "current instr.:", call.routine, call.index)
            }),
        )
        .map(Some)
    }
}
