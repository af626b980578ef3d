//! Tests and comparisons.

#[doc(hidden)]
#[macro_export]
macro_rules! comparisons_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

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
            NePmc: "ne" (P, X) -> Branches, Reads compare::unequal::<compare::Natural>;
            /// Branches if the PMC is less than the value.
            LtPmc: "lt" (P, X) -> Branches, Reads compare::less::<compare::Natural>;
            /// Branches if the PMC is at most the value.
            LePmc: "le" (P, X) -> Branches, Reads compare::at_most::<compare::Natural>;
            /// Branches if the PMC is greater than the value.
            GtPmc: "gt" (P, X) -> Branches, Reads compare::greater::<compare::Natural>;
            /// Branches if the PMC is at least the value.
            GePmc: "ge" (P, X) -> Branches, Reads compare::at_least::<compare::Natural>;
            /// Tests whether the PMC is equal to the value.
            IsEqPmc: "iseq" (P, X) -> I, Reads compare::pmc_eq;
            /// Tests whether the PMC is not equal to the value.
            IsNePmc: "isne" (P, X) -> I, Reads compare::unequal::<compare::Natural>;
            /// Tests whether the PMC is less than the value.
            IsLtPmc: "islt" (P, X) -> I, Reads compare::less::<compare::Natural>;
            /// Tests whether the PMC is at most the value.
            IsLePmc: "isle" (P, X) -> I, Reads compare::at_most::<compare::Natural>;
            /// Tests whether the PMC is greater than the value.
            IsGtPmc: "isgt" (P, X) -> I, Reads compare::greater::<compare::Natural>;
            /// Tests whether the PMC is at least the value.
            IsGePmc: "isge" (P, X) -> I, Reads compare::at_least::<compare::Natural>;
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
            /// Branches if, as numbers, the first PMC is equal to the second.
            EqAsNumbers: "eq_num" (P, P) -> Branches, Reads compare::equal::<compare::Numbers>;
            /// Branches if, as numbers, the first PMC is not equal to the second.
            NeAsNumbers: "ne_num" (P, P) -> Branches, Reads compare::unequal::<compare::Numbers>;
            /// Branches if, as numbers, the first PMC is less than the second.
            LtAsNumbers: "lt_num" (P, P) -> Branches, Reads compare::less::<compare::Numbers>;
            /// Branches if, as numbers, the first PMC is at most the second.
            LeAsNumbers: "le_num" (P, P) -> Branches, Reads compare::at_most::<compare::Numbers>;
            /// Branches if, as numbers, the first PMC is greater than the second.
            GtAsNumbers: "gt_num" (P, P) -> Branches, Reads compare::greater::<compare::Numbers>;
            /// Branches if, as numbers, the first PMC is at least the second.
            GeAsNumbers: "ge_num" (P, P) -> Branches, Reads compare::at_least::<compare::Numbers>;
            /// Compares two PMCs as numbers.
            CompareAsNumbers: "cmp_num" (P, P) -> I, Reads compare::order_as::<compare::Numbers>;
            /// Branches if, as strings, the first PMC is equal to the second.
            EqAsStrings: "eq_str" (P, P) -> Branches, Reads compare::equal::<compare::Strings>;
            /// Branches if, as strings, the first PMC is not equal to the second.
            NeAsStrings: "ne_str" (P, P) -> Branches, Reads compare::unequal::<compare::Strings>;
            /// Branches if, as strings, the first PMC is less than the second.
            LtAsStrings: "lt_str" (P, P) -> Branches, Reads compare::less::<compare::Strings>;
            /// Branches if, as strings, the first PMC is at most the second.
            LeAsStrings: "le_str" (P, P) -> Branches, Reads compare::at_most::<compare::Strings>;
            /// Branches if, as strings, the first PMC is greater than the second.
            GtAsStrings: "gt_str" (P, P) -> Branches, Reads compare::greater::<compare::Strings>;
            /// Branches if, as strings, the first PMC is at least the second.
            GeAsStrings: "ge_str" (P, P) -> Branches, Reads compare::at_least::<compare::Strings>;
            /// Compares two PMCs as strings.
            CompareAsStrings: "cmp_str" (P, P) -> I, Reads compare::order_as::<compare::Strings>;
            /// Compares two PMCs, giving a new PMC.
            CompareBoxed: "cmp_pmc" (P, P) -> P, Reads compare::boxed_order;
            /// Branches if both are one string.
            EqStrAddress: "eq_addr" (S, S) -> Branches, Pure compare::same_string;
            /// Branches unless both are one string.
            NeStrAddress: "ne_addr" (S, S) -> Branches, Pure compare::not_same_string;
            /// Tests whether both are one string.
            IsSameStr: "issame" (S, S) -> I, Pure compare::same_string;
            /// Tests whether they are two strings.
            IsNotSameStr: "isntsame" (S, S) -> I, Pure compare::not_same_string;
            /// Gives the first if it is false, otherwise the second.
            AndPmc: "and" (P, P) -> P, Reads arithmetic::logic::and;
            /// Gives the first if it is true, otherwise the second.
            OrPmc: "or" (P, P) -> P, Reads arithmetic::logic::or;
            /// Gives the one that is true, or false if both or neither are.
            XorPmc: "xor" (P, P) -> P, Reads arithmetic::logic::xor;
            /// Gives the opposite truth as a new PMC.
            NotPmc: "not" (P) -> P, Reads arithmetic::logic::not;
            /// Takes the opposite truth, in place.
            NotInPlace: "not" (P) -> Updates, Changes arithmetic::logic::not_in_place;
        }
    };
}
