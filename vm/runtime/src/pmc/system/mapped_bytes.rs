//! MappedByteArray: a file as an array of bytes.
//!
//! Each access reads or writes the file at an offset. Other processes see the same as they would
//! of a shared mapping, but a file that shrinks gives an error rather than a signal.

use std::fs::{File, OpenOptions};
use std::rc::Rc;

use pct_bytecode::{Bank, Encoding};
use pct_heap::{Object, OutOfMemory, Text, Value};

use super::handle::{self, give, text_at};
use super::host;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable};
use crate::streams::platform;
use crate::strings;
use crate::vm::Vm;

/// The most bytes that one character takes in any encoding.
const WIDEST_CHARACTER: i64 = 4;

/// It is tied to a token in the array's one field, which is null while nothing is mapped.
struct Mapping {
    file: File,
    size: i64,
    is_writable: bool,
}

impl Mapping {
    fn of(vm: &Vm, this: Value<'_>) -> Option<Rc<Self>> {
        vm.heap.tied(array(this).ok()?.field(0).object()?)
    }

    /// The mapping of `this`, which must include `length` bytes from `start`.
    fn covering(vm: &Vm, this: Value<'_>, start: i64, length: i64) -> Result<Rc<Self>> {
        let mapping = Self::of(vm, this).ok_or_else(|| error!("not mapped"))?;
        if start < 0 || length < 0 || start.saturating_add(length) > mapping.size {
            return Err(error!(OutOfBounds: "index out of bounds"));
        }
        Ok(mapping)
    }

    fn read(&self, vm: &Vm, start: i64, length: i64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize).map_err(|_| OutOfMemory)?;
        bytes.resize(length as usize, 0);
        platform::read_at(&self.file, &mut bytes, start as u64)
            .map_err(|cause| host::failure(vm, "read", &cause))?;
        Ok(bytes)
    }
}

fn array(this: Value<'_>) -> Result<Object<'_>> {
    let array = pmc::resolve(this).filter(|this| Type::of(*this) == Type::MappedByteArray);
    array.ok_or_else(|| error!("this method needs a MappedByteArray"))
}

fn map<'v>(vm: &'v Vm, this: Object<'v>, path: Text<'v>, mode: &str) -> Result<()> {
    if !["r", "w", "rw"].contains(&mode) {
        return Err(error!("invalid open mapped mode '{mode}'"));
    }
    let is_writable = mode != "r";
    let opened = OpenOptions::new().read(true).write(is_writable).open(host::name(path));
    let mapping = opened
        .and_then(|file| Ok(Mapping { size: file.metadata()?.len() as i64, file, is_writable }))
        .map_err(|cause| error!("cannot open file '{path}': {}", host::note(vm, &cause)))?;
    unmap(vm, this);
    let token = vm.heap.record(Type::Internal as u16, &[Value::NULL])?;
    vm.heap.tie(token, Rc::new(mapping), handle::WEIGHT);
    this.set_field(&vm.heap, 0, token.into());
    Ok(())
}

/// Closes the file, and says whether there was one.
fn unmap<'v>(vm: &'v Vm, this: Object<'v>) -> bool {
    let token = this.field(0).object();
    this.set_field(&vm.heap, 0, Value::NULL);
    token.inspect(|&token| vm.heap.tie(token, Rc::new(()), 0)).is_some()
}

fn characters<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    [start, count]: [Datum<'v>; 2],
    encoding: Encoding,
) -> Reply<Datum<'v>> {
    let (start, count) = (start.to_int(vm)?, count.to_int(vm)?);
    let mapping = Mapping::covering(vm, this, start, count)?;
    let most = count.saturating_mul(WIDEST_CHARACTER).min(mapping.size - start);
    let bytes = mapping.read(vm, start, most)?;
    let (length, found) = strings::measure(encoding, &bytes, count as usize);
    let text = strings::decode(vm, encoding, &bytes[..length])?;
    if found < count as usize {
        Err(error!(OutOfBounds: "index out of bounds"))
    } else {
        give(text)
    }
}

pub(crate) struct MappedByteArray;

impl Vtable for MappedByteArray {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        match argument.plain() {
            Datum::Str(path) => map(vm, this, path, "r").map(Some),
            _ => Err(error!(Unimplemented: "*feature unavailable: only a path can be mapped")),
        }
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(Mapping::of(vm, this.into()).is_some()))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(Mapping::of(vm, this.into()).map_or(0, |mapping| mapping.size)))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        let place = key.to_int(vm)?;
        give(i64::from(Mapping::covering(vm, this.into(), place, 1)?.read(vm, place, 1)?[0]))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let (place, byte) = (key.to_int(vm)?, value.to_int(vm)? as u8);
        let mapping = Mapping::covering(vm, this.into(), place, 1)?;
        if !mapping.is_writable {
            return Err(error!("the file is mapped only for reading"));
        }
        let written = platform::write_at(&mapping.file, &[byte], place as u64);
        written.map(Some).map_err(|cause| host::failure(vm, "write", &cause))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("supported", Method::Leaf(|_, _, _| give(true))),
            ("open", Method::Leaf(open)),
            ("close", Method::Leaf(|vm, this, _| give(!unmap(vm, array(this)?)))),
            ("get_string", Method::Leaf(get_string)),
            ("get_chars", Method::Leaf(get_chars)),
            (
                "get_utf8",
                Method::Leaf(|vm, this, span| characters(vm, this, exactly(span)?, Encoding::Utf8)),
            ),
        ]
    }
}

/// `open(path, mode?)`
fn open<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let path = text_at(vm, arguments, 0)?.ok_or_else(|| error!("cannot open file: no path"))?;
    let mode = text_at(vm, arguments, 1)?.map_or("r".into(), strings::as_str);
    map(vm, array(this)?, path, &mode).and(give(true))
}

/// `get_string(start, bytes, encoding)`
fn get_string<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [start, length, encoding] = exactly(arguments)?;
    let (start, length) = (start.to_int(vm)?, length.to_int(vm)?);
    let encoding = handle::encoding_named(encoding.to_text(vm)?)?;
    let bytes = Mapping::covering(vm, this, start, length)?.read(vm, start, length)?;
    give(strings::decode(vm, encoding, &bytes)?)
}

/// `get_chars(start, characters, encoding)`
fn get_chars<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [start, count, encoding] = exactly(arguments)?;
    characters(vm, this, [start, count], handle::encoding_named(encoding.to_text(vm)?)?)
}
