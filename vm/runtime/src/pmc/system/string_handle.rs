//! StringHandle: a handle on text in memory.
//!
//! Writing always appends, and reading has an offset of its own. The content outlasts `close`, and
//! opening again reads it from the start. The mode is recorded but forbids nothing.

use pct_heap::{Object, Text, Value};

use super::handle::{self, give, text_at, with};
use super::host;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Method, Type, Vtable};
use crate::streams::{Access, Device, Extent};
use crate::strings;
use crate::vm::Vm;

/// Writes `text`, opening the handle if need be, and gives the count of its bytes.
pub(super) fn append<'v>(vm: &'v Vm, this: Value<'v>, text: Text<'v>) -> Result<usize> {
    let (written, held) = with(vm, this, |channel| {
        if !channel.is_open() {
            channel.open(Device::Memory, Access::BOTH);
        }
        Ok((channel.write_text(text)?, channel.held_bytes()))
    })?;
    // The collector hears of the content each time that it doubles.
    if held > handle::WEIGHT
        && (held - written).leading_zeros() != held.leading_zeros()
        && let (Some(token), Some(channel)) = (handle::token(this), handle::channel_of(vm, this))
    {
        vm.heap.tie(token, channel, held);
    }
    Ok(written)
}

pub(crate) struct StringHandle;

impl Vtable for StringHandle {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        handle::closed(vm, class)
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Handle)
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        handle::duplicate(vm, this)
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        with(vm, this.into(), |channel| Ok(Some(channel.is_open() && !channel.unread().is_empty())))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("open", Method::Leaf(open)),
            ("set_mode", Method::Leaf(set_mode)),
            ("readall", Method::Leaf(read_all)),
            ("flush", Method::Leaf(discard)),
            (
                "buffer_size",
                Method::Leaf(|vm, this, _| with(vm, this, |it| give(it.held_bytes() as i64))),
            ),
        ]
    }
}

/// `open(name?, mode?)`: gives the handle.
fn open<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let (name, mode) = (text_at(vm, arguments, 0)?, text_at(vm, arguments, 1)?);
    with(vm, this, |channel| {
        channel.open(Device::Memory, Access::BOTH);
        channel.name = name.map_or("a StringHandle".into(), host::name);
        channel.mode = mode.map_or("r".into(), strings::as_str).into_owned();
        give(this)
    })
}

fn set_mode<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let mode = text_at(vm, arguments, 0)?.map_or("r".into(), strings::as_str);
    with(vm, this, |channel| {
        channel.mode = mode.into_owned();
        give(this)
    })
}

/// `readall()`: what has not been read, even if the handle is closed.
fn read_all<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| {
        if channel.is_open() {
            return give(channel.read_text(vm, Extent::All)?);
        }
        channel.open(Device::Memory, Access::BOTH);
        let content = channel.read_text(vm, Extent::All);
        channel.close().and(give(content?))
    })
}

/// `flush()`: empties the handle and closes it.
fn discard<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| {
        channel.forget_content();
        channel.close().map(|()| None)
    })
}
