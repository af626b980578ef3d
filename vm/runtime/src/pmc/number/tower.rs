//! Arithmetic across the types of number.
//!
//! Both operands are opened into [`Number`]s, the pair decides which type the work is done in, and
//! the result is closed again. Ops try [`on_ints`] and [`on_floats`] first, and come here only when
//! those cannot answer.

use dashu_int::IBig;
use dashu_ratio::RBig;
use num_complex::Complex64;
use pct_heap::{Object, Unpacked, Value};

use super::{complex, exact, ratio, scalar};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::ops::{int, num, string};
use crate::pmc::object::instance::delegate;
use crate::pmc::vtable::Operator;
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// The value of a numeric PMC or register.
pub(super) enum Number {
    Int(i64),
    Float(f64),
    BigInt(IBig),
    BigNum(RBig),
    Rational(RBig),
    Complex(Complex64),
}

impl Number {
    /// An Undef is the integer 0. A string, or a PMC that is no number, counts as its float.
    pub(super) fn of<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<Self> {
        let plain = value.plain();
        let cell = if let Datum::Pmc(pmc) = plain { pmc::resolve(delegate(pmc)) } else { None };
        Ok(match (plain, cell.map(|cell| (Type::of(cell), cell.field(0)))) {
            (Datum::Int(int), _) => Self::Int(int),
            (_, Some((Type::BigInt, content))) => Self::BigInt(exact::open_integer(content)),
            (_, Some((Type::BigNum, content))) => Self::BigNum(exact::open_ratio(content)),
            (_, Some((Type::Rational, content))) => Self::Rational(exact::open_ratio(content)),
            (_, Some((Type::Complex, content))) => Self::Complex(complex::open(content)),
            (_, Some((Type::Undef | Type::Integer, _))) => Self::Int(plain.to_int(vm)?),
            _ => Self::Float(plain.to_num(vm)?),
        })
    }

    /// The type and the content of a cell that holds the number.
    fn close<'v>(&self, vm: &'v Vm) -> Result<(Type, Value<'v>)> {
        Ok(match self {
            Self::Int(int) => (Type::Integer, Value::int(&vm.heap, *int)?),
            Self::Float(num) => (Type::Float, Value::num(&vm.heap, *num)?),
            Self::BigInt(int) => (Type::BigInt, exact::close_integer(vm, int)?),
            Self::BigNum(ratio) => (Type::BigNum, exact::close_ratio(vm, ratio)?),
            Self::Rational(ratio) => (Type::Rational, exact::close_ratio(vm, ratio)?),
            Self::Complex(point) => (Type::Complex, complex::close(vm, *point)?),
        })
    }

    pub(super) fn to_cell<'v>(&self, vm: &'v Vm) -> Result<Object<'v>> {
        let (class, content) = self.close(vm)?;
        Ok(vm.heap.record(class as u16, &[content])?)
    }

    pub(super) fn store<'v>(&self, vm: &'v Vm, cell: Object<'v>) -> Result<()> {
        let (class, content) = self.close(vm)?;
        cell.turn_into(&vm.heap, class as u16, content);
        Ok(())
    }

    pub(super) fn to_datum<'v>(&self, vm: &'v Vm) -> Result<Datum<'v>> {
        Ok(match *self {
            Self::Int(int) => int.into(),
            Self::Float(num) => num.into(),
            _ => Value::from(self.to_cell(vm)?).into(),
        })
    }

    /// Of a complex number, its modulus.
    pub(super) fn to_float(&self) -> f64 {
        match self {
            Self::Int(int) => *int as f64,
            Self::Float(num) => *num,
            Self::BigInt(int) => int.to_f64().value(),
            Self::BigNum(ratio) | Self::Rational(ratio) => ratio.to_f64().value(),
            Self::Complex(point) => point.norm(),
        }
    }

    pub(super) fn to_complex(&self) -> Complex64 {
        if let Self::Complex(point) = self { *point } else { self.to_float().into() }
    }

    /// The number exactly.
    pub(super) fn into_ratio(self) -> Result<RBig> {
        match self {
            Self::Int(int) => Ok(int.into()),
            Self::BigInt(int) => Ok(int.into()),
            Self::BigNum(ratio) | Self::Rational(ratio) => Ok(ratio),
            _ => RBig::try_from(self.to_float())
                .map_err(|_| error!(LossyConversion: "an exact number cannot be infinite or NaN")),
        }
    }

    /// The same, but a float is taken as the shortest decimal that reads back as it.
    pub(super) fn into_decimal(self) -> Result<RBig> {
        match self {
            Self::Float(num) if num.is_finite() => ratio::parse(&format!("{num:e}"), 10),
            _ => self.into_ratio(),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Int(int) => int.checked_neg().map_or(Self::BigInt(-IBig::from(int)), Self::Int),
            Self::Float(num) => Self::Float(-num),
            Self::BigInt(int) => Self::BigInt(-int),
            Self::BigNum(ratio) => Self::BigNum(-ratio),
            Self::Rational(ratio) => Self::Rational(-ratio),
            Self::Complex(point) => Self::Complex(-point),
        }
    }

    fn magnitude(self) -> Self {
        match &self {
            Self::Float(_) | Self::Complex(_) => Self::Float(self.to_float().abs()),
            _ if self.to_float().is_sign_negative() => self.negated(),
            _ => self,
        }
    }
}

