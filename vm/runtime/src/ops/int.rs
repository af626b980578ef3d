//! Integer ops. All of them wrap around.

use crate::error::{Result, Throw};

#[cold]
pub(crate) fn divide_by_zero() -> Throw {
    error!(DivByZero: "Divide by zero")
}

#[inline]
pub(crate) fn div(left: i64, right: i64) -> Result<i64> {
    if right == 0 { Err(divide_by_zero()) } else { Ok(left.wrapping_div(right)) }
}

#[inline]
pub(crate) fn floor_div(left: i64, right: i64) -> Result<i64> {
    Ok(div(left, right)? - i64::from(left.wrapping_rem(right) != 0 && (left ^ right) < 0))
}

#[inline]
pub(crate) fn modulo(left: i64, right: i64) -> i64 {
    if right == 0 {
        return left;
    }
    let remainder = left.wrapping_rem(right);
    if remainder != 0 && (remainder ^ right) < 0 { remainder + right } else { remainder }
}

#[inline]
pub(crate) fn remainder(left: i64, right: i64) -> Result<i64> {
    if right == 0 { Err(divide_by_zero()) } else { Ok(left.wrapping_rem(right)) }
}

/// Shifting by 64 or more, either way, gives 0.
#[inline]
pub(crate) fn shift_left(int: i64, count: i64) -> i64 {
    match count {
        0..64 => int << count,
        -63..0 => int >> -count,
        _ => 0,
    }
}

#[inline]
pub(crate) fn shift_right(int: i64, count: i64) -> i64 {
    if (0..64).contains(&count) { int >> count } else { shift_left(int, count.saturating_neg()) }
}

#[inline]
pub(crate) fn shift_right_logical(int: i64, count: i64) -> i64 {
    (int as u64).wrapping_shr(count as u32) as i64
}

/// Rotates the low `width` bits, and clears the rest.
pub(crate) fn rotate(int: i64, count: i64, width: i64) -> Result<i64> {
    if !(1..=64).contains(&width) {
        return Err(error!(OutOfBounds: "cannot rotate {width} bits: a word has from 1 to 64"));
    }
    let mask = u64::MAX >> (64 - width);
    let shifted = u128::from(int as u64 & mask) << count.rem_euclid(width);
    Ok(((shifted | shifted >> width) as u64 & mask) as i64)
}

#[inline]
pub(crate) fn and(left: i64, right: i64) -> i64 {
    if left == 0 { left } else { right }
}

#[inline]
pub(crate) fn or(left: i64, right: i64) -> i64 {
    if left == 0 { right } else { left }
}

#[inline]
pub(crate) fn xor(left: i64, right: i64) -> i64 {
    if left != 0 && right != 0 { 0 } else { left | right }
}

#[inline]
pub(crate) fn is_true(int: i64) -> bool {
    int != 0
}

#[inline]
pub(crate) fn not(int: i64) -> bool {
    int == 0
}

pub(crate) fn gcd(mut left: i64, mut right: i64) -> i64 {
    while right != 0 {
        (left, right) = (right, left.wrapping_rem(right));
    }
    left.wrapping_abs()
}

pub(crate) fn lcm(left: i64, right: i64) -> i64 {
    left.checked_div(gcd(left, right)).map_or(0, |factor| factor.wrapping_mul(right).wrapping_abs())
}

/// From 66 on the product has 64 factors of two, so it has wrapped to 0 for good.
pub(crate) fn factorial(int: i64) -> i64 {
    (2..=int.min(66)).fold(1, i64::wrapping_mul)
}
