//! The handles of the standard streams.

use pct_bytecode::Encoding;
use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::ops::io;
use crate::pmc::vtable::{exactly, optional};
use crate::pmc::{Method, Type, Vtable};
use crate::streams::Stream;
use crate::strings;
use crate::vm::Vm;

/// The stream of a FileHandle, whose one field numbers it.
pub(crate) fn stream_of(handle: Value<'_>, operation: &str) -> Result<Stream> {
    let number = crate::pmc::resolve(handle)
        .filter(|this| Type::of(*this) == Type::FileHandle)
        .and_then(|this| this.field(0).as_small());
    number
        .map(|number| [Stream::Input, Stream::Output, Stream::Error][number as usize])
        .ok_or_else(|| crate::pmc::lacks(handle, operation))
}

pub(crate) struct FileHandle;

impl Vtable for FileHandle {
    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            (
                "print",
                Method::Leaf(|vm, this, arguments| {
                    io::print_to(vm, this, exactly::<1>(arguments)?[0]).map(|()| None)
                }),
            ),
            (
                "puts",
                Method::Leaf(|vm, this, arguments| {
                    io::print_to(vm, this, exactly::<1>(arguments)?[0]).map(|()| None)
                }),
            ),
            ("readline", Method::Leaf(|vm, this, _| Ok(Some(io::read_line(vm, this)?.into())))),
            (
                "read",
                Method::Leaf(|vm, this, arguments| {
                    Ok(Some(
                        io::read_from(vm, this, exactly::<1>(arguments)?[0].to_int(vm)?)?.into(),
                    ))
                }),
            ),
            (
                "readall",
                Method::Leaf(|vm, this, _| Ok(Some(io::read_from(vm, this, i64::MAX)?.into()))),
            ),
            ("flush", Method::Leaf(|vm, _, _| vm.console.flush().map(|()| None))),
            (
                "eof",
                Method::Leaf(|vm, this, _| {
                    Ok(Some(
                        (stream_of(this, "eof")? == Stream::Input && vm.console.at_end.get())
                            .into(),
                    ))
                }),
            ),
            // A size is a hint that no program can see the effect of, so the buffer stays as it is.
            (
                "buffer_size",
                Method::Leaf(|vm, this, _| {
                    Ok(Some(Datum::Int(
                        vm.console.buffer_size(stream_of(this, "buffer_size")?) as i64
                    )))
                }),
            ),
            ("encoding", Method::Leaf(encoding)),
        ]
    }
}

/// `encoding(name?)`: sets or gives the encoding of the stream's bytes.
fn encoding<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Result<Option<Datum<'v>>> {
    let setting = &vm.console.encodings[stream_of(this, "encoding")? as usize];
    if let Some(name) = optional(arguments)? {
        let name = strings::as_str(name.to_text(vm)?);
        setting.set(Some(
            Encoding::named(&name).ok_or_else(|| error!("encoding '{name}' is not supported"))?,
        ));
    }
    Ok(Some(strings::ascii(vm, setting.get().map_or("", Encoding::name))?.into()))
}
