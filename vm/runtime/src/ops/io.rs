//! Ops that read and write the standard streams.

use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::system::handle::stream_of;
use crate::streams::Stream;
use crate::vm::Vm;

fn write<'v>(vm: &'v Vm, stream: Stream, value: Datum<'v>) -> Result<()> {
    vm.console.write_text(stream, value.to_text(vm)?)
}

pub(crate) fn print<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    write(vm, Stream::Output, value)
}

pub(crate) fn say<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    print(vm, value)?;
    vm.console.write(Stream::Output, b"\n")
}

pub(crate) fn print_error<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    write(vm, Stream::Error, value)
}

pub(crate) fn print_to<'v>(vm: &'v Vm, handle: Value<'v>, value: Datum<'v>) -> Result<()> {
    write(vm, stream_of(handle, "print")?, value)
}

fn handle(vm: &Vm, stream: Stream) -> Result<Value<'_>> {
    Ok(super::control::interpreter(vm)?
        .object()
        .map(|handles| handles.field(stream as usize))
        .unwrap_or_default())
}

/// The handle of standard stream `number`, after putting `replacement` in its place.
pub(crate) fn standard_handle<'v>(
    vm: &'v Vm,
    number: usize,
    replacement: Option<Datum<'v>>,
) -> Result<Value<'v>> {
    match replacement {
        Some(_) => Err(error!(Unimplemented: "replacing a standard handle is not supported yet")),
        None => handle(vm, [Stream::Input, Stream::Output, Stream::Error][number]),
    }
}

pub(crate) fn stdin(vm: &Vm) -> Result<Value<'_>> {
    handle(vm, Stream::Input)
}

pub(crate) fn stdout(vm: &Vm) -> Result<Value<'_>> {
    handle(vm, Stream::Output)
}

pub(crate) fn stderr(vm: &Vm) -> Result<Value<'_>> {
    handle(vm, Stream::Error)
}

pub(crate) fn read_line<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<Text<'v>> {
    vm.console.read(vm, stream_of(handle, "readline")?, usize::MAX, true)
}

pub(crate) fn read(vm: &Vm, count: i64) -> Result<Text<'_>> {
    read_from(vm, stdin(vm)?, count)
}

pub(crate) fn read_from<'v>(vm: &'v Vm, handle: Value<'v>, count: i64) -> Result<Text<'v>> {
    vm.console.read(vm, stream_of(handle, "read")?, count.max(0) as usize, false)
}
