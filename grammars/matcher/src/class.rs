//! Sets of characters.
//!
//! Each character has a *symbol*. An ASCII character is its own symbol; any other has its
//! [`Category`] in the bits above its code point. "Every letter" is then one range of symbols, so
//! all sets are short lists of ranges, with exact unions and complements and no Unicode tables.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

const CODE_POINT_BITS: u32 = 21;
const LAST_SYMBOL: u32 = (8 << CODE_POINT_BITS) - 1;

/// Every character is in exactly one category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// An upper-case letter.
    Upper = 1,
    /// A lower-case letter.
    Lower,
    /// A letter without case.
    Caseless,
    /// A digit or other numeral.
    Numeral,
    /// Whitespace within a line.
    Blank,
    /// Whitespace that ends a line.
    Break,
    /// Anything else.
    Other,
}

impl Category {
    fn of(character: char) -> Self {
        match character {
            '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Self::Break,
            _ if character.is_whitespace() => Self::Blank,
            _ if character.is_numeric() => Self::Numeral,
            _ if !character.is_alphabetic() => Self::Other,
            _ if character.is_uppercase() => Self::Upper,
            _ if character.is_lowercase() => Self::Lower,
            _ => Self::Caseless,
        }
    }
}

/// Whether `character` is a letter, a numeral or `_`.
#[inline]
pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn symbol(character: char) -> u32 {
    let category = if character.is_ascii() { 0 } else { Category::of(character) as u32 };
    category << CODE_POINT_BITS | u32::from(character)
}

/// The symbol of the character at byte `at`, and its length.
#[inline]
pub(crate) fn symbol_at(text: &str, at: usize) -> Option<(u32, usize)> {
    match *text.as_bytes().get(at)? {
        byte @ ..0x80 => Some((u32::from(byte), 1)),
        _ => wide_symbol_at(text, at),
    }
}

#[inline(never)]
fn wide_symbol_at(text: &str, at: usize) -> Option<(u32, usize)> {
    text[at..].chars().next().map(|character| (symbol(character), character.len_utf8()))
}

/// A set of characters, in the form for building and combining.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CharSet {
    /// Sorted, and neither overlapping nor touching.
    ranges: Vec<(u32, u32)>,
}

impl CharSet {
    fn normalised(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1 + 1;
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
        Self { ranges }
    }

    /// Every character.
    pub fn any() -> Self {
        Self::default().complement()
    }

    /// One character.
    pub fn single(character: char) -> Self {
        let symbol = symbol(character);
        Self { ranges: vec![(symbol, symbol)] }
    }

    /// The characters of `range`.
    pub fn range(range: RangeInclusive<char>) -> Self {
        let (low, high) = (u32::from(*range.start()), u32::from(*range.end()));
        let wide = (1..8).map(|category| category << CODE_POINT_BITS);
        let wide = wide.map(|base| (base + low.max(0x80), base + high));
        let ranges = wide.chain([(low, high.min(0x7f))]).filter(|(low, high)| low <= high);
        Self::normalised(ranges.collect())
    }

    /// The characters of `categories`.
    pub fn categories(categories: &[Category]) -> Self {
        let ascii = ('\0'..='\x7f').filter(|&ascii| categories.contains(&Category::of(ascii)));
        let wide = categories.iter().map(|&category| (category as u32) << CODE_POINT_BITS);
        let wide = wide.map(|base| (base, base + (1 << CODE_POINT_BITS) - 1));
        Self::normalised(ascii.map(|ascii| (ascii.into(), ascii.into())).chain(wide).collect())
    }

    /// The characters in either set.
    pub fn union(&self, other: &Self) -> Self {
        Self::normalised([&self.ranges[..], &other.ranges].concat())
    }

    /// The characters not in this set.
    pub fn complement(&self) -> Self {
        let starts = [0].into_iter().chain(self.ranges.iter().map(|range| range.1 + 1));
        let ends = self.ranges.iter().map(|range| range.0).chain([LAST_SYMBOL + 1]);
        let gaps = starts.zip(ends).filter(|(start, end)| start < end);
        Self { ranges: gaps.map(|(start, end)| (start, end - 1)).collect() }
    }

    /// The characters in this set and not in `other`.
    pub fn minus(&self, other: &Self) -> Self {
        self.complement().union(other).complement()
    }

    /// The set's symbols, as sorted inclusive ranges.
    pub fn symbols(&self) -> &[(u32, u32)] {
        &self.ranges
    }

    /// Whether the set holds the character with this symbol.
    pub fn has_symbol(&self, symbol: u32) -> bool {
        covers(&self.ranges, symbol)
    }
}

/// The union of the sets.
impl FromIterator<CharSet> for CharSet {
    fn from_iter<Sets: IntoIterator<Item = Self>>(sets: Sets) -> Self {
        Self::normalised(sets.into_iter().flat_map(|set| set.ranges).collect())
    }
}

fn covers(ranges: &[(u32, u32)], symbol: u32) -> bool {
    let at = ranges.partition_point(|range| range.1 < symbol);
    ranges.get(at).is_some_and(|range| range.0 <= symbol)
}

/// A set of characters, in the form for matching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// A bit for each byte. Those of non-ASCII bytes are clear, which ends the fast loop.
    bytes: [u64; 4],
    wide: Vec<(u32, u32)>,
}

impl From<&CharSet> for Class {
    fn from(set: &CharSet) -> Self {
        let mut bytes = [0; 4];
        for ascii in (0..0x80).filter(|&ascii| set.has_symbol(ascii)) {
            bytes[ascii as usize / 64] |= 1 << (ascii % 64);
        }
        Self { bytes, wide: set.ranges.iter().copied().filter(|range| range.1 >= 0x80).collect() }
    }
}

impl Class {
    #[inline(always)]
    fn has_byte(&self, byte: u8) -> bool {
        self.bytes[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }

    #[inline(never)]
    fn step_wide(&self, text: &str, at: usize) -> Option<usize> {
        let (symbol, length) = wide_symbol_at(text, at)?;
        covers(&self.wide, symbol).then_some(at + length)
    }

    /// The end of the character at `at`, if it is in the class.
    #[inline(always)]
    pub(crate) fn step(&self, text: &str, at: usize) -> Option<usize> {
        match *text.as_bytes().get(at)? {
            byte if self.has_byte(byte) => Some(at + 1),
            ..0x80 => None,
            _ => self.step_wide(text, at),
        }
    }

    /// The end of the run of the class's characters that starts at `at`.
    #[inline(always)]
    pub(crate) fn span(&self, text: &str, mut at: usize) -> usize {
        while let Some(next) = self.step(text, at) {
            at = next;
        }
        at
    }
}
