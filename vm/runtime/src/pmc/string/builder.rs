//! StringBuilder: a string that is appended to.
//!
//! Appending to any string takes constant time on average, so a builder only has to hold one.

use pct_heap::{Object, Text, Value};

use super::{as_characters, count_in, set_count, text_in, texts_of};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::string;
use crate::pmc::vtable::{Operator, Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

const TEXT: usize = 0;
/// The capacity that was asked for.
const CAPACITY: usize = 1;

const LEAST_CAPACITY: usize = 128;

pub(crate) struct Builder;

impl Vtable for Builder {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[string::empty(vm)?.into(), Value::small(0)])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["string"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("append_format", Method::General(append_format)),
            ("get_string_length", Method::Leaf(length)),
        ]
    }

    /// Takes a capacity, or an array of the first strings.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        match argument.plain() {
            Datum::Int(capacity) => {
                set_count(vm, this, CAPACITY, capacity.max(0) as usize).map(Some)
            }
            Datum::Pmc(array) => self.set_value(
                vm,
                this,
                strings::join(vm, Text::NULL, &texts_of(vm, array)?)?.into(),
            ),
            other => self.set_value(vm, this, other),
        }
    }

    /// The capacity.
    fn get_integer<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let (length, asked) =
            (text_in(this, TEXT).len(), count_in(this, CAPACITY).max(LEAST_CAPACITY));
        Ok(Some(if length <= asked { asked } else { length.next_power_of_two() } as i64))
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(Some(text_in(this, TEXT)))
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        self.set_value(vm, this, value.into())
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        this.set_field(&vm.heap, TEXT, Datum::Str(value.to_text(vm)?).to_immutable(vm)?);
        Ok(Some(()))
    }

    fn operate_in_place<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<()> {
        match (operator, other) {
            (Operator::Concatenate, Some(other)) => self.push(vm, this, other.to_text(vm)?.into()),
            _ => Ok(None),
        }
    }

    /// An integer is the number of a character.
    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let more = as_characters(vm, value)?;
        this.set_field(&vm.heap, TEXT, string::concat(vm, text_in(this, TEXT), more)?.into());
        Ok(Some(()))
    }
}

/// `get_string_length()`: the number of characters.
fn length<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(string::length(Datum::Pmc(this).to_text(vm)?).into()))
}

/// `append_format(format, ...)`: appends the format, in which `%0` to `%9` are the positional
/// arguments, `%,` is all of them, `%%` is `%`, and `%x` is the argument named `x`.
fn append_format<'v>(vm: &'v Vm, this: Value<'v>, arguments: Values<'v>) -> Result<Values<'v>> {
    let (format, positional) =
        arguments.positional.split_first().ok_or_else(|| error!("append_format needs a format"))?;
    let format = format.to_text(vm)?;
    let (percent, comma) = (strings::ascii(vm, "%")?, strings::ascii(vm, ", ")?);
    let (mut pieces, mut start) = (Vec::<Datum<'v>>::new(), 0);
    while let Some(at) = strings::find(format, percent, start) {
        let Some(key) = format.chars().get(at + 1) else { break };
        pieces.push(strings::slice(vm, format, start, at)?.into());
        start = at + 2;
        match (key, arguments.named.iter().find(|(name, _)| name.chars().iter().eq([key]))) {
            (_, Some(&(_, value))) => pieces.push(value),
            ('0'..='9', _) => pieces.extend(positional.get(usize::from(key as u8 - b'0'))),
            (',', _) => {
                pieces.extend(positional.iter().flat_map(|&each| [comma.into(), each]).skip(1))
            }
            ('%', _) => pieces.push(percent.into()),
            _ => pieces.push(strings::slice(vm, format, at, start)?.into()),
        }
    }
    pieces.push(strings::slice(vm, format, start, format.len())?.into());
    let text =
        strings::join(vm, Text::NULL, &vm.each(pieces.into_iter(), |piece| piece.to_text(vm))?)?;
    pmc::send(this, "push_string", |vtable, this| vtable.push(vm, this, text.into()))?;
    Ok([this.into()].into_iter().collect())
}
