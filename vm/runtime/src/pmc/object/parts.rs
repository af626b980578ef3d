//! The lists and tables inside classes and namespaces.
//!
//! A program is only ever given copies of these, so none of them can change its type.

use std::cell::OnceCell;

use pct_bytecode::Bank;
use pct_heap::{Handle, Object, Shape, Text, Unpacked, Value, Vector};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::{self, Type, array};
use crate::strings;
use crate::vm::{Vm, vector};

/// A new list.
pub(super) fn list<'v>(
    vm: &'v Vm,
    items: impl IntoIterator<Item = Value<'v>>,
) -> Result<Value<'v>> {
    let list = Vector::new(&vm.heap, Shape::Values, Type::Internal as u16)?;
    items.into_iter().try_for_each(|item| list.push(&vm.heap, item))?;
    Ok(list.object().into())
}

/// A list of `length` nulls.
pub(super) fn nulls(vm: &Vm, length: usize) -> Result<Value<'_>> {
    let nulls = list(vm, [])?;
    vector(nulls).resize(&vm.heap, length)?;
    Ok(nulls)
}

#[inline]
pub(super) fn items(list: Value<'_>) -> impl DoubleEndedIterator<Item = Value<'_>> + Clone {
    let list = vector(list);
    (0..list.len()).filter_map(move |place| list.get(place))
}

/// A list as a ResizablePMCArray.
pub(super) fn array_of<'v>(vm: &'v Vm, list: Value<'v>) -> Result<Value<'v>> {
    array::of_pmcs(vm, items(list).map(Datum::Pmc))
}

#[inline]
pub(super) fn table(value: Value<'_>) -> Hash<'_> {
    value.object().and_then(Hash::of).expect("an internal hash")
}

/// A new Hash. Of two entries with one name, the later stays.
pub(super) fn table_of<'v>(
    vm: &'v Vm,
    entries: impl IntoIterator<Item = (Text<'v>, Value<'v>)>,
) -> Result<Value<'v>> {
    let hash = Hash::new(vm)?;
    entries.into_iter().try_for_each(|(name, value)| hash.insert(vm, name, value))?;
    Ok(hash.into())
}

/// The string in a field, which is the null string if the field is null.
#[inline]
pub(super) fn text_in(record: Object<'_>, field: usize) -> Text<'_> {
    as_text(record.field(field))
}

#[inline]
pub(super) fn as_text(value: Value<'_>) -> Text<'_> {
    if let Unpacked::Text(text) = value.unpack() { text } else { Text::NULL }
}

/// Whether `text` is spelled as `word`, which is ASCII.
pub(crate) fn spells(text: Text<'_>, word: &str) -> bool {
    text.len() == word.len() && *strings::bytes(text) == *word.as_bytes()
}

/// The value that `cell` keeps, which `make` gives the first time.
#[inline]
pub(super) fn lazily<'v>(
    vm: &'v Vm,
    cell: &OnceCell<Handle>,
    make: impl FnOnce() -> Result<Value<'v>>,
) -> Result<Value<'v>> {
    match cell.get() {
        Some(held) => Ok(held.get(&vm.heap)),
        None => {
            let made = make()?;
            Ok(cell.get_or_init(|| vm.heap.hold(made)).get(&vm.heap))
        }
    }
}

/// Whether a program's `value` is a built-in type with `role`, or is built on one.
pub(super) fn has_role(value: Value<'_>, role: &str) -> bool {
    Type::of_value(super::delegate(value)).is_some_and(|own| {
        own.lineage().any(|builtin| builtin.vtable().roles(builtin).contains(&role))
    })
}

/// The entries of a program's hash, or `None` if it is something else.
pub(super) fn entries_of(hash: Value<'_>) -> Option<Vec<(Text<'_>, Value<'_>)>> {
    Some(pmc::resolve(super::delegate(hash)).and_then(Hash::of)?.entries().collect())
}

/// The elements of a program's array, which `user` needs. Null has none.
pub(super) fn elements_of<'v>(array: Value<'v>, user: &str) -> Result<Vec<Datum<'v>>> {
    if array.is_null() {
        return Ok(Vec::new());
    }
    Ok(array::elements(super::delegate(array), user)?.collect())
}

/// The same, as strings.
pub(super) fn texts_of<'v>(vm: &'v Vm, array: Value<'v>, user: &str) -> Result<Vec<Text<'v>>> {
    vm.each(elements_of(array, user)?.into_iter(), |element| element.to_text(vm))
}

/// What a program's hash has for `name`, or null.
pub(super) fn option<'v>(vm: &'v Vm, options: Value<'v>, name: &str) -> Result<Value<'v>> {
    let found = crate::ops::aggregate::get(vm, options, strings::ascii(vm, name)?.into(), Bank::P)?;
    found.map_or(Ok(Value::NULL), |found| found.to_pmc(vm))
}

/// The result of a method that gives a PMC.
pub(super) fn gives<'v>(value: impl Into<Value<'v>>) -> Result<Option<Datum<'v>>> {
    Ok(Some(Datum::Pmc(value.into())))
}
