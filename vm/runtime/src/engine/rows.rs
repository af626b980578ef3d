//! From each row of the op table, the glue that reads its operands, calls its function and writes
//! its result. The interpreter inlines this for hot ops and calls it for the rest, and so does
//! machine code for the ops that it does not lower itself.

use pct_bytecode::{Bank, Op};
use pct_heap::{Text, Value, Vector, Word};

use super::frame::{Frame, datum};
use super::jit::{Handled, Handler};
use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

/// As `CONSTANTS`: look at each operand to see whether it is a constant.
pub(super) const EITHER: u8 = u8::MAX;

/// A row of the op table.
pub(super) trait Row {
    /// The place of the label among the operands, if the op branches.
    const LABEL: usize;

    /// Runs the op, and says whether it branches. Bit `n` of `CONSTANTS` is set if operand `n` is
    /// a constant.
    ///
    /// # Safety
    /// `frame` is stopped at an instruction of this op, and its operands are in place.
    unsafe fn run<const CONSTANTS: u8>(vm: &Vm, frame: Frame) -> Result<bool>;
}

/// Reads an instruction's inputs in order. Its methods need what [`Row::run`] does.
struct Operands<'v, const CONSTANTS: u8> {
    vm: &'v Vm,
    frame: Frame,
    position: usize,
}

impl<'v, const CONSTANTS: u8> Operands<'v, CONSTANTS> {
    #[inline(always)]
    unsafe fn word<T: Word<'v>>(&mut self) -> T {
        self.position += 1;
        // SAFETY: the verifier has checked that the operand is there, and of this type.
        unsafe {
            let offset = self.frame.instr().operands[self.position - 1];
            T::from_bits(match CONSTANTS >> (self.position - 1) & 1 {
                _ if CONSTANTS == EITHER => self.frame.read(offset),
                0 => *self.frame.register(offset),
                _ => *self.frame.constant(offset),
            })
        }
    }

    #[inline(always)]
    unsafe fn datum(&mut self) -> Datum<'v> {
        // SAFETY: the decoder noted the operand's bank.
        unsafe { datum(self.vm, self.frame.instr().bank(self.position), self.word::<i64>() as u64) }
    }

    #[inline(always)]
    unsafe fn cell(&mut self) -> Vector<'v> {
        // SAFETY: a static is a constant that points to a vector.
        crate::vm::vector(unsafe { self.word() })
    }

    #[inline(always)]
    unsafe fn write<T: Word<'v>>(&self, result: impl Into<T>) -> bool {
        // SAFETY: the verifier has checked that the first operand is a register of this type.
        unsafe { *self.frame.register(self.frame.instr().operands[0]) = result.into().bits() };
        false
    }

    /// Converts `result` to the type of its register. No result is zero, empty or null.
    #[inline(always)]
    unsafe fn write_any(&self, result: impl Into<Option<Datum<'v>>>) -> Result<bool> {
        // SAFETY: the bits are made for the register's bank.
        unsafe {
            let bits = match (result.into(), self.frame.instr().bank(0)) {
                (Some(result), bank) => result.to_bits(self.vm, bank)?,
                (None, Bank::S) => crate::strings::ascii(self.vm, "")?.bits(),
                (None, _) => 0,
            };
            Ok(self.write::<i64>(bits as i64))
        }
    }
}

macro_rules! input {
    ($operands:ident I) => {
        $operands.word::<i64>()
    };
    ($operands:ident N) => {
        $operands.word::<f64>()
    };
    ($operands:ident S) => {
        $operands.word::<Text<'_>>()
    };
    ($operands:ident P) => {
        $operands.word::<Value<'_>>()
    };
    ($operands:ident X) => {
        $operands.datum()
    };
    ($operands:ident K) => {
        $operands.datum()
    };
    ($operands:ident Address) => {
        $operands.word::<i64>()
    };
    ($operands:ident Static) => {
        $operands.cell()
    };
}

