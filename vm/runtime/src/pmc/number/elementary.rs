//! The elementary functions of a complex number, which are Complex's methods.
//!
//! On a branch cut the sign of a zero picks the side, and programs rarely mean anything by it. So
//! zeros are made positive before a cut is met. The inverse hyperbolic functions are the circular
//! ones turned through a right angle.

use std::f64::consts::FRAC_PI_2;

use num_complex::Complex64;
use pct_heap::Value;

use super::tower::Number;
use crate::datum::Datum;
use crate::pmc::Method;
use crate::pmc::vtable::{Reply, exactly};
use crate::vm::Vm;

macro_rules! functions {
    (|$z:ident| $($name:literal $result:expr,)*) => {
        &[("pow", Method::Leaf(pow)), $(($name, Method::Leaf(|vm, this, arguments| {
            let [] = exactly(arguments)?;
            let $z = unsign_zeros(Number::of(vm, this.into())?.to_complex());
            Number::Complex($result).to_datum(vm).map(Some)
        })),)*]
    };
}

pub(super) const METHODS: &[(&str, Method)] = functions! { |z|
    "exp" z.exp(),
    "ln" z.ln(),
    "sqrt" z.sqrt(),
    "sin" unsign_zeros(z.sin()),
    "cos" unsign_zeros(z.cos()),
    "tan" tan(z),
    "csc" reciprocal(z.sin()),
    "sec" reciprocal(z.cos()),
    "cot" reciprocal(tan(z)),
    "asin" asin(z),
    "acos" acos(z),
    "atan" atan(z),
    "acsc" asin(reciprocal(z)),
    "asec" acos(reciprocal(z)),
    "acot" atan(reciprocal(z)),
    "sinh" z.sinh(),
    "cosh" unsign_zeros(z.cosh()),
    "tanh" unsign_zeros(turned(tan, z)),
    "csch" reciprocal(z.sinh()),
    "sech" reciprocal(z.cosh()),
    "coth" reciprocal(turned(tan, z)),
    "asinh" turned(asin, z),
    "acosh" acosh(z),
    "atanh" turned(atan, z),
    "acsch" turned(asin, reciprocal(z)),
    "asech" acosh(reciprocal(z)),
    "acoth" turned(atan, reciprocal(z)),
};

fn pow<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [exponent] = exactly(arguments)?;
    let (base, exponent) = (Number::of(vm, this.into())?, Number::of(vm, exponent)?);
    Number::Complex(power(base.to_complex(), exponent.to_complex())).to_datum(vm).map(Some)
}

pub(super) fn power(base: Complex64, exponent: Complex64) -> Complex64 {
    if exponent.im != 0.0 {
        return base.powc(exponent);
    }
    let (radius, angle) = unsign_zeros(base).to_polar();
    Complex64::from_polar(radius.powf(exponent.re), angle * exponent.re)
}

/// Both are scaled by a power of two first, so that squaring the divisor cannot overflow.
pub(super) fn quotient(above: Complex64, below: Complex64) -> Complex64 {
    if below.im == 0.0 {
        return above / below.re;
    }
    let scale = below.re.abs().max(below.im.abs()).log2().floor().exp2();
    (above / scale) / (below / scale)
}

/// Adding zero changes nothing but a negative zero.
fn unsign_zeros(z: Complex64) -> Complex64 {
    z + Complex64::ZERO
}

fn reciprocal(z: Complex64) -> Complex64 {
    unsign_zeros(quotient(Complex64::ONE, z))
}

fn times_i(z: Complex64) -> Complex64 {
    Complex64::new(-z.im, z.re)
}

/// `i f(z / i)`.
fn turned(function: fn(Complex64) -> Complex64, z: Complex64) -> Complex64 {
    times_i(function(-times_i(z)))
}

fn tan(z: Complex64) -> Complex64 {
    // Further out, both sides of the usual quotient overflow.
    const FAR: f64 = 350.0;
    if z.im.abs() > FAR { Complex64::new(0.0, z.im.signum()) } else { unsign_zeros(z.tan()) }
}

/// Kahan's form, which stays accurate near the real axis.
fn asin(z: Complex64) -> Complex64 {
    let [minus, plus] = [1.0 - z, 1.0 + z].map(|side| unsign_zeros(side).sqrt());
    unsign_zeros(Complex64::new(z.re.atan2((minus * plus).re), (minus.conj() * plus).im.asinh()))
}

fn acos(z: Complex64) -> Complex64 {
    unsign_zeros(FRAC_PI_2 - asin(z))
}

/// On the imaginary axis it takes the value from the left.
fn atan(z: Complex64) -> Complex64 {
    let run = if z.re == 0.0 { -0.0 } else { 2.0 * z.re };
    let ratio = 4.0 * z.im / (z - Complex64::I).norm_sqr();
    unsign_zeros(Complex64::new(run.atan2(1.0 - z.norm_sqr()) / 2.0, ratio.ln_1p() / 4.0))
}

/// Of the two values, the one whose real part is not negative.
fn acosh(z: Complex64) -> Complex64 {
    let value = times_i(acos(z));
    if value.re < 0.0 { unsign_zeros(-value) } else { value }
}
