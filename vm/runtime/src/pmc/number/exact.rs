//! BigInt, BigNum and Rational.
//!
//! Nothing runs when an object dies, so the digits live in the heap rather than in Rust's memory:
//! an integer is an immutable one if it fits a word and a string of bytes if not, and a ratio is a
//! record of two integers.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;
use pct_bytecode::{Bank, Encoding};
use pct_heap::{Object, Text, Unpacked, Value};

use super::tower::{self, Number, class_of};
use super::{cell_behaviour, ratio};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::vtable::{Operator, Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// Programs compare `version` with the releases of GMP that had bugs, so it names a later one.
const INTERFACE_VERSION: &str = "6.0.0";

pub(super) fn open_integer(content: Value<'_>) -> IBig {
    match content.unpack() {
        Unpacked::Int(int) => int.into(),
        Unpacked::Text(bytes) => IBig::from_le_bytes(&strings::bytes(bytes)),
        _ => IBig::ZERO,
    }
}

pub(super) fn close_integer<'v>(vm: &'v Vm, int: &IBig) -> Result<Value<'v>> {
    ratio::check_size(int.bit_len())?;
    Ok(match i64::try_from(int) {
        Ok(small) => Value::int(&vm.heap, small)?,
        Err(_) => strings::narrow(vm, Encoding::Binary, &int.to_le_bytes())?.into(),
    })
}

pub(super) fn open_ratio(content: Value<'_>) -> RBig {
    let part = |index| content.object().map_or(IBig::ZERO, |pair| open_integer(pair.field(index)));
    RBig::from_parts(part(0), part(1).max(IBig::ONE).unsigned_abs())
}

pub(super) fn close_ratio<'v>(vm: &'v Vm, ratio: &RBig) -> Result<Value<'v>> {
    let above = close_integer(vm, ratio.numerator())?;
    let below = close_integer(vm, &ratio.denominator().clone().into())?;
    Ok(vm.heap.record(Type::Internal as u16, &[above, below])?.into())
}

/// An exact number takes only operands that it can use without guessing: never a string, and for
/// a BigInt never a float.
pub(super) fn check_operand(
    left: Value<'_>,
    operator: Operator,
    right: Datum<'_>,
    in_place: bool,
) -> Result<()> {
    let Some(class) = pmc::resolve(left).map(Type::of) else { return Ok(()) };
    let accepted = match (class, class_of(right).unwrap_or(Type::holding(right))) {
        (_, Type::Integer) | (Type::BigInt, Type::BigInt) => true,
        (Type::BigInt, other) => operator == Operator::Pow && other == Type::Float,
        (Type::BigNum, other) => matches!(other, Type::BigNum | Type::Float),
        (Type::Rational, other) => {
            matches!(other, Type::Rational | Type::Float | Type::BigInt | Type::BigNum)
        }
        _ => true,
    };
    if accepted {
        return Ok(());
    }
    let name = [if in_place { "i_" } else { "" }, operator.name()].concat();
    Err(match right {
        _ if class == Type::Rational => {
            error!(InternalNotImplemented: "Rational, {name}: Not implemented (yet).")
        }
        Datum::Pmc(other) => no_variant(class, &name, other),
        _ => error!(InternalNotImplemented:
            "{}: no multiple dispatch variant '{name}_float' for FLOATVAL", class.name()),
    })
}

/// The same for the comparison `name` with another PMC.
pub(super) fn check_comparand(left: Datum<'_>, name: &str, right: Datum<'_>) -> Result<()> {
    let (Some(class @ (Type::BigInt | Type::BigNum | Type::Rational)), Datum::Pmc(other)) =
        (class_of(left), right)
    else {
        return Ok(());
    };
    match (class, class_of(right)) {
        (_, Some(Type::Integer | Type::BigInt | Type::BigNum | Type::Rational)) => Ok(()),
        (Type::Rational, Some(Type::Float)) if name == "is_equal" => Err(error!(
            "a Rational is hardly ever equal to a Float: test whether they differ by an epsilon"
        )),
        (Type::BigInt | Type::Rational, Some(Type::Float)) => Ok(()),
        (Type::Rational, _) => {
            Err(error!(InternalNotImplemented: "Rational: {name} not implemented (yet)."))
        }
        _ => Err(no_variant(class, name, other)),
    }
}

