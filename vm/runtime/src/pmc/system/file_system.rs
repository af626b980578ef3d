//! OS and File: folders, links, modes and other things that are done to a path.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use pct_heap::{Object, Shape, Value, Vector};

use super::handle::give;
use super::host;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable, array};
use crate::streams::platform::{self, Right};
use crate::vm::Vm;

fn path<'v>(vm: &'v Vm, argument: Datum<'v>) -> Result<PathBuf> {
    Ok(host::name(argument.to_text(vm)?).into())
}

/// Makes the system call that is called `call` on a method's one argument, a path.
fn on_path<'v, T>(
    vm: &'v Vm,
    arguments: &[Datum<'v>],
    call: &str,
    work: impl FnOnce(PathBuf) -> io::Result<T>,
) -> Result<T> {
    let [only] = exactly(arguments)?;
    work(path(vm, only)?).map_err(|cause| host::failure(vm, call, &cause))
}

/// The same for a method of two paths and no result.
fn on_paths<'v>(
    vm: &'v Vm,
    arguments: &[Datum<'v>],
    call: &str,
    work: impl FnOnce(PathBuf, PathBuf) -> io::Result<()>,
) -> Reply<Datum<'v>> {
    let [from, to] = exactly(arguments)?;
    let from = path(vm, from)?;
    on_path(vm, &[to], call, |to| work(from, to)).map(nothing)
}

/// The same for a method of a path and a mode.
fn on_path_and_mode<'v>(
    vm: &'v Vm,
    arguments: &[Datum<'v>],
    call: &str,
    work: fn(&Path, i64) -> io::Result<()>,
) -> Reply<Datum<'v>> {
    let [path, mode] = exactly(arguments)?;
    let mode = mode.to_int(vm)?;
    on_path(vm, &[path], call, |path| work(&path, mode)).map(nothing)
}

fn nothing<'v>((): ()) -> Option<Datum<'v>> {
    None
}

/// Whether there is a file of which `test` holds. Any failure but its absence is an error.
fn exists_and<'v>(
    vm: &'v Vm,
    arguments: &[Datum<'v>],
    look: fn(PathBuf) -> io::Result<Metadata>,
    test: fn(&Metadata) -> bool,
) -> Reply<Datum<'v>> {
    give(on_path(vm, arguments, "stat", |path| match look(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(false)
        }
        found => found.map(|metadata| test(&metadata)),
    })?)
}

fn exists<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    give(on_path(vm, arguments, "stat", |path| Ok(path.exists()))?)
}

fn rename<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    on_paths(vm, arguments, "rename", fs::rename)
}

fn has_right<'v>(vm: &'v Vm, arguments: &[Datum<'v>], right: Right) -> Reply<Datum<'v>> {
    give(on_path(vm, arguments, "access", |path| Ok(platform::has_right(&path, right)))?)
}

fn status<'v>(
    vm: &'v Vm,
    arguments: &[Datum<'v>],
    look: fn(PathBuf) -> io::Result<Metadata>,
) -> Reply<Datum<'v>> {
    let it = platform::status(&on_path(vm, arguments, "stat", look)?);
    let identity = [it.device, it.inode, it.mode, it.links, it.user, it.group, it.device_type];
    let content = [it.size, it.accessed, it.modified, it.changed, it.block_size, it.blocks];
    let fields = Vector::new(&vm.heap, Shape::Values, Type::FixedPMCArray as u16)?;
    for field in identity.into_iter().chain(content) {
        let field = vm.heap.record(Type::Integer as u16, &[Value::int(&vm.heap, field)?])?;
        fields.push(&vm.heap, Value::from(field))?;
    }
    give(Value::from(fields.object()))
}

/// `rm(path)`: removes a file, a link or an empty folder.
fn remove<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    if on_path(vm, arguments, "stat", fs::symlink_metadata)?.is_dir() {
        on_path(vm, arguments, "rmdir", fs::remove_dir).map(nothing)
    } else {
        on_path(vm, arguments, "unlink", fs::remove_file).map(nothing)
    }
}

