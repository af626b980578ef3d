//! String ops.

use pct_bytecode::Encoding;
use pct_heap::{Text, Value};

use crate::error::Result;
use crate::pmc::array;
use crate::strings;
use crate::vm::Vm;

/// The place that `position` names in `text`, counting back from the end if it is negative.
#[inline]
fn place(text: Text<'_>, position: i64) -> Option<usize> {
    let place =
        usize::try_from(if position < 0 { position + text.len() as i64 } else { position }).ok()?;
    (place <= text.len()).then_some(place)
}

/// Where `count` characters from `start` end, within `text`.
#[inline]
fn end_of(text: Text<'_>, start: usize, count: i64) -> usize {
    start + (count.max(0) as usize).min(text.len() - start)
}

#[inline]
pub(crate) fn concat<'v>(vm: &'v Vm, left: Text<'v>, right: Text<'v>) -> Result<Text<'v>> {
    if right.is_null() || (right.is_empty() && !left.is_null()) {
        Ok(left)
    } else if left.is_empty() {
        Ok(right)
    } else {
        let tag = match left.tag() {
            same if same == right.tag() => same,
            _ => strings::encoding(left).with(strings::encoding(right)) as u8,
        };
        Ok(left.concat(&vm.heap, tag, right.chars())?)
    }
}

pub(crate) fn repeat<'v>(vm: &'v Vm, text: Text<'v>, count: i64) -> Result<Text<'v>> {
    let count = usize::try_from(count).map_err(|_| error!("Cannot repeat with negative arg"))?;
    Ok(text.repeat(&vm.heap, count)?)
}

#[inline]
pub(crate) fn length(text: Text<'_>) -> i64 {
    text.len() as i64
}

pub(crate) fn byte_length(text: Text<'_>) -> i64 {
    strings::bytes(text).len() as i64
}

#[inline]
pub(crate) fn substring<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    position: i64,
    count: i64,
) -> Result<Text<'v>> {
    let start = place(text, position).or((count < 1 || text.is_empty()).then_some(0));
    match start.filter(|_| !text.is_null()) {
        Some(start) => strings::slice(vm, text, start, end_of(text, start, count)),
        None if text.is_null() => Err(error!("Invalid operation on null string")),
        None => Err(error!("Cannot take substr outside string")),
    }
}

pub(crate) fn substring_to_end<'v>(vm: &'v Vm, text: Text<'v>, position: i64) -> Result<Text<'v>> {
    substring(vm, text, position, i64::MAX)
}

pub(crate) fn replace<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    position: i64,
    count: i64,
    with: Text<'v>,
) -> Result<Text<'v>> {
    let start = place(text, position)
        .ok_or_else(|| error!("Can only replace inside string or index after end of string"))?;
    let after = strings::slice(vm, text, end_of(text, start, count), text.len())?;
    concat(vm, concat(vm, strings::slice(vm, text, 0, start)?, with)?, after)
}

pub(crate) fn chop<'v>(vm: &'v Vm, text: Text<'v>, count: i64) -> Result<Text<'v>> {
    let kept = if count < 0 { count.saturating_neg() } else { length(text) - count };
    strings::slice(vm, text, 0, end_of(text, 0, kept))
}

#[inline]
pub(crate) fn index(haystack: Text<'_>, needle: Text<'_>) -> i64 {
    index_from(haystack, needle, 0)
}

#[inline]
pub(crate) fn index_from(haystack: Text<'_>, needle: Text<'_>, from: i64) -> i64 {
    let from = usize::try_from(from).ok().filter(|_| !needle.is_empty());
    from.and_then(|from| strings::find(haystack, needle, from)).map_or(-1, |found| found as i64)
}

#[inline]
pub(crate) fn first_char(text: Text<'_>) -> Result<i64> {
    char_at(text, 0)
}

#[inline]
pub(crate) fn char_at(text: Text<'_>, position: i64) -> Result<i64> {
    match place(text, position).and_then(|place| text.chars().get(place)) {
        Some(found) => Ok(u32::from(found).into()),
        None if text.is_empty() => Err(error!("Cannot get character of empty string")),
        None if position < 0 => Err(error!("Cannot get character before beginning of string")),
        None => Err(error!("Cannot get character past end of string")),
    }
}

pub(crate) fn character(number: i64) -> Result<char> {
    u32::try_from(number)
        .ok()
        .and_then(char::from_u32)
        .ok_or_else(|| error!("Invalid character number {number}"))
}

#[inline]
pub(crate) fn from_char(vm: &Vm, number: i64) -> Result<Text<'_>> {
    match u8::try_from(number) {
        Ok(byte) => strings::narrow(
            vm,
            if byte.is_ascii() { Encoding::Ascii } else { Encoding::Latin1 },
            &[byte],
        ),
        Err(_) => strings::new(vm, character(number)?.encode_utf8(&mut [0; 4])),
    }
}

fn recase<'v>(vm: &'v Vm, text: Text<'v>, change: fn(&str) -> String) -> Result<Text<'v>> {
    match strings::encoding(text) {
        _ if text.is_null() => Err(error!("Invalid operation on null string")),
        Encoding::Binary => Err(error!("Invalid operation on binary string")),
        encoding => strings::encoded(vm, encoding, &change(&strings::as_str(text))),
    }
}

pub(crate) fn upcase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, str::to_uppercase)
}

pub(crate) fn downcase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, str::to_lowercase)
}

pub(crate) fn titlecase<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    recase(vm, text, |text| {
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        first.to_uppercase() + &rest.to_lowercase()
    })
}

pub(crate) fn join<'v>(vm: &'v Vm, separator: Text<'v>, array: Value<'v>) -> Result<Text<'v>> {
    let items = array::items(array, "join")?;
    let (mut parts, mut tag) = (Vec::with_capacity(items.len()), separator.tag());
    for place in 0..items.len() {
        if place > 0 && !separator.is_empty() {
            parts.push(separator.chars());
        }
        if let Some(part) = array::get(items, place).filter(|&part| !super::compare::is_null(part))
        {
            let part = part.to_text(vm)?;
            tag = tag.max(part.tag());
            parts.push(part.chars());
        }
    }
    Ok(Text::join(&vm.heap, tag, &parts)?)
}

/// An empty separator splits between all characters.
pub(crate) fn split<'v>(vm: &'v Vm, separator: Text<'v>, text: Text<'v>) -> Result<Value<'v>> {
    let mut next = Some(0).filter(|_| !text.is_empty());
    let parts = std::iter::from_fn(|| {
        let start = next?;
        let end = match separator.is_empty() {
            true => Some(start + 1).filter(|&end| end < text.len()),
            false => strings::find(text, separator, start),
        };
        next = end.map(|end| end + separator.len());
        Some(strings::slice(vm, text, start, end.unwrap_or(text.len())))
    });
    array::of_strings(vm, parts)
}

pub(crate) fn sprintf<'v>(vm: &'v Vm, format: Text<'v>, arguments: Value<'v>) -> Result<Text<'v>> {
    strings::sprintf::sprintf(vm, format, array::elements(arguments, "sprintf")?)
}
