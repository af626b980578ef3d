//! AddrRegistry: a count for each PMC, by identity, which keeps the PMC alive.

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use super::{Hash, HashVtable, Layout};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable};
use crate::vm::Vm;

pub(crate) struct AddrRegistry;

fn count<'v>(vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Result<i64> {
    Hash(this).read(vm, key)?.map_or(Ok(0), |count| count.to_int(vm))
}

impl Vtable for AddrRegistry {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(Hash::with(vm, class, Layout::COUNTS_BY_ADDRESS)?.0))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(Hash(this).shallow_copy(vm)?.0))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        HashVtable.elements(vm, this)
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(count(vm, this, key)?.into()))
    }

    /// An integer is the key's new count. Anything else adds one to it.
    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let count = match value {
            Datum::Int(count) => count,
            _ => count(vm, this, key)?.saturating_add(1),
        };
        Hash(this).write(vm, key, count.into()).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        HashVtable.exists_keyed(vm, this, key)
    }

    /// Takes one from the key's count, and forgets it at zero.
    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        match count(vm, this, key)? {
            ..=1 => HashVtable.delete_keyed(vm, this, key),
            count => self.set_keyed(vm, this, key, (count - 1).into()),
        }
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        HashVtable.get_iter(vm, this)
    }
}
