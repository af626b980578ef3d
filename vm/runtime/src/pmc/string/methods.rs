//! The methods of String.

use pct_bytecode::Bank;
use pct_heap::{Text, Value};
use unicode_segmentation::UnicodeSegmentation;

use crate::datum::Datum;
use crate::error::Result;
use crate::ops::{self, string};
use crate::pmc::vtable::{Reply, exactly, optional};
use crate::pmc::{Method, array};
use crate::strings::{self, unicode};
use crate::vm::Vm;

pub(super) const METHODS: &[(&str, Method)] = &[
    ("char_name", Method::Leaf(char_name)),
    ("graphemes", Method::Leaf(graphemes)),
    ("is_integer", Method::Leaf(is_integer)),
    ("normalize", Method::Leaf(normalize)),
    ("replace", Method::Leaf(replace)),
    ("reverse", Method::Leaf(reverse)),
    ("reverse_index", Method::Leaf(reverse_index)),
    ("to_int", Method::Leaf(to_int)),
    ("trans", Method::Leaf(translate)),
    ("unescape", Method::Leaf(unescape)),
];

fn own<'v>(vm: &'v Vm, this: Value<'v>) -> Result<Text<'v>> {
    Datum::Pmc(this).to_text(vm)
}

fn change<'v>(vm: &'v Vm, this: Value<'v>, text: Text<'v>) -> Reply<Datum<'v>> {
    ops::pmc::set_value(vm, this, text.into()).map(|_| None)
}

/// `is_integer(string)`: whether it is ASCII digits, perhaps after a sign.
fn is_integer<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [text] = exactly(arguments)?;
    let text = strings::as_str(text.to_text(vm)?);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    Ok(Some((!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).into()))
}

/// `replace(old, new)`: changes every occurrence.
fn replace<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [old, new] = exactly(arguments)?;
    let (text, old, new) = (own(vm, this)?, old.to_text(vm)?, new.to_text(vm)?);
    if old.is_empty() {
        return Ok(None);
    }
    let parts: Vec<_> = string::parts(vm, old, text).collect::<Result<_>>()?;
    change(vm, this, strings::join(vm, new, &parts)?)
}

/// `reverse(string?)`: becomes the reverse of that string, or of itself.
fn reverse<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let text = optional(arguments)?.unwrap_or(&this.into()).to_text(vm)?;
    let reversed: String = text.chars().iter().rev().collect();
    change(vm, this, strings::encoded(vm, strings::encoding(text), &reversed)?)?;
    Ok(Some(this.into()))
}

/// `reverse_index(string, position)`: as `rindex`.
fn reverse_index<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [needle, from] = exactly(arguments)?;
    Ok(Some(string::last_index_from(own(vm, this)?, needle.to_text(vm)?, from.to_int(vm)?).into()))
}

/// `to_int(base)`: the number that these digits spell. It may use all 64 bits.
fn to_int<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [base] = exactly(arguments)?;
    let (text, base) = (own(vm, this)?, base.to_int(vm)?);
    if !(2..=36).contains(&base) {
        return Err(error!("invalid conversion to int - bad base {base}"));
    }
    let number = text.chars().iter().try_fold(0_u64, |number, each| {
        let digit = each
            .to_digit(base as u32)
            .ok_or_else(|| error!("invalid conversion to int - bad char {each}"))?;
        let number =
            number.checked_mul(base as u64).and_then(|high| high.checked_add(digit.into()));
        number.ok_or_else(|| error!(ErrOverflow: "Integer value of String '{text}' too big"))
    })?;
    Ok(Some(Datum::Int(number as i64)))
}

/// `trans(string, table)`: replaces each character by the table's entry for it, unless that is 0.
fn translate<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [text, table] = exactly(arguments)?;
    let (text, table) = (text.to_text(vm)?, table.to_pmc(vm)?);
    let size = ops::aggregate::elements(vm, table)?;
    let entries = vm.each(text.chars().iter(), |each| match i64::from(u32::from(each)) {
        place if place < size => ops::aggregate::get(vm, table, place.into(), Bank::I),
        _ => Ok(None),
    })?;
    let translated = vm.each(text.chars().iter().zip(entries), |(each, entry)| {
        match entry.map_or(Ok(0), |entry| entry.to_int(vm))? {
            0 => Ok(each),
            number => strings::character(number),
        }
    })?;
    Ok(Some(strings::encoded(vm, strings::encoding(text), &String::from_iter(translated))?.into()))
}

/// `unescape(encoding)`: the string that these backslash escapes stand for.
fn unescape<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [encoding] = exactly(arguments)?;
    let encoding = strings::encoding_named(encoding.to_text(vm)?)?;
    let text = strings::new(vm, &strings::escape::unescape(own(vm, this)?)?)?;
    Ok(Some(strings::transcode(vm, text, encoding)?.into()))
}

/// `normalize(form)`: this string in NFC, NFD, NFKC or NFKD.
fn normalize<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [form] = exactly(arguments)?;
    Ok(Some(unicode::normalize(vm, own(vm, this)?, &strings::as_str(form.to_text(vm)?))?.into()))
}

/// `char_name(position)`: the Unicode name of the character there, or null if it has none.
fn char_name<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [position] = exactly(arguments)?;
    let character = strings::character(string::char_at(own(vm, this)?, position.to_int(vm)?)?)?;
    let name = unicode_names2::name(character).map(|name| strings::ascii(vm, &name.to_string()));
    Ok(Some(name.unwrap_or(Ok(Text::NULL))?.into()))
}

/// `graphemes()`: an array of what a reader takes for single characters.
fn graphemes<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let ([], text) = (exactly(arguments)?, own(vm, this)?);
    strings::require_text(text)?;
    let source = strings::as_str(text);
    let parts =
        source.graphemes(true).map(|part| strings::encoded(vm, strings::encoding(text), part));
    Ok(Some(array::of_strings(vm, parts)?.into()))
}
