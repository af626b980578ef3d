//! What all handles have in common.
//!
//! A handle is a record whose one field is a token, to which the heap has tied a channel. So the
//! channel is flushed and closed when the last handle on it is collected.

use std::io::SeekFrom;

use pct_bytecode::{Bank, Encoding};
use pct_heap::{Object, Text, Value};

use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly, optional};
use crate::pmc::{self, Method, Type, Vtable};
use crate::streams::{Buffering, Channel, Extent, Shared};
use crate::strings;
use crate::vm::Vm;

/// The bytes that a handle counts as, so that those a program forgets to close are collected long
/// before the process runs out of file descriptors.
pub(super) const WEIGHT: usize = 32 << 10;

const BUFFERINGS: [(&str, Buffering); 3] = [
    ("unbuffered", Buffering::None),
    ("line-buffered", Buffering::Line),
    ("full-buffered", Buffering::Full),
];

/// A new handle of type `class` on `channel`.
pub(crate) fn wrap(vm: &Vm, class: Type, channel: Shared) -> Result<Object<'_>> {
    let token = vm.heap.record(Type::Internal as u16, &[Value::NULL])?;
    vm.heap.tie(token, channel, WEIGHT);
    Ok(vm.heap.record(class as u16, &[token.into()])?)
}

/// A new closed handle of type `class`.
pub(super) fn closed(vm: &Vm, class: Type) -> Reply<Object<'_>> {
    wrap(vm, class, vm.console.channel(class.name())).map(Some)
}

/// The token of `handle`, if it is a built-in handle or extends one.
pub(super) fn token(handle: Value<'_>) -> Option<Object<'_>> {
    let this = pmc::resolve(pmc::object::delegate(handle))?;
    matches!(Type::of(this), Type::FileHandle | Type::StringHandle | Type::GzipHandle)
        .then(|| this.field(0).object())?
}

/// The channel of `handle`, if it is a built-in handle.
pub(crate) fn channel_of(vm: &Vm, handle: Value<'_>) -> Option<Shared> {
    vm.heap.tied(token(handle)?)
}

/// Does `work` on the channel of `handle`. The work must not convert a PMC.
pub(crate) fn with<T>(
    vm: &Vm,
    handle: Value<'_>,
    work: impl FnOnce(&mut Channel) -> Result<T>,
) -> Result<T> {
    let channel = channel_of(vm, handle).ok_or_else(|| match Type::of_value(handle) {
        Some(class) => error!(PioError: "a {} is not an I/O handle", class.name()),
        None => error!(PioError: "a null PMC is not an I/O handle"),
    })?;
    work(&mut channel.borrow_mut())
}

/// A handle on another opening of the same file or content, or else on the same channel.
pub(super) fn duplicate<'v>(vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
    let class = Type::of(this);
    let copy = vm.console.channel(class.name());
    if with(vm, this.into(), |channel| channel.copy_to(&mut copy.borrow_mut()))? {
        wrap(vm, class, copy).map(Some)
    } else {
        Ok(Some(vm.heap.record(class as u16, &[this.field(0)])?))
    }
}

/// What a method gives that has one result.
pub(super) fn give<'v>(result: impl Into<Datum<'v>>) -> Reply<Datum<'v>> {
    Ok(Some(result.into()))
}

/// A method's argument at `place` as a string, unless it is absent or null.
pub(super) fn text_at<'v>(vm: &'v Vm, arguments: &[Datum<'v>], place: usize) -> Reply<Text<'v>> {
    match arguments.get(place) {
        None => Ok(None),
        Some(Datum::Pmc(value)) if value.is_null() => Ok(None),
        Some(argument) => Ok(Some(argument.to_text(vm)?).filter(|text| !text.is_null())),
    }
}

pub(crate) fn write<'v>(vm: &'v Vm, handle: Value<'v>, text: Text<'v>) -> Result<usize> {
    if Type::of_value(pmc::object::delegate(handle)) == Some(Type::StringHandle) {
        return super::string_handle::append(vm, handle, text);
    }
    with(vm, handle, |channel| channel.write_text(text))
}

