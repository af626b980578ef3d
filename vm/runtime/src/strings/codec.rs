//! Where strings meet bytes. Files, buffers and `trans_encoding` all come through here.
//!
//! Nothing is replaced or dropped: bytes that are not text, and characters that do not fit, are
//! errors.

use std::borrow::Cow;

use encoding_rs::SHIFT_JIS;
use pct_bytecode::Encoding;
use pct_heap::{Chars, Text};

use super::{as_str, ebcdic, encoding, narrow, tagged};
use crate::error::{Result, Throw};
use crate::vm::Vm;

/// The string that `bytes` spell in `encoding`.
pub(crate) fn decode<'v>(vm: &'v Vm, encoding: Encoding, bytes: &[u8]) -> Result<Text<'v>> {
    let text: Cow<'_, str> = match encoding {
        Encoding::Ascii if !bytes.is_ascii() => {
            return Err(error!(InvalidStringRepresentation: "Invalid character in ASCII string"));
        }
        Encoding::Ascii | Encoding::Latin1 | Encoding::Binary => {
            return narrow(vm, encoding, bytes);
        }
        Encoding::Ebcdic => return narrow(vm, encoding, &reorder(bytes, &ebcdic::CHARS)),
        Encoding::Utf8 => str::from_utf8(bytes).map_err(|fault| bad_utf8(bytes, fault))?.into(),
        Encoding::Utf16 => from_utf16(bytes)?.into(),
        Encoding::Ucs2 => one_unit_each(bytes, encoding, |unit| u16::from_le_bytes(unit).into())?,
        Encoding::Ucs4 => one_unit_each(bytes, encoding, u32::from_le_bytes)?,
        Encoding::ShiftJis => SHIFT_JIS
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or_else(|| invalid(encoding))?,
    };
    if !text.is_ascii() && !text.chars().all(|each| encoding.holds(each)) {
        return Err(invalid(encoding));
    }
    tagged(vm, encoding, &text)
}

fn reorder(bytes: &[u8], table: &[u8; 256]) -> Vec<u8> {
    bytes.iter().map(|&byte| table[usize::from(byte)]).collect()
}

fn units<const N: usize>(bytes: &[u8]) -> Option<impl Iterator<Item = [u8; N]>> {
    let (units, rest) = bytes.as_chunks();
    rest.is_empty().then(|| units.iter().copied())
}

fn from_utf16(bytes: &[u8]) -> Result<String> {
    let unaligned = || error!(MalformedUtf16: "Unaligned end in UTF-16 string");
    let mut chars = char::decode_utf16(units(bytes).ok_or_else(unaligned)?.map(u16::from_le_bytes));
    chars.by_ref().collect::<Result<_, _>>().map_err(|fault| {
        match fault.unpaired_surrogate() < 0xdc00 && chars.next().is_none() {
            true => unaligned(),
            false => error!(MalformedUtf16: "Malformed UTF-16 string"),
        }
    })
}

fn one_unit_each<const N: usize>(
    bytes: &[u8],
    encoding: Encoding,
    number: impl Fn([u8; N]) -> u32,
) -> Result<Cow<'static, str>> {
    let name = title(encoding);
    let units =
        units(bytes).ok_or_else(|| error!(InvalidCharacter: "Unaligned end in {name} string"))?;
    let text: Option<_> = units.map(number).map(char::from_u32).collect();
    text.ok_or_else(|| invalid(encoding))
}

/// An encoding's name as messages have it.
fn title(encoding: Encoding) -> &'static str {
    match encoding {
        Encoding::Utf8 => "UTF-8",
        Encoding::Utf16 => "UTF-16",
        Encoding::Ucs2 => "UCS-2",
        Encoding::Ucs4 => "UCS-4",
        Encoding::ShiftJis => "Shift-JIS",
        other => other.name(),
    }
}

#[cold]
fn invalid(encoding: Encoding) -> Throw {
    match encoding {
        Encoding::Utf16 => error!(InvalidCharacter: "Non-character in UTF-16 string"),
        _ => error!(InvalidCharacter: "Invalid character in {} string", title(encoding)),
    }
}

