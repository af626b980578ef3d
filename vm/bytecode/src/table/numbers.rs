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
            FloorToInt: "floor" (N) -> I, Throws num::floor_to_int;
            /// Rounds up to an integer.
            CeilToInt: "ceil" (N) -> I, Throws num::ceil_to_int;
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
            SubPmc: "sub" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Subtract>;
            /// Subtracts, in place.
            SubInPlace: "sub" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Subtract>;
            /// Multiplies, giving a new PMC.
            MulPmc: "mul" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Multiply>;
            /// Multiplies, in place.
            MulInPlace: "mul" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Multiply>;
            /// Divides, giving a new PMC.
            DivPmc: "div" (P, X) -> P, Reads arithmetic::divide;
            /// Divides, in place.
            DivInPlace: "div" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Divide>;
            /// Divides and rounds down, giving a new PMC.
            FloorDivPmc: "fdiv" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::FloorDivide>;
            /// Divides and rounds down, in place.
            FloorDivInPlace: "fdiv" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::FloorDivide>;
            /// Takes the remainder, giving a new PMC.
            ModPmc: "mod" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Modulus>;
            /// Takes the remainder, in place.
            ModInPlace: "mod" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Modulus>;
            /// Raises to a power, giving a new PMC.
            PowPmc: "pow" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Pow>;
            /// Raises to a power, in place.
            PowInPlace: "pow" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Pow>;
            /// Joins as strings, giving a new PMC.
            ConcatPmc: "concat" (P, X) -> P, Reads arithmetic::fresh::<arithmetic::Concatenate>;
            /// Joins as strings, in place.
            ConcatInPlace: "concat" (P, X) -> Updates, Changes arithmetic::in_place::<arithmetic::Concatenate>;
            /// Negates, giving a new PMC.
            NegPmc: "neg" (P) -> P, Reads arithmetic::unary::<arithmetic::Neg>;
            /// Negates, in place.
            NegInPlace: "neg" (P) -> Updates, Changes arithmetic::unary_in_place::<arithmetic::Neg>;
            /// Gives the magnitude as a new PMC.
            AbsPmc: "abs" (P) -> P, Reads arithmetic::unary::<arithmetic::Absolute>;
            /// Takes the magnitude, in place.
            AbsInPlace: "abs" (P) -> Updates, Changes arithmetic::unary_in_place::<arithmetic::Absolute>;
            /// Adds 1, in place.
            IncInPlace: "inc" (P) -> Updates, Changes arithmetic::step::<1>;
            /// Subtracts 1, in place.
            DecInPlace: "dec" (P) -> Updates, Changes arithmetic::step::<-1>;
            /// Gives the remainder with the dividend's sign as a new PMC.
            RemPmc: "cmod" (P, X) -> P, Reads arithmetic::remainder;
            /// Gives the factorial as a float.
            FactorialNum: "fact" (I) -> N, Pure num::factorial;
            /// Gives the secant less 1.
            Exsecant: "exsec" (N) -> N, Pure num::exsecant;
            /// Gives 1 less the cosine.
            Versine: "vers" (N) -> N, Pure num::versine;
            /// Gives 1 less the sine.
            Coversine: "covers" (N) -> N, Pure num::coversine;
            /// Gives half the versine.
            Haversine: "hav" (N) -> N, Pure num::haversine;
            /// Rotates left by a count, or right by a negative one, within a word of so many bits.
            RotateBits: "rot" (I, I, I) -> I, Throws int::rotate;
            /// Seeds `rand`.
            SeedRandom: "srand" (X) -> Nothing, Changes arithmetic::random::seed;
            /// Draws a signed integer of 32 bits.
            RandomInt: "rand" () -> I, Changes arithmetic::random::int;
            /// Draws an integer from 0 to the limit, both included.
            RandomIntUpTo: "rand" (I) -> I, Changes arithmetic::random::int_up_to;
            /// Draws an integer from the first to the second, both included.
            RandomIntBetween: "rand" (I, I) -> I, Changes arithmetic::random::int_between;
            /// Draws a float from 0 to 1.
            RandomNum: "rand" () -> N, Changes arithmetic::random::num;
            /// Draws a float from 0 to the limit.
            RandomNumUpTo: "rand" (N) -> N, Changes arithmetic::random::num_up_to;
            /// Draws a float from the first to the second.
            RandomNumBetween: "rand" (N, N) -> N, Changes arithmetic::random::num_between;
            /// Keeps the bits set in both, in place.
            BitAndInPlace: "band" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::And>;
            /// Keeps the bits set in both, and sets the first PMC to that.
            BitAndInto: "band" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::And>;
            /// Keeps the bits set in either, in place.
            BitOrInPlace: "bor" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::Or>;
            /// Keeps the bits set in either, and sets the first PMC to that.
            BitOrInto: "bor" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::Or>;
            /// Keeps the bits set in just one, in place.
            BitXorInPlace: "bxor" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::Xor>;
            /// Keeps the bits set in just one, and sets the first PMC to that.
            BitXorInto: "bxor" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::Xor>;
            /// Shifts left, in place.
            ShiftLeftInPlace: "shl" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::Left>;
            /// Shifts left, and sets the first PMC to that.
            ShiftLeftInto: "shl" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::Left>;
            /// Shifts right, in place.
            ShiftRightInPlace: "shr" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::Right>;
            /// Shifts right, and sets the first PMC to that.
            ShiftRightInto: "shr" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::Right>;
            /// Shifts zeros in from the left, in place.
            ShiftRightLogicalInPlace: "lsr" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::RightLogical>;
            /// Shifts zeros in from the left, and sets the first PMC to that.
            ShiftRightLogicalInto: "lsr" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::RightLogical>;
            /// Keeps the bits set in both strings.
            AndBytes: "bands" (S, S) -> S, Reads arithmetic::bits::and_bytes;
            /// Keeps the bits set in both strings, in place.
            AndBytesInPlace: "bands" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::AndBytes>;
            /// Keeps the bits set in both strings, and sets the first PMC to that.
            AndBytesInto: "bands" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::AndBytes>;
            /// Keeps the bits set in either string.
            OrBytes: "bors" (S, S) -> S, Reads arithmetic::bits::or_bytes;
            /// Keeps the bits set in either string, in place.
            OrBytesInPlace: "bors" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::OrBytes>;
            /// Keeps the bits set in either string, and sets the first PMC to that.
            OrBytesInto: "bors" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::OrBytes>;
            /// Keeps the bits set in just one string.
            XorBytes: "bxors" (S, S) -> S, Reads arithmetic::bits::xor_bytes;
            /// Keeps the bits set in just one string, in place.
            XorBytesInPlace: "bxors" (P, X) -> Updates, Changes arithmetic::bits::in_place::<arithmetic::bits::XorBytes>;
            /// Keeps the bits set in just one string, and sets the first PMC to that.
            XorBytesInto: "bxors" (P, P, X) -> Updates, Changes arithmetic::bits::into::<arithmetic::bits::XorBytes>;
            /// Inverts every bit, giving a new PMC.
            BitNotPmc: "bnot" (P) -> P, Reads arithmetic::bits::not;
            /// Inverts every bit, in place.
            BitNotInPlace: "bnot" (P) -> Updates, Changes arithmetic::bits::not_in_place;
            /// Inverts every bit of a string.
            NotBytes: "bnots" (S) -> S, Reads arithmetic::bits::not_bytes;
            /// Inverts every bit of a string, giving a new PMC.
            NotBytesPmc: "bnots" (P) -> P, Reads arithmetic::bits::not_string;
            /// Inverts every bit of a string, in place.
            NotBytesInPlace: "bnots" (P) -> Updates, Changes arithmetic::bits::not_string_in_place;
        }
    };
}
