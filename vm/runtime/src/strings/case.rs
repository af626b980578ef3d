//! Upper, lower, title and folded case.
//!
//! A string in an encoding of single bytes keeps its length and its encoding, so a letter whose
//! other case does not fit stays as it is. Other strings get Unicode's full mappings, as does
//! any string whose language is given.

use std::borrow::Cow;

use icu_casemap::{CaseMapper, TitlecaseMapper};
use icu_locale_core::LanguageIdentifier;
use pct_heap::{Chars, Text};
use unicode_segmentation::UnicodeSegmentation;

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
            b'a'..=b'z' | 0xe0..=0xf6 | 0xf8..=0xfe if raises => byte - 0x20,
            b'A'..=b'Z' | 0xc0..=0xd6 | 0xd8..=0xde if !raises => byte + 0x20,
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
        _ => return map_fully(vm, text, case, &LanguageIdentifier::UNKNOWN),
    };
    strings::narrow(vm, encoding, &changed)
}

/// Changes case by the rules of the language with this tag.
pub(crate) fn recase_for<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    case: Case,
    language: Text<'v>,
) -> Result<Text<'v>> {
    case.check(text)?;
    map_fully(vm, text, case, &strings::unicode::locale(language)?.id)
}

fn map_fully<'v>(
    vm: &'v Vm,
    text: Text<'v>,
    case: Case,
    language: &LanguageIdentifier,
) -> Result<Text<'v>> {
    let (mapper, source) = (CaseMapper::new(), strings::as_str(text));
    let changed: Cow<'_, str> = match case {
        Case::Upper => mapper.uppercase_to_string(&source, language),
        Case::Lower => mapper.lowercase_to_string(&source, language),
        Case::Folded if matches!(language.language.as_str(), "tr" | "az") => {
            mapper.fold_turkic_string(&source)
        }
        Case::Folded => mapper.fold_string(&source),
        Case::Title => {
            let title = |word| {
                TitlecaseMapper::new().titlecase_segment_to_string(
                    word,
                    language,
                    Default::default(),
                )
            };
            String::from_iter(source.split_word_bounds().map(title)).into()
        }
    };
    strings::encoded(vm, strings::encoding(text), &changed)
}
