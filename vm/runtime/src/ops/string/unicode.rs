//! Ops on what characters mean: their case and their classes.

use pct_heap::{Chars, Text};

use crate::error::Result;
use crate::strings::case::{Case, recase};
use crate::strings::{self, class};
use crate::vm::Vm;

pub(crate) fn upcase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, Case::Upper)
}

pub(crate) fn downcase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, Case::Lower)
}

pub(crate) fn titlecase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, Case::Title)
}

pub(crate) fn foldcase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, Case::Folded)
}

#[inline]
pub(crate) fn is_class(classes: i64, text: Text<'_>, position: i64) -> Result<bool> {
    strings::require_text(text)?;
    let found = text.chars().get(position as usize);
    Ok(found.is_some_and(|found| class::of(found) & classes as u16 != 0))
}

/// Finds a character that is, or unless `WANTED` is not, in any of the `classes`. A negative count
/// means all the rest.
#[inline]
pub(crate) fn find_class<const WANTED: bool>(
    classes: i64,
    text: Text<'_>,
    position: i64,
    count: i64,
) -> Result<i64> {
    strings::require_text(text)?;
    if text.is_null() {
        return Ok(-1);
    }
    let start = text.len().min(position as usize);
    let end = start + (text.len() - start).min(count as usize);
    let stops = |each: char| (class::of(each) & classes as u16 != 0) == WANTED;
    let found = match text.chars() {
        Chars::Narrow(bytes) => bytes[start..end].iter().position(|&each| stops(each.into())),
        Chars::Wide(chars) => chars[start..end].iter().position(|&each| stops(each)),
    };
    Ok(found.map_or(end, |offset| start + offset) as i64)
}
