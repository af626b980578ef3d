//! Ops on what characters mean: their case, classes, normal form and names.

use pct_heap::{Chars, Text};

use crate::error::Result;
use crate::strings::case::{Case, recase, recase_for};
use crate::strings::{self, class, unicode};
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

pub(crate) fn upcase_for<'v>(vm: &'v Vm, text: Text<'v>, language: Text<'v>) -> Result<Text<'v>> {
    recase_for(vm, text, Case::Upper, language)
}

pub(crate) fn downcase_for<'v>(vm: &'v Vm, text: Text<'v>, language: Text<'v>) -> Result<Text<'v>> {
    recase_for(vm, text, Case::Lower, language)
}

pub(crate) fn titlecase_for<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    language: Text<'v>,
) -> Result<Text<'v>> {
    recase_for(vm, text, Case::Title, language)
}

pub(crate) fn foldcase_for<'v>(vm: &'v Vm, text: Text<'v>, language: Text<'v>) -> Result<Text<'v>> {
    recase_for(vm, text, Case::Folded, language)
}

pub(crate) fn compose<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    unicode::normalize(vm, text, "NFC")
}

pub(crate) fn find_codepoint(name: Text<'_>) -> i64 {
    unicode::named(&strings::as_str(name)).map_or(-1, |found| u32::from(found).into())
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
