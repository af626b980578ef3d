//! Ops on namespaces, and on the globals that are found by name in them.

use pct_heap::{Text, Value};

use crate::error::Result;
use crate::pmc::namespace::{Namespace, require_path};
use crate::pmc::object::language;
use crate::vm::Vm;

/// The namespace that an op starts from.
pub(crate) trait Origin {
    fn namespace(vm: &Vm) -> Result<Namespace<'_>>;
}

pub(crate) struct Current;
pub(crate) struct Language;
pub(crate) struct Root;

impl Origin for Current {
    #[inline]
    fn namespace(vm: &Vm) -> Result<Namespace<'_>> {
        Ok(Namespace::current(vm))
    }
}

impl Origin for Language {
    #[inline]
    fn namespace(vm: &Vm) -> Result<Namespace<'_>> {
        Ok(language::current(vm))
    }
}

impl Origin for Root {
    #[inline]
    fn namespace(vm: &Vm) -> Result<Namespace<'_>> {
        language::root(vm)
    }
}

#[inline]
fn checked(name: Text<'_>) -> Result<Text<'_>> {
    if name.is_null() { Err(error!(UnexpectedNull: "Tried to get null global")) } else { Ok(name) }
}

fn descend<'v, O: Origin>(vm: &'v Vm, path: Value<'v>) -> Result<Option<Namespace<'v>>> {
    if path.is_null() {
        return Ok(None);
    }
    O::namespace(vm)?.find(vm, &require_path(vm, path.into())?)
}

pub(crate) fn namespace<O: Origin>(vm: &Vm) -> Result<Value<'_>> {
    Ok(O::namespace(vm)?.0)
}

pub(crate) fn namespace_at<'v, O: Origin>(vm: &'v Vm, path: Value<'v>) -> Result<Value<'v>> {
    Ok(descend::<O>(vm, path)?.map_or(Value::NULL, |namespace| namespace.0))
}

pub(crate) fn get<'v, O: Origin>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    O::namespace(vm)?.get(vm, checked(name)?)
}

pub(crate) fn get_in<'v, O: Origin>(
    vm: &'v Vm,
    path: Value<'v>,
    name: Text<'v>,
) -> Result<Value<'v>> {
    descend::<O>(vm, path)?.map_or(Ok(Value::NULL), |namespace| namespace.get(vm, checked(name)?))
}

pub(crate) fn set<'v, O: Origin>(vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
    O::namespace(vm)?.set(vm, name, value)
}

pub(crate) fn set_in<'v, O: Origin>(
    vm: &'v Vm,
    path: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    O::namespace(vm)?.make(vm, &require_path(vm, path.into())?)?.set(vm, name, value)
}

pub(crate) fn find<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    if let Some(lexical) = super::lexical::visible_pmc(vm, name) {
        return Ok(lexical);
    }
    let near = Namespace::current(vm).globals().get(name).filter(|near| !near.is_null());
    near.map_or_else(|| get::<Language>(vm, name), Ok)
}

pub(crate) fn find_sub<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    Some(find(vm, name)?)
        .filter(|sub| !sub.is_null())
        .ok_or_else(|| error!(GlobalNotFound: "Could not find sub {name}"))
}