pub(crate) fn read<'v>(vm: &'v Vm, handle: Value<'v>, extent: Extent<'v>) -> Result<Text<'v>> {
    with(vm, handle, |channel| channel.read_text(vm, extent))
}

/// The extent of `count` characters. A negative count is all that is left.
pub(crate) fn characters<'v>(count: i64) -> Extent<'v> {
    usize::try_from(count).map_or(Extent::All, Extent::Characters)
}

/// The next byte, which stays unread.
pub(crate) fn peek<'v>(vm: &'v Vm, handle: Value<'v>) -> Result<Text<'v>> {
    with(vm, handle, |channel| {
        let next = channel.available()?.get(..1).unwrap_or_default();
        strings::narrow(vm, if next.is_ascii() { Encoding::Ascii } else { Encoding::Binary }, next)
    })
}

/// Moves to an offset whose upper half, if there is one, is `high`.
pub(crate) fn seek(
    vm: &Vm,
    handle: Value<'_>,
    whence: i64,
    high: Option<i64>,
    low: i64,
) -> Result<()> {
    let offset = high.map_or(low, |high| high << 32 | low & 0xffff_ffff);
    let width = if high.is_some() { 64 } else { 32 };
    let failure = |reason| Err(error!(PioError: "seek failed ({width}bit): {reason}"));
    let place = match (whence, u64::try_from(offset)) {
        _ if token(handle).is_none() => return failure("the PMC is not an I/O handle"),
        (0, Ok(offset)) => SeekFrom::Start(offset),
        (1, _) => SeekFrom::Current(offset),
        (2, _) => SeekFrom::End(offset),
        (0, _) => return failure("the offset is negative"),
        _ => return failure("whence must be 0, 1 or 2"),
    };
    with(vm, handle, |channel| channel.seek(place))
}

/// The abstract type that handles descend from.
pub(crate) struct Handle;

impl Vtable for Handle {
    fn instantiate<'v>(&self, _: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Err(error!("Handle cannot be instantiated directly."))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["Handle"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("print", Method::Leaf(print)),
            ("puts", Method::Leaf(print)),
            ("write_bytes", Method::Leaf(write_bytes)),
            ("flush", Method::Leaf(|vm, this, _| with(vm, this, Channel::flush).map(|()| None))),
            ("read", Method::Leaf(read_some)),
            ("read_bytes", Method::Leaf(read_bytes)),
            ("readline", Method::Leaf(read_line)),
            ("peek", Method::Leaf(|vm, this, _| give(peek(vm, this)?))),
            ("seek", Method::Leaf(seek_to)),
            ("tell", Method::General(tell)),
            ("eof", Method::Leaf(|vm, this, _| give(!Datum::Pmc(this).to_bool(vm)?))),
            ("close", Method::Leaf(close)),
            ("is_closed", Method::Leaf(|vm, this, _| with(vm, this, |it| give(!it.is_open())))),
            ("isatty", Method::Leaf(|vm, this, _| with(vm, this, |it| give(it.is_terminal())))),
            ("get_fd", Method::Leaf(descriptor)),
            ("mode", Method::Leaf(mode)),
            ("encoding", Method::Leaf(encoding)),
            ("record_separator", Method::Leaf(record_separator)),
            ("buffer_type", Method::Leaf(buffer_type)),
            ("buffer_size", Method::Leaf(buffer_size)),
        ]
    }
}

fn print<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [value] = exactly(arguments)?;
    give(write(vm, this, value.to_text(vm)?)? as i64)
}

/// `write_bytes(buffer, count)`
fn write_bytes<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [buffer, count] = exactly(arguments)?;
    let (buffer, count) = (buffer.to_pmc(vm)?, count.to_int(vm)?);
    let size = pmc::send(buffer, "elements", |vtable, buffer| vtable.elements(vm, buffer))?;
    let bytes = vm.each(0..count.min(size), |place| {
        let byte = pmc::send(buffer, "get_integer_keyed_int", |vtable, buffer| {
            vtable.get_keyed(vm, buffer, place.into(), Bank::I)
        });
        Ok(byte?.to_int(vm)? as u8)
    })?;
    with(vm, this, |channel| channel.write(&bytes))?;
    give(bytes.len() as i64)
}

