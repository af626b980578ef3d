//! Ops that make PMCs, copy them and change their types.

use pct_heap::{Text, Unpacked, Value, Word};

use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::namespace::{Namespace, path_of};
use crate::pmc::object::overrides::{self, Slot};
use crate::pmc::object::{Class, instance, language, registry};
use crate::pmc::system::read_only;
use crate::pmc::{self, Type};
use crate::vm::Vm;

#[cold]
fn not_found<'v>(vm: &'v Vm, name: Datum<'v>) -> Throw {
    registry::spell(vm, name)
        .map_or_else(|throw| throw, |name| error!(NoClass: "Class '{name}' not found"))
}

#[inline]
pub(crate) fn new_builtin<'v>(
    vm: &'v Vm,
    class: Type,
    argument: Option<Datum<'v>>,
) -> Result<Value<'v>> {
    let made = match (class, argument) {
        (Type::Null, _) => return Ok(Value::NULL),
        (Type::PMCProxy, Some(number)) => return proxy_numbered(vm, number.to_int(vm)?),
        _ => class.vtable().instantiate(vm, class)?,
    };
    let made = made.ok_or_else(|| error!("{} cannot be made with `new`", class.name()))?.into();
    if let Some(argument) = argument.filter(|&given| !matches!(given, Datum::Pmc(Value::NULL))) {
        let name = if matches!(argument, Datum::Int(_)) { "init_int" } else { "init_pmc" };
        pmc::send(made, name, |vtable, this| vtable.init(vm, this, argument))?;
    }
    Ok(made)
}

fn proxy_numbered(vm: &Vm, number: i64) -> Result<Value<'_>> {
    let builtin = usize::try_from(number).ok().and_then(|place| Type::ALL.get(place));
    let builtin = builtin.filter(|builtin| !matches!(builtin, Type::Moved | Type::Internal));
    let builtin = builtin
        .ok_or_else(|| error!("Attempt to create PMC Proxy for invalid type number = {number}!"))?;
    Ok(registry::proxy(vm, *builtin)?.into())
}

fn instantiate<'v>(vm: &'v Vm, class: Class<'v>, argument: Option<Datum<'v>>) -> Result<Value<'v>> {
    match (class.builtin(), argument) {
        (Some(builtin), _) => new_builtin(vm, builtin, argument),
        (None, None | Some(Datum::Pmc(Value::NULL))) => class.instantiate(vm, None),
        (None, Some(Datum::Pmc(argument))) => class.instantiate(vm, Some(argument)),
        (None, Some(size @ Datum::Int(_)))
            if class.find_override(vm, Slot::init_int)?.is_some() =>
        {
            let object = vm.once(|| Ok(class.allocate(vm)?.into()))?;
            overrides::call(vm, object, Slot::init_int, &[size]).map(|_| object)
        }
        (None, Some(plain)) => instance::holding(vm, class, plain),
    }
}

#[inline]
fn new_named<'v>(vm: &'v Vm, name: Datum<'v>, argument: Option<Datum<'v>>) -> Result<Value<'v>> {
    if let Some(builtin) = registry::surely_builtin(vm, name) {
        return new_builtin(vm, builtin, argument);
    }
    // An object that extends Class decides for itself how its instances are made.
    if let Datum::Pmc(class) = name
        && let Some(made) = overrides::call(
            vm,
            class,
            Slot::instantiate,
            &[argument.unwrap_or(Value::NULL.into())],
        )?
    {
        return made.to_pmc(vm);
    }
    instantiate(vm, registry::find(vm, name)?.ok_or_else(|| not_found(vm, name))?, argument)
}

pub(crate) fn new<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Value<'v>> {
    new_named(vm, name, None)
}

pub(crate) fn new_with<'v>(vm: &'v Vm, name: Datum<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    new_named(vm, name, Some(value))
}

fn class_from_root<'v>(vm: &'v Vm, key: Value<'v>) -> Result<Class<'v>> {
    let path = path_of(vm, key.into())?.unwrap_or_default();
    let class = language::root(vm)?.find(vm, &path)?.and_then(Namespace::class);
    class.ok_or_else(|| not_found(vm, key.into()))
}

pub(crate) fn root_new<'v>(vm: &'v Vm, key: Value<'v>) -> Result<Value<'v>> {
    instantiate(vm, class_from_root(vm, key)?, None)
}

pub(crate) fn root_new_with<'v>(vm: &'v Vm, key: Value<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    instantiate(vm, class_from_root(vm, key)?, Some(value))
}

