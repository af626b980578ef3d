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
            /// Gives the next byte of standard input without reading it.
            Peek: "peek" () -> S, Changes io::peek;
            /// Gives the next byte of a handle without reading it; null if the handle is closed.
            PeekAt: "peek" (P) -> S, Changes io::peek_at;
            /// Makes a handle standard input.
            SetStdin: "setstdin" (P) -> Nothing, Changes io::set_stdin;
            /// Makes a handle standard output.
            SetStdout: "setstdout" (P) -> Nothing, Changes io::set_stdout;
            /// Makes a handle standard error.
            SetStderr: "setstderr" (P) -> Nothing, Changes io::set_stderr;
            /// Opens a file for reading.
            Open: "open" (S) -> P, Changes io::open;
            /// Opens a file or a command in a mode made of `r`, `w`, `a`, `b` and `p`.
            OpenAs: "open" (S, S) -> P, Changes io::open_as;
            /// Gives a handle on a file descriptor in a mode, or null.
            OpenDescriptor: "fdopen" (I, S) -> P, Changes io::on_descriptor;
            /// Flushes and closes a handle.
            Close: "close" (P) -> Nothing, Changes io::close;
            /// Moves a handle by an offset from the start (0), its place (1) or the end (2).
            Seek: "seek" (P, I, I) -> Nothing, Changes io::seek;
            /// Moves a handle by an offset that is given as its upper and lower 32 bits.
            SeekFar: "seek" (P, I, I, I) -> Nothing, Changes io::seek_far;
            /// Gives a handle's offset in bytes.
            Tell: "tell" (P) -> I, Changes io::tell;
            /// Gives the item of `stat.pasm` about a path.
            Stat: "stat" (S, I) -> I, Changes io::stat;
            /// Gives the item of `stat.pasm` about a file descriptor.
            StatDescriptor: "stat" (I, I) -> I, Changes io::stat_descriptor;
            /// Gives the item of `stat.pasm` about a path, without following a link.
            StatLink: "lstat" (S, I) -> I, Changes io::stat_link;

            /// Runs a line of the shell, and gives its exit code times 256.
            SpawnLine: "spawnw" (S) -> I, Changes system::spawn_line;
            /// Runs the program and arguments in an array, and gives its exit code times 256.
            Spawn: "spawnw" (P) -> I, Changes system::spawn;
            /// Gives the system's number for the last error.
            ErrorCode: "err" () -> I, Changes system::error_code;
            /// Gives the system's message for the last error.
            LastError: "err" () -> S, Changes system::last_error;
            /// Gives the system's message for an error's number.
            ErrorMessage: "err" (I) -> S, Changes system::error_message;
            /// Gives the number of `sysinfo.pasm` about the platform, or -1.
            SystemNumber: "sysinfo" (I) -> I, Pure system::number_about;
            /// Gives the string of `sysinfo.pasm` about the platform.
            SystemText: "sysinfo" (I) -> S, Changes system::text_about;
            /// Gives a built-in library of ops or PMCs, or an Undef for any other.
            LoadLibrary: "loadlib" (S) -> P, Changes system::library::load;
            /// The same. The flags are for shared objects, and so have no effect.
            LoadLibraryWith: "loadlib" (S, P) -> P, Changes system::load_library_with;

            /// Spells seconds since 1970 as a line with the date and time in UTC.
            SpellUniversalTime: "gmtime" (I) -> S, Changes system::clock::spell_universal;
            /// Spells seconds since 1970 as a line with the local date and time.
            SpellLocalTime: "localtime" (I) -> S, Changes system::clock::spell_local;
            /// Splits seconds since 1970 into the parts of `tm.pasm`, in UTC.
            DecodeUniversalTime: "decodetime" (I) -> P, Changes system::clock::decode_universal;
            /// Splits seconds since 1970 into the parts of `tm.pasm`, in local time.
            DecodeLocalTime: "decodelocaltime" (I) -> P, Changes system::clock::decode_local;
            /// Gives the whole seconds since 1970.
            TimeInt: "time" () -> I, Changes system::clock::seconds;
            /// Gives the seconds since 1970.
            TimeNum: "time" () -> N, Changes system::clock::time;
            /// Flushes output and waits so many seconds.
            Sleep: "sleep" (X) -> Nothing, Changes system::clock::sleep;

            /// Gives a PMC a named property. A true `_ro` makes it read-only.
            SetProperty: "setprop" (P, S, P) -> Nothing, Changes system::property::set;
            /// Gives a PMC's property, or null.
            GetProperty: "getprop" (P, S) -> P, Changes system::property::get;
            /// Gives the named property of a PMC, or null.
            GetPropertyOf: "getprop" (S, P) -> P, Changes system::property_of;
            /// Removes a PMC's property.
            DeleteProperty: "delprop" (P, S) -> Nothing, Changes system::property::delete;
            /// Gives the hash that holds a PMC's properties.
            PropertyHash: "prophash" (P) -> P, Changes system::property::present;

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
