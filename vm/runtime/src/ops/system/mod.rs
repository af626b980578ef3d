//! Ops about other processes, the platform and the interpreter's services.

pub(crate) mod clock;

use std::io;
use std::process::Command;

use pct_heap::{Text, Value};

use crate::error::Result;
use crate::pmc::array;
pub(crate) use crate::pmc::system::{collector, library, property};
use crate::pmc::system::{configuration, host};
use crate::streams::platform;
use crate::strings;
use crate::vm::Vm;

pub(crate) fn property_of<'v>(vm: &'v Vm, name: Text<'v>, owner: Value<'v>) -> Result<Value<'v>> {
    property::get(vm, owner, name)
}

pub(crate) fn load_library_with<'v>(vm: &'v Vm, name: Text<'v>, _: Value<'v>) -> Result<Value<'v>> {
    library::load(vm, name)
}

fn run(vm: &Vm, mut command: Command) -> Result<i64> {
    host::prepare(vm, &mut command)?;
    Ok(command.status().map_or_else(
        |cause| {
            host::note(vm, &cause);
            platform::UNSTARTED_STATUS
        },
        platform::wait_status,
    ))
}

pub(crate) fn spawn_line<'v>(vm: &'v Vm, line: Text<'v>) -> Result<i64> {
    run(vm, platform::shell(&host::name(line)))
}

pub(crate) fn spawn<'v>(vm: &'v Vm, words: Value<'v>) -> Result<i64> {
    let words =
        vm.each(array::elements(words, "spawnw")?, |word| word.to_text(vm).map(host::name))?;
    let (program, arguments) =
        words.split_first().ok_or_else(|| error!(Nospawn: "Empty argument array for execvp"))?;
    let mut command = Command::new(program);
    command.args(arguments);
    run(vm, command)
}

pub(crate) fn error_code(vm: &Vm) -> Result<i64> {
    Ok(vm.system.error_code.get().into())
}

pub(crate) fn last_error(vm: &Vm) -> Result<Text<'_>> {
    error_message(vm, error_code(vm)?)
}

pub(crate) fn error_message(vm: &Vm, code: i64) -> Result<Text<'_>> {
    strings::new(vm, &platform::reason(&io::Error::from_raw_os_error(code as i32)))
}

/// The items are numbered as in `sysinfo.pasm`.
pub(crate) fn number_about(item: i64) -> i64 {
    match item {
        16 => size_of::<i64>() as i64,
        17 => size_of::<f64>() as i64,
        18 => size_of::<usize>() as i64,
        19 => i64::MAX,
        20 => i64::MIN,
        _ => -1,
    }
}

pub(crate) fn text_about(vm: &Vm, item: i64) -> Result<Text<'_>> {
    let [version, release, machine] = platform::kernel();
    let fact = match item {
        30 => configuration::os_name(),
        31 => &version,
        32 => &release,
        33 => configuration::architecture(),
        34 => &machine,
        _ => "",
    };
    strings::new(vm, fact)
}
