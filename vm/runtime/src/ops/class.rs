//! Ops that make and change classes, reach into objects, and ask what a PMC is.

use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::namespace::Namespace;
use crate::pmc::object::class_pmc::PMC_FLAG;
use crate::pmc::object::overrides::{self, Slot};
use crate::pmc::object::{self, Class, Instance, registry, spells};
use crate::pmc::system::read_only;
use crate::pmc::{self, Type};
use crate::strings;
use crate::vm::Vm;

pub(crate) use crate::pmc::object::multi::{add as add_multi, find as find_multi};

pub(crate) fn new_class<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Value<'v>> {
    let class = Class::new(vm, Type::Class)?;
    class.initialize(vm, name).map(|()| class.into())
}

fn existing<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Class<'v>> {
    match registry::find(vm, name)? {
        Some(class) => Ok(class),
        None => Err(error!(NoClass: "Class '{}' doesn't exist", registry::joined_name(vm, name)?)),
    }
}

pub(crate) fn subclass<'v>(vm: &'v Vm, parent: Datum<'v>) -> Result<Value<'v>> {
    let (parent, class) = (existing(vm, parent)?, Class::new(vm, Type::Class)?);
    class.add_parent(vm, parent.into()).map(|()| class.into())
}

pub(crate) fn subclass_named<'v>(
    vm: &'v Vm,
    parent: Datum<'v>,
    name: Datum<'v>,
) -> Result<Value<'v>> {
    let class = subclass(vm, parent)?;
    Class::of(class).map_or(Ok(()), |class| class.initialize(vm, name)).map(|()| class)
}

pub(crate) fn get_class<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Value<'v>> {
    Ok(registry::find(vm, name)?.map(Value::from).unwrap_or_default())
}

pub(crate) fn class_of<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    object::class_of(vm, value)?.map(Value::from).ok_or_else(|| pmc::lacks(value, "get_class"))
}

pub(crate) fn type_name<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Text<'v>> {
    match (overrides::call(vm, value, Slot::name, &[])?, Instance::of(value)) {
        (Some(name), _) => name.to_text(vm),
        (None, Some(instance)) => Ok(instance.class().full_name()),
        (None, None) => strings::ascii(
            vm,
            Type::of_value(value).ok_or_else(|| pmc::lacks(value, "name"))?.name(),
        ),
    }
}

/// Has the override of `slot` change `class`, or else `change`.
fn change<'v>(
    vm: &'v Vm,
    class: Value<'v>,
    slot: Slot,
    arguments: &[Datum<'v>],
    change: impl FnOnce(Class<'v>) -> Result<()>,
) -> Result<()> {
    match (overrides::call(vm, class, slot, arguments)?, Class::of(class)) {
        (Some(_), _) => Ok(()),
        (None, Some(class)) => change(class),
        (None, None) if class.is_null() => Err(pmc::lacks(class, slot.name())),
        (None, None) if slot == Slot::add_attribute => {
            Err(error!("Cannot add attribute to non-class"))
        }
        (None, None) if slot == Slot::add_parent => Err(error!("Only classes can be subclassed")),
        (None, None) => Err(pmc::lacks(class, slot.name())),
    }
}

pub(crate) fn add_parent<'v>(vm: &'v Vm, class: Value<'v>, parent: Value<'v>) -> Result<()> {
    change(vm, class, Slot::add_parent, &[parent.into()], |class| class.add_parent(vm, parent))
}

pub(crate) fn remove_parent<'v>(vm: &'v Vm, class: Value<'v>, parent: Value<'v>) -> Result<()> {
    change(vm, class, Slot::remove_parent, &[parent.into()], |class| {
        class.remove_parent(vm, parent)
    })
}

pub(crate) fn add_role<'v>(vm: &'v Vm, class: Value<'v>, role: Value<'v>) -> Result<()> {
    change(vm, class, Slot::add_role, &[role.into()], |class| {
        class.add_role(vm, role, Value::NULL, Value::NULL)
    })
}

