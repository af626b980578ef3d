//! The op table: the one place where ops are defined.
//!
//! A row reads `Variant: "name" (inputs) -> outcome, effect function;`. Its inputs are [`Kind`]s,
//! its outcome is the kind of register that it writes or another [`Outcome`], and its function is
//! a path that the runtime resolves. The assembler, the verifier, the disassembler, dispatch, the
//! JIT's fallback and the op reference all come from these rows, so adding an op takes one row and
//! one function.
//!
//! The rows are filed by subject. Each file's macro adds its own and hands them to the next.

mod aggregates;
mod comparisons;
mod control;
mod numbers;
mod objects;
mod stacks;
mod strings;
mod system;

use crate::{Effect, Kind, OpInfo, Outcome};

/// Hands every row of the op table to the macro `$reader`.
#[macro_export]
macro_rules! op_table {
    ($reader:ident) => {
        $crate::control_rows! {
            [numbers_rows comparisons_rows strings_rows aggregates_rows objects_rows system_rows stacks_rows all_rows]
            $reader
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! all_rows {
    ([] $reader:ident $($rows:tt)*) => {
        $reader! { $($rows)* }
    };
}

macro_rules! outcome {
    (Nothing) => {
        Outcome::Nothing
    };
    (Updates) => {
        Outcome::Updates
    };
    (Branches) => {
        Outcome::Branches
    };
    (Leaves) => {
        Outcome::Leaves
    };
    ($kind:ident) => {
        Outcome::Writes(Kind::$kind)
    };
}

macro_rules! define_ops {
    ($(#[doc = $doc:literal] $op:ident: $name:literal ($($input:ident),*) -> $outcome:ident, $effect:ident $($function:path)?;)*) => {
        /// A row of the op table. Its number is private to one build: files name ops by text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub enum Op {
            $(#[doc = $doc] $op,)*
        }

        static ROWS: [OpInfo; Op::ALL.len()] = [$(OpInfo {
            name: $name,
            inputs: &[$(Kind::$input),*],
            outcome: outcome!($outcome),
            effect: Effect::$effect,
            doc: $doc.trim_ascii(),
        },)*];

        impl Op {
            /// Every op, in the table's order.
            pub const ALL: &[Op] = &[$(Op::$op,)*];

            /// The op's row.
            pub fn info(self) -> &'static OpInfo {
                &ROWS[self as usize]
            }
        }
    };
}

op_table!(define_ops);
