//! String constants: reading their escapes, and writing them so that they read back the same.

use std::borrow::Cow;
use std::fmt::Write;
use std::str::CharIndices;

use bumpalo::Bump;
use pct_bytecode::{Encoding, Literal};
use pct_source::{Diagnostic, Span, error};

/// The escapes that are a single letter.
const LETTERS: [(char, char); 8] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('r', '\r'),
    ('e', '\x1b'),
];

/// A [`Literal`] that is cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Text<'a> {
    pub encoding: Encoding,
    pub chars: &'a str,
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(chars: &'a str) -> Self {
        Self { encoding: if chars.is_ascii() { Encoding::Ascii } else { Encoding::Utf8 }, chars }
    }
}

impl From<Text<'_>> for Literal {
    fn from(text: Text<'_>) -> Self {
        Self { encoding: text.encoding, chars: text.chars.into() }
    }
}

/// Reads a constant in quotes, with or without an encoding before them.
pub(crate) fn read<'a>(
    token: &'a str,
    span: Span,
    arena: &'a Bump,
) -> Result<Text<'a>, Diagnostic> {
    let quote = token.find(['"', '\'']).unwrap_or_default();
    let encoding = token[..quote].strip_suffix(':').map(|name| {
        Encoding::named(name).ok_or_else(|| {
            let span = Span { end: span.start + name.len() as u32, ..span };
            let expected =
                format!("expected one of {}", Encoding::ALL.map(Encoding::name).join(", "));
            error(span, format!("there is no encoding named `{name}`"), expected)
        })
    });
    let inside = Span { start: span.start + quote as u32 + 1, end: span.end - 1, ..span };
    let body = &token[quote + 1..token.len() - 1];
    decode(body, inside, token.ends_with('"'), encoding.transpose()?, arena)
}

/// The string that `body`, which stands at `span`, spells.
pub(crate) fn decode<'a>(
    body: &'a str,
    span: Span,
    has_escapes: bool,
    encoding: Option<Encoding>,
    arena: &'a Bump,
) -> Result<Text<'a>, Diagnostic> {
    if encoding.is_none() && !(has_escapes && body.contains('\\')) {
        return Ok(body.into());
    }
    let mut out = String::with_capacity(body.len());
    let mut chars = body.char_indices();
    while let Some((start, written)) = chars.next() {
        let meant = if written == '\\' { escape(&mut chars) } else { Ok(written) };
        let at =
            Span::new(span.file, span.start as usize + start..span.start as usize + chars.offset());
        let meant = meant.map_err(|expected| {
            let (escape, near) = (&body[start..chars.offset()], excerpt(body, start));
            error(at, format!("Illegal escape sequence {escape} in '{near}'"), expected)
        })?;
        match encoding {
            Some(Encoding::Binary) if !written.is_ascii() => {
                out.extend(body[start..chars.offset()].bytes().map(char::from));
            }
            Some(encoding) if meant > encoding.max_char() => {
                let message = format!("{} has no character {meant:?}", encoding.name());
                let highest = u32::from(encoding.max_char());
                return Err(error(at, message, format!("expected one up to \\x{highest:x}")));
            }
            Some(encoding @ Encoding::ShiftJis) if !encoding.holds(meant) => {
                let message = format!("{} has no character {meant:?}", encoding.name());
                return Err(error(at, message, "expected ASCII or Japanese text"));
            }
            _ => out.push(meant),
        }
    }
    let text = Text::from(&*arena.alloc_str(&out));
    Ok(Text { encoding: encoding.unwrap_or(text.encoding), ..text })
}

/// The part of a line of `text` that lies near `offset`.
fn excerpt(text: &str, offset: usize) -> &str {
    const REACH: usize = 30;
    let before = &text[text.floor_char_boundary(offset.saturating_sub(REACH))..offset];
    let start = offset - before.rsplit('\n').next().map_or(0, str::len);
    text[start..text.floor_char_boundary(offset + REACH)].lines().next().unwrap_or_default()
}