fn read_some<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [count] = exactly(arguments)?;
    give(read(vm, this, characters(count.to_int(vm)?))?)
}

/// `read_bytes(count?)`: gives a ByteBuffer. Without a count, it takes what is to hand.
fn read_bytes<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let count = optional(arguments)?.map_or(Ok(-1), |count| count.to_int(vm))?;
    let buffer = crate::ops::pmc::new(vm, strings::ascii(vm, "ByteBuffer")?.into())?;
    let bytes = with(vm, this, |channel| {
        let count = usize::try_from(count).or_else(|_| channel.available().map(<[u8]>::len))?;
        channel.read_bytes(vm, count)
    })?;
    pmc::send(buffer, "set_string_native", |vtable, it| vtable.set_value(vm, it, bytes.into()))?;
    give(buffer)
}

/// `readline(separator?)`
fn read_line<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    give(read(vm, this, Extent::Record(text_at(vm, arguments, 0)?))?)
}

/// `seek(whence, offset, high?)`: gives the handle.
fn seek_to<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let (required, rest) = arguments.split_at(arguments.len().min(2));
    let [whence, offset] = exactly(required)?;
    let high = optional(rest)?.map(|high| high.to_int(vm)).transpose()?;
    seek(vm, this, whence.to_int(vm)?, high, offset.to_int(vm)?)?;
    give(this)
}

/// `tell()`: gives the offset, and its upper half.
fn tell<'v>(vm: &'v Vm, this: Value<'v>, _: Values<'v>) -> Result<Values<'v>> {
    let offset = with(vm, this, |channel| Ok(channel.tell() as i64))?;
    Ok([offset, offset >> 32].into_iter().map(Datum::Int).collect())
}

/// `close()`: gives 0, or -1 if the handle was not open.
fn close<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| {
        let status: i64 = if channel.is_open() { 0 } else { -1 };
        channel.close().and(give(status))
    })
}

pub(super) fn descriptor<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| give(channel.descriptor().unwrap_or(-1)))
}

fn mode<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| give(strings::new(vm, &channel.mode)?))
}

/// The encoding that a program calls `name`.
pub(super) fn encoding_named(name: Text<'_>) -> Result<Encoding> {
    let name = strings::as_str(name);
    Encoding::named(&name).ok_or_else(|| error!(InvalidEncoding: "invalid encoding '{name}'"))
}

fn encoding<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let wanted = text_at(vm, arguments, 0)?.map(encoding_named).transpose()?;
    with(vm, this, |channel| {
        channel.encoding = wanted.or(channel.encoding);
        give(strings::ascii(vm, channel.encoding.map_or("", Encoding::name))?)
    })
}

fn record_separator<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let wanted = text_at(vm, arguments, 0)?;
    with(vm, this, |channel| {
        if let Some(separator) = wanted {
            channel.separator = strings::as_str(separator).into_owned().into();
        }
        give(strings::new(vm, &channel.separator)?)
    })
}

fn buffer_type<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let wanted = text_at(vm, arguments, 0)?.map(strings::as_str);
    with(vm, this, |channel| {
        let (name, buffering) = BUFFERINGS
            .into_iter()
            .find(|&(name, kind)| {
                wanted.as_ref().map_or(kind == channel.buffering, |it| it == name)
            })
            .ok_or_else(
                || error!(PioError: "a buffer type is unbuffered, line-buffered or full-buffered"),
            )?;
        if std::mem::replace(&mut channel.buffering, buffering) != buffering {
            channel.drain()?;
        }
        give(strings::ascii(vm, name)?)
    })
}

fn buffer_size<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let wanted = optional(arguments)?.map(|size| size.to_int(vm)).transpose()?;
    with(vm, this, |channel| {
        channel.buffer_size = wanted.map_or(channel.buffer_size, |size| size.max(0) as usize);
        give(channel.buffer_size as i64)
    })
}
