//! The things that can be invoked. The engine does the invoking.

use pct_heap::{Object, Text, Value};

use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// A Sub, whose one field is the number of its routine.
pub(crate) fn new(vm: &Vm, routine: u32) -> Result<Value<'_>> {
    Ok(vm.heap.record(Type::Sub as u16, &[Value::small(routine)])?.into())
}

/// The number of the routine that `value` runs, if it is a Sub.
#[inline]
pub(crate) fn routine_of(value: Value<'_>) -> Option<u32> {
    crate::pmc::resolve(value).filter(|this| this.kind() == Type::Sub as u16)?.field(0).as_small()
}

pub(crate) struct SubVtable;

impl Vtable for SubVtable {
    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        routine_of(this.into())
            .map(|routine| strings::new(vm, &vm.program.header(routine).name))
            .transpose()
    }
}

/// A Continuation's one field is null until `set_label` gives it a place to resume.
pub(crate) struct ContinuationVtable;

impl Vtable for ContinuationVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }
}
