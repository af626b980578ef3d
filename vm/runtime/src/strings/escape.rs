//! Strings to and from the backslash escapes of PIR's double quotes.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use pct_heap::Text;

use crate::error::Result;
use crate::strings;

/// The letters that follow a backslash, and what they stand for.
const LETTERS: [(char, char); 9] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('f', '\x0c'),
    ('r', '\r'),
    ('e', '\x1b'),
    ('"', '"'),
    ('\\', '\\'),
];

pub(crate) fn escape(text: Text<'_>) -> String {
    let mut out = String::with_capacity(text.len());
    for each in text.chars().iter() {
        match (LETTERS.iter().find(|&&(_, meaning)| meaning == each), u32::from(each)) {
            (Some(&(letter, _)), _) => out.extend(['\\', letter]),
            (None, 0x20..0x7f) => out.push(each),
            (None, number @ 0x100..0x10000) => out += &format!("\\u{number:04x}"),
            (None, number) => out += &format!("\\x{{{number:x}}}"),
        }
    }
    out
}

pub(crate) fn unescape(text: Text<'_>) -> Result<String> {
    let (mut chars, mut out) = (text.chars().iter().peekable(), String::new());
    while let Some(next) = chars.next() {
        if next != '\\' {
            out.push(next);
            continue;
        }
        let letter = chars.peek().map(char::to_string).unwrap_or_default();
        let number = sequence(&mut chars).ok_or_else(
            || error!(InvalidCharacter: "Illegal escape sequence \\{letter} in '{text}'"),
        )?;
        out.push(strings::character(number.into())?);
    }
    Ok(out)
}

/// The number of the character that the text after a backslash stands for.
fn sequence(chars: &mut Peekable<impl Iterator<Item = char>>) -> Option<u32> {
    if chars.peek()?.is_digit(8) {
        return digits(chars, 8, 1..=3);
    }
    match chars.next()? {
        'x' if chars.next_if_eq(&'{').is_some() => {
            digits(chars, 16, 1..=8).filter(|_| chars.next() == Some('}'))
        }
        'x' => digits(chars, 16, 1..=2),
        'u' => digits(chars, 16, 4..=4),
        'U' => digits(chars, 16, 8..=8),
        'c' => chars.next().filter(char::is_ascii_uppercase).map(|letter| u32::from(letter) - 0x40),
        'v' => Some(0x0b),
        same @ ('?' | '\'') => Some(same.into()),
        other => {
            LETTERS.iter().find(|&&(letter, _)| letter == other).map(|&(_, meaning)| meaning.into())
        }
    }
}

fn digits(
    chars: &mut Peekable<impl Iterator<Item = char>>,
    radix: u32,
    count: RangeInclusive<usize>,
) -> Option<u32> {
    let digits: String = std::iter::from_fn(|| chars.next_if(|each| each.is_digit(radix)))
        .take(*count.end())
        .collect();
    u32::from_str_radix(&digits, radix).ok().filter(|_| count.contains(&digits.len()))
}
