//! Ops that read and write handles, and ask about files.
//!
//! A PMC that is not a built-in handle can stand for one: the op then calls its method.

use std::fs::{self, Metadata};
use std::io;
use std::time::UNIX_EPOCH;

use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::system::standard::{self, delegate};
use crate::pmc::system::{file_handle, handle, host};
use crate::streams::{Channel, Extent, Stream, platform};
use crate::vm::Vm;

pub(crate) use crate::pmc::system::file_handle::on_descriptor;

#[inline]
fn printed<'v>(vm: &'v Vm, value: Datum<'v>, op: &str) -> Result<Text<'v>> {
    match value {
        Datum::Pmc(pmc) if pmc.is_null() => Err(error!(UnexpectedNull: "Null PMC in {op}")),
        _ => value.to_text(vm),
    }
}

pub(crate) fn print<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    standard::write(vm, Stream::Output, value.to_text(vm)?, false)
}

pub(crate) fn say<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    standard::write(vm, Stream::Output, printed(vm, value, "say")?, true)
}

pub(crate) fn print_error<'v>(vm: &'v Vm, value: Datum<'v>) -> Result<()> {
    standard::write(vm, Stream::Error, value.to_text(vm)?, false)
}

pub(crate) fn print_to<'v>(vm: &'v Vm, handle: Value<'v>, value: Datum<'v>) -> Result<()> {
    standard::write_to(vm, handle, value.to_text(vm)?)
}

/// The handle of standard stream `number`, before `replacement` is put in its place.
pub(crate) fn standard_handle<'v>(
    vm: &'v Vm,
    number: usize,
    replacement: Option<Datum<'v>>,
) -> Result<Value<'v>> {
    let before = standard::current(vm, Stream::ALL[number])?;
    if let Some(handle) = replacement {
        standard::replace(vm, Stream::ALL[number], handle.to_pmc(vm)?)?;
    }
    Ok(before)
}

pub(crate) fn stdin(vm: &Vm) -> Result<Value<'_>> {
    standard::current(vm, Stream::Input)
}

pub(crate) fn stdout(vm: &Vm) -> Result<Value<'_>> {
    standard::current(vm, Stream::Output)
}

pub(crate) fn stderr(vm: &Vm) -> Result<Value<'_>> {
    standard::current(vm, Stream::Error)
}

pub(crate) fn set_stdin<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<()> {
    standard::replace(vm, Stream::Input, handle)
}

pub(crate) fn set_stdout<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<()> {
    standard::replace(vm, Stream::Output, handle)
}

pub(crate) fn set_stderr<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<()> {
    standard::replace(vm, Stream::Error, handle)
}

pub(crate) fn read_line<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<Text<'v>> {
    match delegate(vm, handle, "readline", &[])? {
        Some(line) => line.to_text(vm),
        None => handle::read(vm, handle, Extent::Record(None)),
    }
}

pub(crate) fn read(vm: &Vm, count: i64) -> Result<Text<'_>> {
    read_from(vm, stdin(vm)?, count)
}

pub(crate) fn read_from<'v>(vm: &'v Vm, handle: Value<'v>, count: i64) -> Result<Text<'v>> {
    match delegate(vm, handle, "read", &[count.into()])? {
        Some(text) => text.to_text(vm),
        None => handle::read(vm, handle, handle::characters(count)),
    }
}

pub(crate) fn peek(vm: &Vm) -> Result<Text<'_>> {
    peek_at(vm, stdin(vm)?)
}

pub(crate) fn peek_at<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<Text<'v>> {
    match delegate(vm, handle, "peek", &[])? {
        Some(text) => text.to_text(vm),
        None if handle::with(vm, handle, |it| Ok(it.is_open()))? => handle::peek(vm, handle),
        None => Ok(Text::NULL),
    }
}

pub(crate) fn open<'v>(vm: &'v Vm, path: Text<'v>) -> Result<Value<'v>> {
    open_as(vm, path, crate::strings::ascii(vm, "r")?)
}

pub(crate) fn open_as<'v>(vm: &'v Vm, path: Text<'v>, mode: Text<'v>) -> Result<Value<'v>> {
    if path.is_null() || mode.is_null() {
        return Err(error!(UnexpectedNull: "Invalid open: the path or the mode is null"));
    }
    file_handle::opened(vm, path, Some(mode))
}

pub(crate) fn close<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<()> {
    match delegate(vm, handle, "close", &[])? {
        None if !handle.is_null() => handle::with(vm, handle, Channel::close),
        _ => Ok(()),
    }
}

pub(crate) fn seek<'v>(vm: &'v Vm, handle: Value<'v>, offset: i64, whence: i64) -> Result<()> {
    match delegate(vm, handle, "seek", &[whence.into(), offset.into()])? {
        Some(_) => Ok(()),
        None => handle::seek(vm, handle, whence, None, offset),
    }
}

pub(crate) fn seek_far<'v>(
    vm: &'v Vm,
    handle: Value<'v>,
    high: i64,
    low: i64,
    whence: i64,
) -> Result<()> {
    match delegate(vm, handle, "seek", &[whence.into(), low.into(), high.into()])? {
        Some(_) => Ok(()),
        None => handle::seek(vm, handle, whence, Some(high), low),
    }
}

pub(crate) fn tell<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<i64> {
    match delegate(vm, handle, "tell", &[])? {
        Some(offset) => offset.to_int(vm),
        None => handle::with(vm, handle, |channel| Ok(channel.tell() as i64)),
    }
}

pub(crate) fn stat<'v>(vm: &'v Vm, path: Text<'v>, item: i64) -> Result<i64> {
    status_item(vm, fs::metadata(host::name(path)), item)
}

pub(crate) fn stat_link<'v>(vm: &'v Vm, path: Text<'v>, item: i64) -> Result<i64> {
    status_item(vm, fs::symlink_metadata(host::name(path)), item)
}

pub(crate) fn stat_descriptor(vm: &Vm, descriptor: i64, item: i64) -> Result<i64> {
    status_item(vm, fs::metadata(platform::descriptor_path(descriptor)), item)
}

/// The items are numbered as in `stat.pasm`. One that the system does not keep is -1.
fn status_item(vm: &Vm, found: io::Result<Metadata>, item: i64) -> Result<i64> {
    if item == 0 {
        return Ok(found.is_ok().into());
    }
    let metadata = found.map_err(|cause| host::failure(vm, "stat", &cause))?;
    let status = platform::status(&metadata);
    Ok(match item {
        1 => status.size,
        2 => metadata.is_dir().into(),
        3 => metadata.is_file().into(),
        4 => platform::is_device(&metadata).into(),
        5 => {
            let age = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            age.map_or(-1, |age| age.as_secs() as i64)
        }
        6 => status.accessed,
        7 => status.modified,
        8 => status.changed,
        10 => status.user,
        11 => status.group,
        12 => metadata.is_symlink().into(),
        -1 => status.device,
        -2 => status.inode,
        -3 => status.mode,
        -4 => status.links,
        -5 => status.device_type,
        -6 => status.block_size,
        -7 => status.blocks,
        _ => -1,
    })
}
