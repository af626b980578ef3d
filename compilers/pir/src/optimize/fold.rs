//! What an op gives for constant inputs, wherever that is beyond doubt.

use pct_bytecode::{Op, Operand};

/// The value that `op` writes.
pub(super) fn value(op: Op, inputs: &[Operand]) -> Option<Operand> {
    use Operand::{Int, Num};
    if let Some(holds) = test(op, inputs) {
        return Some(Int(holds.into()));
    }
    let value = match (op, inputs) {
        (Op::AddInt, &[Int(a), Int(b)]) => Int(a.wrapping_add(b)),
        (Op::SubInt, &[Int(a), Int(b)]) => Int(a.wrapping_sub(b)),
        (Op::MulInt, &[Int(a), Int(b)]) => Int(a.wrapping_mul(b)),
        (Op::DivInt, &[Int(a), Int(b @ 1..)]) => Int(a / b),
        (Op::FloorDivInt, &[Int(a), Int(b @ 1..)]) => Int(a.div_euclid(b)),
        (Op::ModInt, &[Int(a), Int(b @ 1..)]) => Int(a.rem_euclid(b)),
        (Op::RemInt, &[Int(a), Int(b @ 1..)]) => Int(a % b),
        (Op::NegInt, &[Int(a)]) => Int(a.wrapping_neg()),
        (Op::AbsInt, &[Int(a)]) => Int(a.wrapping_abs()),
        (Op::BitAnd, &[Int(a), Int(b)]) => Int(a & b),
        (Op::BitOr, &[Int(a), Int(b)]) => Int(a | b),
        (Op::BitXor, &[Int(a), Int(b)]) => Int(a ^ b),
        (Op::BitNot, &[Int(a)]) => Int(!a),
        (Op::ShiftLeft, &[Int(a), Int(b @ 0..64)]) => Int(a << b),
        (Op::ShiftRight, &[Int(a), Int(b @ 0..64)]) => Int(a >> b),
        (Op::IntToNum, &[Int(a)]) => Num(a as f64),
        (Op::AddNum, &[Num(a), Num(b)]) => Num(a + b),
        (Op::SubNum, &[Num(a), Num(b)]) => Num(a - b),
        (Op::MulNum, &[Num(a), Num(b)]) => Num(a * b),
        (Op::DivNum, &[Num(a), Num(b)]) if b != 0.0 => Num(a / b),
        (Op::NegNum, &[Num(a)]) => Num(-a),
        _ => return None,
    };
    // The bits of a NaN depend on who computes it.
    (!matches!(value, Num(num) if num.is_nan())).then_some(value)
}

/// Whether the condition of `op` holds. A label may follow the inputs.
pub(super) fn test(op: Op, inputs: &[Operand]) -> Option<bool> {
    use Operand::{Int, Num};
    Some(match (op, inputs) {
        (Op::IfInt, &[Int(a), ..]) => a != 0,
        (Op::UnlessInt | Op::Not, &[Int(a), ..]) => a == 0,
        (Op::EqInt | Op::IsEqInt, &[Int(a), Int(b), ..]) => a == b,
        (Op::NeInt | Op::IsNeInt, &[Int(a), Int(b), ..]) => a != b,
        (Op::LtInt | Op::IsLtInt, &[Int(a), Int(b), ..]) => a < b,
        (Op::LeInt | Op::IsLeInt, &[Int(a), Int(b), ..]) => a <= b,
        (Op::EqNum | Op::IsEqNum, &[Num(a), Num(b), ..]) => a == b,
        (Op::NeNum | Op::IsNeNum, &[Num(a), Num(b), ..]) => a != b,
        (Op::LtNum | Op::IsLtNum, &[Num(a), Num(b), ..]) => a < b,
        (Op::LeNum | Op::IsLeNum, &[Num(a), Num(b), ..]) => a <= b,
        _ => return None,
    })
}
