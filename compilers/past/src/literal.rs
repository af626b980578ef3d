//! Backslash escapes, shared by PAST's strings and by any language that wants C's.

use std::fmt::Write;

/// Replaces the escapes in `text`, or gives the offset of the first that is not valid.
///
/// They are `\a \b \e \f \n \r \t \v`, one to three octal digits, `\xHH`, `\u{H…}`, and a
/// backslash before punctuation or a space, which stands for that character.
pub fn unescape(text: &str) -> Result<String, usize> {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let (meaning, length) = escape(after).ok_or(text.len() - after.len() - 1)?;
        out.push_str(before);
        out.push(meaning);
        rest = &after[length..];
    }
    Ok(out + rest)
}

/// The meaning and the length of what follows a backslash.
fn escape(text: &str) -> Option<(char, usize)> {
    let digits = |from: usize, most: usize, radix: u32| {
        let count = text[from..].chars().take(most).take_while(|each| each.is_digit(radix)).count();
        let code = u32::from_str_radix(&text[from..from + count], radix).ok()?;
        Some((char::from_u32(code)?, from + count))
    };
    match text.chars().next()? {
        '0'..='7' => digits(0, 3, 8),
        'x' => digits(1, 2, 16),
        'u' if text.starts_with("u{") => {
            let (meaning, end) = digits(2, 6, 16)?;
            text[end..].starts_with('}').then_some((meaning, end + 1))
        }
        other if other.is_ascii_punctuation() || other == ' ' => Some((other, 1)),
        letter => Some((b"\x07\x08\x1b\x0c\n\r\t\x0b"["abefnrtv".find(letter)?] as char, 1)),
    }
}

/// Appends `text` between two `quote`s, escaped so that [`unescape`] gives it back.
pub(crate) fn quote(out: &mut String, text: &str, quote: char) {
    out.push(quote);
    for each in text.chars() {
        match each {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if each == quote || each == '\\' => out.extend(['\\', each]),
            _ if each.is_control() => _ = write!(out, "{}", each.escape_unicode()),
            _ => out.push(each),
        }
    }
    out.push(quote);
}