#[cold]
fn bad_utf8(bytes: &[u8], fault: std::str::Utf8Error) -> Throw {
    match bytes[fault.valid_up_to()..] {
        _ if fault.error_len().is_none() => error!(MalformedUtf8: "Unaligned end in UTF-8 string"),
        [0xe0, 0x80..0xa0, ..] | [0xf0, 0x80..0x90, ..] => {
            error!(MalformedUtf8: "Overlong form in UTF-8 string")
        }
        [0xed, 0xa0..0xc0, ..] | [0xf4, 0x90..0xc0, ..] => invalid(Encoding::Utf8),
        _ => error!(MalformedUtf8: "Malformed UTF-8 string"),
    }
}

/// The bytes of `text` in `encoding`. Those of `binary` are the string's own.
pub(crate) fn encode(text: Text<'_>, encoding: Encoding) -> Result<Cow<'_, [u8]>> {
    if encoding == Encoding::Binary {
        return Ok(bytes(text));
    }
    check_fit(text, encoding)?;
    Ok(spell(text, encoding))
}

/// The bytes of `text` in its own encoding.
#[inline]
pub(crate) fn bytes(text: Text<'_>) -> Cow<'_, [u8]> {
    spell(text, encoding(text))
}

/// The same characters in another encoding.
pub(crate) fn transcode<'v>(vm: &'v Vm, text: Text<'v>, encoding: Encoding) -> Result<Text<'v>> {
    check_fit(text, encoding)?;
    Ok(text.with_tag(&vm.heap, encoding as u8)?)
}

fn check_fit(text: Text<'_>, target: Encoding) -> Result<()> {
    let fits = target == encoding(text)
        || target.max_char() == char::MAX
        || text.chars().iter().all(|each| target.holds(each));
    match target {
        _ if fits => Ok(()),
        Encoding::Ucs2 => Err(error!(InvalidEncoding: "Lossy conversion to UCS-2")),
        Encoding::ShiftJis => Err(error!(LossyConversion: "Lossy conversion to Shift-JIS")),
        _ => Err(error!(LossyConversion: "Lossy conversion to single byte encoding")),
    }
}

/// The bytes of `text` in an encoding that holds it.
fn spell(text: Text<'_>, encoding: Encoding) -> Cow<'_, [u8]> {
    let chars = text.chars().iter();
    match (encoding, text.chars()) {
        (Encoding::Ascii | Encoding::Latin1 | Encoding::Binary, Chars::Narrow(bytes)) => {
            bytes.into()
        }
        (Encoding::Utf8 | Encoding::ShiftJis, Chars::Narrow(bytes)) if bytes.is_ascii() => {
            bytes.into()
        }
        (Encoding::Ascii | Encoding::Latin1 | Encoding::Binary, _) => {
            chars.map(|each| each as u8).collect()
        }
        (Encoding::Ebcdic, _) => chars.map(|each| ebcdic::BYTES[usize::from(each as u8)]).collect(),
        (Encoding::Utf8, _) => chars.collect::<String>().into_bytes().into(),
        (Encoding::Utf16 | Encoding::Ucs2, _) => {
            as_str(text).encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        (Encoding::Ucs4, _) => chars.flat_map(|each| u32::from(each).to_le_bytes()).collect(),
        (Encoding::ShiftJis, _) => SHIFT_JIS.encode(&as_str(text)).0.into_owned().into(),
    }
}

/// How many bytes and how many characters are in the longest start of `bytes` that is at most
/// `most` whole characters. Only first bytes are looked at, so [`decode`] may still refuse it.
pub(crate) fn measure(encoding: Encoding, bytes: &[u8], most: usize) -> (usize, usize) {
    let (mut end, mut count) = (0, 0);
    while count < most {
        let size = match (encoding, &bytes[end..]) {
            (Encoding::Utf8, [first @ 0xc2..0xf5, ..]) => first.leading_ones() as usize,
            (Encoding::Utf16, [_, 0xd8..0xdc, ..]) | (Encoding::Ucs4, _) => 4,
            (Encoding::Utf16 | Encoding::Ucs2, _) => 2,
            (Encoding::ShiftJis, [0x81..0xa0 | 0xe0..0xfd, ..]) => 2,
            _ => 1,
        };
        if end + size > bytes.len() {
            break;
        }
        (end, count) = (end + size, count + 1);
    }
    (end, count)
}