fn no_variant(class: Type, name: &str, other: Value<'_>) -> Throw {
    let Some(other) = Type::of_value(other) else { return pmc::lacks(other, name) };
    error!(InternalNotImplemented:
        "{}: no multiple dispatch variant '{name}' for {}", class.name(), other.name())
}

fn number<'v>(vm: &'v Vm, this: Object<'v>) -> Result<Number> {
    Number::of(vm, Value::from(this).into())
}

/// `value` as a number of `class`. A BigInt drops the fraction.
fn as_class(class: Type, value: RBig) -> Number {
    match class {
        Type::BigInt => Number::BigInt(value.trunc()),
        Type::BigNum => Number::BigNum(value),
        _ => Number::Rational(value),
    }
}

fn spell<'v>(vm: &'v Vm, this: Object<'v>, base: u8) -> Result<String> {
    Ok(match number(vm, this)? {
        Number::BigNum(value) => ratio::as_positional(&value, base),
        other => ratio::as_fraction(&other.into_ratio()?, base),
    })
}

fn read<'v>(vm: &'v Vm, this: Object<'v>, text: Text<'v>, base: u8) -> Reply<()> {
    let value = ratio::parse(&strings::as_str(text), base)?;
    as_class(Type::of(this), value).store(vm, this).map(Some)
}

pub(crate) struct ExactCell;

impl Vtable for ExactCell {
    cell_behaviour!();

    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        as_class(class, RBig::ZERO).to_cell(vm).map(Some)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["scalar"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("pow", Method::Leaf(pow)), ("version", Method::Leaf(version))]
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let whole = number(vm, this)?.into_ratio()?.trunc();
        i64::try_from(whole).map(Some).map_err(|_| match Type::of(this) {
            Type::BigInt => error!(ErrOverflow: "bigint_get_long: number too big"),
            class => error!(ErrOverflow: "{}, get_integer(): Number is too big.", class.name()),
        })
    }

    fn get_number<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<f64> {
        Ok(Some(number(vm, this)?.to_float()))
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!number(vm, this)?.into_ratio()?.is_zero()))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        strings::ascii(vm, &spell(vm, this, 10)?).map(Some)
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let suffix = match Type::of(this) {
            Type::BigInt => "L",
            Type::BigNum => "N",
            _ => "",
        };
        strings::ascii(vm, &(spell(vm, this, 10)? + suffix)).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let value = match (Type::of(this), value.plain()) {
            (_, Datum::Str(text)) => return read(vm, this, text, 10),
            (Type::BigNum, value) => Number::of(vm, value)?.into_decimal()?,
            (_, value) => Number::of(vm, value)?.into_ratio()?,
        };
        as_class(Type::of(this), value).store(vm, this).map(Some)
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        self.set_value(vm, this, value.into())
    }

    /// The key is a base, and the element is the number's digits in it.
    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        let base = ratio::base(key.to_int(vm)?)?;
        Ok(Some(strings::ascii(vm, &spell(vm, this, base)?)?.into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        read(vm, this, value.to_text(vm)?, ratio::base(key.to_int(vm)?)?)
    }
}

fn pow<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [exponent] = exactly(arguments)?;
    let (base, exponent) = (Number::of(vm, this.into())?, Number::of(vm, exponent)?);
    tower::combine(base, Operator::Pow, exponent)?.to_datum(vm).map(Some)
}

fn version<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [] = exactly(arguments)?;
    Ok(Some(strings::ascii(vm, INTERFACE_VERSION)?.into()))
}
