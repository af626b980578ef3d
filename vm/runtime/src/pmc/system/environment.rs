//! Env: the environment variables.
//!
//! An interpreter works on its own copy, which the processes that it starts inherit. The process's
//! own environment never changes, so other threads of a host can read it safely.

use std::cell::RefMut;
use std::collections::BTreeMap;
use std::ffi::OsString;

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use super::host;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Type, Vtable, array};
use crate::vm::Vm;

pub(super) type Variables = BTreeMap<OsString, OsString>;

pub(crate) fn variables(vm: &Vm) -> RefMut<'_, Variables> {
    RefMut::map(vm.system.environment.borrow_mut(), |variables| {
        variables.get_or_insert_with(|| std::env::vars_os().collect())
    })
}

fn name<'v>(vm: &'v Vm, key: Datum<'v>) -> Result<OsString> {
    key.to_text(vm).map(host::name)
}

pub(crate) struct Env;

impl Vtable for Env {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        super::singleton(vm, class)
    }

    fn duplicate<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(this))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn elements<'v>(&self, vm: &'v Vm, _: Object<'v>) -> Reply<i64> {
        Ok(Some(variables(vm).len() as i64))
    }

    /// A variable that is not set is empty. An integer key gives the name at that place.
    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        _: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        let found = if let Datum::Int(place) = key {
            usize::try_from(place).ok().and_then(|place| variables(vm).keys().nth(place).cloned())
        } else {
            let name = name(vm, key)?;
            variables(vm).get(&name).cloned()
        };
        Ok(Some(host::text(vm, &found.unwrap_or_default())?.into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        _: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let (key, value) = (name(vm, key)?, name(vm, value)?);
        let has = |text: &OsString, byte| text.as_encoded_bytes().contains(&byte);
        if key.is_empty() || has(&key, b'=') || has(&key, 0) {
            return Err(error!("{key:?} cannot be the name of an environment variable"));
        } else if has(&value, 0) {
            return Err(error!("the environment variable {key:?} cannot hold a NUL"));
        }
        variables(vm).insert(key, value);
        Ok(Some(()))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, _: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        let name = name(vm, key)?;
        Ok(Some(variables(vm).contains_key(&name)))
    }

    fn defined_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        self.exists_keyed(vm, this, key)
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, _: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let name = name(vm, key)?;
        variables(vm).remove(&name);
        Ok(Some(()))
    }

    /// Goes over the names that are set now.
    fn get_iter<'v>(&self, vm: &'v Vm, _: Object<'v>) -> Reply<Value<'v>> {
        let names = array::of_strings(vm, variables(vm).keys().map(|name| host::text(vm, name)))?;
        pmc::send(names, "get_iter", |vtable, names| vtable.get_iter(vm, names)).map(Some)
    }
}
