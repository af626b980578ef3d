//! Upper, lower, title and folded case.
//!
//! A string in an encoding of single bytes keeps its length and its encoding, so a letter whose
//! other case does not fit stays as it is. Other strings get Unicode's full mappings.

use pct_heap::{Chars, Text};

use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Upper,
    Lower,
    Title,
    Folded,
}

impl Case {
    fn check(self, text: Text<'_>) -> Result<()> {
        if text.is_null() {
            let op = ["upcase", "downcase", "titlecase", "foldcase"][self as usize];
            return Err(error!(UnexpectedNull: "Can't {op} NULL string"));
        }
        strings::require_text(text)
    }

    fn of_byte(self, place: usize, byte: u8) -> u8 {
        let raises = self == Self::Upper || (self == Self::Title && place == 0);
        match byte {
            b'a'..=b'z' | 0xe0..0xf7 | 0xf8..0xff if raises => byte - 0x20,
            b'A'..=b'Z' | 0xc0..0xd7 | 0xd8..0xdf if !raises => byte + 0x20,
            _ => byte,
        }
    }
}

pub(crate) fn recase<'v>(vm: &'v Vm, text: Text<'v>, case: Case) -> Result<Text<'v>> {
    case.check(text)?;
    let encoding = strings::encoding(text);
    let changed: Vec<u8> = match text.chars() {
        Chars::Narrow(bytes) if encoding.max_char() <= '\u{ff}' || bytes.is_ascii() => {
            bytes.iter().enumerate().map(|(place, &byte)| case.of_byte(place, byte)).collect()
        }
        Chars::Wide(chars)
            if encoding.max_char() <= '\u{ff}' || chars.iter().all(char::is_ascii) =>
        {
            chars.iter().enumerate().map(|(place, &each)| case.of_byte(place, each as u8)).collect()
        }
        _ => return strings::encoded(vm, encoding, &full(&strings::as_str(text), case)),
    };
    strings::narrow(vm, encoding, &changed)
}

fn full(text: &str, case: Case) -> String {
    match case {
        Case::Upper => text.to_uppercase(),
        Case::Lower | Case::Folded => text.to_lowercase(),
        Case::Title => {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1));
            first.to_uppercase() + &rest.to_lowercase()
        }
    }
}
