//! Languages. Each has a namespace below the root, and may map built-in types to its own.

use pct_heap::{Text, Value};

use super::namespace::Namespace;
use super::overrides::Slot;
use super::parts::{elements_of, entries_of, lazily};
use super::{Class, instance, registry};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::vm::Vm;
use crate::{ops, strings};

/// The language of the built-in types, and of a sub that names none.
pub(crate) const CORE: &str = "parrot";

pub(crate) fn root(vm: &Vm) -> Result<Namespace<'_>> {
    lazily(vm, &vm.objects.root, || Ok(Namespace::new(vm)?.0)).map(Namespace)
}

/// The top namespace of the language called `name`, which is made if need be.
pub(crate) fn hll_namespace<'v>(vm: &'v Vm, name: &str) -> Result<Namespace<'v>> {
    root(vm)?.plain_child(vm, strings::new(vm, &name.to_lowercase())?)
}

pub(crate) fn core(vm: &Vm) -> Result<Namespace<'_>> {
    hll_namespace(vm, CORE)
}

/// The top namespace of the running sub's language.
#[inline]
pub(crate) fn current(vm: &Vm) -> Namespace<'_> {
    of(vm, vm.engine.current_routine())
}

#[inline]
pub(super) fn of(vm: &Vm, routine: u32) -> Namespace<'_> {
    Namespace(vm.program.routine(routine).language.get(&vm.heap))
}

/// Runs `bind`, which boxes a call's arguments, with the type map of the routine that gets them.
#[inline]
pub(crate) fn receiving<T>(vm: &Vm, routine: u32, bind: impl FnOnce() -> T) -> T {
    vm.objects.receiver.set(Some(routine));
    let bound = bind();
    vm.objects.receiver.set(None);
    bound
}

fn name_of(vm: &Vm, builtin: Type) -> Result<Text<'_>> {
    Ok(registry::proxy(vm, builtin)?.name())
}

/// Has the running sub's language use `hll_class` wherever the VM would make a `core_class`.
pub(crate) fn hll_map<'v>(vm: &'v Vm, core_class: Datum<'v>, hll_class: Datum<'v>) -> Result<()> {
    let [from, to] = [core_class, hll_class].map(|name| match registry::find(vm, name)? {
        Some(class) => Ok(class),
        None => Err(error!(NoClass: "Class '{}' not found", registry::spell(vm, name)?)),
    });
    let (from, to): (Class<'v>, Class<'v>) = (from?, to?);
    vm.objects.has_maps.set(true);
    current(vm).type_map().insert(vm, from.full_name(), to.into())
}

/// The class that the running sub's language uses for `builtin`, if it has one.
#[inline]
pub(crate) fn mapped(vm: &Vm, builtin: Type) -> Result<Option<Class<'_>>> {
    if !vm.objects.has_maps.get() {
        return Ok(None);
    }
    let language = vm.objects.receiver.get().map_or_else(|| current(vm), |routine| of(vm, routine));
    Ok(language.type_map().get(name_of(vm, builtin)?).map(Class::known))
}

/// A number or a string in the type that the running sub's language maps its box to, if it does.
#[inline]
pub(crate) fn mapped_box<'v>(vm: &'v Vm, plain: Datum<'v>) -> Result<Option<Value<'v>>> {
    if vm.objects.has_maps.get() { box_as_mapped(vm, plain) } else { Ok(None) }
}

#[inline(never)]
fn box_as_mapped<'v>(vm: &'v Vm, plain: Datum<'v>) -> Result<Option<Value<'v>>> {
    let class = mapped(vm, Type::holding(plain))?;
    class.map(|class| instance::holding(vm, class, plain)).transpose()
}

/// The contents of a new array or hash, in the type that the running sub's language maps it to.
#[inline]
pub(crate) fn mapped_aggregate<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<Value<'v>> {
    if vm.objects.has_maps.get() { refill_as_mapped(vm, aggregate) } else { Ok(aggregate) }
}

#[inline(never)]
fn refill_as_mapped<'v>(vm: &'v Vm, aggregate: Value<'v>) -> Result<Value<'v>> {
    let class = Type::of_value(aggregate).map_or(Ok(None), |builtin| mapped(vm, builtin))?;
    let Some(class) = class else { return Ok(aggregate) };
    let (copy, entries) = (instance::lasting(vm, class)?, entries_of(aggregate));
    let slot = if entries.is_some() { Slot::set_pmc_keyed } else { Slot::push_pmc };
    let fill = || match entries {
        Some(entries) => vm.each(entries.into_iter(), |(name, value)| {
            ops::aggregate::set(vm, copy, name.into(), value.into())
        }),
        None => vm.each(elements_of(aggregate, "a mapped array")?.into_iter(), |element| {
            ops::aggregate::push(vm, copy, element)
        }),
    };
    // An override's work is not done again if the op is, but a delegate's would be.
    if class.has_overrides(vm)? && class.find_override(vm, slot)?.is_none() {
        return vm.once(|| fill().map(|_| copy));
    }
    fill().map(|_| copy)
}
