//! The matcher program, its machine and the Match tree.
