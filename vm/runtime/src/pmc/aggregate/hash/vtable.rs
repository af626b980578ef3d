//! The Hash PMC: its ops and methods.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value, Word};

use super::{Hash, iterator};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::aggregate::{cloning, equality, repr};
use crate::pmc::object::delegate;
use crate::pmc::vtable::{Comparison, Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

pub(crate) struct HashVtable;

impl Vtable for HashVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(Some(Hash::new(vm)?.0))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn can_change(&self) -> bool {
        true
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("get_key_type", Method::Leaf(get_key_type)),
            ("set_key_type", Method::Leaf(set_key_type)),
            ("get_value_type", Method::Leaf(get_value_type)),
            ("set_value_type", Method::Leaf(set_value_type)),
            ("update", Method::Leaf(update)),
        ]
    }

    /// An integer is the type of the values.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        let Datum::Int(values) = argument else { return Ok(None) };
        Hash(this).reset(vm, Hash(this).layout().with_values(values)?).map(Some)
    }

    /// An integer is the type of the keys.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let Datum::Int(keys) = value else { return Ok(None) };
        Hash(this).reset(vm, Hash(this).layout().with_keys(keys)?).map(Some)
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        cloning::deep_copy(vm, this).map(Some)
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, &format!("Hash[{:#x}]", Value::from(this).bits())).map(Some)
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        repr::of(vm, this).map(Some)
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        equality::reply(vm, this, other, how)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(Hash(this).len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(Hash(this).read(vm, key)?.unwrap_or(Value::NULL.into())))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        Hash(this).write(vm, key, value).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(Hash(this).read(vm, key)?.is_some()))
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let hash = Hash(this);
        hash.entry(vm, key)?.map_or(Ok(()), |entry| hash.remove_at(vm, entry)).map(Some)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        iterator::over(vm, Type::HashIterator, Hash(this)).map(Some)
    }
}

pub(super) fn hash_in(value: Value<'_>) -> Result<Hash<'_>> {
    pmc::resolve(delegate(value)).and_then(Hash::of).ok_or_else(|| error!("a hash is needed"))
}

/// Adds the entries of `source` to `target`, converting them to its types.
pub(crate) fn merge<'v>(
    vm: &'v Vm,
    target: Value<'v>,
    source: Value<'v>,
    overwrite: bool,
) -> Result<()> {
    let target = hash_in(target)?;
    let source = hash_in(source).map_err(
        |_| error!(Unimplemented: "Hash: don't know how to update from a non-Hash type"),
    )?;
    let layout = source.layout();
    let entries = vm.each(source.pairs(), |(key, value)| {
        let key = target.hashed(vm, layout.key(key))?;
        let found = target.locate(vm, key)?;
        Ok((key, found, target.layout().store(vm, layout.value(value))?))
    })?;
    // Adding renumbers entries, so those that were found go first.
    for &(_, found, value) in entries.iter().filter(|_| overwrite) {
        found.into_iter().for_each(|entry| target.set_value_at(vm, entry, value));
    }
    let mut missing = entries.into_iter().filter(|(_, found, _)| found.is_none());
    missing.try_for_each(|(key, _, value)| target.put_unasked(vm, key, value))
}

fn get_key_type<'v>(_: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(Datum::Int(hash_in(this)?.layout().keys.into())))
}

fn get_value_type<'v>(_: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(Datum::Int(hash_in(this)?.layout().values.into())))
}

fn set_key_type<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let ([keys], hash) = (exactly(arguments)?, hash_in(this)?);
    hash.reset(vm, hash.layout().with_keys(keys.to_int(vm)?)?).map(|()| None)
}

fn set_value_type<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let ([values], hash) = (exactly(arguments)?, hash_in(this)?);
    hash.reset(vm, hash.layout().with_values(values.to_int(vm)?)?).map(|()| None)
}

/// `update(other)`: adds another hash's entries, replacing those with the same keys.
fn update<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [other] = exactly(arguments)?;
    merge(vm, this, other.to_pmc(vm)?, true).map(|()| None)
}
