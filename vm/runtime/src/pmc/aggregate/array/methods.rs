//! The methods of arrays. A resizable array inherits those of the fixed one.

use pct_bytecode::Bank;
use pct_heap::Value;

use super::{bank_of, gather, items, put, replace, sort};
use crate::datum::Datum;
use crate::ops::aggregate as ops;
use crate::pmc::Method;
use crate::pmc::system::read_only;
use crate::pmc::vtable::{Reply, exactly};
use crate::vm::Vm;

pub(super) const FIXED: &[(&str, Method)] = &[
    ("fill", Method::Leaf(fill)),
    ("reverse", Method::Leaf(reverse)),
    ("sort", Method::Reentrant(sort::sort)),
];

pub(super) const RESIZABLE: &[(&str, Method)] = &[
    ("push", Method::Leaf(push)),
    ("pop", Method::Leaf(pop)),
    ("unshift", Method::Leaf(unshift)),
    ("shift", Method::Leaf(shift)),
    ("append", Method::Leaf(append)),
];

pub(super) const LIST: &[(&str, Method)] = &[
    ("push", Method::Leaf(push)),
    ("pop", Method::Leaf(pop)),
    ("unshift", Method::Leaf(unshift)),
    ("shift", Method::Leaf(shift)),
    ("insert_by_number", Method::Leaf(insert_by_number)),
];

/// `fill(value)`: sets every element.
fn fill<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    read_only::check(array, "fill")?;
    let ([value], items) = (exactly(arguments)?, items(array, "fill")?);
    let value = match value {
        Datum::Pmc(_) => crate::pmc::aggregate::converted(vm, value, bank_of(items.shape()))?,
        _ => value,
    };
    (0..items.len()).try_for_each(|place| put(vm, items, value, || Ok(place)))?;
    Ok(None)
}

fn reverse<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    read_only::check(array, "reverse")?;
    let [] = exactly(arguments)?;
    items(array, "reverse")?.reverse(&vm.heap);
    Ok(None)
}

fn push<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [value] = exactly(arguments)?;
    ops::push(vm, array, value).map(|()| None)
}

fn unshift<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [value] = exactly(arguments)?;
    ops::unshift(vm, array, value).map(|()| None)
}

fn pop<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    ops::pop(vm, array, Bank::P)
}

fn shift<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    ops::shift(vm, array, Bank::P)
}

/// `append(other)`: pushes each element of another array.
fn append<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    read_only::check(array, "append")?;
    let ([other], items) = (exactly(arguments)?, items(array, "append")?);
    replace(vm, items, items.len(), 0, gather(vm, other.to_pmc(vm)?)?).map(|()| None)
}

/// `insert_by_number(value)`: inserts before the first element that is a greater number.
fn insert_by_number<'v>(vm: &'v Vm, list: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    read_only::check(list, "insert_by_number")?;
    let ([value], items) = (exactly(arguments)?, items(list, "insert_by_number")?);
    let number = value.to_num(vm)?;
    let numbers = vm.each(gather(vm, list)?.into_iter(), |element| element.to_num(vm))?;
    let place = numbers.iter().position(|&other| other > number).unwrap_or(items.len());
    replace(vm, items, place, 0, vec![value]).map(|()| None)
}