/// The type of a PMC, or the built-in type that an object extends. A register's value has none.
pub(super) fn class_of(value: Datum<'_>) -> Option<Type> {
    if let Datum::Pmc(pmc) = value { Type::of_value(delegate(pmc)) } else { None }
}

/// Whether the arithmetic and the order of a PMC of `class` are this module's.
#[inline]
pub(crate) fn is_cell(class: Type) -> bool {
    class.holds_scalar()
        || matches!(
            class,
            Type::Undef | Type::BigInt | Type::BigNum | Type::Rational | Type::Complex
        )
}

/// The result of a binary operator on integers, unless it overflows or divides by zero.
#[inline(always)]
pub(crate) fn on_ints<'v>(operator: Operator, left: i64, right: i64) -> Option<Datum<'v>> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::FloorDivide => {
            left.checked_div(right).and_then(|_| int::floor_div(left, right).ok())
        }
        Operator::Modulus => (right != 0).then(|| int::modulo(left, right)),
        _ => return on_floats(operator, left as f64, right as f64).map(Datum::from),
    }
    .map(Datum::Int)
}

/// The result of a binary operator on floats, unless it divides by zero.
#[inline(always)]
pub(crate) fn on_floats(operator: Operator, left: f64, right: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Pow => Some(left.powf(right)),
        _ if right == 0.0 => None,
        Operator::Divide => Some(left / right),
        Operator::FloorDivide => Some((left / right).floor()),
        Operator::Modulus => Some(num::modulo(left, right)),
        _ => None,
    }
}

/// One Integer over another, when not in place, is an Integer rounded toward zero.
#[inline]
pub(crate) fn whole_quotient(dividend: Value<'_>, divisor: Value<'_>) -> Option<i64> {
    let open = |value: Value<'_>| {
        let cell = value.object().filter(|cell| cell.kind() == Type::Integer as u16)?;
        if let Unpacked::Int(int) = cell.field(0).unpack() { Some(int) } else { None }
    };
    open(dividend)?.checked_div(open(divisor)?)
}

/// What an operator gives on a cell or an immutable value. Arithmetic on a String gives a string,
/// and on a Boolean a Boolean.
pub(crate) fn operate<'v>(
    vm: &'v Vm,
    left: Value<'v>,
    operator: Operator,
    right: Option<Datum<'v>>,
) -> Result<Datum<'v>> {
    if let (Operator::Divide, Some(Datum::Pmc(divisor))) = (operator, right)
        && let Some(quotient) = whole_quotient(left, delegate(divisor))
    {
        return Ok(quotient.into());
    }
    let result = evaluate(vm, left, operator, right, false)?;
    match (pmc::resolve(left).map(Type::of), result) {
        (_, Datum::Pmc(_)) => Ok(result),
        (Some(Type::String), _) => result.to_text(vm).map(Datum::Str),
        (Some(Type::Boolean), _) => scalar::boolean(vm, result.to_bool(vm)?).map(Datum::Pmc),
        _ => Ok(result),
    }
}

