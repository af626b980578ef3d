//! Ops that make PMCs, ask about their types and change them.

use pct_heap::{Text, Unpacked, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, Type};
use crate::strings;
use crate::vm::Vm;

pub(crate) fn new<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Value<'v>> {
    let Some(class) = Type::named(name) else {
        return Err(error!("Class '{}' not found", spell(vm, name)?));
    };
    let made = class.vtable().instantiate(vm, class)?;
    made.map(Value::from)
        .ok_or_else(|| error!("making a {} with `new` is not supported yet", class.name()))
}

fn spell<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<String> {
    let key = if let Datum::Pmc(path) = name {
        pmc::resolve(path).filter(|key| Type::of(*key) == Type::Key)
    } else {
        None
    };
    let parts: Vec<Datum<'v>> = key
        .map_or(vec![name], |key| (0..key.field_count()).map(|at| key.field(at).into()).collect());
    Ok(parts
        .into_iter()
        .map(|part| Ok(part.to_text(vm)?.to_string()))
        .collect::<Result<Vec<_>>>()?
        .join(";"))
}

pub(crate) fn new_with<'v>(vm: &'v Vm, name: Datum<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    set_value(vm, new(vm, name)?, value)
}

#[inline]
pub(crate) fn set_value<'v>(vm: &'v Vm, target: Value<'v>, value: Datum<'v>) -> Result<Value<'v>> {
    match target.unpack() {
        Unpacked::Int(_) | Unpacked::Num(_) | Unpacked::Text(_) => value.plain().to_immutable(vm),
        _ => pmc::send(target, "set_value", |vtable, this| vtable.set_value(vm, this, value))
            .map(|()| target),
    }
}

pub(crate) fn type_name<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Text<'v>> {
    strings::ascii(vm, Type::of_value(value).ok_or_else(|| pmc::lacks(value, "name"))?.name())
}

pub(crate) fn isa<'v>(_: &'v Vm, value: Value<'v>, name: Datum<'v>) -> Result<bool> {
    let (Some(class), Some(wanted)) = (Type::of_value(value), Type::named(name)) else {
        return Ok(false);
    };
    // Each resizable array descends from the fixed one of its name.
    let elements = class.name().strip_prefix("Resizable");
    Ok(class == wanted || elements.is_some() && elements == wanted.name().strip_prefix("Fixed"))
}

pub(crate) fn does<'v>(_: &'v Vm, value: Value<'v>, role: Text<'v>) -> Result<bool> {
    let (class, role) =
        (Type::of_value(value).ok_or_else(|| pmc::lacks(value, "does"))?, strings::as_str(role));
    Ok(class.vtable().roles(class).contains(&&*role)
        || class.holds_scalar() && class.name().to_lowercase() == role)
}

pub(crate) fn can<'v>(vm: &'v Vm, value: Value<'v>, method: Text<'v>) -> Result<bool> {
    Ok(pmc::object::find_method(vm, value, method)?.is_some())
}

pub(crate) fn defined(_: &Vm, value: Value<'_>) -> Result<bool> {
    Ok(Type::of_value(value).is_some_and(|class| class != Type::Undef))
}

pub(crate) fn clone<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    match value.unpack() {
        Unpacked::Int(_) | Unpacked::Num(_) | Unpacked::Text(_) => Ok(value),
        _ => pmc::send(value, "clone", |vtable, this| vtable.duplicate(vm, this)).map(Value::from),
    }
}

pub(crate) fn copy<'v>(vm: &'v Vm, target: Value<'v>, source: Value<'v>) -> Result<Value<'v>> {
    pmc::turn_into(vm, target, clone(vm, source)?)
}

pub(crate) fn morph<'v>(vm: &'v Vm, target: Value<'v>, name: Datum<'v>) -> Result<Value<'v>> {
    pmc::turn_into(vm, target, new(vm, name)?)
}
