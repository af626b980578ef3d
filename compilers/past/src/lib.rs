//! The abstract syntax tree that languages lower to, and its compiler.
