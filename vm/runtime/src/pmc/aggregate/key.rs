//! Keys: paths of integers and strings, which name classes and lead into nested aggregates.
//!
//! A constant key is a record of its strings. One that a program builds is a chain of links, each
//! a record of one part and the next link. [`parts`] reads both.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::hash::{self, Hash};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::aggregate as ops;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

const PART: usize = 0;
const NEXT: usize = 1;

fn as_key(value: Value<'_>) -> Option<Object<'_>> {
    pmc::resolve(value).filter(|object| Type::of(*object) == Type::Key)
}

/// The key and those that have been pushed onto it.
fn links(key: Object<'_>) -> impl Iterator<Item = Object<'_>> {
    std::iter::successors(Some(key), |link| as_key(link.field(NEXT)))
}

/// The integers and strings in a Key.
pub(crate) fn parts(key: Object<'_>) -> impl Iterator<Item = Datum<'_>> {
    links(key)
        .flat_map(|link| (0..link.field_count()).map(move |at| Datum::Pmc(link.field(at)).plain()))
        .filter(|part| !matches!(part, Datum::Pmc(_)))
}

/// A new Key that a program may change.
pub(crate) fn of_parts<'v>(vm: &'v Vm, parts: &[Datum<'v>]) -> Result<Object<'v>> {
    let mut next = None;
    for part in parts.iter().rev() {
        let fields = [part.to_immutable(vm)?, next.map_or(Value::NULL, Value::from)];
        next = Some(vm.heap.record(Type::Key as u16, &fields)?);
    }
    Ok(next.map_or_else(|| vm.heap.record(Type::Key as u16, &[Value::NULL; 2]), Ok)?)
}

/// Whether `aggregate` is indexed by one part of a Key. Other types are given the whole of it.
fn takes_parts(aggregate: Value<'_>) -> bool {
    pmc::resolve(aggregate).is_some_and(|this| {
        this.vector().is_some()
            || Hash::of(this).is_some_and(|_| Type::of(this) != Type::AddrRegistry)
            || matches!(Type::of(this), Type::Capture)
    })
}

/// The aggregate that a PMC used as a key leads to, and the key to use there.
pub(crate) fn follow<'v>(
    vm: &'v Vm,
    mut aggregate: Value<'v>,
    key: Value<'v>,
) -> Result<(Value<'v>, Datum<'v>)> {
    let path: Vec<Datum<'v>> = match pmc::resolve(key).map(|this| (Type::of(this), this)) {
        Some((Type::Key, this)) if takes_parts(aggregate) => parts(this).collect(),
        Some((Type::HashIteratorKey, this)) if takes_parts(aggregate) => {
            return Ok((aggregate, hash::entry_key(this)));
        }
        _ => return Ok((aggregate, key.into())),
    };
    let mut rest = &path[..];
    while let [first, _, ..] = rest
        && takes_parts(aggregate)
    {
        (aggregate, rest) = (ops::descend(vm, aggregate, *first)?, &rest[1..]);
    }
    Ok((aggregate, if let [last] = rest { *last } else { Datum::Pmc(of_parts(vm, rest)?.into()) }))
}

fn first(key: Object<'_>) -> Option<Datum<'_>> {
    parts(key).next()
}

fn is_link(key: Object<'_>) -> bool {
    key.field_count() == 2 && !matches!(Datum::Pmc(key.field(NEXT)).plain(), Datum::Str(_))
}

fn changeable(key: Object<'_>) -> Result<Object<'_>> {
    is_link(key).then_some(key).ok_or_else(|| error!("a constant Key cannot change"))
}

pub(crate) struct Key;

impl Vtable for Key {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        of_parts(vm, &[]).map(Some)
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("get_type", Method::Leaf(get_type)),
            ("is_register_reference", Method::Leaf(is_register_reference)),
        ]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        of_parts(vm, &parts(this).collect::<Vec<_>>()).map(Some)
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        first(this).map_or(Ok(0), |part| part.to_int(vm)).map(Some)
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        first(this).map_or_else(|| strings::ascii(vm, ""), |part| part.to_text(vm)).map(Some)
    }

    fn get_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        first(this).map_or(Ok(Value::NULL), |part| part.to_pmc(vm)).map(Some)
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let shown = parts(this).map(|part| match part {
            Datum::Str(text) => Ok(format!("'{text}'")),
            _ => Ok(part.to_text(vm)?.to_string()),
        });
        let shown: Vec<String> = shown.collect::<Result<_>>()?;
        strings::new(vm, &format!("[ {} ]", shown.join(" ; "))).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let part @ (Datum::Int(_) | Datum::Str(_)) = value.plain() else { return Ok(None) };
        changeable(this)?.set_field(&vm.heap, PART, part.to_immutable(vm)?);
        Ok(Some(()))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(parts(this).count() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        let part = usize::try_from(key.to_int(vm)?).ok().and_then(|at| parts(this).nth(at));
        part.ok_or_else(|| error!(OutOfBounds: "Key access out of bounds")).map(Some)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let more = as_key(value.to_pmc(vm)?)
            .ok_or_else(|| error!("Can only push another Key onto a Key PMC."))?;
        let last = changeable(links(this).last().unwrap_or(this))?;
        if links(more).any(|link| link == last) {
            return Err(error!("a Key cannot follow itself"));
        }
        last.set_field(&vm.heap, NEXT, more.into());
        Ok(Some(()))
    }

    /// The rest of the key, or null. The key itself stays as it is.
    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, _: Bank) -> Reply<Datum<'v>> {
        let rest = match this.field(NEXT) {
            next if next.is_null() || is_link(this) => next,
            _ => of_parts(vm, &parts(this).skip(1).collect::<Vec<_>>())?.into(),
        };
        Ok(Some(rest.into()))
    }
}

/// `get_type()`: 1 if the first part is a string, otherwise 0.
fn get_type<'v>(_: &'v Vm, key: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(matches!(as_key(key).and_then(first), Some(Datum::Str(_))).into()))
}

/// `is_register_reference()`: a part is always a value, never a register.
fn is_register_reference<'v>(_: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(false.into()))
}

/// Stands for an element of `parent` that a path leads through, but that is not there.
pub(crate) fn missing_in<'v>(vm: &'v Vm, parent: Value<'v>) -> Result<Value<'v>> {
    Ok(vm.heap.record(Type::MissingElement as u16, &[parent])?.into())
}

pub(crate) struct MissingElement;

impl Vtable for MissingElement {
    fn get_keyed<'v>(&self, _: &'v Vm, _: Object<'v>, _: Datum<'v>, _: Bank) -> Reply<Datum<'v>> {
        Ok(Some(Value::NULL.into()))
    }

    fn set_keyed<'v>(&self, _: &'v Vm, this: Object<'v>, _: Datum<'v>, _: Datum<'v>) -> Reply<()> {
        let in_array = pmc::resolve(this.field(0)).and_then(Object::vector).is_some();
        Err(error!("Cannot autovivify nested {}", if in_array { "arrays" } else { "hashes" }))
    }

    fn exists_keyed<'v>(&self, _: &'v Vm, _: Object<'v>, _: Datum<'v>) -> Reply<bool> {
        Ok(Some(false))
    }

    fn delete_keyed<'v>(&self, _: &'v Vm, _: Object<'v>, _: Datum<'v>) -> Reply<()> {
        Ok(Some(()))
    }
}
