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

pub(crate) fn floor_to_int(num: f64) -> i64 {
    truncate(num.floor())
}

pub(crate) fn ceil_to_int(num: f64) -> i64 {
    truncate(num.ceil())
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
