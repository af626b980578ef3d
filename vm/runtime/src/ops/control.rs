//! The control ops that need no frame.

use pct_heap::Value;

use crate::datum::Datum;
use crate::error::{Cause, Result};
use crate::vm::Vm;

pub(crate) fn nothing() {}

pub(crate) fn address(address: i64) -> i64 {
    address
}

pub(crate) fn end() -> Result<()> {
    exit(0)
}

pub(crate) fn exit(status: i64) -> Result<()> {
    Err(Cause::Exit(status as i32).into())
}

pub(crate) fn die<'v>(vm: &'v Vm, message: Datum<'v>) -> Result<()> {
    Err(error!("{}", message.to_text(vm)?))
}

pub(crate) fn interpreter(vm: &Vm) -> Result<Value<'_>> {
    Ok(vm.roots.interpreter.get(&vm.heap))
}