pub(crate) fn add_attribute<'v>(vm: &'v Vm, class: Value<'v>, name: Text<'v>) -> Result<()> {
    change(vm, class, Slot::add_attribute, &[name.into(), Value::NULL.into()], |class| {
        class.add_attribute(vm, name, Value::NULL)
    })
}

pub(crate) fn remove_attribute<'v>(vm: &'v Vm, class: Value<'v>, name: Text<'v>) -> Result<()> {
    change(vm, class, Slot::remove_attribute, &[name.into()], |class| {
        class.remove_attribute(vm, name)
    })
}

pub(crate) fn add_method<'v>(
    vm: &'v Vm,
    class: Value<'v>,
    name: Text<'v>,
    method: Value<'v>,
) -> Result<()> {
    change(vm, class, Slot::add_method, &[name.into(), method.into()], |class| {
        class.add_method(vm, name, method)
    })
}

#[inline]
pub(crate) fn get_attribute<'v>(
    vm: &'v Vm,
    object: Value<'v>,
    name: Text<'v>,
) -> Result<Value<'v>> {
    match Instance::of(object) {
        Some(instance) => instance.attribute(vm, name),
        None => {
            pmc::send(object, "get_attr_str", |vtable, this| vtable.get_attribute(vm, this, name))
        }
    }
}

#[inline]
pub(crate) fn set_attribute<'v>(
    vm: &'v Vm,
    object: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    read_only::check(object, "set_attr_str")?;
    match Instance::of(object) {
        Some(instance) => instance.set_attribute(vm, name, value),
        None => pmc::send(object, "set_attr_str", |vtable, this| {
            vtable.set_attribute(vm, this, name, value)
        }),
    }
}

#[cold]
fn no_attribute<'v>(vm: &'v Vm, owner: Value<'v>, name: Text<'v>) -> Throw {
    registry::joined_name(vm, owner.into()).map_or_else(
        |throw| throw,
        |owner| error!(AttribNotFound: "No such attribute '{name}' in class '{owner}'"),
    )
}

pub(crate) fn get_attribute_of<'v>(
    vm: &'v Vm,
    object: Value<'v>,
    owner: Value<'v>,
    name: Text<'v>,
) -> Result<Value<'v>> {
    if let Some(found) =
        overrides::call(vm, object, Slot::get_attr_keyed, &[owner.into(), name.into()])?
    {
        return found.to_pmc(vm);
    }
    let Some(instance) = Instance::of(object) else { return get_attribute(vm, object, name) };
    let found =
        registry::find(vm, owner.into())?.and_then(|owner| instance.attribute_of(owner, name));
    found.ok_or_else(|| no_attribute(vm, owner, name))
}

pub(crate) fn set_attribute_of<'v>(
    vm: &'v Vm,
    object: Value<'v>,
    owner: Value<'v>,
    name: Text<'v>,
    value: Value<'v>,
) -> Result<()> {
    read_only::check(object, "set_attr_keyed")?;
    let arguments = [owner.into(), name.into(), value.into()];
    if overrides::call(vm, object, Slot::set_attr_keyed, &arguments)?.is_some() {
        return Ok(());
    }
    let Some(instance) = Instance::of(object) else {
        return set_attribute(vm, object, name, value);
    };
    let class = registry::find(vm, owner.into())?;
    let done = class.and_then(|owner| instance.set_attribute_of(vm, owner, name, value));
    done.ok_or_else(|| no_attribute(vm, owner, name))
}

pub(crate) fn inspect<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    pmc::send(value, "inspect", |vtable, this| vtable.inspect(vm, this, None))
}

pub(crate) fn inspect_part<'v>(vm: &'v Vm, value: Value<'v>, what: Text<'v>) -> Result<Value<'v>> {
    pmc::send(value, "inspect_str", |vtable, this| match vtable.inspect(vm, this, Some(what))? {
        None if spells(what, "flags") => Datum::Int(PMC_FLAG).to_pmc(vm).map(Some),
        None => Err(error!("Unknown introspection value '{what}'")),
        found => Ok(found),
    })
}

