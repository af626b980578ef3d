//! Types, objects and namespaces.

#[doc(hidden)]
#[macro_export]
macro_rules! objects_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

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
        }
    };
}
