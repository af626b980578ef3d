//! Integer, Float, Boolean and Undef: cells that hold a plain value, or none.

use pct_heap::{Object, Text, Value};

use super::{cell_behaviour, methods, tower};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// The scalar types differ only in their methods.
pub(crate) struct Scalar(&'static [(&'static str, Method)]);

pub(crate) const SCALAR: Scalar = Scalar(&[]);
pub(crate) const INTEGER: Scalar = Scalar(methods::INTEGER);
pub(crate) const FLOAT: Scalar = Scalar(methods::FLOAT);

/// What the cell holds. An Undef holds 0.
fn content(this: Object<'_>) -> Datum<'_> {
    Datum::Pmc(this.field(0)).plain()
}

/// Makes a cell a `class` that holds the number or string `value`.
#[inline]
pub(crate) fn fill<'v>(vm: &'v Vm, this: Object<'v>, class: Type, value: Datum<'v>) -> Result<()> {
    this.turn_into(&vm.heap, class as u16, value.to_immutable(vm)?);
    Ok(())
}

/// A new Boolean.
pub(crate) fn boolean(vm: &Vm, truth: bool) -> Result<Value<'_>> {
    Ok(vm.heap.record(Type::Boolean as u16, &[Value::small(truth.into())])?.into())
}

impl Vtable for Scalar {
    cell_behaviour!();

    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        let value = match class {
            Type::Float => Value::num(&vm.heap, 0.0)?,
            _ => Value::small(0),
        };
        Ok(Some(vm.heap.record(class as u16, &[value])?))
    }

    fn parent(&self, class: Type) -> Option<Type> {
        class.holds_scalar().then_some(Type::scalar)
    }

    fn roles(&self, class: Type) -> &'static [&'static str] {
        match class {
            Type::Integer => &["scalar", "integer"],
            Type::Float => &["scalar", "float"],
            Type::Boolean => &["scalar", "boolean"],
            _ => &["scalar"],
        }
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        self.0
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        match argument {
            Datum::Pmc(value) if value.is_null() => Ok(Some(())),
            Datum::Pmc(value) => self.set_pmc(vm, this, value),
            _ => self.set_value(vm, this, argument),
        }
    }

    fn defined<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(Type::of(this) != Type::Undef))
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        content(this).to_int(vm).map(Some)
    }

    fn get_number<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<f64> {
        content(this).to_num(vm).map(Some)
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        if Type::of(this).holds_scalar() {
            content(this).to_text(vm)
        } else {
            crate::pmc::control::checks::warn_of_undefined(vm, "Stringifying an Undef PMC")?;
            strings::ascii(vm, "")
        }
        .map(Some)
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        self.get_string(vm, this)
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        content(this).to_bool(vm).map(Some)
    }

    /// An Integer or a Float keeps its type, and converts.
    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        let value = Datum::Pmc(value);
        let converted = match Type::of(this) {
            Type::Integer => value.to_int(vm)?.into(),
            Type::Float => value.to_num(vm)?.into(),
            _ => value,
        };
        self.set_value(vm, this, converted)
    }

    /// A Boolean converts what it is given. The others take on its type.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let (class, value) = match (Type::of(this), value.plain()) {
            (Type::Boolean, value) => (Type::Boolean, value.to_bool(vm)?.into()),
            (_, Datum::Pmc(larger)) => {
                let copy = crate::ops::pmc::clone(vm, larger)?;
                return pmc::turn_into(vm, this.into(), copy).map(|_| Some(()));
            }
            (_, plain) if tower::class_of(value) == Some(Type::Boolean) => (Type::Boolean, plain),
            (_, plain) => (Type::holding(plain), plain),
        };
        fill(vm, this, class, value).map(Some)
    }
}
