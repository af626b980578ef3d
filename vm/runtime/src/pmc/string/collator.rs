//! StringCollator: the order of a language's dictionaries.
//!
//! It holds only the language's tag. The rules are constant data, which the tag picks out.

use icu_collator::{Collator, CollatorBorrowed};
use pct_heap::{Object, Text, Value};

use super::{text_in, texts_of};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable, array};
use crate::strings::{self, unicode};
use crate::vm::Vm;

const TAG: usize = 0;

pub(crate) struct Order;

impl Vtable for Order {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[strings::ascii(vm, "")?.into()])?))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("compare", Method::Leaf(compare)), ("sorted", Method::Leaf(sorted))]
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(Some(text_in(this, TAG)))
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let tag = value.to_text(vm)?;
        collator(tag)?;
        this.set_field(&vm.heap, TAG, tag.into());
        Ok(Some(()))
    }
}

fn collator(tag: Text<'_>) -> Result<CollatorBorrowed<'static>> {
    Collator::try_new(unicode::locale(tag)?.into(), Default::default())
        .map_err(|cause| error!(IcuError: "cannot sort by the rules of '{tag}': {cause}"))
}

/// `compare(left, right)`: -1, 0 or 1.
fn compare<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [left, right] = exactly(arguments)?;
    let (left, right) = (strings::as_str(left.to_text(vm)?), strings::as_str(right.to_text(vm)?));
    Ok(Some(Datum::Int(collator(Datum::Pmc(this).to_text(vm)?)?.compare(&left, &right) as i64)))
}

/// `sorted(array)`: a new array of its elements' strings, in order. Equal ones keep their places.
fn sorted<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [source] = exactly(arguments)?;
    let collator = collator(Datum::Pmc(this).to_text(vm)?)?;
    let texts = texts_of(vm, source.to_pmc(vm)?)?;
    let mut keyed: Vec<_> = texts.into_iter().map(|text| (strings::as_str(text), text)).collect();
    keyed.sort_by(|(left, _), (right, _)| collator.compare(left, right));
    Ok(Some(array::of_strings(vm, keyed.into_iter().map(|(_, text)| Ok(text)))?.into()))
}
