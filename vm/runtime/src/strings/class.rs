//! Character classes, a bit each, as `cclass.pasm` numbers them.
//!
//! Latin-1 has the classes that a C locale gives it, from a table made at compile time. All other
//! characters have those of their Unicode properties.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

const UPPERCASE: u16 = 1;
const LOWERCASE: u16 = 1 << 1;
const ALPHABETIC: u16 = 1 << 2;
const NUMERIC: u16 = 1 << 3;
const HEXADECIMAL: u16 = 1 << 4;
const WHITESPACE: u16 = 1 << 5;
const PRINTING: u16 = 1 << 6;
const GRAPHICAL: u16 = 1 << 7;
const BLANK: u16 = 1 << 8;
const CONTROL: u16 = 1 << 9;
const PUNCTUATION: u16 = 1 << 10;
const ALPHANUMERIC: u16 = 1 << 11;
const NEWLINE: u16 = 1 << 12;
const WORD: u16 = 1 << 13;
/// Every character is in this class, so `CCLASS_ANY` finds even one that is in no other.
const CHARACTER: u16 = 1 << 15;

const VISIBLE: u16 = PRINTING | GRAPHICAL;
const LETTER: u16 = VISIBLE | ALPHABETIC | ALPHANUMERIC | WORD;
const DIGIT: u16 = VISIBLE | NUMERIC | ALPHANUMERIC | WORD;

/// The classes that `character` is in.
#[inline]
pub(crate) fn of(character: char) -> u16 {
    static LATIN1: [u16; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = CHARACTER | of_latin1(byte as u8);
            byte += 1;
        }
        table
    };
    LATIN1.get(character as usize).copied().unwrap_or_else(|| CHARACTER | of_other(character))
}

const fn of_latin1(byte: u8) -> u16 {
    match byte {
        b'\t' => CONTROL | WHITESPACE | BLANK,
        b'\n'..=b'\r' | 0x85 => CONTROL | WHITESPACE | NEWLINE,
        0..0x20 | 0x7f..0xa0 => CONTROL,
        b' ' => PRINTING | WHITESPACE | BLANK,
        0xa0 => VISIBLE | PUNCTUATION | WHITESPACE,
        b'_' => VISIBLE | PUNCTUATION | WORD,
        b'0'..=b'9' => DIGIT | HEXADECIMAL,
        b'A'..=b'F' => LETTER | UPPERCASE | HEXADECIMAL,
        b'a'..=b'f' => LETTER | LOWERCASE | HEXADECIMAL,
        b'G'..=b'Z' | 0xc0..=0xd6 | 0xd8..=0xde => LETTER | UPPERCASE,
        b'g'..=b'z' | 0xaa | 0xb5 | 0xba | 0xdf..=0xf6 | 0xf8.. => LETTER | LOWERCASE,
        _ => VISIBLE | PUNCTUATION,
    }
}

fn of_other(character: char) -> u16 {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    match category {
        GeneralCategory::Unassigned => 0,
        GeneralCategory::LineSeparator | GeneralCategory::ParagraphSeparator => {
            WHITESPACE | NEWLINE
        }
        GeneralCategory::SpaceSeparator => PRINTING | WHITESPACE | BLANK,
        GeneralCategory::DecimalNumber => DIGIT,
        _ if character.is_uppercase() => LETTER | UPPERCASE,
        _ if character.is_lowercase() => LETTER | LOWERCASE,
        _ if character.is_alphabetic() => LETTER,
        _ if GeneralCategoryGroup::Mark.contains(category) => VISIBLE | WORD,
        GeneralCategory::ConnectorPunctuation => VISIBLE | PUNCTUATION | WORD,
        _ if GeneralCategoryGroup::Punctuation.contains(category) => VISIBLE | PUNCTUATION,
        _ => VISIBLE,
    }
}
