//! Arrays, hashes, keys and iterators.

pub(crate) mod array;
pub(crate) mod capture;
pub(crate) mod cloning;
mod equality;
pub(crate) mod hash;
pub(crate) mod image;
pub(crate) mod iterator;
pub(crate) mod key;
mod repr;

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            FixedIntegerArray: array::Array::fixed(pct_heap::Shape::Ints),
            FixedFloatArray: array::Array::fixed(pct_heap::Shape::Nums),
            FixedStringArray: array::Array::fixed(pct_heap::Shape::Texts),
            FixedPMCArray: array::Array::fixed(pct_heap::Shape::Values),
            FixedBooleanArray: array::Array::fixed(pct_heap::Shape::Bits),
            ResizableIntegerArray: array::Array::resizable(pct_heap::Shape::Ints),
            ResizableFloatArray: array::Array::resizable(pct_heap::Shape::Nums),
            ResizableStringArray: array::Array::resizable(pct_heap::Shape::Texts),
            ResizablePMCArray: array::Array::resizable(pct_heap::Shape::Values),
            ResizableBooleanArray: array::Array::resizable(pct_heap::Shape::Bits),
            PMCList: array::Array::list(),
            Hash: hash::HashVtable,
            OrderedHash: hash::OrderedHash,
            AddrRegistry: hash::AddrRegistry,
            Capture: aggregate::capture::Capture,
            Iterator: aggregate::iterator::AbstractIterator,
            ArrayIterator: aggregate::iterator::ArrayIterator,
            HashIterator: hash::HashIterator,
            OrderedHashIterator: hash::HashIterator,
            HashIteratorKey: hash::HashIteratorKey,
            Key: aggregate::key::Key,
            MissingElement: aggregate::key::MissingElement,
            ImageIOFreeze: aggregate::image::ImageIo,
            ImageIOThaw: aggregate::image::ImageIo,
            ImageIOSize: aggregate::image::ImageIo,
            ImageIOStrings: aggregate::image::ImageIo,
        }
    };
}
pub(super) use types;

/// `value` as a register of `bank` would hold it. An op that takes an element out converts it
/// first, since converting may run the op again. A null PMC stays one.
#[inline]
fn converted<'v>(vm: &'v Vm, value: Datum<'v>, bank: Bank) -> Result<Datum<'v>> {
    Ok(match (value, bank) {
        (Datum::Pmc(pmc), _) if pmc.is_null() => value,
        (_, Bank::I) => value.to_int(vm)?.into(),
        (_, Bank::N) => value.to_num(vm)?.into(),
        (_, Bank::S) => value.to_text(vm)?.into(),
        (_, Bank::P) => value.to_pmc(vm)?.into(),
    })
}

/// The count or position that a record keeps in a field.
#[inline]
fn number(record: Object<'_>, field: usize) -> usize {
    record.field(field).as_small().unwrap_or(0) as usize
}

#[inline]
fn set_number<'v>(vm: &'v Vm, record: Object<'v>, field: usize, number: usize) {
    record.set_field(&vm.heap, field, Value::small(number as u32));
}

/// Aggregates walk one another without recursion. This guards the way back in through other types.
fn check_depth() -> Result<()> {
    const MARGIN: usize = 128 << 10;
    match stacker::remaining_stack() {
        Some(left) if left < MARGIN => Err(error!("objects are nested too deeply")),
        _ => Ok(()),
    }
}