/// A source file with an escape in place of each byte that is not UTF-8 but stands within an
/// `iso-8859-1:` or `binary:` string, where a byte is a character.
pub fn escape_raw_bytes(source: &[u8]) -> Cow<'_, [u8]> {
    if str::from_utf8(source).is_ok() {
        return source.into();
    }
    let mut out = Vec::with_capacity(source.len());
    let (mut is_inside, mut is_escaped) = (false, false);
    for chunk in source.utf8_chunks() {
        for byte in chunk.valid().bytes() {
            match byte {
                b'"' if !is_inside => {
                    is_inside = out.ends_with(b"iso-8859-1:") || out.ends_with(b"binary:")
                }
                b'"' | b'\n' if !is_escaped => is_inside = false,
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
            out.push(byte);
        }
        match is_inside && !is_escaped {
            true => out.extend(chunk.invalid().escape_ascii()),
            false => out.extend(chunk.invalid()),
        }
    }
    out.into()
}

/// Reads what follows a backslash. The error says what was expected.
fn escape(chars: &mut CharIndices<'_>) -> Result<char, &'static str> {
    if chars.as_str().starts_with(|first| ('0'..='7').contains(&first)) {
        return number(chars, 8, 1, 3, "expected octal digits");
    }
    match chars.next().ok_or("expected a character after the backslash")?.1 {
        'x' if chars.as_str().starts_with('{') => {
            chars.next();
            let expected = "expected 1 to 8 hex digits and `}`";
            let meant = number(chars, 16, 1, 8, expected)?;
            chars.next().filter(|next| next.1 == '}').and(Some(meant)).ok_or(expected)
        }
        'x' => number(chars, 16, 1, 2, "expected 1 or 2 hex digits"),
        'u' => number(chars, 16, 4, 4, "expected 4 hex digits"),
        'U' => number(chars, 16, 8, 8, "expected 8 hex digits"),
        'c' => match chars.next() {
            Some((_, letter @ ('@'..='_' | 'a'..='z'))) => Ok(char::from(letter as u8 & 0x1f)),
            _ => Err("expected a letter after `\\c`"),
        },
        letter if letter.is_ascii_alphabetic() => LETTERS
            .iter()
            .find_map(|&(name, meant)| (name == letter).then_some(meant))
            .ok_or("expected an escape such as `\\n` or `\\x41`; a backslash itself is `\\\\`"),
        other => Ok(other),
    }
}

fn number(
    chars: &mut CharIndices<'_>,
    radix: u32,
    fewest: usize,
    most: usize,
    expected: &'static str,
) -> Result<char, &'static str> {
    let rest = chars.as_str();
    let count = rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    chars.take(count).for_each(drop);
    let value = u32::from_str_radix(&rest[..count], radix).ok().filter(|_| count >= fewest);
    char::from_u32(value.ok_or(expected)?).ok_or("expected the number of a Unicode character")
}

/// The constant that reads as `text`.
pub(crate) fn quote<'a>(text: impl Into<Text<'a>>) -> String {
    let Text { encoding, chars } = text.into();
    let mut out = String::with_capacity(chars.len() + 2);
    if encoding != Encoding::Ascii {
        out.extend([encoding.name(), ":"]);
    }
    out.push('"');
    for each in chars.chars() {
        if let Some(&(letter, _)) = LETTERS.iter().find(|entry| entry.1 == each) {
            out.extend(['\\', letter]);
        } else if matches!(each, '"' | '\\') {
            out.extend(['\\', each]);
        } else if matches!(each, ' '..='~')
            || (encoding == Encoding::Utf8 && each.is_alphanumeric())
        {
            out.push(each);
        } else {
            let _ = write!(out, "\\x{{{:x}}}", u32::from(each));
        }
    }
    out + "\""
}
