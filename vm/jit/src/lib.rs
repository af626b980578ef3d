//! Bytecode and feedback to machine code.
