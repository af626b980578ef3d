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
            /// Calls a sub that returns to the given continuation.
            Invoke: "invoke" (P, P) -> Nothing, Control;
            /// Returns from a coroutine, whose next call goes on from here and gives the results.
            Yield: "yield" () -> Nothing, Control;
            /// Receives what was passed to the continuation or handler that resumes here.
            GetResults: "get_results" () -> Nothing, Control;
            /// Installs a handler for all exceptions, at the label.
            PushHandlerAt: "push_eh" (Address) -> Nothing, Control;
            /// Reads the current sub's lexical of this number.
            GetLexical: "get_lexical" (I) -> X, Walks lexical::get;
            /// Writes the current sub's lexical of this number.
            SetLexical: "set_lexical" (I, X) -> Nothing, Walks lexical::set;
            /// For the VM's own use: runs an op again, with the results of the subs that it asked for.
            Retry: "retry" (P, P) -> Leaves, Control;
            /// Throws an exception that ends the program with this status, unless it is caught.
            Exit: "exit" (I) -> Nothing, Changes exception::exit;
            /// Throws an error with this message.
            Die: "die" (X) -> Nothing, Changes exception::die;
            /// Throws an exception of this severity and type.
            DieWith: "die" (I, I) -> Nothing, Changes exception::die_with;
            /// Throws an exception, which can be resumed after this op.
            Throw: "throw" (P) -> Nothing, Changes exception::throw;
            /// Throws an exception that resumes at the given continuation.
            ThrowWith: "throw" (P, P) -> Nothing, Changes exception::throw_with;
            /// Passes an exception on to the next handler.
            Rethrow: "rethrow" (P) -> Nothing, Changes exception::rethrow;
            /// Installs an exception handler until the sub returns.
            PushHandler: "push_eh" (P) -> Nothing, Walks handler::push;
            /// Removes the sub's latest handler.
            PopHandler: "pop_eh" () -> Nothing, Walks handler::pop;
            /// Removes the handlers that were installed after the one that caught this exception.
            PopHandlersTo: "pop_upto_eh" (P) -> Nothing, Walks handler::pop_up_to;
            /// Counts the sub's handlers.
            CountHandlers: "count_eh" () -> I, Walks handler::count;
            /// Says that an exception will not be resumed. Nothing is kept for that, so this does nothing.
            Finalize: "finalize" (P) -> Nothing, Pure exception::finalize;
            /// Reads a lexical of this sub or of one around it; a missing PMC is null.
            FindLexical: "find_lex" (S) -> X, Walks lexical::find;
            /// Writes a lexical of this sub or of one around it.
            StoreLexical: "store_lex" (S, X) -> Nothing, Walks lexical::store;
            /// Reads a lexical of the nearest caller that has it.
            FindDynamic: "find_dynamic_lex" (S) -> P, Walks lexical::find_dynamic;
            /// Writes a lexical of the nearest caller that has it.
            StoreDynamic: "store_dynamic_lex" (S, P) -> Nothing, Walks lexical::store_dynamic;
            /// Reads a lexical that the nearest caller can see.
            FindCallerLexical: "find_caller_lex" (S) -> P, Walks lexical::find_in_callers;
            /// Makes a sub see the lexicals of the current call.
            CaptureLexicals: "capture_lex" (P) -> Nothing, Walks lexical::capture;
            /// Makes a copy of a sub that sees the lexicals of the current call.
            NewClosure: "newclosure" (P) -> P, Walks lexical::closure;
            /// Gives the ParrotInterpreter.
            GetInterpreter: "getinterp" () -> P, Walks control::interpreter;
            /// Gives the CallContext of the current call.
            GetContext: "get_context" () -> P, Walks interpreter::current_context;
            /// Makes an empty call signature.
            NewCallContext: "new_call_context" () -> P, Reads interpreter::new_signature;
            /// Gives one of the facts that `interpinfo.pasm` names.
            InterpInfo: "interpinfo" (I) -> X, Walks interpreter::info;
            /// Gives a hash of the annotations in effect.
            Annotations: "annotations" () -> P, Walks trace::current_annotations;
            /// Gives the annotation of this key, or null.
            Annotation: "annotations" (S) -> P, Walks trace::current_annotation;
            /// Gives the compiler of this name, or null.
            FindCompiler: "compreg" (S) -> P, Changes unit::compiler;
            /// Registers a compiler under a name.
            RegisterCompiler: "compreg" (S, P) -> Nothing, Changes unit::register;
            /// Loads a library without running its `:load` subs, and gives its PackfileView.
            OpenBytecode: "load_bytecode" (S) -> P, Changes unit::open_library;
            /// Loads the library `NAME/NAME.pbc`.
            LoadLanguage: "load_language" (S) -> Nothing, Changes unit::load_language;
            /// Turns on the checks that `errors.pasm` names.
            ErrorsOn: "errorson" (I) -> Nothing, Walks checks::errors::<true>;
            /// Turns them off.
            ErrorsOff: "errorsoff" (I) -> Nothing, Walks checks::errors::<false>;
            /// Turns on the warnings that `warnings.pasm` names.
            WarningsOn: "warningson" (I) -> Nothing, Walks checks::warnings::<true>;
            /// Turns them off.
            WarningsOff: "warningsoff" (I) -> Nothing, Walks checks::warnings::<false>;
        }
    };
}
