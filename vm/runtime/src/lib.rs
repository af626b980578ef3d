//! Frames, calls, the interpreter, strings, PMCs and I/O.
