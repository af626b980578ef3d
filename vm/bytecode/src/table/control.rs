//! Moves, calls, exceptions and lexicals.

#[doc(hidden)]
#[macro_export]
macro_rules! control_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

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
            GetStatic: "get_static" (Static) -> X, Reads convert::get_static;
            /// Writes a static variable.
            SetStatic: "set_static" (Static, X) -> Nothing, Changes convert::set_static;
            /// Gives the ParrotInterpreter.
            GetInterpreter: "getinterp" () -> P, Reads control::interpreter;
            /// Calls a sub that returns to the given continuation.
            Invoke: "invoke" (P, P) -> Nothing, Control;
            /// Returns from a coroutine, whose next call goes on from here and gives the results.
            Yield: "yield" () -> Nothing, Control;
            /// Receives what was passed to the continuation or handler that resumes here.
            GetResults: "get_results" () -> Nothing, Control;
            /// Installs a handler for all exceptions, at the label.
            PushHandlerAt: "push_eh" (Address) -> Nothing, Control;
            /// Throws an exception, which can be resumed after this op.
            Throw: "throw" (P) -> Nothing, Control;
            /// Throws an exception that resumes at the given continuation.
            ThrowWith: "throw" (P, P) -> Nothing, Control;
            /// Passes an exception on to the next handler.
            Rethrow: "rethrow" (P) -> Nothing, Control;
            /// For the VM's own use: runs an op again, with the results of the subs that it asked for.
            Retry: "retry" (P) -> Leaves, Control;
            /// Reads the current sub's lexical of this number.
            GetLexical: "get_lexical" (I) -> X, Walks lexical::get;
            /// Writes the current sub's lexical of this number.
            SetLexical: "set_lexical" (I, X) -> Nothing, Walks lexical::set;
        }
    };
}