/// The classes that `value` answers for: its own, itself if it is one, and Object for an object.
fn identities<'v>(vm: &'v Vm, value: Value<'v>) -> Result<impl Iterator<Item = Class<'v>>> {
    let object = Instance::of(value).map(|_| registry::proxy(vm, Type::Object)).transpose()?;
    Ok([object::class_of(vm, value)?, Class::of(value), object].into_iter().flatten())
}

/// Whether the override of `slot` gives a true answer.
fn affirms<'v>(vm: &'v Vm, value: Value<'v>, slot: Slot, about: Datum<'v>) -> Result<bool> {
    match overrides::call(vm, value, slot, &[about])? {
        None | Some(Datum::Pmc(Value::NULL)) => Ok(false),
        Some(answer) => answer.to_bool(vm),
    }
}

/// The class that a key, a namespace or a class means. A string is compared with names instead.
fn class_or_name<'v>(vm: &'v Vm, given: Datum<'v>) -> Result<Result<Class<'v>, Text<'v>>> {
    Ok(match given.plain() {
        Datum::Str(name) => Err(name),
        _ if let Some(class) = registry::find(vm, given)? => Ok(class),
        Datum::Pmc(Value::NULL) => Err(Text::NULL),
        _ => Err(registry::joined_name(vm, given)?),
    })
}

pub(crate) fn isa<'v>(vm: &'v Vm, value: Value<'v>, wanted: Datum<'v>) -> Result<bool> {
    let slot = if matches!(wanted, Datum::Pmc(_)) { Slot::isa_pmc } else { Slot::isa };
    let class = class_or_name(vm, wanted)?;
    for own in identities(vm, value)? {
        if class.map_or_else(
            |name| own.descends_from_named(vm, name),
            |class| own.descends_from(vm, class),
        )? {
            return Ok(true);
        }
    }
    // An object answers to the names that its class does, and one of those is the class's own type.
    let is_class = class.is_err_and(|name| spells(name, Type::Class.name()));
    Ok(is_class && Instance::of(value).is_some() || affirms(vm, value, slot, wanted)?)
}

pub(crate) fn does<'v>(vm: &'v Vm, value: Value<'v>, wanted: Datum<'v>) -> Result<bool> {
    let slot = if matches!(wanted, Datum::Pmc(_)) { Slot::does_pmc } else { Slot::does };
    if affirms(vm, value, slot, wanted)? {
        return Ok(true);
    }
    let role = class_or_name(vm, wanted)?;
    for own in identities(vm, value)? {
        if role.map_or_else(|name| own.does_named(vm, name), |role| own.does(vm, role))? {
            return Ok(true);
        }
    }
    // A class also does what it is.
    Ok(Class::of(value).is_some() && isa(vm, value, wanted)?)
}

pub(crate) fn can<'v>(vm: &'v Vm, value: Value<'v>, method: Text<'v>) -> Result<bool> {
    if value.is_null() {
        return Err(no_method(value, method));
    }
    Ok(object::method_of(vm, value, method)?.is_some())
}

pub(crate) fn find_method<'v>(vm: &'v Vm, value: Value<'v>, name: Text<'v>) -> Result<Value<'v>> {
    object::method_of(vm, value, name)?.ok_or_else(|| no_method(value, name))
}

/// The error for a method that `value` does not have.
#[cold]
pub(crate) fn no_method(value: Value<'_>, name: Text<'_>) -> Throw {
    if value.is_null() {
        return error!(NullRegAccess: "Null PMC access in find_method('{name}')");
    }
    let class = match (Class::of(value), Namespace::of(value).map(Namespace::class)) {
        (Some(class), _) | (_, Some(Some(class))) => class.full_name().to_string(),
        (_, Some(None)) => {
            return error!(MethodNotFound: "Method '{name}' not found for non-object");
        }
        (None, None) => object::class_name(value),
    };
    error!(MethodNotFound: "Method '{name}' not found for invocant of class '{class}'")
}
