//! Complex: a cell whose content is a record of two floats, the real part first.

use num_complex::Complex64;
use pct_bytecode::Bank;
use pct_heap::{Object, Text, Unpacked, Value};

use super::tower::{self, Number, class_of};
use super::{cell_behaviour, elementary};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::int::divide_by_zero;
use crate::pmc::vtable::{Operator, Reply};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings::{self, number};
use crate::vm::Vm;

/// The significant digits that each part prints with.
const DIGITS: usize = 6;

pub(super) fn open(content: Value<'_>) -> Complex64 {
    let part = |index| match content.object().map(|pair| pair.field(index).unpack()) {
        Some(Unpacked::Num(num)) => num,
        _ => 0.0,
    };
    Complex64::new(part(0), part(1))
}

pub(super) fn close(vm: &Vm, point: Complex64) -> Result<Value<'_>> {
    let parts = [Value::num(&vm.heap, point.re)?, Value::num(&vm.heap, point.im)?];
    Ok(vm.heap.record(Type::Internal as u16, &parts)?.into())
}

pub(super) fn operate(operator: Operator, left: Complex64, right: Complex64) -> Result<Complex64> {
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply if right.im == 0.0 => left * right.re,
        Operator::Multiply => left * right,
        Operator::Divide if right == Complex64::ZERO => return Err(divide_by_zero()),
        Operator::Divide => elementary::quotient(left, right),
        Operator::Pow => elementary::power(left, right),
        _ => {
            let name = operator.name();
            return Err(error!(IllInherit: "{name}() not implemented in class 'Complex'"));
        }
    })
}

/// Reads `a`, `bi` or `a+bi`. Spaces may surround the signs and precede the `i`, which may be `j`.
fn parse(text: &str) -> Option<Complex64> {
    let signed = |term: &str, implied: Option<f64>| {
        let (sign, digits) = match term.strip_prefix('-') {
            Some(digits) => (-1.0, digits.trim()),
            None => (1.0, term.strip_prefix('+').unwrap_or(term).trim()),
        };
        let is_unsigned = digits.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        Some(
            sign * if digits.is_empty() {
                implied?
            } else {
                digits.parse().ok().filter(|_| is_unsigned)?
            },
        )
    };
    let text = text.trim();
    let Some(terms) = text.strip_suffix(['i', 'j']) else {
        return signed(text, None).map(Complex64::from);
    };
    let mut signs = terms.rmatch_indices(['+', '-']).map(|(at, _)| at);
    let (real, imaginary) =
        terms.split_at(signs.find(|&at| !terms[..at].ends_with(['e', 'E'])).unwrap_or(0));
    let real = if real.is_empty() { 0.0 } else { signed(real, None)? };
    Some(Complex64::new(real, signed(imaginary, Some(1.0))?))
}

fn format(point: Complex64) -> String {
    if point.is_nan() {
        return number::format_num(f64::NAN);
    }
    let part = |num| {
        number::non_finite(num).map_or_else(|| number::general(num, DIGITS, false), str::to_owned)
    };
    let sign = if point.im.is_sign_negative() { '-' } else { '+' };
    format!("{}{sign}{}i", part(point.re), part(point.im.abs()))
}

/// Whether `key` names the imaginary part rather than the real one.
fn is_imaginary<'v>(vm: &'v Vm, key: Datum<'v>) -> Result<bool> {
    match key.plain() {
        Datum::Str(name) => match &*strings::as_str(name) {
            "real" => Ok(false),
            "imag" => Ok(true),
            _ => Err(error!(KeyNotFound: "Complex: key is neither 'real' or 'imag'")),
        },
        key => match key.to_int(vm)? {
            index @ (0 | 1) => Ok(index == 1),
            _ => Err(error!(KeyNotFound: "Complex: key must be 0 or 1")),
        },
    }
}

pub(crate) struct ComplexCell;

impl Vtable for ComplexCell {
    cell_behaviour!();

    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Number::Complex(Complex64::ZERO).to_cell(vm).map(Some)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["scalar", "complex"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        elementary::METHODS
    }

    /// Takes an array of the two parts, or what `set` does.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        let parts = match (argument, class_of(argument)) {
            (Datum::Pmc(parts), Some(class)) if class.vtable().roles(class).contains(&"array") => {
                parts
            }
            _ => return self.set_value(vm, this, argument),
        };
        if argument.to_int(vm)? != 2 {
            return Err(error!("Complex: an array must have two elements, the real part first"));
        }
        let part = |index: i64| {
            pmc::send(parts, "get_number_keyed", |vtable, parts| {
                vtable.get_keyed(vm, parts, index.into(), Bank::N)
            })?
            .to_num(vm)
        };
        Number::Complex(Complex64::new(part(0)?, part(1)?)).store(vm, this).map(Some)
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(self.get_number(vm, this)?.map(number::truncate))
    }

    fn get_number<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<f64> {
        Ok(Some(open(this.field(0)).norm()))
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(open(this.field(0)) != Complex64::ZERO))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, &format(open(this.field(0)))).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let is_number = match class_of(value) {
            Some(class) => class != Type::String && tower::is_cell(class),
            None => !matches!(value, Datum::Str(_)),
        };
        let point = match is_number {
            true => Number::of(vm, value)?.to_complex(),
            false => parse(&strings::as_str(value.to_text(vm)?))
                .ok_or_else(|| error!(InvalidStringRepresentation: "Complex: malformed string"))?,
        };
        Number::Complex(point).store(vm, this).map(Some)
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        self.set_value(vm, this, value.into())
    }

    /// The two parts, so that `sprintf` can take them as its arguments.
    fn elements<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<i64> {
        Ok(Some(2))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        let point = open(this.field(0));
        Ok(Some(if is_imaginary(vm, key)? { point.im } else { point.re }.into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let mut point = open(this.field(0));
        let part = if is_imaginary(vm, key)? { &mut point.im } else { &mut point.re };
        *part = value.to_num(vm)?;
        Number::Complex(point).store(vm, this).map(Some)
    }
}
