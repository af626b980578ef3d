//! ImageIOFreeze, ImageIOThaw, ImageIOSize and ImageIOStrings: the two ops as objects.
//!
//! Each does its work when it is given its input, and keeps the result in its one field.

use pct_heap::{Object, Text, Value};

use super::{freeze, freezing, thaw};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

const RESULT: usize = 0;

pub(crate) struct ImageIo;

fn strings_in<'v>(vm: &'v Vm, root: Value<'v>) -> Result<Value<'v>> {
    let image = freezing::image_of(vm, root)?;
    array::of_strings(vm, image.strings.iter().map(|(_, chars)| strings::new(vm, chars)))
}

impl Vtable for ImageIo {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, root: Value<'v>) -> Reply<()> {
        let result = match Type::of(this) {
            Type::ImageIOFreeze => freeze(vm, root)?.into(),
            Type::ImageIOSize => Datum::Int(freeze(vm, root)?.len() as i64).to_pmc(vm)?,
            Type::ImageIOStrings => strings_in(vm, root)?,
            _ => return Ok(None),
        };
        this.set_field(&vm.heap, RESULT, result);
        Ok(Some(()))
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let (Type::ImageIOThaw, Datum::Str(image)) = (Type::of(this), value) else {
            return Ok(None);
        };
        this.set_field(&vm.heap, RESULT, thaw(vm, image)?);
        Ok(Some(()))
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        match (Type::of(this), Datum::Pmc(this.field(RESULT)).plain()) {
            (Type::ImageIOFreeze, Datum::Str(image)) => Ok(Some(image)),
            _ => Ok(None),
        }
    }

    fn get_pmc<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(Some(this.field(RESULT)))
    }
}
