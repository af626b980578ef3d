//! The NativePCCMethod: a built-in type's method as a value that a program can hold and call.

use pct_heap::{Object, Text, Value};

use super::parts::spells;
use crate::binding::Values;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Callee, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// The type that has the method; null if there is none.
const OWNER: usize = 0;
/// Its place among that type's methods.
const PLACE: usize = 1;

fn new(vm: &Vm, owner: Type, place: usize) -> Result<Value<'_>> {
    let fields = [Value::small(owner as u32), Value::small(place as u32)];
    Ok(vm.heap.record(Type::NativePCCMethod as u16, &fields)?.into())
}

#[inline]
fn methods(owner: Type) -> &'static [(&'static str, Method)] {
    if owner == Type::scalar { super::operators::METHODS } else { owner.vtable().methods() }
}

/// The method of `owner` itself that is called `name`.
pub(super) fn named<'v>(vm: &'v Vm, owner: Type, name: Text<'v>) -> Result<Option<Value<'v>>> {
    let place = methods(owner).iter().position(|(other, _)| spells(name, other));
    place.map(|place| new(vm, owner, place)).transpose()
}

pub(super) fn all(vm: &Vm, owner: Type) -> Result<Vec<(Text<'_>, Value<'_>)>> {
    let methods = methods(owner).iter().enumerate();
    methods
        .map(|(place, (name, _))| Ok((strings::ascii(vm, name)?, new(vm, owner, place)?)))
        .collect()
}

#[inline]
fn unpack(this: Object<'_>) -> Option<(Type, &'static str, Method)> {
    let owner = *Type::ALL.get(this.field(OWNER).as_small()? as usize)?;
    let &(name, method) = methods(owner).get(this.field(PLACE).as_small()? as usize)?;
    Some((owner, name, method))
}

#[inline]
fn suits(owner: Type, invocant: Value<'_>) -> bool {
    Type::of_value(invocant)
        .is_some_and(|own| owner == Type::scalar || own.lineage().any(|builtin| builtin == owner))
}

/// The function behind `method`, if there is one and it can take `invocant` as it is.
#[inline]
pub(super) fn method_for(method: Value<'_>, invocant: Value<'_>) -> Option<Method> {
    let this = method.object().filter(|this| Type::of(*this) == Type::NativePCCMethod)?;
    unpack(this).filter(|&(owner, ..)| suits(owner, invocant)).map(|(.., method)| method)
}

pub(crate) struct NativeMethod;

impl Vtable for NativeMethod {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL; 2])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, unpack(this).map_or("", |(_, name, _)| name)).map(Some)
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(unpack(this).is_some()))
    }

    fn defined<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        self.get_bool(vm, this)
    }

    /// An object is replaced by the built-in PMC that it extends. A class's methods see through
    /// objects themselves, and so can call their overrides.
    fn invoke<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        arguments: &mut Values<'v>,
    ) -> Reply<Callee<'v>> {
        let (owner, name, method) =
            unpack(this).ok_or_else(|| error!("attempt to call NULL native function"))?;
        let first = arguments.positional.first_mut();
        let first = first.ok_or_else(|| error!("the method '{name}' needs an invocant"))?;
        let invocant = first.to_pmc(vm)?;
        let parts = super::Instance::of(invocant).into_iter().flat_map(super::Instance::delegates);
        let Some(part) = parts.chain([invocant]).find(|&part| suits(owner, part)) else {
            return Err(if invocant.is_null() {
                pmc::lacks(invocant, name)
            } else {
                error!("the method '{name}' needs an invocant of type {}", owner.name())
            });
        };
        *first = if owner == Type::Class { invocant } else { part }.into();
        Ok(Some(Callee::Native(method)))
    }
}
