//! The PMCs that hold and build strings.

pub(crate) mod buffer;
pub(crate) mod builder;
pub(crate) mod collator;
pub(crate) mod iterator;
mod methods;
pub(crate) mod scalar;

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Unpacked, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::ops::{aggregate, string};
use crate::vm::Vm;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            String: string::scalar::StringCell,
            StringBuilder: string::builder::Builder,
            StringIterator: string::iterator::Characters,
            StringCollator: string::collator::Order,
            ByteBuffer: string::buffer::BufferVtable,
        }
    };
}
pub(super) use types;

/// The string in a field of `this`, which may be null.
#[inline]
fn text_in(this: Object<'_>, field: usize) -> Text<'_> {
    if let Unpacked::Text(text) = this.field(field).unpack() { text } else { Text::NULL }
}

/// The size or the position in a field of `this`.
#[inline]
fn count_in(this: Object<'_>, field: usize) -> usize {
    if let Unpacked::Int(count) = this.field(field).unpack() { count as usize } else { 0 }
}

#[inline]
fn set_count<'v>(vm: &'v Vm, this: Object<'v>, field: usize, count: usize) -> Result<()> {
    this.set_field(&vm.heap, field, Value::int(&vm.heap, count as i64)?);
    Ok(())
}

/// The character at `position`: its number for an I or N register, and otherwise a string.
#[inline]
fn character<'v>(vm: &'v Vm, text: Text<'v>, position: i64, want: Bank) -> Result<Datum<'v>> {
    match want {
        Bank::I | Bank::N => string::char_at(text, position).map(Datum::Int),
        Bank::S | Bank::P => string::substring(vm, text, position, 1).map(Datum::Str),
    }
}

/// A character's number as that character, and anything else as a string.
fn as_characters<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<Text<'v>> {
    if let Datum::Int(number) = value { string::from_char(vm, number) } else { value.to_text(vm) }
}

/// The elements of any aggregate as strings. Missing ones are null.
pub(crate) fn texts_of<'v>(vm: &'v Vm, array: Value<'v>) -> Result<Vec<Text<'v>>> {
    let text = |element: Option<Datum<'v>>| match element {
        Some(Datum::Pmc(value)) if value.is_null() => Ok(Text::NULL),
        _ => element.map_or(Ok(Text::NULL), |each| each.to_text(vm)),
    };
    if let Some(items) = super::resolve(array).and_then(Object::vector) {
        return vm.each(0..items.len(), |place| text(super::array::get(items, place)));
    }
    let places = 0..aggregate::elements(vm, array)?;
    let elements = vm.each(places, |place| aggregate::get(vm, array, place.into(), Bank::S))?;
    vm.each(elements.into_iter(), text)
}
