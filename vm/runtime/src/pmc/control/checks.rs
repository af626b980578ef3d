//! The checks and warnings that a program turns on. They hold until the call that set them returns.

use pct_heap::Value;

use super::{context, trace};
use crate::error::Result;
use crate::streams::Stream;
use crate::vm::Vm;

/// The flags of `errors.pasm`. Those for counts hold for the whole program, since every general
/// call tests them.
const OVERFLOW: u32 = 2;
const ARGUMENT_COUNTS: u32 = 4;
const RESULT_COUNTS: u32 = 8;
/// The flags of `warnings.pasm` lie above those.
const WARNINGS_SHIFT: u32 = 8;
const UNDEFINED: u32 = 1 << WARNINGS_SHIFT;

/// The flags of the nearest call that has set any.
fn flags(vm: &Vm) -> Result<u32> {
    if !vm.control.has_checks.get() {
        return Ok(0);
    }
    Ok(vm
        .calls()?
        .find_map(|call| call.context.object()?.field(context::CHECKS).as_small())
        .unwrap_or(0))
}

fn switch(vm: &Vm, switched: u32, on: bool) -> Result<()> {
    let flags = if on { flags(vm)? | switched } else { flags(vm)? & !switched };
    vm.context()
        .object()
        .inspect(|this| this.set_field(&vm.heap, context::CHECKS, Value::small(flags)));
    vm.control.has_checks.set(true);
    if switched & ARGUMENT_COUNTS != 0 {
        vm.control.ignores_argument_counts.set(!on);
    }
    if switched & RESULT_COUNTS != 0 {
        vm.control.counts_results.set(on);
    }
    Ok(())
}

pub(crate) fn errors<const ON: bool>(vm: &Vm, flags: i64) -> Result<()> {
    switch(vm, u32::from(flags as u8), ON)
}

pub(crate) fn warnings<const ON: bool>(vm: &Vm, flags: i64) -> Result<()> {
    switch(vm, u32::from(flags as u8) << WARNINGS_SHIFT, ON)
}

/// Whether an Integer that overflows throws, rather than becoming a BigInt.
pub(crate) fn refuses_overflow(vm: &Vm) -> Result<bool> {
    Ok(flags(vm)? & OVERFLOW != 0)
}

/// Warns of the use of something undefined, if the program has asked for that. It may have the op
/// run again, so it comes before any change.
pub(crate) fn warn_of_undefined(vm: &Vm, message: &str) -> Result<()> {
    if flags(vm)? & UNDEFINED == 0 {
        return Ok(());
    }
    let place = vm
        .calls()?
        .next()
        .map(|call| trace::describe(vm, "current instr.:", call.routine, call.index));
    vm.console
        .write(Stream::Error, format!("{message}\n{}\n", place.unwrap_or_default()).as_bytes())
}
