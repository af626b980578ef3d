//! Arithmetic on exact numbers, and their digits in any base.
//!
//! A BigNum is a ratio too. Sums and products of decimals are decimals, so only its quotients and
//! negative powers have to be rounded.

use dashu_int::ops::{Abs, BitTest, DivRem, EstimatedLog2, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::error::{Result, Throw};
use crate::ops::int::divide_by_zero;
use crate::pmc::vtable::Operator;

/// The most bits in an integer, a numerator or a denominator.
const MOST_BITS: usize = 1 << 28;

/// The fewest significant digits that a BigNum's quotient is rounded to.
const FEWEST_DIGITS: usize = 40;

pub(super) fn check_size(bits: usize) -> Result<()> {
    if bits > MOST_BITS { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Throw {
    error!(ErrOverflow: "the result is too large: a number may have {MOST_BITS} bits")
}

fn bits(ratio: &RBig) -> usize {
    ratio.numerator().bit_len().max(ratio.denominator().bit_len())
}

/// Division rounds down, and a remainder is never negative.
pub(super) fn on_integers(operator: Operator, left: IBig, right: IBig) -> Result<IBig> {
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => {
            check_size(left.bit_len() + right.bit_len())?;
            left * right
        }
        Operator::Pow => power(&left.into(), &right)?.trunc(),
        _ if right.is_zero() => return Err(divide_by_zero()),
        Operator::Modulus => left.rem_euclid(right).into(),
        _ => {
            let (quotient, remainder) = left.div_rem(&right);
            quotient - u8::from(!remainder.is_zero() && remainder.sign() != right.sign())
        }
    })
}

pub(super) fn on_ratios(operator: Operator, left: RBig, right: RBig) -> Result<RBig> {
    check_size(bits(&left) + bits(&right))?;
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Pow if right.is_int() => power(&left, right.numerator())?,
        Operator::Pow => return Err(error!("an exact number can only be raised to a whole power")),
        _ if right.is_zero() => return Err(divide_by_zero()),
        Operator::Divide => left / right,
        Operator::Modulus => &left - &right * (&left / &right).floor(),
        _ => (left / right).floor().into(),
    })
}

pub(super) fn on_decimals(operator: Operator, left: RBig, right: RBig) -> Result<RBig> {
    let digits = FEWEST_DIGITS.max(decimal_digits(bits(&left).max(bits(&right)) as f64) as usize);
    let rounds = operator == Operator::Divide || (operator == Operator::Pow && right < RBig::ZERO);
    let result = on_ratios(operator, left, right)?;
    if rounds { round(result, digits) } else { Ok(result) }
}

fn decimal_digits(bits: f64) -> isize {
    (bits * std::f64::consts::LOG10_2).ceil() as isize
}

/// Keeps about `digits` significant decimal digits, and the whole part entire.
fn round(ratio: RBig, digits: usize) -> Result<RBig> {
    let magnitude = ratio.numerator().bit_len() as f64 - ratio.denominator().bit_len() as f64;
    let places = (digits as isize - decimal_digits(magnitude - 1.0)).max(0);
    let scale = power(&10.into(), &places.into())?;
    Ok(RBig::from((ratio * &scale).round()) / scale)
}

fn power(base: &RBig, exponent: &IBig) -> Result<RBig> {
    if base.is_zero() {
        let is_negative = *exponent < IBig::ZERO;
        return if is_negative {
            Err(divide_by_zero())
        } else {
            Ok(u8::from(exponent.is_zero()).into())
        };
    }
    if base.clone().abs().is_one() {
        return Ok(if exponent.bit(0) { base.clone() } else { RBig::ONE });
    }
    let exponent = isize::try_from(exponent).map_err(|_| too_large())?;
    let each = base.numerator().log2_est().max(base.denominator().log2_est());
    check_size((f64::from(each) * exponent.unsigned_abs() as f64) as usize)?;
    Ok(base.pow(exponent))
}

pub(super) fn base(base: i64) -> Result<u8> {
    match base {
        2..=36 => Ok(base as u8),
        _ => Err(error!(OutOfBounds: "base out of bounds: {base} is not from 2 to 36")),
    }
}

/// Reads `a/b`, or digits with an optional point and, in base 10, exponent.
pub(super) fn parse(text: &str, base: u8) -> Result<RBig> {
    let integer = |digits: &str, base: u8| {
        IBig::from_str_radix(digits.trim(), base.into())
            .map_err(|_| error!("'{text}' is not a number in base {base}"))
    };
    if let Some((above, below)) = text.split_once('/') {
        let (above, below) = (integer(above, base)?, integer(below, base)?);
        return on_ratios(Operator::Divide, above.into(), below.into());
    }
    let trimmed = text.trim();
    let (mantissa, exponent) =
        trimmed.split_once(['e', 'E']).filter(|_| base == 10).unwrap_or((trimmed, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let places = fraction.bytes().filter(u8::is_ascii_alphanumeric).count();
    let scale = power(&base.into(), &(integer(exponent, 10)? - places))?;
    Ok(scale * integer(&[whole, fraction].concat(), base)?)
}

/// `a/b`, or just `a`.
pub(super) fn as_fraction(ratio: &RBig, base: u8) -> String {
    let above = ratio.numerator().in_radix(base);
    match ratio.is_int() {
        true => above.to_string(),
        false => format!("{above}/{}", ratio.denominator().in_radix(base)),
    }
}

/// Digits and a point. In base 10 a decimal is given in full.
pub(super) fn as_positional(ratio: &RBig, base: u8) -> String {
    if ratio.is_int() {
        return as_fraction(ratio, base);
    }
    let places = ratio.denominator().bit_len().max(FEWEST_DIGITS);
    let scaled =
        ratio.numerator().unsigned_abs() * UBig::from(base).pow(places) / ratio.denominator();
    let digits = scaled.in_radix(base).to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if *ratio < RBig::ZERO { "-" } else { "" };
    format!("{sign}{whole}.{}", fraction.trim_end_matches('0'))
}
