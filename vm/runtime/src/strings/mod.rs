//! Strings as the VM means them: the heap's texts, tagged with an encoding.
//!
//! A text holds characters whatever its encoding, which matters only where a string meets bytes.

mod codec;
mod ebcdic;
pub(crate) mod number;
pub(crate) mod sprintf;

use std::borrow::Cow;

use pct_bytecode::Encoding;
use pct_heap::{Chars, Text};

pub(crate) use self::codec::{bytes, decode, encode, measure, transcode};
use crate::error::Result;
use crate::vm::Vm;

#[inline]
pub(crate) fn encoding(text: Text<'_>) -> Encoding {
    Encoding::ALL[usize::from(text.tag()) % Encoding::ALL.len()]
}

/// A string of characters below 256.
#[inline]
pub(crate) fn narrow<'v>(vm: &'v Vm, encoding: Encoding, chars: &[u8]) -> Result<Text<'v>> {
    let &[only] = chars else {
        return Ok(Text::new(&vm.heap, encoding as u8, Chars::Narrow(chars))?);
    };
    let index = (encoding as usize) << 8 | usize::from(only);
    match vm.characters().get::<Text<'v>>(index) {
        Some(shared) if !shared.is_null() => Ok(shared),
        _ => share_character(vm, encoding, only, index),
    }
}

#[cold]
fn share_character(vm: &Vm, encoding: Encoding, only: u8, index: usize) -> Result<Text<'_>> {
    let text = Text::new(&vm.heap, encoding as u8, Chars::Narrow(&[only]))?;
    vm.characters().set(&vm.heap, index, text);
    Ok(text)
}

pub(crate) fn ascii<'v>(vm: &'v Vm, text: &str) -> Result<Text<'v>> {
    narrow(vm, Encoding::Ascii, text.as_bytes())
}

/// A string in `encoding`, or in UTF-8 if that cannot hold it.
pub(crate) fn encoded<'v>(vm: &'v Vm, encoding: Encoding, text: &str) -> Result<Text<'v>> {
    let fits = text.is_ascii() || text.chars().all(|each| encoding.holds(each));
    tagged(vm, if fits { encoding } else { Encoding::Utf8 }, text)
}

/// A string in `encoding`, which must hold it. It is narrow if it can be.
fn tagged<'v>(vm: &'v Vm, encoding: Encoding, text: &str) -> Result<Text<'v>> {
    if text.is_ascii() {
        return narrow(vm, encoding, text.as_bytes());
    }
    match text.chars().map(u8::try_from).collect::<Result<Vec<u8>, _>>() {
        Ok(bytes) => narrow(vm, encoding, &bytes),
        Err(_) => {
            let chars: Vec<char> = text.chars().collect();
            Ok(Text::new(&vm.heap, encoding as u8, Chars::Wide(&chars))?)
        }
    }
}

/// A string in ASCII if it can be, otherwise in UTF-8.
pub(crate) fn new<'v>(vm: &'v Vm, text: &str) -> Result<Text<'v>> {
    encoded(vm, Encoding::Ascii, text)
}

/// The string's characters, borrowed if they are all ASCII.
#[inline]
pub(crate) fn as_str(text: Text<'_>) -> Cow<'_, str> {
    match text.chars() {
        Chars::Narrow(bytes) if bytes.is_ascii() => String::from_utf8_lossy(bytes),
        chars => chars.iter().collect(),
    }
}

/// The characters from `start` up to `end`, which must be in range.
#[inline]
pub(crate) fn slice<'v>(vm: &'v Vm, text: Text<'v>, start: usize, end: usize) -> Result<Text<'v>> {
    match text.chars().get(start).filter(|_| end == start + 1).map(u8::try_from) {
        Some(Ok(only)) => narrow(vm, encoding(text), &[only]),
        _ => Ok(text.slice(&vm.heap, start, end)?),
    }
}

/// Where `needle` first occurs in `haystack` at or after `from`, in linear time.
#[inline]
pub(crate) fn find(haystack: Text<'_>, needle: Text<'_>, from: usize) -> Option<usize> {
    let found = match (haystack.chars(), needle.chars()) {
        (Chars::Narrow(bytes), Chars::Narrow(&[only])) => memchr::memchr(only, bytes.get(from..)?),
        (Chars::Narrow(bytes), Chars::Narrow(wanted)) => {
            memchr::memmem::find(bytes.get(from..)?, wanted)
        }
        (chars, wanted) => find_wide(chars, wanted, from),
    };
    Some(from + found?)
}

/// Searches windows that double in size as UTF-8, so that a near match costs little.
fn find_wide(haystack: Chars<'_>, needle: Chars<'_>, from: usize) -> Option<usize> {
    let (wanted, rest) = (needle.iter().collect::<String>(), haystack.len().checked_sub(from)?);
    let mut size = needle.len() + 32;
    loop {
        let window: String =
            (from..from + size.min(rest)).filter_map(|index| haystack.get(index)).collect();
        match window.find(&wanted) {
            Some(byte) => return Some(window[..byte].chars().count()),
            None if size >= rest => return None,
            None => size *= 2,
        }
    }
}
