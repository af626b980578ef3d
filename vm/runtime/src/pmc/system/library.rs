//! ParrotLibrary: what `loadlib` gives.
//!
//! The libraries of ops and PMCs that come with Parrot are built in, so loading one only names it.

use pct_heap::{Object, Text, Value};

use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

const BUILT_IN: &[&str] = &[
    "bit_ops",
    "debug_ops",
    "dynlexpad",
    "file",
    "gziphandle",
    "io_ops",
    "math_ops",
    "obscure_ops",
    "os",
    "rational",
    "sys_ops",
    "trans_ops",
];

/// The library that is called `name`, or an Undef if there is none.
pub(crate) fn load<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    if BUILT_IN.contains(&&*strings::as_str(name)) {
        return Ok(vm.heap.record(Type::ParrotLibrary as u16, &[name.into()])?.into());
    }
    let undef = Type::Undef.vtable().instantiate(vm, Type::Undef)?;
    undef.map(Value::from).ok_or_else(|| pmc::lacks(Value::NULL, "loadlib"))
}

/// Its one field is its name, or null if it was made with `new`.
pub(crate) struct ParrotLibrary;

impl Vtable for ParrotLibrary {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["library"]
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!this.field(0).is_null()))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        match this.field(0).unpack() {
            pct_heap::Unpacked::Text(name) => Ok(Some(name)),
            _ => strings::ascii(vm, "").map(Some),
        }
    }
}
