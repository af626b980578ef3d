//! The tests of the whole product. They are one binary, because each binary links Cranelift.

mod bytecode;
mod commands;
mod harness;
mod optimizer;
mod programs;
mod random_programs;
mod reference;
mod tiers;
