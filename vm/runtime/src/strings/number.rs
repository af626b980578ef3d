//! Numbers to text and back, as Parrot spells them.

use pct_heap::Text;

use crate::error::Result;

/// The significant digits that a float prints with.
const DIGITS: usize = 15;

/// Rounds toward zero. NaN and floats out of range give the lowest integer, on every platform.
#[inline]
pub(crate) fn truncate(num: f64) -> i64 {
    if num < -(i64::MIN as f64) { num as i64 } else { i64::MIN }
}

/// The integer that `text` starts with, or 0.
pub(crate) fn parse_int(text: Text<'_>) -> Result<i64> {
    let mut chars = text.chars().iter().skip_while(char::is_ascii_whitespace).peekable();
    let sign =
        if chars.next_if(|&first| first == '-' || first == '+') == Some('-') { -1 } else { 1 };
    let mut digits = chars.map_while(|each| each.to_digit(10));
    let int = digits
        .try_fold(0_i64, |int, digit| int.checked_mul(10)?.checked_add(sign * i64::from(digit)));
    int.ok_or_else(|| error!("Integer value of String '{text}' too big"))
}

/// The float that `text` starts with, or 0.
pub(crate) fn parse_num(text: Text<'_>) -> f64 {
    let rest = text.chars().iter().skip_while(char::is_ascii_whitespace);
    let word: String =
        rest.take_while(|each| each.is_ascii_alphanumeric() || "+-.".contains(*each)).collect();
    word.parse().unwrap_or_else(|_| {
        let skip = |at: usize, set: &str| {
            at + usize::from(word[at..].starts_with(|each| set.contains(each)))
        };
        let digits = |at: usize| at + word[at..].bytes().take_while(u8::is_ascii_digit).count();
        let mantissa = digits(skip(digits(skip(0, "+-")), "."));
        let exponent = digits(skip(skip(mantissa, "eE"), "+-"));
        word[..exponent].parse().or_else(|_| word[..mantissa].parse()).unwrap_or(0.0)
    })
}

pub(crate) fn format_num(num: f64) -> String {
    // Whole numbers are common, and need no rounding. Zero is left out, for it may be negative.
    if (1.0..1e15).contains(&num.abs()) && num as i64 as f64 == num {
        return itoa::Buffer::new().format(num as i64).to_owned();
    }
    non_finite(num).map_or_else(|| general(num, DIGITS, false), str::to_owned)
}

pub(crate) fn non_finite(num: f64) -> Option<&'static str> {
    (!num.is_finite()).then_some(if num.is_nan() {
        "NaN"
    } else if num > 0.0 {
        "Inf"
    } else {
        "-Inf"
    })
}

/// A finite float as C's `%e` gives it.
pub(crate) fn scientific(num: f64, decimals: usize) -> String {
    let (mantissa, exponent) = split_exponent(num, decimals);
    format!("{mantissa}e{exponent:+03}")
}

/// A finite float as C's `%g` gives it.
pub(crate) fn general(num: f64, digits: usize, keep_zeros: bool) -> String {
    let decimals = digits.max(1) - 1;
    let trim = |text: &str| match text.contains('.') && !keep_zeros {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let (mantissa, exponent) = split_exponent(num, decimals);
    match decimals.checked_add_signed(-exponent).filter(|_| exponent >= -4) {
        Some(decimals) => trim(&format!("{num:.decimals$}")),
        None => format!("{}e{exponent:+03}", trim(&mantissa)),
    }
}

fn split_exponent(num: f64, decimals: usize) -> (String, isize) {
    let text = format!("{num:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}
