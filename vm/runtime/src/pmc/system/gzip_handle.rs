//! GzipHandle: a handle on a compressed file, and zlib's functions on strings.

use std::io::{self, Read};

use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use pct_bytecode::Encoding;
use pct_heap::{Object, Value};

use super::file_handle::Mode;
use super::handle::{self, give, text_at, with};
use super::host;
use crate::datum::Datum;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable};
use crate::streams::{Access, Device};
use crate::strings;
use crate::vm::Vm;

/// The series of the library that compresses.
const VERSION: &str = "1.x (flate2)";
/// zlib's status for an operation that the stream's mode does not allow.
const STREAM_ERROR: i64 = -2;

pub(crate) struct GzipHandle;

impl Vtable for GzipHandle {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        handle::closed(vm, class)
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Handle)
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        with(vm, this.into(), |channel| match channel.access() {
            Access::READ => Ok(Some(!channel.available()?.is_empty())),
            _ => Ok(Some(channel.is_open())),
        })
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("open", Method::Leaf(open)),
            ("flush", Method::Leaf(flush)),
            ("version", Method::Leaf(|vm, _, _| give(strings::ascii(vm, VERSION)?))),
            ("compress", Method::Leaf(compress)),
            ("uncompress", Method::Leaf(uncompress)),
            ("crc32", Method::Leaf(checksum)),
        ]
    }
}

/// `open(path, mode?)`: gives the handle. A digit in the mode is the level of compression.
fn open<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let path = text_at(vm, arguments, 0)?.map(host::name).unwrap_or_default();
    let letters = text_at(vm, arguments, 1)?.map_or("rb".into(), strings::as_str);
    let mode = Mode::parse(&letters)?;
    let level = letters.chars().find_map(|letter| letter.to_digit(10));
    with(vm, this, |channel| {
        channel.close()?;
        let device = match mode.access {
            Access::READ => mode.open(&path).map(Device::inflater),
            Access::WRITE => mode.open(&path).and_then(|file| {
                Device::deflater(file, level.map(Compression::new).unwrap_or_default())
            }),
            _ => Err(io::Error::other("it can be read or written, not both")),
        };
        let device = device.map_err(
            |cause| error!(PioError: "gzopen fails for '{}': {}", path.display(), host::note(vm, &cause)),
        )?;
        channel.open(device, mode.access);
        (channel.name, channel.mode) = (path, letters.into_owned());
        channel.encoding.get_or_insert(Encoding::Binary);
        give(this)
    })
}

fn flush<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    with(vm, this, |channel| {
        if channel.access().write { channel.flush().and(give(0_i64)) } else { give(STREAM_ERROR) }
    })
}

/// All that `source` gives, as a binary string.
fn drain(vm: &Vm, mut source: impl Read) -> Reply<Datum<'_>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::OutOfMemory => pct_heap::OutOfMemory.into(),
        _ => error!(PioError: "input data corrupted: {cause}"),
    })?;
    give(strings::narrow(vm, Encoding::Binary, &bytes)?)
}

fn compress<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [text] = exactly(arguments)?;
    drain(vm, ZlibEncoder::new(&*strings::bytes(text.to_text(vm)?), Compression::default()))
}

fn uncompress<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [text] = exactly(arguments)?;
    drain(vm, ZlibDecoder::new(&*strings::bytes(text.to_text(vm)?)))
}

/// `crc32(so_far, string)`
fn checksum<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [so_far, text] = exactly(arguments)?;
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far.to_int(vm)? as u32);
    hasher.update(&strings::bytes(text.to_text(vm)?));
    give(i64::from(hasher.finalize()))
}
