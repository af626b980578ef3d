//! The control ops that need no frame.

use pct_heap::Value;

use crate::error::{Cause, Result};
use crate::vm::Vm;

pub(crate) fn nothing() {}

pub(crate) fn address(address: i64) -> i64 {
    address
}

pub(crate) fn end() -> Result<()> {
    Err(Cause::Exit(0).into())
}

pub(crate) fn interpreter(vm: &Vm) -> Result<Value<'_>> {
    Ok(vm.roots.interpreter.get(&vm.heap))
}
