//! All that is particular to Unix.

use std::ffi::{OsStr, OsString};
use std::fs::{DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, FileExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

pub(crate) use rustix::fs::Access as Right;
use rustix::fs::{Dir, Mode};
pub(crate) use std::os::unix::fs::{chroot, symlink};

/// The status of a command that could not be started, in the form of [`wait_status`].
pub(crate) const UNSTARTED_STATUS: i64 = 255 << 8;

/// What `stat` tells, in Perl's order.
pub(crate) struct Status {
    pub(crate) device: i64,
    pub(crate) inode: i64,
    pub(crate) mode: i64,
    pub(crate) links: i64,
    pub(crate) user: i64,
    pub(crate) group: i64,
    pub(crate) device_type: i64,
    pub(crate) size: i64,
    pub(crate) accessed: i64,
    pub(crate) modified: i64,
    pub(crate) changed: i64,
    pub(crate) block_size: i64,
    pub(crate) blocks: i64,
}

pub(crate) fn status(metadata: &Metadata) -> Status {
    Status {
        device: metadata.dev() as i64,
        inode: metadata.ino() as i64,
        mode: metadata.mode().into(),
        links: metadata.nlink() as i64,
        user: metadata.uid().into(),
        group: metadata.gid().into(),
        device_type: metadata.rdev() as i64,
        size: metadata.size() as i64,
        accessed: metadata.atime(),
        modified: metadata.mtime(),
        changed: metadata.ctime(),
        block_size: metadata.blksize() as i64,
        blocks: metadata.blocks() as i64,
    }
}

pub(crate) fn is_device(metadata: &Metadata) -> bool {
    metadata.file_type().is_char_device() || metadata.file_type().is_block_device()
}

/// The system's words for an error, without its number.
pub(crate) fn reason(cause: &io::Error) -> String {
    let message = cause.to_string();
    message.split(" (os error ").next().unwrap_or_default().into()
}

pub(crate) fn name_from_bytes(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

pub(crate) fn descriptor(stream: &impl AsRawFd) -> i64 {
    stream.as_raw_fd().into()
}

/// A path that opens what `descriptor` is open on.
pub(crate) fn descriptor_path(descriptor: i64) -> PathBuf {
    format!("/dev/fd/{descriptor}").into()
}

pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(bytes, offset)
}

pub(crate) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// The shell, about to run `line`.
pub(crate) fn shell(line: &OsStr) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

/// The status as `wait` gives it: the exit code times 256, or a signal's number.
pub(crate) fn wait_status(status: ExitStatus) -> i64 {
    status.into_raw().into()
}

/// The status as a shell gives it: the exit code, or 128 and a signal's number.
pub(crate) fn exit_code(status: ExitStatus) -> i64 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default()).into()
}

/// A folder's entries in the system's order, with `.` and `..`.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<OsString>> {
    let flags = rustix::fs::OFlags::DIRECTORY | rustix::fs::OFlags::CLOEXEC;
    Dir::new(rustix::fs::open(folder, flags, Mode::empty())?)?
        .map(|entry| Ok(OsStr::from_bytes(entry?.file_name().to_bytes()).into()))
        .collect()
}

pub(crate) fn make_folder(path: &Path, mode: i64) -> io::Result<()> {
    DirBuilder::new().mode(mode as u32).create(path)
}

pub(crate) fn change_mode(path: &Path, mode: i64) -> io::Result<()> {
    std::fs::set_permissions(path, Permissions::from_mode(mode as u32))
}

/// Sets the mask of new files' modes, and gives the one before.
pub(crate) fn set_mask(mask: i64) -> i64 {
    rustix::process::umask(Mode::from_bits_truncate(mask as _)).bits().into()
}

pub(crate) fn user_id() -> i64 {
    rustix::process::getuid().as_raw().into()
}

pub(crate) fn has_right(path: &Path, right: Right) -> bool {
    rustix::fs::access(path, right).is_ok()
}

/// The kernel's version, its release and the machine's type.
pub(crate) fn kernel() -> [String; 3] {
    let names = rustix::system::uname();
    [names.version(), names.release(), names.machine()].map(|name| name.to_string_lossy().into())
}
