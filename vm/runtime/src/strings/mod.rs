//! Strings as the VM means them: the heap's texts, tagged with an encoding.
//!
//! A text holds characters whatever its encoding, which matters only where a string meets bytes.

pub(crate) mod case;
pub(crate) mod class;
mod codec;
mod ebcdic;
pub(crate) mod escape;
pub(crate) mod number;
mod search;
pub(crate) mod sprintf;
pub(crate) mod unicode;

use std::borrow::Cow;

use pct_bytecode::Encoding;
use pct_heap::{Chars, Text};

pub(crate) use self::codec::{bytes, decode, encode, measure, transcode};
pub(crate) use self::search::{find, find_last};
use crate::error::{Result, Throw};
use crate::vm::Vm;

#[inline]
pub(crate) fn encoding(text: Text<'_>) -> Encoding {
    Encoding::ALL.get(usize::from(text.tag())).copied().unwrap_or(Encoding::Utf8)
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

/// All the `parts`, with `separator` between them.
pub(crate) fn join<'v>(vm: &'v Vm, separator: Text<'v>, parts: &[Text<'v>]) -> Result<Text<'v>> {
    let mut pieces = Vec::with_capacity(2 * parts.len());
    let mut common = Encoding::Ascii;
    for (place, &part) in parts.iter().enumerate() {
        for piece in [if place == 0 { Text::NULL } else { separator }, part] {
            if !piece.is_empty() {
                common =
                    if pieces.is_empty() { encoding(piece) } else { common.with(encoding(piece)) };
                pieces.push(piece.chars());
            }
        }
    }
    Ok(Text::join(&vm.heap, common as u8, &pieces)?)
}

/// The encoding that a program calls `name`.
pub(crate) fn encoding_named(name: Text<'_>) -> Result<Encoding> {
    Encoding::named(&as_str(name))
        .ok_or_else(|| error!(InvalidEncoding: "invalid encoding '{name}'"))
}

/// The character of this number.
pub(crate) fn character(number: i64) -> Result<char> {
    let found = u32::try_from(number).ok().and_then(char::from_u32);
    found
        .filter(|&found| Encoding::Utf8.holds(found))
        .ok_or_else(|| error!(InvalidCharacter: "Invalid character for UTF-8 encoding"))
}

/// Refuses a binary string, whose bytes have no case, class or normal form.
#[inline]
pub(crate) fn require_text(text: Text<'_>) -> Result<()> {
    match text.tag() == Encoding::Binary as u8 {
        true => Err(error!(InvalidEncoding: "Invalid operation on binary string")),
        false => Ok(()),
    }
}

#[cold]
pub(crate) fn null_string() -> Throw {
    error!(UnexpectedNull: "Invalid operation on null string")
}
