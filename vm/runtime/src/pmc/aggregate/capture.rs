//! Capture: an array and a hash in one. Integer keys go to the array, and all others to the hash.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value, Word};

use super::hash::Hash;
use super::{array, cloning};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::aggregate as ops;
use crate::pmc::object::delegate;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

pub(super) const LIST: usize = 0;
pub(super) const HASH: usize = 1;

/// One of the two parts. A program can reach them, so it may have turned them into anything.
fn part(this: Object<'_>, field: usize) -> Result<Value<'_>> {
    let part = pmc::resolve(this.field(field));
    part.filter(|part| part.vector().is_some() || Hash::of(*part).is_some())
        .map(Value::from)
        .ok_or_else(|| error!("a Capture needs an array and a hash"))
}

fn part_for<'v>(this: Object<'v>, key: Datum<'v>) -> Result<Value<'v>> {
    part(this, if matches!(key, Datum::Int(_)) { LIST } else { HASH })
}

fn field_named(name: Text<'_>) -> Option<usize> {
    ["array", "hash"].iter().position(|field| *field == strings::as_str(name))
}

fn as_capture(value: Value<'_>) -> Option<Object<'_>> {
    pmc::resolve(delegate(value)).filter(|this| Type::of(*this) == Type::Capture)
}

fn get_part<'v, const FIELD: usize>(
    _: &'v Vm,
    capture: Value<'v>,
    arguments: &[Datum<'v>],
) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    let this = as_capture(capture).ok_or_else(|| error!("a Capture is needed"))?;
    Ok(Some(this.field(FIELD).into()))
}

fn or_null(element: Option<Datum<'_>>) -> Option<Datum<'_>> {
    Some(element.unwrap_or(Value::NULL.into()))
}

pub(crate) struct Capture;

impl Vtable for Capture {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        let parts = [array::of_pmcs(vm, std::iter::empty())?, Hash::new(vm)?.into()];
        Ok(Some(vm.heap.record(class as u16, &parts)?))
    }

    fn can_change(&self) -> bool {
        true
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("list", Method::Leaf(get_part::<LIST>)), ("hash", Method::Leaf(get_part::<HASH>))]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        cloning::deep_copy(vm, this).map(Some)
    }

    fn get_integer<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<i64> {
        Ok(None)
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, &format!("Capture[{:#x}]", Value::from(this).bits())).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        if let Datum::Pmc(other) = value { self.set_pmc(vm, this, other) } else { Ok(None) }
    }

    /// Shares the parts of another Capture, or starts afresh if given null.
    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, other: Value<'v>) -> Reply<()> {
        let other =
            if other.is_null() { self.instantiate(vm, Type::Capture)? } else { as_capture(other) };
        let other = other.ok_or_else(|| error!("Can only set a capture to another capture"))?;
        for field in [LIST, HASH] {
            this.set_field(&vm.heap, field, other.field(field));
        }
        Ok(Some(()))
    }

    fn get_attribute<'v>(&self, _: &'v Vm, this: Object<'v>, name: Text<'v>) -> Reply<Value<'v>> {
        Ok(field_named(name).map(|field| this.field(field)))
    }

    fn set_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        name: Text<'v>,
        value: Value<'v>,
    ) -> Reply<()> {
        Ok(field_named(name).map(|field| this.set_field(&vm.heap, field, value)))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        ops::elements(vm, part(this, LIST)?).map(Some)
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        ops::get(vm, part_for(this, key)?, key, want).map(or_null)
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        ops::set(vm, part_for(this, key)?, key, value).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        ops::exists(vm, part_for(this, key)?, key).map(Some)
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        ops::delete(vm, part_for(this, key)?, key).map(Some)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        ops::push(vm, part(this, LIST)?, value).map(Some)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        ops::pop(vm, part(this, LIST)?, want).map(or_null)
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        ops::unshift(vm, part(this, LIST)?, value).map(Some)
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        ops::shift(vm, part(this, LIST)?, want).map(or_null)
    }
}
