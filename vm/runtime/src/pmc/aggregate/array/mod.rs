//! The ten array types and PMCList: one implementation, over the heap's five kinds of vector.
//!
//! A fixed array is sized once, so it never has spare capacity. Machine code relies on that to
//! push onto any vector that has room.

mod methods;
mod sort;
mod vtable;

use pct_bytecode::Bank;
use pct_heap::{Object, Shape, Text, Value, Vector};

pub(crate) use self::vtable::Array;
use crate::datum::Datum;
use crate::error::Result;
use crate::ops;
use crate::pmc::Type;
use crate::pmc::object::delegate;
use crate::vm::Vm;

#[inline]
pub(crate) fn get(items: Vector<'_>, place: usize) -> Option<Datum<'_>> {
    match items.shape() {
        Shape::Bits => items.get::<bool>(place).map(Datum::from),
        Shape::Ints => items.get(place).map(Datum::Int),
        Shape::Nums => items.get::<f64>(place).map(Datum::from),
        Shape::Texts => items.get(place).map(Datum::Str),
        _ => items.get(place).map(Datum::Pmc),
    }
}

/// Converts `value` for the array, has `make_room` choose its place, and stores it there. An
/// array is left as it was if the conversion fails.
#[inline]
pub(crate) fn put<'v>(
    vm: &'v Vm,
    items: Vector<'v>,
    value: Datum<'v>,
    make_room: impl FnOnce() -> Result<usize>,
) -> Result<()> {
    macro_rules! store {
        ($element:expr) => {{
            let element = $element;
            items.set(&vm.heap, make_room()?, element)
        }};
    }
    match items.shape() {
        Shape::Bits if matches!(value, Datum::Pmc(_)) => store!(value.to_int(vm)? != 0),
        Shape::Bits => store!(value.to_bool(vm)?),
        Shape::Ints => store!(value.to_int(vm)?),
        Shape::Nums => store!(value.to_num(vm)?),
        Shape::Texts => store!(value.to_text(vm)?),
        _ => store!(value.to_pmc(vm)?),
    };
    Ok(())
}

#[inline]
fn put_growing<'v>(vm: &'v Vm, items: Vector<'v>, place: usize, value: Datum<'v>) -> Result<()> {
    put(vm, items, value, || {
        if place >= items.len() {
            items.resize(&vm.heap, place + 1)?;
        }
        Ok(place)
    })
}

/// Pushes `value` if `array` is resizable and holds just that type. Returns whether it did.
#[inline]
pub(crate) fn push_unconverted<'v>(vm: &'v Vm, array: Value<'v>, value: Datum<'v>) -> Result<bool> {
    let Some(items) = array.object().and_then(Object::vector) else { return Ok(false) };
    match (Type::of(items.object()), value) {
        (Type::ResizableIntegerArray, Datum::Int(int)) => items.push(&vm.heap, int)?,
        (Type::ResizableFloatArray, Datum::Num(num)) => items.push(&vm.heap, num.get())?,
        (Type::ResizableStringArray, Datum::Str(text)) => items.push(&vm.heap, text)?,
        (Type::ResizablePMCArray, Datum::Pmc(pmc)) => items.push(&vm.heap, pmc)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// The vector of `array`, which `user` needs to be an array.
pub(crate) fn items<'v>(array: Value<'v>, user: &str) -> Result<Vector<'v>> {
    crate::pmc::resolve(delegate(array))
        .and_then(Object::vector)
        .ok_or_else(|| error!("{user} needs an array"))
}

/// The elements of `array`, which `user` needs to be an array.
pub(crate) fn elements<'v>(
    array: Value<'v>,
    user: &str,
) -> Result<impl Iterator<Item = Datum<'v>> + use<'v>> {
    let items = items(array, user)?;
    Ok((0..items.len()).filter_map(move |place| get(items, place)))
}

fn collect<'v>(
    vm: &'v Vm,
    items: Vector<'v>,
    elements: impl Iterator<Item = Result<Datum<'v>>>,
) -> Result<Value<'v>> {
    elements
        .enumerate()
        .try_for_each(|(place, element)| put_growing(vm, items, place, element?))?;
    Ok(items.object().into())
}

/// A new ResizablePMCArray.
pub(crate) fn of_pmcs<'v>(
    vm: &'v Vm,
    elements: impl Iterator<Item = Datum<'v>>,
) -> Result<Value<'v>> {
    collect(
        vm,
        Vector::new(&vm.heap, Shape::Values, Type::ResizablePMCArray as u16)?,
        elements.map(Ok),
    )
}

/// A new ResizableStringArray.
pub(crate) fn of_strings<'v>(
    vm: &'v Vm,
    elements: impl Iterator<Item = Result<Text<'v>>>,
) -> Result<Value<'v>> {
    let items = Vector::new(&vm.heap, Shape::Texts, Type::ResizableStringArray as u16)?;
    collect(vm, items, elements.map(|text| text.map(Datum::Str)))
}

/// The elements of anything that has a size and takes integer keys, which may run overrides.
pub(crate) fn gather<'v>(vm: &'v Vm, source: Value<'v>) -> Result<Vec<Datum<'v>>> {
    if let Some(items) = crate::pmc::resolve(source).and_then(Object::vector) {
        return Ok((0..items.len()).filter_map(|place| get(items, place)).collect());
    }
    vm.each(0..ops::aggregate::elements(vm, source)?, |index| {
        Ok(ops::aggregate::get(vm, source, index.into(), Bank::P)?.unwrap_or(Value::NULL.into()))
    })
}

/// Puts `elements` in place of `removed` of the array's own, from `start` on. They are all
/// converted before anything changes.
fn replace<'v>(
    vm: &'v Vm,
    items: Vector<'v>,
    start: usize,
    removed: usize,
    elements: Vec<Datum<'v>>,
) -> Result<()> {
    let bank = bank_of(items.shape());
    let elements = vm.each(elements.into_iter(), |element| match element {
        Datum::Pmc(value) if value.is_null() => Ok(Datum::zero(bank)),
        _ if items.shape() == Shape::Bits => Ok(element.to_bool(vm)?.into()),
        _ => super::converted(vm, element, bank),
    })?;
    items.splice(&vm.heap, start, removed, elements.len())?;
    (start..).zip(elements).try_for_each(|(place, element)| put(vm, items, element, || Ok(place)))
}

fn bank_of(shape: Shape) -> Bank {
    match shape {
        Shape::Bits | Shape::Ints => Bank::I,
        Shape::Nums => Bank::N,
        Shape::Texts => Bank::S,
        _ => Bank::P,
    }
}