fn working_folder<'v>(vm: &'v Vm, _: Value<'v>, _: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let folder = std::env::current_dir().map_err(|cause| host::failure(vm, "getcwd", &cause))?;
    give(host::text(vm, folder.as_os_str())?)
}

fn entries<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let names = on_path(vm, arguments, "readdir", |folder| platform::entries(&folder))?;
    give(array::of_strings(vm, names.iter().map(|name| host::text(vm, name)))?)
}

fn read_link<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    give(host::text(vm, on_path(vm, arguments, "readlink", fs::read_link)?.as_os_str())?)
}

fn set_mask<'v>(vm: &'v Vm, _: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [mask] = exactly(arguments)?;
    give(platform::set_mask(mask.to_int(vm)?))
}

fn copy(from: PathBuf, to: PathBuf) -> io::Result<()> {
    let identity =
        |path| fs::metadata(path).map(|it| platform::status(&it)).map(|it| (it.device, it.inode));
    if Some(identity(&from)?) == identity(&to).ok() {
        return Err(io::Error::other("both paths are the same file"));
    }
    fs::copy(from, to).map(drop)
}

/// The vtable of a singleton that has only these methods.
pub(crate) struct Service(&'static [(&'static str, Method)]);

impl Vtable for Service {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        super::singleton(vm, class)
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        self.0
    }
}

pub(crate) const OS: Service = Service(&[
    ("cwd", Method::Leaf(working_folder)),
    (
        "chdir",
        Method::Leaf(|vm, _, it| on_path(vm, it, "chdir", std::env::set_current_dir).map(nothing)),
    ),
    ("chroot", Method::Leaf(|vm, _, it| on_path(vm, it, "chroot", platform::chroot).map(nothing))),
    ("mkdir", Method::Leaf(|vm, _, it| on_path_and_mode(vm, it, "mkdir", platform::make_folder))),
    ("chmod", Method::Leaf(|vm, _, it| on_path_and_mode(vm, it, "chmod", platform::change_mode))),
    ("rm", Method::Leaf(remove)),
    ("unlink", Method::Leaf(|vm, _, it| on_path(vm, it, "unlink", fs::remove_file).map(nothing))),
    ("rmdir", Method::Leaf(|vm, _, it| on_path(vm, it, "rmdir", fs::remove_dir).map(nothing))),
    ("rename", Method::Leaf(rename)),
    ("link", Method::Leaf(|vm, _, it| on_paths(vm, it, "link", fs::hard_link))),
    ("symlink", Method::Leaf(|vm, _, it| on_paths(vm, it, "symlink", platform::symlink))),
    ("readlink", Method::Leaf(read_link)),
    ("readdir", Method::Leaf(entries)),
    ("stat", Method::Leaf(|vm, _, it| status(vm, it, fs::metadata))),
    ("lstat", Method::Leaf(|vm, _, it| status(vm, it, fs::symlink_metadata))),
    ("exists", Method::Leaf(exists)),
    ("can_read", Method::Leaf(|vm, _, it| has_right(vm, it, Right::READ_OK))),
    ("can_write", Method::Leaf(|vm, _, it| has_right(vm, it, Right::WRITE_OK))),
    ("can_execute", Method::Leaf(|vm, _, it| has_right(vm, it, Right::EXEC_OK))),
    ("umask", Method::Leaf(set_mask)),
    ("get_user_id", Method::Leaf(|_, _, _| give(platform::user_id()))),
]);

pub(crate) const FILE: Service = Service(&[
    ("exists", Method::Leaf(exists)),
    ("is_dir", Method::Leaf(|vm, _, it| exists_and(vm, it, fs::metadata, Metadata::is_dir))),
    ("is_file", Method::Leaf(|vm, _, it| exists_and(vm, it, fs::metadata, Metadata::is_file))),
    (
        "is_link",
        Method::Leaf(|vm, _, it| exists_and(vm, it, fs::symlink_metadata, Metadata::is_symlink)),
    ),
    ("copy", Method::Leaf(|vm, _, it| on_paths(vm, it, "copy", copy))),
    ("rename", Method::Leaf(rename)),
]);
