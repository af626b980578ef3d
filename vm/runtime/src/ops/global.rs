//! Globals: PMCs that are found by name in a namespace.

use pct_heap::{Text, Value};

use crate::error::Result;
use crate::pmc::namespace::Namespace;
use crate::vm::Vm;

fn current(vm: &Vm) -> Namespace<'_> {
    Namespace(vm.program.routine(vm.engine.current_routine()).namespace.get(&vm.heap))
}

fn language(vm: &Vm) -> Namespace<'_> {
    Namespace(vm.program.routine(vm.engine.current_routine()).language.get(&vm.heap))
}

fn read<'v>(namespace: Namespace<'v>, name: Text<'v>) -> Value<'v> {
    namespace.globals().get(name).unwrap_or_default()
}

pub(crate) fn get<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    Ok(read(current(vm), name))
}

pub(crate) fn get_in<'v>(vm: &'v Vm, path: Value<'v>, name: Text<'v>) -> Result<Value<'v>> {
    Ok(read(current(vm).descend(vm, path)?, name))
}

pub(crate) fn get_hll<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    Ok(read(language(vm), name))
}

pub(crate) fn get_hll_in<'v>(vm: &'v Vm, path: Value<'v>, name: Text<'v>) -> Result<Value<'v>> {
    Ok(read(language(vm).descend(vm, path)?, name))
}

pub(crate) fn set<'v>(vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
    current(vm).globals().insert(vm, name, value)
}

pub(crate) fn set_in<'v>(
    vm: &'v Vm,
    path: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    current(vm).descend(vm, path)?.globals().insert(vm, name, value)
}

pub(crate) fn set_hll<'v>(vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
    language(vm).globals().insert(vm, name, value)
}

pub(crate) fn set_hll_in<'v>(
    vm: &'v Vm,
    path: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    language(vm).descend(vm, path)?.globals().insert(vm, name, value)
}

pub(crate) fn find<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    let near = read(current(vm), name);
    Ok(if near.is_null() { read(language(vm), name) } else { near })
}

pub(crate) fn find_sub<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    Some(find(vm, name)?)
        .filter(|sub| !sub.is_null())
        .ok_or_else(|| error!("Could not find sub {name}"))
}
