//! Properties: named PMCs that hang on any PMC.
//!
//! They lie in a hash that the heap attaches to the object, so a PMC without any pays nothing, and
//! one that changes type keeps them. `prophash` hands out that very hash, which is why it is used
//! through its vtable here.

use pct_bytecode::Bank;
use pct_heap::{Text, Unpacked, Value};

use super::read_only;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, hash::Hash};
use crate::vm::Vm;

/// The hash of `owner`'s properties, if it has one.
fn existing<'v>(vm: &'v Vm, owner: Value<'v>, operation: &str) -> Result<Option<Value<'v>>> {
    match owner.unpack() {
        Unpacked::Null => Err(pmc::lacks(owner, operation)),
        Unpacked::Object(object) => {
            Ok(Some(vm.heap.attachment(object)).filter(|hash| !hash.is_null()))
        }
        _ => Ok(None),
    }
}

/// The hash of the PMC's properties, or null if it has none.
pub(crate) fn present<'v>(vm: &'v Vm, owner: Value<'v>) -> Result<Value<'v>> {
    Ok(existing(vm, owner, "getprops")?.unwrap_or_default())
}

/// The hash of `owner`'s properties, made if need be.
pub(crate) fn all<'v>(vm: &'v Vm, owner: Value<'v>) -> Result<Value<'v>> {
    match (existing(vm, owner, "getprops")?, owner.unpack()) {
        (Some(hash), _) => Ok(hash),
        (None, Unpacked::Object(object)) => {
            let hash = Hash::new(vm)?.into();
            vm.heap.attach(object, hash);
            Ok(hash)
        }
        (None, _) => Err(error!("an immutable number or string cannot have properties")),
    }
}

pub(crate) fn get<'v>(vm: &'v Vm, owner: Value<'v>, name: Text<'v>) -> Result<Value<'v>> {
    let Some(hash) = existing(vm, owner, "getprop")? else { return Ok(Value::NULL) };
    pmc::send(hash, "get_pmc_keyed_str", |vtable, this| {
        vtable.get_keyed(vm, this, name.into(), Bank::P)
    })?
    .to_pmc(vm)
}

pub(crate) fn set<'v>(
    vm: &'v Vm,
    owner: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    existing(vm, owner, "setprop")?;
    if let Unpacked::Object(object) = owner.unpack()
        && pmc::object::spells(name, "_ro")
    {
        read_only::set(vm, object, !value.is_null() && Datum::Pmc(value).to_bool(vm)?)?;
    }
    pmc::send(all(vm, owner)?, "set_pmc_keyed_str", |vtable, this| {
        vtable.set_keyed(vm, this, name.into(), value.into())
    })
}

pub(crate) fn delete<'v>(vm: &'v Vm, owner: Value<'v>, name: Text<'v>) -> Result<()> {
    let Some(hash) = existing(vm, owner, "delprop")? else { return Ok(()) };
    pmc::send(hash, "delete_keyed_str", |vtable, this| vtable.delete_keyed(vm, this, name.into()))
}
