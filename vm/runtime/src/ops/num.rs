//! The float ops that the standard library does not have.

use super::int::divide_by_zero;
use crate::error::Result;
use crate::strings::number::truncate;

#[inline]
pub(crate) fn div(left: f64, right: f64) -> Result<f64> {
    if right == 0.0 { Err(divide_by_zero()) } else { Ok(left / right) }
}

pub(crate) fn floor_div(left: f64, right: f64) -> Result<f64> {
    div(left, right).map(f64::floor)
}

pub(crate) fn modulo(left: f64, right: f64) -> f64 {
    if right == 0.0 { left } else { left - right * (left / right).floor() }
}

pub(crate) fn remainder(left: f64, right: f64) -> Result<f64> {
    if right == 0.0 { Err(divide_by_zero()) } else { Ok(left % right) }
}

fn finite_to_int(num: f64) -> Result<i64> {
    if num.is_finite() {
        Ok(truncate(num))
    } else {
        Err(error!(ErrOverflow: "cannot round an infinity or NaN to an integer"))
    }
}

pub(crate) fn floor_to_int(num: f64) -> Result<i64> {
    finite_to_int(num.floor())
}

pub(crate) fn ceil_to_int(num: f64) -> Result<i64> {
    finite_to_int(num.ceil())
}

pub(crate) fn pow_int(base: f64, exponent: i64) -> f64 {
    base.powf(exponent as f64)
}

pub(crate) fn is_inf_or_nan(num: f64) -> bool {
    !num.is_finite()
}

pub(crate) fn sec(angle: f64) -> f64 {
    angle.cos().recip()
}

pub(crate) fn csc(angle: f64) -> f64 {
    angle.sin().recip()
}

pub(crate) fn cot(angle: f64) -> f64 {
    angle.tan().recip()
}

pub(crate) fn asec(ratio: f64) -> f64 {
    ratio.recip().acos()
}

pub(crate) fn acot(ratio: f64) -> f64 {
    ratio.recip().atan()
}

pub(crate) fn sech(angle: f64) -> f64 {
    angle.cosh().recip()
}

pub(crate) fn coth(angle: f64) -> f64 {
    angle.tanh().recip()
}

pub(crate) fn exsecant(angle: f64) -> f64 {
    sec(angle) - 1.0
}

pub(crate) fn versine(angle: f64) -> f64 {
    1.0 - angle.cos()
}

pub(crate) fn coversine(angle: f64) -> f64 {
    1.0 - angle.sin()
}

pub(crate) fn haversine(angle: f64) -> f64 {
    versine(angle) / 2.0
}

/// From 171 on it is infinite.
pub(crate) fn factorial(int: i64) -> f64 {
    (2..=int.min(171)).map(|factor| factor as f64).product()
}
