//! Input, output and the system.

#[doc(hidden)]
#[macro_export]
macro_rules! system_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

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
            /// Asks for a full collection at the next call or loop.
            Collect: "collect" () -> Nothing, Changes system::collect;
        }
    };
}
