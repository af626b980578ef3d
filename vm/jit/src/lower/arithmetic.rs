//! Integer and float ops, and comparisons of words.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use pct_bytecode::{Bank, Op};

use super::exits::Exit;
use super::frame::{Content, Held, SCRATCH};
use super::{Lowering, Site};

impl<'a> Lowering<'a> {
    /// Lowers the instruction, if it is one of these.
    pub(super) fn arithmetic(&mut self, site: Site<'a, '_>) -> bool {
        let op = site.instruction().op;
        if op.info().inputs.is_empty() || op.info().inputs.len() > 2 {
            return false;
        }
        // Loads that turn out not to be wanted are dead, and Cranelift drops them.
        let before = self.frame.clone();
        let inputs = self.inputs(site);
        let (first, last) = (inputs[0], inputs[inputs.len() - 1]);
        let (a, b) = (self.value(first), self.value(last));
        let result = match op {
            _ if first.bank == Bank::N => self.float(site, a, b, last),
            _ => self.integer(site, a, b, last),
        };
        match result {
            Some(result) => self.give(site, result),
            None => self.frame = before,
        }
        result.is_some()
    }

    pub(super) fn compare(&mut self, condition: IntCC, value: Value, with: i64) -> Value {
        let with = self.int(with);
        self.cursor.ins().icmp(condition, value, with)
    }

    fn integer(&mut self, site: Site<'a, '_>, a: Value, b: Value, second: Held) -> Option<Value> {
        let op = site.instruction().op;
        let zero = self.int(0);
        let ins = self.cursor.ins();
        Some(match op {
            Op::AddInt => ins.iadd(a, b),
            Op::SubInt => ins.isub(a, b),
            Op::MulInt => ins.imul(a, b),
            Op::NegInt => ins.ineg(a),
            Op::AbsInt => ins.iabs(a),
            Op::BitAnd => ins.band(a, b),
            Op::BitOr => ins.bor(a, b),
            Op::BitXor => ins.bxor(a, b),
            Op::BitNot => ins.bnot(a),
            Op::ShiftRightLogical => ins.ushr(a, b),
            Op::And => ins.select(a, b, a),
            Op::Or => ins.select(a, a, b),
            Op::IntToNum => ins.fcvt_from_sint(F64, a),
            Op::IfInt | Op::UnlessNull
                if second.bank.holds_references() == (op == Op::UnlessNull) =>
            {
                ins.icmp(IntCC::NotEqual, a, zero)
            }
            Op::IfNull | Op::IsNull if second.bank.holds_references() => {
                ins.icmp(IntCC::Equal, a, zero)
            }
            Op::UnlessInt | Op::Not => ins.icmp(IntCC::Equal, a, zero),
            Op::EqInt | Op::IsEqInt | Op::EqAddress | Op::IsSame => ins.icmp(IntCC::Equal, a, b),
            Op::NeInt | Op::IsNeInt | Op::NeAddress | Op::IsNotSame => {
                ins.icmp(IntCC::NotEqual, a, b)
            }
            Op::LtInt | Op::IsLtInt => ins.icmp(IntCC::SignedLessThan, a, b),
            Op::LeInt | Op::IsLeInt => ins.icmp(IntCC::SignedLessThanOrEqual, a, b),
            Op::ShiftLeft | Op::ShiftRight => {
                self.shift(op == Op::ShiftLeft, a, b, second.constant())
            }
            Op::DivInt | Op::FloorDivInt | Op::ModInt | Op::RemInt => {
                self.divide(site, a, b, second.constant())
            }
            _ => return None,
        })
    }

