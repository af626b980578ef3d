//! FileHandle: a file, a pipe to or from a command, or a standard stream.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::process::Stdio;
use std::rc::Rc;

use pct_bytecode::Encoding;
use pct_heap::{Object, Text, Value};

use super::handle::{self, give, text_at, with};
use super::{host, standard};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::Reply;
use crate::pmc::{Method, Type, Vtable};
use crate::streams::{Access, Channel, Device, Extent, Stream, platform};
use crate::strings;
use crate::vm::Vm;

/// What the letters of a mode ask for.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub(super) access: Access,
    append: bool,
    pipe: bool,
    binary: bool,
}

impl Mode {
    pub(super) fn parse(letters: &str) -> Result<Self> {
        let has = |letter| letters.contains(letter);
        let access = Access { read: has('r'), write: has('w') || has('a') };
        if access == Access::default() {
            return Err(error!("Invalid mode for file open"));
        }
        Ok(Self { access, append: has('a'), pipe: has('p'), binary: has('b') })
    }

    /// Opens a file. Writing creates it, and empties it unless the mode appends.
    pub(super) fn open(self, path: &OsStr) -> io::Result<File> {
        let Self { access: Access { read, write }, append, .. } = self;
        let mut options = OpenOptions::new();
        options.read(read).write(write).append(append).create(write).truncate(write && !append);
        let file = options.open(path)?;
        if file.metadata()?.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { Ok(file) }
    }
}

/// Opens `this` on `path` in `mode`. Each defaults to what it last was.
pub(crate) fn open<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    path: Option<Text<'v>>,
    mode: Option<Text<'v>>,
) -> Result<()> {
    let (name, letters) = with(vm, this, |channel| {
        if channel.is_open() {
            return Err(error!(PioError: "Cannot reopen already open FileHandle"));
        }
        let before = if channel.mode.is_empty() { "r" } else { &channel.mode };
        let letters = mode.map_or(before.into(), strings::as_str).into_owned();
        Ok((path.map_or_else(|| channel.name.clone(), host::name), letters))
    })?;
    if name.is_empty() {
        return Err(error!(PioError: "Cannot open FileHandle, no path"));
    }
    let mode = Mode::parse(&letters)?;
    let device =
        if mode.pipe { start(vm, &name, mode.access)? } else { open_file(vm, &name, mode)? };
    let output = vm.console.standard(Stream::Output);
    let is_output = handle::channel_of(vm, this).is_some_and(|own| Rc::ptr_eq(&own, output));
    with(vm, this, |channel| {
        channel.open(device, mode.access);
        (channel.name, channel.mode) = (name, letters);
        channel.follows = (mode.pipe && !is_output).then(|| Rc::clone(output));
        if mode.binary {
            channel.encoding = Some(Encoding::Binary);
        }
        // Only a file with an end can be sought to it, and any other is there already.
        if mode.append && !mode.access.read {
            let _ = channel.seek(io::SeekFrom::End(0));
        }
        Ok(())
    })
}

fn open_file(vm: &Vm, path: &OsStr, mode: Mode) -> Result<Device> {
    mode.open(path).map(Device::File).map_err(|cause| {
        let (path, reason) = (path.display(), host::note(vm, &cause));
        let code = cause.raw_os_error().map(|code| format!("({code})")).unwrap_or_default();
        error!(PioError: "Unable to open filehandle from path '{path}': {reason}{code}")
    })
}

fn start(vm: &Vm, line: &OsStr, access: Access) -> Result<Device> {
    let mut command = platform::shell(line);
    match access {
        Access::READ => command.stdout(Stdio::piped()),
        Access::WRITE => command.stdin(Stdio::piped()),
        _ => return Err(error!(PioError: "Invalid pipe mode: a pipe reads or writes, not both")),
    };
    host::prepare(vm, &mut command)?;
    command.spawn().map(Device::Pipe).map_err(
        |cause| error!(PioError: "Unable to run '{}': {}", line.display(), host::note(vm, &cause)),
    )
}

/// A new FileHandle, open on `path`.
pub(crate) fn opened<'v>(vm: &'v Vm, path: Text<'v>, mode: Option<Text<'v>>) -> Result<Value<'v>> {
    let this = handle::wrap(vm, Type::FileHandle, vm.console.channel("FileHandle"))?.into();
    open(vm, this, Some(path), mode).map(|()| this)
}

/// A new FileHandle on what `descriptor` is open on, or null if that cannot be had in `mode`.
pub(crate) fn on_descriptor<'v>(vm: &'v Vm, descriptor: i64, mode: Text<'v>) -> Result<Value<'v>> {
    let letters = strings::as_str(mode);
    let Ok(mode) = Mode::parse(&letters) else { return Ok(Value::NULL) };
    let channel = match vm.console.with_descriptor(descriptor) {
        Some(channel) => channel,
        None => {
            let path = platform::descriptor_path(descriptor).into_os_string();
            let Ok(file) = Mode { append: mode.access.write, ..mode }.open(&path) else {
                return Ok(Value::NULL);
            };
            let shared = vm.console.channel("FileHandle");
            let mut channel = shared.borrow_mut();
            channel.open(Device::File(file), mode.access);
            (channel.name, channel.mode) = (path, letters.into_owned());
            shared.clone()
        }
    };
    Ok(handle::wrap(vm, Type::FileHandle, channel)?.into())
}

pub(crate) struct FileHandle;

impl Vtable for FileHandle {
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
        with(vm, this.into(), |channel| Ok(Some(channel.is_open() && !channel.at_end)))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            (
                "open",
                Method::Leaf(|vm, this, arguments| {
                    open(vm, this, text_at(vm, arguments, 0)?, text_at(vm, arguments, 1)?)?;
                    give(this)
                }),
            ),
            ("readall", Method::Leaf(read_all)),
            ("readline_interactive", Method::Leaf(read_interactively)),
            ("handle", Method::Leaf(handle::descriptor)),
            ("exit_status", Method::Leaf(|vm, this, _| with(vm, this, |it| give(it.exit_status)))),
        ]
    }
}

/// `readall(path?)`: the rest of an open handle, or the whole of a file through a closed one.
fn read_all<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let Some(path) = text_at(vm, arguments, 0)? else {
        return give(handle::read(vm, this, Extent::All)?);
    };
    open(vm, this, Some(path), Some(strings::ascii(vm, "r")?))?;
    let content = handle::read(vm, this, Extent::All);
    with(vm, this, Channel::close)?;
    give(content?)
}

/// `readline_interactive(prompt?)`: a line without its ending, or null at the end.
fn read_interactively<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Reply<Datum<'v>> {
    if let Some(prompt) = text_at(vm, arguments, 0)? {
        standard::write(vm, Stream::Output, prompt, false)?;
    }
    let line = handle::read(vm, this, Extent::Record(None))?;
    if line.is_empty() {
        return give(Value::NULL);
    }
    let ending = line.chars().iter().rev().take_while(|each| matches!(each, '\n' | '\r')).count();
    give(strings::slice(vm, line, 0, line.len() - ending)?)
}
