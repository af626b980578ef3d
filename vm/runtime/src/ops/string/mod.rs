//! String ops: taking strings apart and putting them together.
//!
//! Positions count characters, whatever the encoding.

pub(crate) mod encoding;
pub(crate) mod unicode;

use pct_bytecode::Encoding;
use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::object::{instance, language};
use crate::pmc::string::texts_of;
use crate::pmc::vtable::Operator;
use crate::pmc::{Type, array};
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

pub(crate) fn empty(vm: &Vm) -> Result<Text<'_>> {
    strings::ascii(vm, "")
}

fn times(count: i64) -> Result<usize> {
    usize::try_from(count).map_err(|_| error!(NegRepeat: "Cannot repeat with negative arg"))
}

pub(crate) fn repeat<'v>(vm: &'v Vm, text: Text<'v>, count: i64) -> Result<Text<'v>> {
    Ok(text.repeat(&vm.heap, times(count)?)?)
}

/// Repetition as an operator on PMCs.
pub(crate) struct Repeat;

impl super::arithmetic::Fixed for Repeat {
    const OPERATOR: Operator = Operator::Repeat;
}

#[inline]
pub(crate) fn length(text: Text<'_>) -> i64 {
    text.len() as i64
}

#[inline]
pub(crate) fn substring<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    position: i64,
    count: i64,
) -> Result<Text<'v>> {
    let start = place(text, position).or((count < 1).then_some(0));
    match start.filter(|_| !text.is_null()) {
        Some(start) => strings::slice(vm, text, start, end_of(text, start, count)),
        None if text.is_null() => Err(strings::null_string()),
        None => Err(error!(SubstrOutOfString: "Cannot take substr outside string")),
    }
}

pub(crate) fn substring_to_end<'v>(vm: &'v Vm, text: Text<'v>, position: i64) -> Result<Text<'v>> {
    substring(vm, text, position, length(text))
}

pub(crate) fn substring_of_pmc<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    position: i64,
    count: i64,
) -> Result<Text<'v>> {
    substring(vm, Datum::Pmc(value).to_text(vm)?, position, count)
}

pub(crate) fn replace<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    position: i64,
    count: i64,
    with: Text<'v>,
) -> Result<Text<'v>> {
    if text.is_null() {
        return Err(error!(UnexpectedNull: "Can't replace in NULL string"));
    }
    let start = place(text, position).ok_or_else(
        || error!(SubstrOutOfString: "Can only replace inside string or index after end of string"),
    )?;
    let end = if count < 0 { text.len() } else { end_of(text, start, count) };
    let after = strings::slice(vm, text, end, text.len())?;
    concat(vm, concat(vm, strings::slice(vm, text, 0, start)?, with)?, after)
}

pub(crate) fn chop<'v>(vm: &'v Vm, text: Text<'v>, count: i64) -> Result<Text<'v>> {
    if text.is_null() {
        return Err(strings::null_string());
    }
    let kept = if count < 0 { count.saturating_neg() } else { length(text) - count };
    strings::slice(vm, text, 0, end_of(text, 0, kept))
}

#[inline]
pub(crate) fn index(haystack: Text<'_>, needle: Text<'_>) -> Result<i64> {
    index_from(haystack, needle, 0)
}

#[inline]
pub(crate) fn index_from(haystack: Text<'_>, needle: Text<'_>, from: i64) -> Result<i64> {
    if haystack.is_null() {
        return Err(strings::null_string());
    }
    let from = usize::try_from(from).ok().filter(|_| !needle.is_empty());
    Ok(from.and_then(|from| strings::find(haystack, needle, from)).map_or(-1, |found| found as i64))
}

pub(crate) fn last_index(haystack: Text<'_>, needle: Text<'_>) -> i64 {
    last_index_from(haystack, needle, length(haystack))
}

pub(crate) fn last_index_from(haystack: Text<'_>, needle: Text<'_>, from: i64) -> i64 {
    let from =
        usize::try_from(from).ok().filter(|&from| from <= haystack.len() && !needle.is_empty());
    from.and_then(|from| strings::find_last(haystack, needle, from))
        .map_or(-1, |found| found as i64)
}

#[inline]
pub(crate) fn first_char(text: Text<'_>) -> Result<i64> {
    char_at(text, 0)
}

#[inline]
pub(crate) fn char_at(text: Text<'_>, position: i64) -> Result<i64> {
    match place(text, position).and_then(|place| text.chars().get(place)) {
        Some(found) => Ok(u32::from(found).into()),
        None if text.is_null() => Err(strings::null_string()),
        None if text.is_empty() => {
            Err(error!(OrdOutOfString: "Cannot get character of empty string"))
        }
        None if position < 0 => {
            Err(error!(OrdOutOfString: "Cannot get character before beginning of string"))
        }
        None => Err(error!(OrdOutOfString: "Cannot get character past end of string")),
    }
}

#[inline]
pub(crate) fn from_char(vm: &Vm, number: i64) -> Result<Text<'_>> {
    match u8::try_from(number) {
        Ok(byte) => strings::narrow(
            vm,
            if byte.is_ascii() { Encoding::Ascii } else { Encoding::Latin1 },
            &[byte],
        ),
        Err(_) => strings::new(vm, strings::character(number)?.encode_utf8(&mut [0; 4])),
    }
}

pub(crate) fn join<'v>(vm: &'v Vm, separator: Text<'v>, array: Value<'v>) -> Result<Text<'v>> {
    strings::join(vm, separator, &texts_of(vm, array)?)
}

/// The parts of `text` between occurrences of `separator`; or, if that is empty, its characters.
pub(crate) fn parts<'v>(
    vm: &'v Vm,
    separator: Text<'v>,
    text: Text<'v>,
) -> impl Iterator<Item = Result<Text<'v>>> {
    let mut next = Some(0).filter(|_| !text.is_empty());
    std::iter::from_fn(move || {
        let start = next?;
        let end = match separator.is_empty() {
            true => Some(start + 1).filter(|&end| end < text.len()),
            false => strings::find(text, separator, start),
        };
        next = end.map(|end| end + separator.len());
        Some(strings::slice(vm, text, start, end.unwrap_or(text.len())))
    })
}

pub(crate) fn split<'v>(vm: &'v Vm, separator: Text<'v>, text: Text<'v>) -> Result<Value<'v>> {
    if separator.is_null() || text.is_null() {
        return Ok(Value::NULL);
    }
    let strings = array::of_strings(vm, parts(vm, separator, text))?;
    let Some(class) = language::mapped(vm, Type::ResizableStringArray)? else { return Ok(strings) };
    let mapped = class.instantiate(vm, None)?;
    super::pmc::set_value(vm, instance::delegate(mapped), strings.into()).map(|_| mapped)
}

pub(crate) use crate::strings::sprintf::sprintf;

pub(crate) fn sprintf_into<'v>(
    vm: &'v Vm,
    target: Value<'v>,
    format: Value<'v>,
    arguments: Value<'v>,
) -> Result<Value<'v>> {
    let text = sprintf(vm, Datum::Pmc(format).to_text(vm)?, arguments)?;
    super::pmc::set_value(vm, target, text.into())
}

/// The collector moves nothing, so every string is pinned already.
pub(crate) fn pin(_: &Vm, _: Text<'_>) -> Result<()> {
    Ok(())
}