pub(crate) fn operate_in_place<'v>(
    vm: &'v Vm,
    this: Object<'v>,
    operator: Operator,
    right: Option<Datum<'v>>,
) -> Result<()> {
    match (Type::of(this), evaluate(vm, this.into(), operator, right, true)?) {
        (_, Datum::Pmc(result)) => {
            let cell = pmc::resolve(result).ok_or_else(|| pmc::lacks(result, operator.name()))?;
            this.turn_into(&vm.heap, cell.kind(), cell.field(0));
            Ok(())
        }
        (Type::String, result) => scalar::fill(vm, this, Type::String, result.to_text(vm)?.into()),
        (Type::Boolean, result) => {
            scalar::fill(vm, this, Type::Boolean, result.to_bool(vm)?.into())
        }
        (_, result) => scalar::fill(vm, this, Type::holding(result), result),
    }
}

fn evaluate<'v>(
    vm: &'v Vm,
    left: Value<'v>,
    operator: Operator,
    right: Option<Datum<'v>>,
    in_place: bool,
) -> Result<Datum<'v>> {
    let (this, other) = (Datum::Pmc(left), right.unwrap_or(Datum::Int(1)));
    match operator {
        Operator::Concatenate => {
            return string::concat(vm, this.to_text(vm)?, other.to_text(vm)?).map(Datum::Str);
        }
        Operator::Repeat => {
            return string::repeat(vm, this.to_text(vm)?, other.to_int(vm)?).map(Datum::Str);
        }
        _ => exact::check_operand(left, operator, other, in_place)?,
    }
    let number = Number::of(vm, this)?;
    let was_small = matches!(number, Number::Int(_));
    let result = match operator {
        Operator::Neg => number.negated(),
        Operator::Absolute => number.magnitude(),
        Operator::Increment => combine(number, Operator::Add, Number::Int(1))?,
        Operator::Decrement => combine(number, Operator::Subtract, Number::Int(1))?,
        _ => combine(number, operator, Number::of(vm, other)?)?,
    };
    if was_small
        && matches!(result, Number::BigInt(_))
        && class_of(other) != Some(Type::BigInt)
        && crate::pmc::control::checks::refuses_overflow(vm)?
    {
        return Err(error!(ErrOverflow: "Integer overflow"));
    }
    result.to_datum(vm)
}

/// Works in the wider type. A float on the left stays inexact.
pub(super) fn combine(left: Number, operator: Operator, right: Number) -> Result<Number> {
    use Number::{BigInt, BigNum, Complex, Float, Int, Rational};
    Ok(match (left, right) {
        (Int(left), Int(right)) => match on_ints(operator, left, right) {
            Some(Datum::Int(int)) => Int(int),
            Some(Datum::Num(num)) => Float(num.get()),
            _ if right == 0 => return Err(by_zero(operator, "int")),
            _ => BigInt(ratio::on_integers(operator, left.into(), right.into())?),
        },
        (left @ Complex(_), right) | (left, right @ Complex(_)) => {
            Complex(complex::operate(operator, left.to_complex(), right.to_complex())?)
        }
        (BigInt(left), Int(right)) => BigInt(ratio::on_integers(operator, left, right.into())?),
        (Int(left), BigInt(right)) => BigInt(ratio::on_integers(operator, left.into(), right)?),
        (BigInt(left), BigInt(right)) => BigInt(ratio::on_integers(operator, left, right)?),
        (left @ Rational(_), right) | (left @ Int(_), right @ Rational(_)) => {
            Rational(ratio::on_ratios(operator, left.into_ratio()?, right.into_ratio()?)?)
        }
        (left @ BigNum(_), right) | (left @ Int(_), right @ BigNum(_)) => {
            BigNum(ratio::on_decimals(operator, left.into_decimal()?, right.into_decimal()?)?)
        }
        (left, right) => {
            Float(on_floats(operator, left.to_float(), right.to_float()).ok_or_else(|| {
                by_zero(operator, if matches!(left, Int(_)) { "int" } else { "float" })
            })?)
        }
    })
}

#[cold]
fn by_zero(operator: Operator, dividend: &str) -> Throw {
    match operator {
        Operator::Modulus => error!(DivByZero: "{dividend} modulus by zero"),
        _ => error!(DivByZero: "float division by zero"),
    }
}
