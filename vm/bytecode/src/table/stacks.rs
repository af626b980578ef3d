//! The classic stacks.

#[doc(hidden)]
#[macro_export]
macro_rules! stacks_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

            /// Pushes a value on the user stack.
            Save: "save" (X) -> Nothing, Changes stack::save;
            /// Pops the user stack, whose top entry must have the register's type.
            Restore: "restore" () -> X, Changes stack::restore;
            /// Reads the user stack: 0 is its top, and -1 its bottom.
            Lookback: "lookback" (I) -> X, Reads stack::look_back;
            /// Gives the type of an entry of the user stack: 1 to 4 for I, N, S and P.
            EntryType: "entrytype" (I) -> I, Reads stack::entry_type;
            /// Counts the entries of the user stack.
            Depth: "depth" () -> I, Reads stack::depth;
            /// Sinks the top entry of the user stack to this place, or raises that one if negative.
            RotateUp: "rotate_up" (I) -> Nothing, Changes stack::rotate_up;
        }
    };
}
