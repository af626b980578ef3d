//! Arithmetic, on registers and on PMCs.

#[doc(hidden)]
#[macro_export]
macro_rules! numbers_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

            /// Adds.
            AddInt: "add" (I, I) -> I, Pure i64::wrapping_add;
            /// Subtracts.
            SubInt: "sub" (I, I) -> I, Pure i64::wrapping_sub;
            /// Multiplies.
            MulInt: "mul" (I, I) -> I, Pure i64::wrapping_mul;
            /// Divides, rounding toward zero.
            DivInt: "div" (I, I) -> I, Throws int::div;
            /// Divides, rounding down.
            FloorDivInt: "fdiv" (I, I) -> I, Throws int::floor_div;
            /// Gives the remainder with the divisor's sign; `x mod 0` is `x`.
            ModInt: "mod" (I, I) -> I, Pure int::modulo;
            /// Gives the remainder with the dividend's sign.
            RemInt: "cmod" (I, I) -> I, Throws int::remainder;
            /// Negates.
            NegInt: "neg" (I) -> I, Pure i64::wrapping_neg;
            /// Gives the magnitude.
            AbsInt: "abs" (I) -> I, Pure i64::wrapping_abs;
            /// Gives the bits set in both.
            BitAnd: "band" (I, I) -> I, Pure ops::BitAnd::bitand;
            /// Gives the bits set in either.
            BitOr: "bor" (I, I) -> I, Pure ops::BitOr::bitor;
            /// Gives the bits set in just one.
            BitXor: "bxor" (I, I) -> I, Pure ops::BitXor::bitxor;
            /// Inverts every bit.
            BitNot: "bnot" (I) -> I, Pure ops::Not::not;
            /// Shifts left, or right by a negative count.
            ShiftLeft: "shl" (I, I) -> I, Pure int::shift_left;
            /// Shifts right, keeping the sign, or left by a negative count.
            ShiftRight: "shr" (I, I) -> I, Pure int::shift_right;
            /// Shifts zeros in from the left, by the count modulo 64.
            ShiftRightLogical: "lsr" (I, I) -> I, Pure int::shift_right_logical;
            /// Gives the first if it is 0, otherwise the second.
            And: "and" (I, I) -> I, Pure int::and;
            /// Gives the first unless it is 0, otherwise the second.
            Or: "or" (I, I) -> I, Pure int::or;
            /// Gives the one that is not 0, or 0 if both or neither are.
            Xor: "xor" (I, I) -> I, Pure int::xor;
            /// Gives 1 for 0, otherwise 0.
            Not: "not" (I) -> I, Pure int::not;
            /// Gives the greatest common divisor.
            Gcd: "gcd" (I, I) -> I, Pure int::gcd;
            /// Gives the least common multiple.
            Lcm: "lcm" (I, I) -> I, Pure int::lcm;
            /// Gives the factorial.
            Factorial: "fact" (I) -> I, Pure int::factorial;
            /// Adds.
            AddNum: "add" (N, N) -> N, Pure ops::Add::add;
            /// Subtracts.
            SubNum: "sub" (N, N) -> N, Pure ops::Sub::sub;
            /// Multiplies.
            MulNum: "mul" (N, N) -> N, Pure ops::Mul::mul;
            /// Divides. Throws if the divisor is zero.
            DivNum: "div" (N, N) -> N, Throws num::div;
            /// Divides and rounds down.
            FloorDivNum: "fdiv" (N, N) -> N, Throws num::floor_div;
            /// Gives the remainder with the divisor's sign; `x mod 0` is `x`.
            ModNum: "mod" (N, N) -> N, Pure num::modulo;
            /// Gives the remainder with the dividend's sign.
            RemNum: "cmod" (N, N) -> N, Throws num::remainder;
            /// Negates.
            NegNum: "neg" (N) -> N, Pure ops::Neg::neg;
            /// Gives the magnitude.
            AbsNum: "abs" (N) -> N, Pure f64::abs;
            /// Rounds down.
            FloorNum: "floor" (N) -> N, Pure f64::floor;
            /// Rounds up.
            CeilNum: "ceil" (N) -> N, Pure f64::ceil;
            /// Rounds down to an integer.
            FloorToInt: "floor" (N) -> I, Pure num::floor_to_int;
            /// Rounds up to an integer.
            CeilToInt: "ceil" (N) -> I, Pure num::ceil_to_int;
            /// Gives the square root.
            Sqrt: "sqrt" (N) -> N, Pure f64::sqrt;
            /// Raises to a power.
            Pow: "pow" (N, N) -> N, Pure f64::powf;
            /// Raises to a whole power.
            PowInt: "pow" (N, I) -> N, Pure num::pow_int;
            /// Tests for infinity and NaN.
            IsInfOrNan: "is_inf_or_nan" (N) -> I, Pure num::is_inf_or_nan;
            /// Raises e to a power.
            Exp: "exp" (N) -> N, Pure f64::exp;
            /// Gives the natural logarithm.
            Ln: "ln" (N) -> N, Pure f64::ln;
            /// Gives the logarithm to base 2.
            Log2: "log2" (N) -> N, Pure f64::log2;
            /// Gives the logarithm to base 10.
            Log10: "log10" (N) -> N, Pure f64::log10;
            /// Gives the sine.
            Sin: "sin" (N) -> N, Pure f64::sin;
            /// Gives the cosine.
            Cos: "cos" (N) -> N, Pure f64::cos;
            /// Gives the tangent.
            Tan: "tan" (N) -> N, Pure f64::tan;
            /// Gives the secant.
            Sec: "sec" (N) -> N, Pure num::sec;
            /// Gives the cosecant.
            Csc: "csc" (N) -> N, Pure num::csc;
            /// Gives the cotangent.
            Cot: "cot" (N) -> N, Pure num::cot;
            /// Gives the inverse sine.
            Asin: "asin" (N) -> N, Pure f64::asin;
            /// Gives the inverse cosine.
            Acos: "acos" (N) -> N, Pure f64::acos;
            /// Gives the inverse tangent.
            Atan: "atan" (N) -> N, Pure f64::atan;
            /// Gives the angle of the point whose y and x are given.
            Atan2: "atan" (N, N) -> N, Pure f64::atan2;
            /// Gives the inverse secant.
            Asec: "asec" (N) -> N, Pure num::asec;
            /// Gives the inverse cotangent.
            Acot: "acot" (N) -> N, Pure num::acot;
            /// Gives the hyperbolic sine.
            Sinh: "sinh" (N) -> N, Pure f64::sinh;
            /// Gives the hyperbolic cosine.
            Cosh: "cosh" (N) -> N, Pure f64::cosh;
            /// Gives the hyperbolic tangent.
            Tanh: "tanh" (N) -> N, Pure f64::tanh;
            /// Gives the hyperbolic secant.
            Sech: "sech" (N) -> N, Pure num::sech;
            /// Gives the hyperbolic cotangent.
            Coth: "coth" (N) -> N, Pure num::coth;
            /// Adds, giving a new PMC.
            AddPmc: "add" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Add>;
            /// Adds, in place.
            AddInPlace: "add" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Add>;
            /// Subtracts, giving a new PMC.
            SubPmc: "sub" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Sub>;
            /// Subtracts, in place.
            SubInPlace: "sub" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Sub>;
            /// Multiplies, giving a new PMC.
            MulPmc: "mul" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Mul>;
            /// Multiplies, in place.
            MulInPlace: "mul" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Mul>;
            /// Divides, giving a new PMC.
            DivPmc: "div" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Div>;
            /// Divides, in place.
            DivInPlace: "div" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Div>;
            /// Divides and rounds down, giving a new PMC.
            FloorDivPmc: "fdiv" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::FloorDiv>;
            /// Divides and rounds down, in place.
            FloorDivInPlace: "fdiv" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::FloorDiv>;
            /// Takes the remainder, giving a new PMC.
            ModPmc: "mod" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Mod>;
            /// Takes the remainder, in place.
            ModInPlace: "mod" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Mod>;
            /// Raises to a power, giving a new PMC.
            PowPmc: "pow" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Pow>;
            /// Raises to a power, in place.
            PowInPlace: "pow" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Pow>;
            /// Joins as strings, giving a new PMC.
            ConcatPmc: "concat" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Concat>;
            /// Joins as strings, in place.
            ConcatInPlace: "concat" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Concat>;
            /// Negates, giving a new PMC.
            NegPmc: "neg" (P) -> P, Reads arithmetic::neg;
            /// Negates, in place.
            NegInPlace: "neg" (P) -> Updates, Changes arithmetic::neg_in_place;
            /// Gives the magnitude as a new PMC.
            AbsPmc: "abs" (P) -> P, Reads arithmetic::abs;
            /// Takes the magnitude, in place.
            AbsInPlace: "abs" (P) -> Updates, Changes arithmetic::abs_in_place;
        }
    };
}