macro_rules! invoke {
    (X $effect:ident $vm:ident $frame:ident $function:path, $($input:expr),*) => { $function($vm, $($input,)* $frame.instr().bank(0))? };
    ($outcome:ident Pure $vm:ident $frame:ident $function:path, $($input:expr),*) => { $function($($input),*) };
    ($outcome:ident Throws $vm:ident $frame:ident $function:path, $($input:expr),*) => { $function($($input),*)? };
    ($outcome:ident $effect:ident $vm:ident $frame:ident $function:path, $($input:expr),*) => { $function($vm, $($input),*)? };
}

macro_rules! output {
    (I $operands:ident $result:ident) => { Ok($operands.write::<i64>($result)) };
    (N $operands:ident $result:ident) => { Ok($operands.write::<f64>($result)) };
    (S $operands:ident $result:ident) => { Ok($operands.write::<Text<'_>>(std::convert::identity::<Text<'_>>($result))) };
    (X $operands:ident $result:ident) => { $operands.write_any($result) };
    (Branches $operands:ident $result:ident) => { Ok($result) };
    (Nothing $operands:ident $result:ident) => { Ok::<(), _>($result).map(|()| false) };
    (Leaves $operands:ident $result:ident) => { output!(Nothing $operands $result) };
    ($pmc:ident $operands:ident $result:ident) => { Ok($operands.write::<Value<'_>>(std::convert::identity::<Value<'_>>($result))) };
}

macro_rules! first_input {
    (Nothing) => {
        0
    };
    (Updates) => {
        0
    };
    (Branches) => {
        0
    };
    (Leaves) => {
        0
    };
    ($written:ident) => {
        1
    };
}

macro_rules! define_row {
    ($op:ident $inputs:tt $outcome:ident Control) => {};
    ($op:ident ($($input:ident)*) $outcome:ident $effect:ident $function:path) => {
        pub(in crate::engine) struct $op;

        impl Row for $op {
            const LABEL: usize = <[&str]>::len(&[$(stringify!($input)),*]);

            #[inline(always)]
            #[allow(unused_mut, unused_variables, unused_unsafe, clippy::let_unit_value)]
            unsafe fn run<const CONSTANTS: u8>(vm: &Vm, frame: Frame) -> Result<bool> {
                let mut operands = Operands::<CONSTANTS> { vm, frame, position: first_input!($outcome) };
                // SAFETY: the operands are read and written as the row that they were verified against says.
                unsafe {
                    let result = invoke!($outcome $effect vm frame $function, $(input!(operands $input)),*);
                    output!($outcome operands result)
                }
            }
        }
    };
}

macro_rules! handler {
    ($op:ident Control) => {
        None
    };
    ($op:ident $effect:ident) => {
        Some(handle::<table::$op>)
    };
}

macro_rules! define_rows {
    ($(#[doc = $doc:literal] $op:ident: $name:literal ($($input:ident),*) -> $outcome:ident, $effect:ident $($function:path)?;)*) => {
        /// A type for each row, named as its op is.
        pub(super) mod table {
            use std::ops;

            use super::*;
            use crate::ops::*;
            use crate::pmc::control::{checks, exception, handler, interpreter, trace, unit};

            $(define_row!($op ($($input)*) $outcome $effect $($function)?);)*
        }

        /// The function that runs `op`. The run loop does the control ops itself.
        #[inline(always)]
        pub(super) fn handler(op: Op) -> Option<Handler> {
            static HANDLERS: [Option<Handler>; Op::ALL.len()] = [$(handler!($op $effect),)*];
            HANDLERS[op as usize]
        }
    };
}

pct_bytecode::op_table!(define_rows);

/// # Safety
/// As for [`Row::run`]. The addresses are the VM's, the frame's base and its `pc`.
unsafe extern "C" fn handle<R: Row>(vm: *mut (), base: *mut u64, pc: *const ()) -> Handled {
    let frame = Frame { base, pc: pc.cast() };
    // SAFETY: passed on from the caller.
    unsafe {
        let vm = &*vm.cast::<Vm>();
        vm.engine.frame.set(frame);
        match R::run::<EITHER>(vm, frame) {
            Ok(branches) => {
                vm.replay.finish();
                if branches { Handled::Branch } else { Handled::Next }
            }
            Err(throw) => vm.engine.hold_thrown(throw),
        }
    }
}