    /// A negative count shifts the other way, and 64 or more either way gives 0.
    fn shift(&mut self, left: bool, int: Value, count: Value, constant: Option<i64>) -> Value {
        let shift = |this: &mut Self, left, count| {
            if left {
                this.cursor.ins().ishl(int, count)
            } else {
                this.cursor.ins().sshr(int, count)
            }
        };
        let forward = shift(self, left, count);
        if constant.is_some_and(|count| (0..64).contains(&count)) {
            return forward;
        }
        let negated = self.cursor.ins().ineg(count);
        let (backward, zero) = (shift(self, !left, negated), self.int(0));
        let [is_forward, is_backward] =
            [count, negated].map(|count| self.compare(IntCC::UnsignedLessThan, count, 64));
        let otherwise = self.cursor.ins().select(is_backward, backward, zero);
        self.cursor.ins().select(is_forward, forward, otherwise)
    }

    fn divide(&mut self, site: Site<'a, '_>, a: Value, b: Value, constant: Option<i64>) -> Value {
        let op = site.instruction().op;
        match (op, constant.filter(|&divisor| divisor > 0)) {
            (Op::DivInt, Some(_)) => return self.cursor.ins().sdiv(a, b),
            (Op::RemInt, Some(_)) => return self.cursor.ins().srem(a, b),
            (_, Some(divisor)) => return self.floor_by_constant(op, a, divisor as u64),
            (_, None) => {}
        }
        // Nearly all divisions are of small numbers that are not negative. Those need no rounding,
        // and the processor's short division is quicker.
        let one = self.int(1);
        let below = self.cursor.ins().isub(b, one);
        let both = self.cursor.ins().bor(a, below);
        let is_small = self.compare(IntCC::UnsignedLessThanOrEqual, both, i32::MAX.into());
        let [small, any] = self.fork(is_small);
        self.follow(small);
        let [short_a, short_b] = [a, b].map(|long| self.cursor.ins().ireduce(I32, long));
        let result = match op {
            Op::ModInt | Op::RemInt => self.cursor.ins().urem(short_a, short_b),
            _ => self.cursor.ins().udiv(short_a, short_b),
        };
        let result = self.cursor.ins().uextend(I64, result);
        self.assign(SCRATCH, Held::new(Bank::I, Content::Value(result)));
        let small = self.edge();
        self.follow(any);
        let result = self.divide_any(site, a, b);
        self.assign(SCRATCH, Held::new(Bank::I, Content::Value(result)));
        let any = self.edge();
        self.join(vec![small, any]);
        self.take_scratch()
    }

    /// Rounding down, a negative number's quotient is the complement of its complement's. So only
    /// 63 bits are ever divided, for which one multiplication by a reciprocal is exact.
    fn floor_by_constant(&mut self, op: Op, a: Value, divisor: u64) -> Value {
        let bits = divisor.next_power_of_two().ilog2();
        if divisor.is_power_of_two() {
            let (mask, bits) = (self.int(divisor as i64 - 1), self.int(bits.into()));
            return if op == Op::ModInt {
                self.cursor.ins().band(a, mask)
            } else {
                self.cursor.ins().sshr(a, bits)
            };
        }
        let reciprocal = (1_u128 << (63 + bits)).div_ceil(divisor.into()) as i64;
        let [reciprocal, shift, top, divisor] =
            [reciprocal, i64::from(bits) - 1, 63, divisor as i64].map(|bits| self.int(bits));
        let sign = self.cursor.ins().sshr(a, top);
        let magnitude = self.cursor.ins().bxor(a, sign);
        let high = self.cursor.ins().umulhi(magnitude, reciprocal);
        let scaled = self.cursor.ins().ushr(high, shift);
        let quotient = self.cursor.ins().bxor(scaled, sign);
        let whole = self.cursor.ins().imul(quotient, divisor);
        if op == Op::ModInt { self.cursor.ins().isub(a, whole) } else { quotient }
    }

    fn divide_any(&mut self, site: Site<'a, '_>, a: Value, b: Value) -> Value {
        let op = site.instruction().op;
        if op != Op::ModInt {
            self.guard(b, Exit::at(site));
        }
        // The processor traps on 0, and on -1 with the lowest integer. Dividing by 1 instead
        // gives a result that is easy to put right.
        let one = self.int(1);
        let above = self.cursor.ins().iadd(b, one);
        let is_safe = self.compare(IntCC::UnsignedGreaterThan, above, 1);
        let divisor = self.cursor.ins().select(is_safe, b, one);
        let result = self.divide_safely(op, a, divisor);
        match op {
            Op::ModInt => self.cursor.ins().select(b, result, a),
            Op::RemInt => result,
            _ => {
                let negated = self.cursor.ins().ineg(a);
                self.cursor.ins().select(is_safe, result, negated)
            }
        }
    }

