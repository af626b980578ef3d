//! What a type of PMC can do.

use pct_heap::{Handle, Object, Text, Value};

use super::Type;
use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

/// The result of a vtable function, or `None` if the type does not have it.
pub(super) type Reply<T> = Result<Option<T>>;

/// A method written in Rust.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// One that runs no other code. It takes its invocant and its arguments.
    Leaf(for<'v> fn(&'v Vm, Value<'v>, &[Datum<'v>]) -> Result<Option<Datum<'v>>>),
    /// One that calls back into the program, and gives its invocant.
    Reentrant(fn(&mut Vm, &Handle, &[Handle]) -> Result<()>),
}

/// The behaviour of one type. Keys and elements are [`Datum`]s, so one function serves where
/// Parrot has one for each pair of register types.
#[allow(unused_variables)]
pub(crate) trait Vtable: Sync {
    /// A new PMC of type `class`.
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(None)
    }

    /// The role that `does` finds.
    fn role(&self) -> Option<&'static str> {
        None
    }

    fn method(&self, name: &str) -> Option<Method> {
        None
    }

    /// A copy that can change separately. By default, a record with the same fields.
    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        let fields: Vec<Value<'v>> =
            (0..this.field_count()).map(|index| this.field(index)).collect();
        Ok(Some(vm.heap.record(this.kind(), &fields)?))
    }

    fn get_integer(&self, this: Object<'_>) -> Reply<i64> {
        self.elements(this)
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(None)
    }

    fn get_bool(&self, this: Object<'_>) -> Reply<bool> {
        Ok(Some(self.elements(this)? != Some(0)))
    }

    /// Sets a scalar's value, or an array's size.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn elements(&self, this: Object<'_>) -> Reply<i64> {
        Ok(None)
    }

    /// The element at `key`: the null PMC if there is none.
    fn get_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        Ok(None)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(None)
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Datum<'v>> {
        Ok(None)
    }
}

/// The vtable of objects that only the VM looks into.
pub(super) struct Opaque;

impl Vtable for Opaque {}

/// The arguments of a method that takes exactly `N`.
pub(super) fn exactly<'v, const N: usize>(arguments: &[Datum<'v>]) -> Result<[Datum<'v>; N]> {
    arguments
        .try_into()
        .map_err(|_| error!("wrong number of arguments: {} passed, {N} expected", arguments.len()))
}

/// The argument of a method that takes at most one.
pub(super) fn optional<T>(arguments: &[T]) -> Result<Option<&T>> {
    match arguments.len() {
        0 | 1 => Ok(arguments.first()),
        count => Err(error!("wrong number of arguments: {count} passed, at most 1 expected")),
    }
}
