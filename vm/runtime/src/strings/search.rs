//! Finding one string in another, in time that grows with the distance to the match.
//!
//! Narrow strings are searched as bytes. Wide ones are searched as UTF-8, in windows that double
//! in size, so that a near match costs little.

use std::ops::Range;

use pct_heap::{Chars, Text};

/// Where `needle` first occurs in `haystack` at or after `from`, in linear time.
#[inline]
pub(crate) fn find(haystack: Text<'_>, needle: Text<'_>, from: usize) -> Option<usize> {
    let found = match (haystack.chars(), needle.chars()) {
        (Chars::Narrow(bytes), Chars::Narrow(&[only])) => memchr::memchr(only, bytes.get(from..)?),
        (Chars::Narrow(bytes), Chars::Narrow(wanted)) => {
            memchr::memmem::find(bytes.get(from..)?, wanted)
        }
        (Chars::Wide(chars), wanted) if wanted.len() == 1 => {
            chars.get(from..)?.iter().position(|&each| Some(each) == wanted.get(0))
        }
        (chars, wanted) => find_wide(chars, wanted, from),
    };
    Some(from + found?)
}

fn find_wide(haystack: Chars<'_>, needle: Chars<'_>, from: usize) -> Option<usize> {
    let (wanted, rest) = (needle.iter().collect::<String>(), haystack.len().checked_sub(from)?);
    window_sizes(needle, rest).find_map(|size| {
        let window = window(haystack, from..from + size);
        window.find(&wanted).map(|byte| window[..byte].chars().count())
    })
}

/// Where `needle` last starts in `haystack`, at or before `from`.
pub(crate) fn find_last(haystack: Text<'_>, needle: Text<'_>, from: usize) -> Option<usize> {
    let end = haystack.len().min(from.saturating_add(needle.len()));
    match (haystack.chars(), needle.chars()) {
        (Chars::Narrow(bytes), Chars::Narrow(wanted)) => {
            memchr::memmem::rfind(&bytes[..end], wanted)
        }
        (chars, needle) => {
            let wanted: String = needle.iter().collect();
            window_sizes(needle, end).find_map(|size| {
                let window = window(chars, end - size..end);
                window.rfind(&wanted).map(|byte| end - window[byte..].chars().count())
            })
        }
    }
}

fn window_sizes(needle: Chars<'_>, most: usize) -> impl Iterator<Item = usize> {
    let first = most.min(needle.len() + 32);
    std::iter::successors(Some(first), move |&size| (size < most).then(|| most.min(2 * size)))
}

fn window(chars: Chars<'_>, range: Range<usize>) -> String {
    range.filter_map(|index| chars.get(index)).collect()
}