#[inline]
pub(crate) fn set_value<'v>(vm: &'v Vm, target: Value<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    let name = match value {
        Datum::Int(_) => "set_integer_native",
        Datum::Num(_) => "set_number_native",
        Datum::Str(_) => "set_string_native",
        Datum::Pmc(_) => "assign_pmc",
    };
    read_only::check(target, name)?;
    match target.unpack() {
        Unpacked::Int(_) | Unpacked::Num(_) | Unpacked::Text(_) => value.plain().to_immutable(vm),
        _ => pmc::send(target, name, |vtable, this| vtable.set_value(vm, this, value))
            .map(|()| target),
    }
}

pub(crate) fn assign<'v>(vm: &'v Vm, target: Value<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    if matches!(value, Datum::Str(_))
        && overrides::call(vm, target, Slot::assign_string_native, &[value])?.is_some()
    {
        return Ok(target);
    }
    set_value(vm, target, value)
}

/// A type that is no reference takes the value, as with `assign`.
pub(crate) fn set_reference<'v>(vm: &'v Vm, target: Value<'v>, value: Value<'v>) -> Result<()> {
    read_only::check(target, "set_pmc")?;
    pmc::send(target, "set_pmc", |vtable, this| match vtable.set_pmc(vm, this, value)? {
        None => vtable.set_value(vm, this, value.into()),
        done => Ok(done),
    })
}

/// A type that is no reference gives itself.
pub(crate) fn dereference<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    match pmc::resolve(value) {
        Some(this) => Ok(Type::of(this).vtable().get_pmc(vm, this)?.unwrap_or(value)),
        None if value.is_null() => Err(pmc::lacks(value, "get_pmc")),
        None => Ok(value),
    }
}

pub(crate) fn get_repr<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Text<'v>> {
    let own = pmc::resolve(value).map(|this| Type::of(this).vtable().get_repr(vm, this));
    match (own.transpose()?.flatten(), Datum::Pmc(value).plain()) {
        (Some(text), _) => Ok(text),
        (None, Datum::Pmc(_)) => Err(pmc::lacks(value, "get_repr")),
        (None, plain) => plain.to_text(vm),
    }
}

pub(crate) fn get_id(_: &Vm, value: Value<'_>) -> Result<i64> {
    Ok(value.bits() as i64)
}

/// A NativePCCMethod with no function points to nothing.
pub(crate) fn get_address<'v>(vm: &'v Vm, value: Value<'v>) -> Result<i64> {
    let is_empty = Type::of_value(value) == Some(Type::NativePCCMethod) && !defined(vm, value)?;
    if is_empty { Ok(0) } else { get_id(vm, value) }
}

pub(crate) fn defined<'v>(vm: &'v Vm, value: Value<'v>) -> Result<bool> {
    match pmc::resolve(value) {
        Some(this) => Ok(Type::of(this).vtable().defined(vm, this)?.unwrap_or(true)),
        None => Ok(!value.is_null()),
    }
}

pub(crate) fn clone<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    match value.unpack() {
        Unpacked::Int(_) | Unpacked::Num(_) | Unpacked::Text(_) => Ok(value),
        _ if let Some(copy) = overrides::call(vm, value, Slot::clone, &[])? => copy.to_pmc(vm),
        _ => pmc::send(value, "clone", |vtable, this| vtable.duplicate(vm, this)).map(Value::from),
    }
}

/// Only a class makes use of `options`.
pub(crate) fn clone_with<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    options: Value<'v>,
) -> Result<Value<'v>> {
    if let Some(copy) = overrides::call(vm, value, Slot::clone_pmc, &[options.into()])? {
        return copy.to_pmc(vm);
    }
    let copy = clone(vm, value)?;
    Class::of(copy).map_or(Ok(()), |class| class.initialize(vm, options.into()))?;
    Ok(copy)
}

pub(crate) fn copy<'v>(vm: &'v Vm, target: Value<'v>, source: Value<'v>) -> Result<Value<'v>> {
    if target.is_null() {
        return Err(error!(NullRegAccess: "Null PMC in copy"));
    }
    pmc::turn_into(vm, target, clone(vm, source)?)
}

pub(crate) fn morph<'v>(vm: &'v Vm, target: Value<'v>, name: Datum<'v>) -> Result<Value<'v>> {
    if overrides::call(vm, target, Slot::morph, &[name])?.is_some() {
        return Ok(target);
    }
    pmc::turn_into(vm, target, new(vm, name)?)
}
