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

            /// Gives a PMC a named property. A true `_ro` makes it read-only.
            SetProperty: "setprop" (P, S, P) -> Nothing, Changes system::property::set;
            /// Gives a PMC's property, or null.
            GetProperty: "getprop" (P, S) -> P, Changes system::property::get;
            /// Gives the named property of a PMC, or null.
            GetPropertyOf: "getprop" (S, P) -> P, Changes system::property_of;
            /// Removes a PMC's property.
            DeleteProperty: "delprop" (P, S) -> Nothing, Changes system::property::delete;
            /// Gives the hash that holds a PMC's properties.
            PropertyHash: "prophash" (P) -> P, Changes system::property::all;

            /// Collects all garbage; given zero, only if some PMC `needs_destroy`.
            Sweep: "sweep" (I) -> Nothing, Changes system::collector::sweep;
            /// Collects all garbage.
            Collect: "collect" () -> Nothing, Changes system::collector::collect;
            /// Stops all collection until the matching `sweepon`.
            SweepOff: "sweepoff" () -> Nothing, Changes system::collector::sweep_off;
            /// Undoes one `sweepoff`.
            SweepOn: "sweepon" () -> Nothing, Changes system::collector::sweep_on;
            /// Makes `collect` do nothing until the matching `collecton`.
            CollectOff: "collectoff" () -> Nothing, Changes system::collector::collect_off;
            /// Undoes one `collectoff`.
            CollectOn: "collecton" () -> Nothing, Changes system::collector::collect_on;
            /// Makes `sweep 0` collect for as long as this PMC lives.
            NeedsDestroy: "needs_destroy" (P) -> Nothing, Changes system::collector::needs_destroy;
            /// Keeps a PMC alive until the matching `unregister`.
            Register: "register" (P) -> Nothing, Changes system::collector::register;
            /// Undoes one `register`.
            Unregister: "unregister" (P) -> Nothing, Changes system::collector::unregister;
        }
    };
}
