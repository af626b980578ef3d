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
        }
    };
}
