//! The handles of the standard streams, and the ParrotInterpreter that gives them out.

use pct_bytecode::Encoding;
use pct_heap::Value;

use super::vtable::{exactly, optional};
use super::{Method, Type, Vtable};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::io;
use crate::streams::Stream;
use crate::strings;
use crate::vm::Vm;

/// The stream of a FileHandle, whose one field numbers it.
pub(crate) fn stream_of(handle: Value<'_>, operation: &str) -> Result<Stream> {
    let number = super::resolve(handle)
        .filter(|this| Type::of(*this) == Type::FileHandle)
        .and_then(|this| this.field(0).as_small());
    number
        .map(|number| [Stream::Input, Stream::Output, Stream::Error][number as usize])
        .ok_or_else(|| super::lacks(handle, operation))
}

pub(super) struct FileHandle;

impl Vtable for FileHandle {
    fn method(&self, name: &str) -> Option<Method> {
        Some(Method::Leaf(match name {
            "print" | "puts" => |vm, this, arguments| {
                io::print_to(vm, this, exactly::<1>(arguments)?[0]).map(|()| None)
            },
            "readline" => |vm, this, _| Ok(Some(io::read_line(vm, this)?.into())),
            "read" => |vm, this, arguments| {
                Ok(Some(io::read_from(vm, this, exactly::<1>(arguments)?[0].to_int()?)?.into()))
            },
            "readall" => |vm, this, _| Ok(Some(io::read_from(vm, this, i64::MAX)?.into())),
            "flush" => |vm, _, _| vm.console.flush().map(|()| None),
            "eof" => |vm, this, _| {
                Ok(Some(
                    (stream_of(this, "eof")? == Stream::Input && vm.console.at_end.get()).into(),
                ))
            },
            // A size is a hint that no program can see the effect of, so the buffer stays as it is.
            "buffer_size" => |vm, this, _| {
                Ok(Some(Datum::Int(vm.console.buffer_size(stream_of(this, "buffer_size")?) as i64)))
            },
            "encoding" => encoding,
            _ => return None,
        }))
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

pub(super) struct ParrotInterpreter;

impl Vtable for ParrotInterpreter {
    fn method(&self, name: &str) -> Option<Method> {
        Some(Method::Leaf(match name {
            "stdin_handle" => |vm, _, arguments| {
                exactly::<0>(arguments).and_then(|_| Ok(Some(io::stdin(vm)?.into())))
            },
            "stdout_handle" => |vm, _, arguments| {
                exactly::<0>(arguments).and_then(|_| Ok(Some(io::stdout(vm)?.into())))
            },
            "stderr_handle" => |vm, _, arguments| {
                exactly::<0>(arguments).and_then(|_| Ok(Some(io::stderr(vm)?.into())))
            },
            "recursion_limit" => recursion_limit,
            _ => return None,
        }))
    }
}

/// `recursion_limit(depth?)`: gives the limit, and sets a new one.
fn recursion_limit<'v>(
    vm: &'v Vm,
    _: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let before = vm.recursion_limit.get().map_or(i64::MAX, |depth| depth as i64);
    if let Some(depth) = optional(arguments)? {
        vm.recursion_limit.set(usize::try_from(depth.to_int()?).ok());
    }
    Ok(Some(before.into()))
}
