//! Integer, Float, String, Boolean and Undef: mutable cells that hold one immutable value.

use pct_heap::{Object, Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

/// The conversions here serve only Undef: [`Datum::plain`] opens the other scalars.
pub(crate) struct Scalar;

impl Vtable for Scalar {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        let value = match class {
            Type::Float => Value::num(&vm.heap, 0.0)?,
            Type::String => strings::ascii(vm, "")?.into(),
            _ => Value::small(0),
        };
        Ok(Some(vm.heap.record(class as u16, &[value])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["scalar"]
    }

    fn can_change(&self) -> bool {
        true
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("trans", Method::Leaf(translate))]
    }

    fn get_integer<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<i64> {
        Ok(Some(0))
    }

    fn get_string<'v>(&self, vm: &'v Vm, _: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, "").map(Some)
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(false))
    }

    /// A String or a Boolean converts what it is given. The others take on its type.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let (class, value) = match (Type::of(this), value.plain()) {
            (Type::Boolean, value) => (Type::Boolean, value.to_bool(vm)?.into()),
            (Type::String, value) => (Type::String, value.to_text(vm)?.into()),
            (_, Datum::Pmc(larger)) => {
                return crate::pmc::turn_into(vm, this.into(), crate::ops::pmc::clone(vm, larger)?)
                    .map(|_| Some(()));
            }
            (_, value) => (Type::holding(value), value),
        };
        this.turn_into(&vm.heap, class as u16, value.to_immutable(vm)?);
        Ok(Some(()))
    }
}

/// `trans(string, table)`: replaces each character by the table's entry for it, unless that is 0.
fn translate<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Result<Option<Datum<'v>>> {
    let [text, table] = exactly(arguments)?;
    let text = text.to_text(vm)?;
    let table: Vec<i64> = array::elements(table.to_pmc(vm)?, "trans")?
        .map(|each| each.to_int(vm))
        .collect::<Result<_>>()?;
    let translated = text.chars().iter().map(|each| match table.get(each as usize) {
        None | Some(0) => Ok(each),
        Some(&number) => crate::ops::string::character(number),
    });
    Ok(Some(
        strings::encoded(vm, strings::encoding(text), &translated.collect::<Result<String>>()?)?
            .into(),
    ))
}