    fn divide_safely(&mut self, op: Op, a: Value, b: Value) -> Value {
        if op == Op::DivInt {
            return self.cursor.ins().sdiv(a, b);
        }
        let remainder = self.cursor.ins().srem(a, b);
        if op == Op::RemInt {
            return remainder;
        }
        // All ones if rounding down differs from rounding toward zero.
        let signs = self.cursor.ins().bxor(remainder, b);
        let top = self.int(63);
        let differ = self.cursor.ins().sshr(signs, top);
        let differ = self.cursor.ins().select(remainder, differ, remainder);
        let (rounded, correction) = match op {
            Op::ModInt => (remainder, self.cursor.ins().band(b, differ)),
            _ => (self.cursor.ins().sdiv(a, b), differ),
        };
        self.cursor.ins().iadd(rounded, correction)
    }

    fn float(&mut self, site: Site<'a, '_>, a: Value, b: Value, second: Held) -> Option<Value> {
        let ins = self.cursor.ins();
        Some(match site.instruction().op {
            Op::AddNum => ins.fadd(a, b),
            Op::SubNum => ins.fsub(a, b),
            Op::MulNum => ins.fmul(a, b),
            Op::NegNum => ins.fneg(a),
            Op::AbsNum => ins.fabs(a),
            Op::Sqrt => ins.sqrt(a),
            Op::FloorNum => ins.floor(a),
            Op::CeilNum => ins.ceil(a),
            Op::EqNum | Op::IsEqNum => ins.fcmp(FloatCC::Equal, a, b),
            Op::NeNum | Op::IsNeNum => ins.fcmp(FloatCC::NotEqual, a, b),
            Op::LtNum | Op::IsLtNum => ins.fcmp(FloatCC::LessThan, a, b),
            Op::LeNum | Op::IsLeNum => ins.fcmp(FloatCC::LessThanOrEqual, a, b),
            Op::NotLtNum => ins.fcmp(FloatCC::UnorderedOrGreaterThanOrEqual, a, b),
            Op::NotLeNum => ins.fcmp(FloatCC::UnorderedOrGreaterThan, a, b),
            Op::NumToInt => self.truncate(a),
            op @ (Op::FloorToInt | Op::CeilToInt) => {
                let rounded = if op == Op::FloorToInt { ins.floor(a) } else { ins.ceil(a) };
                let (size, infinity) =
                    (self.cursor.ins().fabs(a), self.cursor.ins().f64const(f64::INFINITY));
                let is_finite = self.cursor.ins().fcmp(FloatCC::LessThan, size, infinity);
                self.guard(is_finite, Exit::at(site));
                self.truncate(rounded)
            }
            Op::DivNum => {
                if second.constant().is_none_or(|bits| f64::from_bits(bits as u64) == 0.0) {
                    let zero = ins.f64const(0.0);
                    let is_divisor = self.cursor.ins().fcmp(FloatCC::NotEqual, b, zero);
                    self.guard(is_divisor, Exit::at(site));
                }
                self.cursor.ins().fdiv(a, b)
            }
            _ => return None,
        })
    }

    /// NaN and floats out of range give the lowest integer.
    pub(super) fn truncate(&mut self, num: Value) -> Value {
        let (limit, lowest) = (self.cursor.ins().f64const(-(i64::MIN as f64)), self.int(i64::MIN));
        let fits = self.cursor.ins().fcmp(FloatCC::LessThan, num, limit);
        let int = self.cursor.ins().fcvt_to_sint_sat(I64, num);
        self.cursor.ins().select(fits, int, lowest)
    }
}
