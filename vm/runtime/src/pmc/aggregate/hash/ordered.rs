//! OrderedHash: a hash of string keys, in which an integer key is a position.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::{Hash, HashVtable, Layout, iterator};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Comparison, Reply};
use crate::pmc::{Type, Vtable};
use crate::vm::Vm;

pub(crate) struct OrderedHash;

/// The number of the entry that `key` names. A position before the first is the first.
fn entry<'v>(vm: &'v Vm, hash: Hash<'v>, key: Datum<'v>) -> Result<Option<usize>> {
    let Datum::Int(index) = key else { return hash.entry(vm, key) };
    let position = if index < 0 { (index + hash.len() as i64).max(0) } else { index } as usize;
    (position < hash.len()).then(|| Ok(hash.close_gaps(vm)? + position)).transpose()
}

/// Adds an entry whose key is the first number from `from` on that is not yet a key.
fn append<'v>(vm: &'v Vm, hash: Hash<'v>, from: i64, value: Value<'v>) -> Result<()> {
    let mut name = from;
    while hash.entry(vm, name.into())?.is_some() {
        name = name.wrapping_add(1);
    }
    hash.write(vm, name.into(), value.into())
}

impl Vtable for OrderedHash {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(Hash::with(vm, class, Layout::DEFAULT)?.0))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["array", "hash"]
    }

    fn can_change(&self) -> bool {
        true
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(Hash(this).shallow_copy(vm)?.0))
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        HashVtable.get_repr(vm, this)
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        HashVtable.is_equal(vm, this, other, how)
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
        let hash = Hash(this);
        Ok(Some(entry(vm, hash, key)?.map_or(Value::NULL, |entry| hash.value_at(entry)).into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let Datum::Int(index) = key else { return HashVtable.set_keyed(vm, this, key, value) };
        let (hash, value) = (Hash(this), value.to_pmc(vm)?);
        match entry(vm, hash, key)? {
            Some(entry) => hash.set_value_at(vm, entry, value),
            None => append(vm, hash, index.max(0), value)?,
        }
        Ok(Some(()))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(entry(vm, Hash(this), key)?.is_some()))
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let hash = Hash(this);
        entry(vm, hash, key)?.map_or(Ok(()), |entry| hash.remove_at(vm, entry)).map(Some)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        append(vm, Hash(this), Hash(this).len() as i64, value.to_pmc(vm)?).map(Some)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        iterator::over(vm, Type::OrderedHashIterator, Hash(this)).map(Some)
    }
}
