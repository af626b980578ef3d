//! Constant folding.
//!
//! Only what has one answer on every machine is folded. Edge cases, such as a zero divisor or a
//! shift past the word, are left to the running program, so folding never changes a result.

use std::cmp::Ordering;

use crate::Op;
use crate::typed::Constant::{self, Int, Num, Str};
use crate::types::Type;

/// Longer strings are joined at run time, so that constants built from constants stay small.
const MAX_STRING_BYTES: usize = 1024;

/// The result of `op`, of type `ty`, on constants.
pub(crate) fn fold(op: Op, operands: &[&Constant], ty: Type) -> Option<Constant> {
    Some(match (op, operands) {
        (Op::Cast, [Int(x)]) if ty == Type::NUM => Num(*x as f64),
        (Op::Cast, [Int(x)]) if ty == Type::STR => Str(x.to_string().into()),
        (Op::Cast, [Num(x)]) if ty == Type::INT && x.abs() < i64::MAX as f64 => Int(*x as i64),
        (Op::Neg, [Int(x)]) => Int(x.wrapping_neg()),
        (Op::Neg, [Num(x)]) => Num(-x),
        (Op::BitNot, [Int(x)]) => Int(!x),
        (Op::Not, [Int(x)]) => Int((*x == 0).into()),
        (Op::Concat, [Str(x), Str(y)]) if x.len() + y.len() <= MAX_STRING_BYTES => {
            Str([&**x, y].concat().into())
        }
        (Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge, [x, y]) => {
            Int(holds(op, x.partial_cmp(y)?).into())
        }
        (_, [Int(x), Int(y)]) => Int(integers(op, *x, *y)?),
        (_, [Num(x), Num(y)]) => Num(floats(op, *x, *y).filter(|result| result.is_finite())?),
        _ => return None,
    })
}

fn holds(comparison: Op, order: Ordering) -> bool {
    match order {
        Ordering::Less => matches!(comparison, Op::Lt | Op::Le | Op::Ne),
        Ordering::Equal => matches!(comparison, Op::Eq | Op::Le | Op::Ge),
        Ordering::Greater => matches!(comparison, Op::Gt | Op::Ge | Op::Ne),
    }
}

fn integers(op: Op, x: i64, y: i64) -> Option<i64> {
    match op {
        Op::Add => Some(x.wrapping_add(y)),
        Op::Sub => Some(x.wrapping_sub(y)),
        Op::Mul => Some(x.wrapping_mul(y)),
        Op::Div => x.checked_div(y),
        Op::FloorDiv if y > 0 => Some(x.div_euclid(y)),
        Op::Mod if y > 0 => Some(x.rem_euclid(y)),
        Op::BitAnd => Some(x & y),
        Op::BitOr => Some(x | y),
        Op::BitXor => Some(x ^ y),
        Op::ShiftLeft => x.checked_shl(y.try_into().ok()?),
        Op::ShiftRight => x.checked_shr(y.try_into().ok()?),
        Op::And => Some((x != 0 && y != 0).into()),
        Op::Or => Some((x != 0 || y != 0).into()),
        _ => None,
    }
}

fn floats(op: Op, x: f64, y: f64) -> Option<f64> {
    match op {
        Op::Add => Some(x + y),
        Op::Sub => Some(x - y),
        Op::Mul => Some(x * y),
        Op::Div => Some(x / y),
        _ => None,
    }
}
