//! The op table: the one place where ops are defined.
//!
//! A row reads `Variant: "name" (inputs) -> outcome, effect function;`. Its inputs are [`Kind`]s,
//! its outcome is the kind of register that it writes or another [`Outcome`], and its function is
//! a path that the runtime resolves. The assembler, the verifier, the disassembler, dispatch, the
//! JIT's fallback and the op reference all come from these rows, so adding an op takes one row and
//! one function.

use crate::{Effect, Kind, OpInfo, Outcome};

/// Hands every row of the op table to the macro `$reader`.
#[macro_export]
macro_rules! op_table {
    ($reader:ident) => {
        $reader! {
            // Control
            /// Does nothing.
            Noop: "noop" () -> Nothing, Pure control::nothing;
            /// Goes to the label.
            Branch: "branch" (Label) -> Leaves, Control;
            /// Gives the label's address, for a `jump` in the same sub.
            SetAddress: "set_addr" (Address) -> I, Pure control::address;
            /// Goes to an address that `set_addr` gave.
            Jump: "jump" (I) -> Leaves, Control;
            /// Makes a continuation resume at the label, in the current frame.
            SetLabel: "set_label" (P, Address) -> Nothing, Control;
            /// Calls a sub or resumes a continuation.
            Call: "invokecc" (P) -> Nothing, Control;
            /// Calls a method, given by name or as a sub.
            CallMethod: "callmethodcc" (P, X) -> Nothing, Control;
            /// Calls a sub in place of the current one.
            TailCall: "tailcall" (P) -> Leaves, Control;
            /// Calls a method in place of the current sub.
            TailCallMethod: "tailcallmethod" (P, X) -> Leaves, Control;
            /// Returns to the caller.
            Return: "returncc" () -> Leaves, Control;
            /// Ends the program.
            End: "end" () -> Leaves, Throws control::end;
            /// Ends the program with this status.
            Exit: "exit" (I) -> Leaves, Throws control::exit;
            /// Throws an error with this message.
            Die: "die" (X) -> Leaves, Reads control::die;
            /// Loads a library, once, and runs its `:load` subs.
            LoadBytecode: "load_bytecode" (S) -> Nothing, Control;

            // Moves and conversions
            /// Copies an integer.
            SetInt: "set" (I) -> I, Pure convert::same;
            /// Copies a float.
            SetNum: "set" (N) -> N, Pure convert::same;
            /// Copies a string.
            SetStr: "set" (S) -> S, Pure convert::same;
            /// Makes both registers refer to one PMC.
            SetPmc: "set" (P) -> P, Pure convert::same;
            /// Gives the nearest float.
            IntToNum: "set" (I) -> N, Pure convert::int_to_num;
            /// Truncates. A float out of range gives the lowest integer.
            NumToInt: "set" (N) -> I, Pure convert::num_to_int;
            /// Sets a scalar's value or an array's size.
            SetValue: "set" (P, X) -> Updates, Changes pmc::set_value;
            /// Converts to the type of the first register.
            Convert: "set" (X) -> X, Reads convert::unchanged;
            /// Gives the null string.
            NullStr: "null" () -> S, Pure convert::null;
            /// Gives the null PMC.
            NullPmc: "null" () -> P, Pure convert::null;
            /// Makes an Integer, a Float or a String.
            Box: "box" (X) -> P, Reads convert::boxed;
            /// Gives a number or a string as an immutable value.
            Immutable: "immutable" (X) -> P, Reads convert::immutable;
            /// Reads a static variable.
            GetStatic: "get_static" (Static) -> X, Reads global::get_static;
            /// Writes a static variable.
            SetStatic: "set_static" (Static, X) -> Nothing, Changes global::set_static;

            // Integers. Arithmetic wraps around.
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

            // Floats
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

            // Tests and comparisons. The assembler writes `gt` and `ge` of one bank as `lt` and `le`.
            /// Branches unless the integer is 0.
            IfInt: "if" (I) -> Branches, Pure int::is_true;
            /// Branches if the integer is 0.
            UnlessInt: "unless" (I) -> Branches, Pure int::not;
            /// Branches if the value is true.
            If: "if" (X) -> Branches, Reads compare::is_true;
            /// Branches if the value is false.
            Unless: "unless" (X) -> Branches, Reads compare::is_false;
            /// Branches if the string or PMC is null.
            IfNull: "if_null" (X) -> Branches, Pure compare::is_null;
            /// Branches unless the string or PMC is null.
            UnlessNull: "unless_null" (X) -> Branches, Pure compare::is_not_null;
            /// Branches if the first integer is equal to the second.
            EqInt: "eq" (I, I) -> Branches, Pure compare::eq;
            /// Branches if the first integer is not equal to the second.
            NeInt: "ne" (I, I) -> Branches, Pure compare::ne;
            /// Branches if the first integer is less than the second.
            LtInt: "lt" (I, I) -> Branches, Pure compare::lt;
            /// Branches if the first integer is at most the second.
            LeInt: "le" (I, I) -> Branches, Pure compare::le;
            /// Tests whether the first integer is equal to the second.
            IsEqInt: "iseq" (I, I) -> I, Pure compare::eq;
            /// Tests whether the first integer is not equal to the second.
            IsNeInt: "isne" (I, I) -> I, Pure compare::ne;
            /// Tests whether the first integer is less than the second.
            IsLtInt: "islt" (I, I) -> I, Pure compare::lt;
            /// Tests whether the first integer is at most the second.
            IsLeInt: "isle" (I, I) -> I, Pure compare::le;
            /// Branches if the first float is equal to the second.
            EqNum: "eq" (N, N) -> Branches, Pure compare::eq;
            /// Branches if the first float is not equal to the second.
            NeNum: "ne" (N, N) -> Branches, Pure compare::ne;
            /// Branches if the first float is less than the second.
            LtNum: "lt" (N, N) -> Branches, Pure compare::lt;
            /// Branches if the first float is at most the second.
            LeNum: "le" (N, N) -> Branches, Pure compare::le;
            /// Branches where `lt` would not, so also on NaN.
            NotLtNum: "not_lt" (N, N) -> Branches, Pure compare::not_lt;
            /// Branches where `le` would not, so also on NaN.
            NotLeNum: "not_le" (N, N) -> Branches, Pure compare::not_le;
            /// Tests whether the first float is equal to the second.
            IsEqNum: "iseq" (N, N) -> I, Pure compare::eq;
            /// Tests whether the first float is not equal to the second.
            IsNeNum: "isne" (N, N) -> I, Pure compare::ne;
            /// Tests whether the first float is less than the second.
            IsLtNum: "islt" (N, N) -> I, Pure compare::lt;
            /// Tests whether the first float is at most the second.
            IsLeNum: "isle" (N, N) -> I, Pure compare::le;
            /// Branches if the first string is equal to the second.
            EqStr: "eq" (S, S) -> Branches, Pure compare::eq;
            /// Branches if the first string is not equal to the second.
            NeStr: "ne" (S, S) -> Branches, Pure compare::ne;
            /// Branches if the first string is less than the second.
            LtStr: "lt" (S, S) -> Branches, Pure compare::lt;
            /// Branches if the first string is at most the second.
            LeStr: "le" (S, S) -> Branches, Pure compare::le;
            /// Tests whether the first string is equal to the second.
            IsEqStr: "iseq" (S, S) -> I, Pure compare::eq;
            /// Tests whether the first string is not equal to the second.
            IsNeStr: "isne" (S, S) -> I, Pure compare::ne;
            /// Tests whether the first string is less than the second.
            IsLtStr: "islt" (S, S) -> I, Pure compare::lt;
            /// Tests whether the first string is at most the second.
            IsLeStr: "isle" (S, S) -> I, Pure compare::le;
            /// Branches if the PMC is equal to the value.
            EqPmc: "eq" (P, X) -> Branches, Reads compare::pmc_eq;
            /// Branches if the PMC is not equal to the value.
            NePmc: "ne" (P, X) -> Branches, Reads compare::pmc_ne;
            /// Branches if the PMC is less than the value.
            LtPmc: "lt" (P, X) -> Branches, Reads compare::pmc_lt;
            /// Branches if the PMC is at most the value.
            LePmc: "le" (P, X) -> Branches, Reads compare::pmc_le;
            /// Branches if the PMC is greater than the value.
            GtPmc: "gt" (P, X) -> Branches, Reads compare::pmc_gt;
            /// Branches if the PMC is at least the value.
            GePmc: "ge" (P, X) -> Branches, Reads compare::pmc_ge;
            /// Tests whether the PMC is equal to the value.
            IsEqPmc: "iseq" (P, X) -> I, Reads compare::pmc_eq;
            /// Tests whether the PMC is not equal to the value.
            IsNePmc: "isne" (P, X) -> I, Reads compare::pmc_ne;
            /// Tests whether the PMC is less than the value.
            IsLtPmc: "islt" (P, X) -> I, Reads compare::pmc_lt;
            /// Tests whether the PMC is at most the value.
            IsLePmc: "isle" (P, X) -> I, Reads compare::pmc_le;
            /// Tests whether the PMC is greater than the value.
            IsGtPmc: "isgt" (P, X) -> I, Reads compare::pmc_gt;
            /// Tests whether the PMC is at least the value.
            IsGePmc: "isge" (P, X) -> I, Reads compare::pmc_ge;
            /// Gives -1, 0 or 1 as the first is less than, equal to or greater than the second.
            Compare: "cmp" (X, X) -> I, Reads compare::order;
            /// Branches if both are one PMC.
            EqAddress: "eq_addr" (P, P) -> Branches, Pure compare::eq;
            /// Branches unless both are one PMC.
            NeAddress: "ne_addr" (P, P) -> Branches, Pure compare::ne;
            /// Tests whether both are one PMC.
            IsSame: "issame" (P, P) -> I, Pure compare::eq;
            /// Tests whether they are two PMCs.
            IsNotSame: "isntsame" (P, P) -> I, Pure compare::ne;
            /// Tests whether the value is true.
            IsTrue: "istrue" (X) -> I, Reads compare::is_true;
            /// Tests whether the value is false.
            IsFalse: "isfalse" (X) -> I, Reads compare::is_false;
            /// Tests whether the string or PMC is null.
            IsNull: "isnull" (X) -> I, Pure compare::is_null;

            // Strings. Positions count characters from 0, and negative ones count from the end.
            /// Joins two strings.
            Concat: "concat" (S, S) -> S, Reads string::concat;
            /// Repeats a string.
            Repeat: "repeat" (S, I) -> S, Reads string::repeat;
            /// Counts characters.
            Length: "length" (S) -> I, Pure string::length;
            /// Counts the bytes of the string in its encoding.
            ByteLength: "bytelength" (S) -> I, Pure string::byte_length;
            /// Takes at most so many characters from a position.
            Substring: "substr" (S, I, I) -> S, Reads string::substring;
            /// Takes the characters from a position on.
            SubstringToEnd: "substr" (S, I) -> S, Reads string::substring_to_end;
            /// Puts a string in place of so many characters at a position.
            Replace: "replace" (S, I, I, S) -> S, Reads string::replace;
            /// Drops so many characters from the end; a negative count keeps so many.
            Chop: "chopn" (S, I) -> S, Reads string::chop;
            /// Finds the second string in the first, or gives -1.
            Index: "index" (S, S) -> I, Pure string::index;
            /// Finds the second string in the first from a position, or gives -1.
            IndexFrom: "index" (S, S, I) -> I, Pure string::index_from;
            /// Gives the number of the first character.
            Ord: "ord" (S) -> I, Throws string::first_char;
            /// Gives the number of the character at a position.
            OrdAt: "ord" (S, I) -> I, Throws string::char_at;
            /// Gives the character of this number: in Latin-1 below 256, otherwise in UTF-8.
            Chr: "chr" (I) -> S, Reads string::from_char;
            /// Converts to upper case.
            Upcase: "upcase" (S) -> S, Reads string::upcase;
            /// Converts to lower case.
            Downcase: "downcase" (S) -> S, Reads string::downcase;
            /// Converts the first character to upper case and the rest to lower.
            Titlecase: "titlecase" (S) -> S, Reads string::titlecase;
            /// Joins an array's elements with a separator.
            Join: "join" (S, P) -> S, Reads string::join;
            /// Splits the second string at each occurrence of the first.
            Split: "split" (S, S) -> P, Reads string::split;
            /// Formats an array's elements.
            Sprintf: "sprintf" (S, P) -> S, Reads string::sprintf;

            // PMCs
            /// Makes a PMC of the named type.
            New: "new" (X) -> P, Reads pmc::new;
            /// Makes a PMC of the named type, with a value or a size.
            NewWith: "new" (X, X) -> P, Reads pmc::new_with;
            /// Gives the name of the PMC's type.
            TypeOf: "typeof" (P) -> S, Reads pmc::type_name;
            /// Tests whether the PMC has the named type.
            Isa: "isa" (P, X) -> I, Reads pmc::isa;
            /// Tests whether the PMC has a role such as `array`, `hash` or `scalar`.
            Does: "does" (P, S) -> I, Reads pmc::does;
            /// Tests whether the PMC has a method.
            Can: "can" (P, S) -> I, Reads pmc::can;
            /// Tests whether the PMC is neither null nor Undef.
            Defined: "defined" (P) -> I, Reads pmc::defined;
            /// Makes a copy that can change separately.
            Clone: "clone" (P) -> P, Reads pmc::clone;
            /// Gives the first PMC the value of the second operand.
            Assign: "assign" (P, X) -> Updates, Changes pmc::set_value;
            /// Turns the first PMC into a clone of the second, in place.
            Copy: "copy" (P, P) -> Updates, Changes pmc::copy;
            /// Turns the PMC into a fresh one of the named type, in place.
            Morph: "morph" (P, X) -> Updates, Changes pmc::morph;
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

            // Arrays, hashes and iterators
            /// Reads an element. A missing one is zero, empty or null.
            GetKeyed: "set" (P, K) -> X, Reads aggregate::get;
            /// Writes an element.
            SetKeyed: "set" (P, K, X) -> Nothing, Changes aggregate::set;
            /// Tests whether there is an element.
            Exists: "exists" (P, K) -> I, Reads aggregate::exists;
            /// Tests whether there is an element that is defined.
            DefinedKeyed: "defined" (P, K) -> I, Reads aggregate::defined;
            /// Removes an element.
            Delete: "delete" (P, K) -> Nothing, Changes aggregate::delete;
            /// Counts elements.
            Elements: "elements" (P) -> I, Reads aggregate::elements;
            /// Adds an element at the end.
            Push: "push" (P, X) -> Nothing, Changes aggregate::push;
            /// Removes the last element and gives it.
            Pop: "pop" (P) -> X, Changes aggregate::pop;
            /// Adds an element at the start.
            Unshift: "unshift" (P, X) -> Nothing, Changes aggregate::unshift;
            /// Removes the first element and gives it.
            Shift: "shift" (P) -> X, Changes aggregate::shift;
            /// Makes an iterator over an array's elements or a hash's keys.
            Iter: "iter" (P) -> P, Reads aggregate::iter;

            // Globals
            /// Reads a global of the current namespace, or gives null.
            GetGlobal: "get_global" (S) -> P, Reads global::get;
            /// Reads a global at a path below the current namespace.
            GetGlobalIn: "get_global" (P, S) -> P, Reads global::get_in;
            /// Reads a global of the language's top namespace.
            GetHllGlobal: "get_hll_global" (S) -> P, Reads global::get_hll;
            /// Reads a global at a path below the language's top namespace.
            GetHllGlobalIn: "get_hll_global" (P, S) -> P, Reads global::get_hll_in;
            /// Writes a global of the current namespace.
            SetGlobal: "set_global" (S, P) -> Nothing, Changes global::set;
            /// Writes a global at a path below the current namespace.
            SetGlobalIn: "set_global" (P, S, P) -> Nothing, Changes global::set_in;
            /// Writes a global of the language's top namespace.
            SetHllGlobal: "set_hll_global" (S, P) -> Nothing, Changes global::set_hll;
            /// Writes a global at a path below the language's top namespace.
            SetHllGlobalIn: "set_hll_global" (P, S, P) -> Nothing, Changes global::set_hll_in;
            /// Looks in the current namespace, then in the language's top one.
            FindName: "find_name" (S) -> P, Reads global::find;
            /// Looks as `find_name` does, and throws if nothing is there.
            FindSub: "find_sub_not_null" (S) -> P, Reads global::find_sub;

            // Input, output and the system
            /// Writes to standard output.
            Print: "print" (X) -> Nothing, Changes io::print;
            /// Writes a line to standard output.
            Say: "say" (X) -> Nothing, Changes io::say;
            /// Writes to standard error.
            PrintError: "printerr" (X) -> Nothing, Changes io::print_error;
            /// Writes to a handle.
            PrintTo: "print" (P, X) -> Nothing, Changes io::print_to;
            /// Gives the handle of standard input.
            GetStdin: "getstdin" () -> P, Reads io::stdin;
            /// Gives the handle of standard output.
            GetStdout: "getstdout" () -> P, Reads io::stdout;
            /// Gives the handle of standard error.
            GetStderr: "getstderr" () -> P, Reads io::stderr;
            /// Reads a line with its ending; at the end of input, the empty string.
            ReadLine: "readline" (P) -> S, Changes io::read_line;
            /// Reads at most so many characters of standard input.
            Read: "read" (I) -> S, Changes io::read;
            /// Reads at most so many characters from a handle.
            ReadFrom: "read" (P, I) -> S, Changes io::read_from;
            /// Gives the whole seconds since 1970.
            TimeInt: "time" () -> I, Changes system::seconds;
            /// Gives the seconds since 1970.
            TimeNum: "time" () -> N, Changes system::time;
            /// Flushes output and waits so many seconds.
            Sleep: "sleep" (X) -> Nothing, Changes system::sleep;
            /// Gives the ParrotInterpreter.
            GetInterpreter: "getinterp" () -> P, Reads system::interpreter;
            /// Asks for a full collection at the next call or loop.
            Collect: "collect" () -> Nothing, Changes system::collect;
        }
    };
}

macro_rules! outcome {
    (Nothing) => {
        Outcome::Nothing
    };
    (Updates) => {
        Outcome::Updates
    };
    (Branches) => {
        Outcome::Branches
    };
    (Leaves) => {
        Outcome::Leaves
    };
    ($kind:ident) => {
        Outcome::Writes(Kind::$kind)
    };
}

macro_rules! define_ops {
    ($(#[doc = $doc:literal] $op:ident: $name:literal ($($input:ident),*) -> $outcome:ident, $effect:ident $($function:path)?;)*) => {
        /// A row of the op table. Its number is private to one build: files name ops by text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub enum Op {
            $(#[doc = $doc] $op,)*
        }

        static ROWS: [OpInfo; Op::ALL.len()] = [$(OpInfo {
            name: $name,
            inputs: &[$(Kind::$input),*],
            outcome: outcome!($outcome),
            effect: Effect::$effect,
            doc: $doc.trim_ascii(),
        },)*];

        impl Op {
            /// Every op, in the table's order.
            pub const ALL: &[Op] = &[$(Op::$op,)*];

            /// The op's row.
            pub fn info(self) -> &'static OpInfo {
                &ROWS[self as usize]
            }
        }
    };
}

op_table!(define_ops);
