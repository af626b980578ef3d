//! Ops on a string's encoding and its bytes.

use pct_bytecode::Encoding;
use pct_heap::{Chars, Text, Word};

use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

fn numbered(number: i64) -> Option<Encoding> {
    Encoding::ALL.get(usize::try_from(number).ok()?).copied()
}

pub(crate) fn number(text: Text<'_>) -> i64 {
    if text.is_null() { -1 } else { strings::encoding(text) as i64 }
}

pub(crate) fn name(vm: &Vm, number: i64) -> Result<Text<'_>> {
    numbered(number).map_or(Ok(Text::NULL), |encoding| strings::ascii(vm, encoding.name()))
}

pub(crate) fn find(name: Text<'_>) -> Result<i64> {
    let found = Encoding::named(&strings::as_str(name)).map(|encoding| encoding as i64);
    found.ok_or_else(|| error!(InvalidEncoding: "encoding '{name}' not found"))
}

pub(crate) fn transcode<'v>(vm: &'v Vm, text: Text<'v>, number: i64) -> Result<Text<'v>> {
    let encoding =
        numbered(number).ok_or_else(|| error!(InvalidEncoding: "encoding #{number} not found"))?;
    strings::transcode(vm, text, encoding)
}

pub(crate) fn byte_length(text: Text<'_>) -> i64 {
    let length = match strings::encoding(text) {
        Encoding::Ascii | Encoding::Latin1 | Encoding::Binary | Encoding::Ebcdic => text.len(),
        Encoding::Ucs2 => 2 * text.len(),
        Encoding::Ucs4 => 4 * text.len(),
        Encoding::Utf8 | Encoding::Utf16 | Encoding::ShiftJis => strings::bytes(text).len(),
    };
    length as i64
}

pub(crate) fn escape<'v>(vm: &'v Vm, text: Text<'v>) -> Result<Text<'v>> {
    if text.is_null() { Ok(text) } else { strings::ascii(vm, &strings::escape::escape(text)) }
}

/// The questions are numbered as in `stringinfo.pasm`. A string has no flags and no spare room.
pub(crate) fn info(_: &Vm, text: Text<'_>, question: i64) -> Result<i64> {
    Ok(match (question, text.chars()) {
        _ if text.is_null() => 0,
        (1, _) => text.bits() as i64,
        (2, Chars::Narrow(bytes)) => bytes.as_ptr().addr() as i64,
        (2, Chars::Wide(chars)) => chars.as_ptr().addr() as i64,
        (3 | 5, _) => byte_length(text),
        (4, _) => 0,
        (6, _) => text.len() as i64,
        _ => return Err(error!("stringinfo: unknown info type: {question}")),
    })
}
