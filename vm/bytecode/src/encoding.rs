//! The encodings that a string can carry, and which characters each can hold.

use serde::{Deserialize, Serialize};

/// How a string turns into bytes. Programs know these by number, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Encoding {
    /// Characters below 128.
    Ascii,
    /// Characters below 256, a byte each.
    Latin1,
    /// Bytes that are not text.
    Binary,
    /// Any character, in one to four bytes.
    Utf8,
    /// Any character, in one or two little-endian units of 16 bits.
    Utf16,
    /// Characters below 65,536, in one such unit.
    Ucs2,
    /// Any character, in 32 little-endian bits.
    Ucs4,
    /// The characters of Latin-1, in the order of IBM's code page 037.
    Ebcdic,
    /// Japanese, in one or two bytes, as the WHATWG Encoding Standard has it.
    ShiftJis,
}

/// Each encoding's name, and then its other spellings.
const NAMES: [&[&str]; Encoding::ALL.len()] = [
    &["ascii"],
    &["iso-8859-1", "latin1"],
    &["binary"],
    &["utf8", "unicode", "platform"],
    &["utf16"],
    &["ucs2"],
    &["ucs4"],
    &["ebcdic"],
    &["shift-jis", "shift_jis", "sjis"],
];

impl Encoding {
    /// The encodings in order.
    pub const ALL: [Encoding; 9] = [
        Self::Ascii,
        Self::Latin1,
        Self::Binary,
        Self::Utf8,
        Self::Utf16,
        Self::Ucs2,
        Self::Ucs4,
        Self::Ebcdic,
        Self::ShiftJis,
    ];

    /// The encoding's name in PIR.
    pub fn name(self) -> &'static str {
        NAMES[self as usize][0]
    }

    /// The encoding that PIR calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&encoding| NAMES[encoding as usize].contains(&name))
    }

    /// No character above this fits. Shift-JIS also has gaps below it: see [`Self::holds`].
    #[inline]
    pub fn max_char(self) -> char {
        match self {
            Self::Ascii => '\x7f',
            Self::Latin1 | Self::Binary | Self::Ebcdic => '\u{ff}',
            Self::Ucs2 | Self::ShiftJis => '\u{ffff}',
            Self::Utf8 | Self::Utf16 | Self::Ucs4 => char::MAX,
        }
    }

    /// Whether `character` survives being turned into bytes and back. Like Parrot, no encoding
    /// takes Unicode's 66 noncharacters.
    #[inline]
    pub fn holds(self, character: char) -> bool {
        character <= self.max_char()
            && !is_noncharacter(character)
            && (self != Self::ShiftJis || character.is_ascii() || is_shift_jis(character))
    }

    /// The encoding of a string made from one in this encoding and one in `other`.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (low, high) if low == high => low,
            (Self::Ucs4, _) | (_, Self::Ucs4) => Self::Ucs4,
            (Self::Utf16 | Self::Ucs2, _) | (_, Self::Utf16 | Self::Ucs2) => Self::Utf16,
            (low, high) if low == Self::Ascii || high <= Self::Utf8 => high,
            _ => Self::Utf8,
        }
    }
}

#[inline]
fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{fdd0}'..='\u{fdef}') || u32::from(character) & 0xfffe == 0xfffe
}

/// The encoder writes a few characters as look-alikes, so only a round trip tells.
fn is_shift_jis(character: char) -> bool {
    let mut buffer = [0; 4];
    let text = &*character.encode_utf8(&mut buffer);
    let (bytes, ..) = encoding_rs::SHIFT_JIS.encode(text);
    encoding_rs::SHIFT_JIS.decode_without_bom_handling(&bytes).0 == text
}
