//! Unicode's normal forms, its names for characters, and the tags that name languages.
//!
//! The tables are constant data in the program, so none costs anything until it is used.

use icu_locale_core::Locale;
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use pct_heap::Text;

use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

/// `text` in the normal form of this name.
pub(crate) fn normalize<'v>(vm: &'v Vm, text: Text<'v>, form: &str) -> Result<Text<'v>> {
    strings::require_text(text)?;
    let source = strings::as_str(text);
    let normal = match form {
        "NFC" => ComposingNormalizer::new_nfc().normalize(&source),
        "NFKC" => ComposingNormalizer::new_nfkc().normalize(&source),
        "NFD" => DecomposingNormalizer::new_nfd().normalize(&source),
        "NFKD" => DecomposingNormalizer::new_nfkd().normalize(&source),
        _ => return Err(error!("'{form}' is not a normal form: use NFC, NFD, NFKC or NFKD")),
    };
    if normal == source { Ok(text) } else { strings::encoded(vm, strings::encoding(text), &normal) }
}

/// The character with this name or alias. A control character may have both, as `LINE FEED (LF)`.
pub(crate) fn named(name: &str) -> Option<char> {
    match name.strip_suffix(')').and_then(|both| both.split_once(" (")) {
        Some((long, short)) => look_up(long).filter(|&found| look_up(short) == Some(found)),
        None => look_up(name),
    }
}

/// The library panics on a leading hyphen, which no name has.
fn look_up(name: &str) -> Option<char> {
    unicode_names2::character(Some(name).filter(|name| !name.starts_with('-'))?)
}

/// The language and options that a BCP 47 tag names. An empty tag names no language in particular.
pub(crate) fn locale(tag: Text<'_>) -> Result<Locale> {
    if tag.is_empty() {
        return Ok(Locale::UNKNOWN);
    }
    Locale::try_from_str(&strings::as_str(tag))
        .map_err(|_| error!("'{tag}' is not a language tag, such as 'sv' or 'de-AT'"))
}
