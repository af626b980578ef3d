//! Arrays, hashes and iterators.

#[doc(hidden)]
#[macro_export]
macro_rules! aggregates_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

            /// Reads an element. A missing one is zero, empty or null.
            GetKeyed: "set" (P, K) -> X, Reads aggregate::get;
            /// Writes an element.
            SetKeyed: "set" (P, K, X) -> Nothing, Changes aggregate::set;
            /// Follows one key of several. Where it leads nowhere, reading on finds nothing and writing throws.
            Descend: "descend" (P, K) -> P, Reads aggregate::descend;
            /// Reads an element, or makes a PMC of the named type if it is null.
            Fetch: "fetch" (P, X, X) -> P, Reads aggregate::fetch;
            /// Reads an element, first storing a new PMC of the named type if it is null.
            Vivify: "vivify" (P, X, X) -> P, Changes aggregate::vivify;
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
            /// Puts the second array's elements in the first, at an offset, in place of a number of its own.
            Splice: "splice" (P, P, I, I) -> Nothing, Changes aggregate::splice;
            /// Appends the second array's elements to the first, or if told to writes them over its own.
            FlattenArrayInto: "flatten_array_into" (P, P, I) -> Nothing, Changes aggregate::flatten_array_into;
            /// Adds the second hash's entries to the first, replacing its own only if told to.
            FlattenHashInto: "flatten_hash_into" (P, P, I) -> Nothing, Changes aggregate::flatten_hash_into;
            /// Makes an array of the elements from an index on.
            SlurpArrayFrom: "slurp_array_from" (P, I) -> P, Reads aggregate::slurp_array_from;
            /// Makes an iterator over an array's elements or a hash's keys.
            Iter: "iter" (P) -> P, Reads aggregate::iter;
            /// Gives a binary string from which `thaw` makes a copy of the PMC and all that it holds.
            Freeze: "freeze" (P) -> S, Reads aggregate::freeze;
            /// Makes PMCs from a string that `freeze` gave.
            Thaw: "thaw" (S) -> P, Changes aggregate::thaw;
        }
    };
}
