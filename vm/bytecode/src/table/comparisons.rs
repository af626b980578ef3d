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
        }
    };
}
