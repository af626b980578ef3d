//! Classes, objects, roles, namespaces and multiple dispatch.
//!
//! The object model has two halves. An [`Instance`] is the representation: one record, holding its
//! class and then its attributes. A [`Class`] is the meta-object, which knows names, parents and
//! methods. The `cache` joins them, so that finding a method or a slot by a constant name compares
//! two addresses and hashes no string.

mod cache;
mod class;
pub(crate) mod class_pmc;
pub(crate) mod exporter;
mod hierarchy;
pub(crate) mod instance;
pub(crate) mod instance_pmc;
pub(crate) mod language;
pub(crate) mod multi;
pub(crate) mod namespace;
pub(crate) mod namespace_pmc;
pub(crate) mod native;
mod operators;
pub(crate) mod overrides;
mod parts;
pub(crate) mod registry;
mod role;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Object: object::instance_pmc::InstanceVtable,
            Class: object::class_pmc::ClassVtable,
            PMCProxy: object::class_pmc::ClassVtable,
            Role: object::class_pmc::RoleVtable,
            NameSpace: object::namespace_pmc::NamespaceVtable,
            Exporter: object::exporter::Exporter,
            MultiSub: object::multi::MultiSub,
            NativePCCMethod: object::native::NativeMethod,
            Null: vtable::Opaque,
        }
    };
}
pub(super) use types;

use std::cell::{Cell, OnceCell};

use pct_heap::{Handle, Text, Value};

use self::cache::Topic;
pub(crate) use self::class::Class;
pub(crate) use self::instance::{Instance, delegate};
pub(crate) use self::language::{hll_namespace, mapped_box};
use self::overrides::Slot;
pub(crate) use self::parts::spells;
use crate::error::Result;
use crate::pmc::{Callee, Type};
use crate::strings;
use crate::vm::Vm;

/// What an interpreter remembers about objects.
#[derive(Default)]
pub(crate) struct State {
    /// The namespace whose children are the languages.
    root: OnceCell<Handle>,
    /// Each built-in type's PMCProxy, once it has been wanted.
    proxies: OnceCell<Handle>,
    /// The first class that was given each full name, in any language.
    classes: OnceCell<Handle>,
    /// How many classes have been made.
    class_count: Cell<u32>,
    /// Whether any class has the name of a built-in type.
    has_shadows: Cell<bool>,
    /// Whether any language maps a built-in type to another.
    has_maps: Cell<bool>,
    /// The routine whose parameters are being given their values, if any.
    receiver: Cell<Option<u32>>,
    /// Counts the changes of parents in classes that have children.
    hierarchy: Cell<u32>,
    cache: cache::Cache,
    signatures: multi::Signatures,
}

/// The method of `value` that is called `name`.
#[inline]
pub(crate) fn find_method<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    name: Text<'v>,
) -> Result<Option<Callee<'v>>> {
    Ok(method_of(vm, value, name)?.map(|method| {
        native::method_for(method, value).map_or(Callee::Pmc(method), Callee::Native)
    }))
}

/// The same, as a PMC.
#[inline]
pub(crate) fn method_of<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    name: Text<'v>,
) -> Result<Option<Value<'v>>> {
    let Some(class) = class_of(vm, value)? else { return Ok(None) };
    let found = cache::lookup(vm, Topic::Method, class.into(), name, || {
        match class.find_override(vm, Slot::find_method)? {
            Some(_) => Ok(Some(Value::small(0))),
            None => class.find_method(vm, name),
        }
    })?;
    if found == Some(Value::small(0)) { supplied_method(vm, class, value, name) } else { Ok(found) }
}

/// The method that an override of `find_method` gives, which is asked once for each name.
#[inline(never)]
fn supplied_method<'v>(
    vm: &'v Vm,
    class: Class<'v>,
    value: Value<'v>,
    name: Text<'v>,
) -> Result<Option<Value<'v>>> {
    // If the op runs again, it must ask the same questions.
    let known = vm.once(|| Ok(class.supplied_methods(vm)?.get(name).unwrap_or_default()))?;
    if !known.is_null() {
        return Ok(Some(known));
    }
    let found = overrides::call(vm, value, Slot::find_method, &[name.into()])?;
    let method =
        found.map(|method| method.to_pmc(vm)).transpose()?.filter(|method| !method.is_null());
    method
        .map(|method| class.supplied_methods(vm)?.insert(vm, name, method).map(|()| method))
        .transpose()
}

/// The class of an object, or the proxy of a built-in type. Null has neither.
#[inline]
pub(crate) fn class_of<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Option<Class<'v>>> {
    match Instance::of(value) {
        Some(instance) => Ok(Some(instance.class())),
        None => Type::of_value(value).map(|builtin| registry::proxy(vm, builtin)).transpose(),
    }
}

/// The name of the class or type of `value`, for a message.
pub(crate) fn class_name(value: Value<'_>) -> String {
    match Instance::of(value) {
        Some(instance) => strings::as_str(instance.class().full_name()).into_owned(),
        None => Type::of_value(value).map_or("Null", Type::name).to_owned(),
    }
}
