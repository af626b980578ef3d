//! Where programs meet the operating system: its names, its errors and its processes.

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::Command;

use pct_bytecode::Encoding;
use pct_heap::Text;

use crate::error::{Result, Throw};
use crate::streams::platform;
use crate::strings;
use crate::vm::Vm;

/// A string as the name of a file, a command or a variable: UTF-8, or a binary string's own bytes.
pub(crate) fn name(text: Text<'_>) -> OsString {
    match strings::encoding(text) {
        Encoding::Binary => platform::name_from_bytes(strings::bytes(text).into_owned()),
        _ => strings::as_str(text).into_owned().into(),
    }
}

/// The inverse of [`name`].
pub(crate) fn text<'v>(vm: &'v Vm, name: &OsStr) -> Result<Text<'v>> {
    match name.to_str() {
        Some(name) => strings::new(vm, name),
        None => strings::narrow(vm, Encoding::Binary, name.as_encoded_bytes()),
    }
}

/// Remembers an error for the `err` op, and gives the system's words for it.
pub(crate) fn note(vm: &Vm, cause: &io::Error) -> String {
    vm.system.error_code.set(cause.raw_os_error().unwrap_or_default());
    platform::reason(cause)
}

/// The error for a failure of the system call that is called `call`.
pub(crate) fn failure(vm: &Vm, call: &str, cause: &io::Error) -> Throw {
    error!(ExternalError: "{call} failed: {}", note(vm, cause))
}

/// Gives `command` the program's environment, and lets it see all that the program has written.
pub(crate) fn prepare(vm: &Vm, command: &mut Command) -> Result<()> {
    command.env_clear().envs(super::environment::variables(vm).iter());
    vm.console.drain()
}
