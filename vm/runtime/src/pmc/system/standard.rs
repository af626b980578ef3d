//! The handles that `print`, `say` and `read` use when they are given none.
//!
//! Until a program replaces one, they go straight to the console's channel, and no PMC is made.

use std::cell::RefCell;

use pct_heap::{Chars, Handle, Text, Value};

use super::handle;
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, Type};
use crate::streams::Stream;
use crate::strings;
use crate::vm::Vm;

#[derive(Default)]
pub(crate) struct Handles {
    /// The handles on the process's own streams.
    original: [std::cell::OnceCell<Handle>; 3],
    replacements: [RefCell<Option<Handle>>; 3],
}

#[inline]
fn replacement(vm: &Vm, stream: Stream) -> Option<Value<'_>> {
    let held = vm.system.standard.replacements[stream as usize].borrow();
    held.as_ref().map(|held| held.get(&vm.heap))
}

/// The handle that stands for `stream` now.
pub(crate) fn current(vm: &Vm, stream: Stream) -> Result<Value<'_>> {
    let original = &vm.system.standard.original[stream as usize];
    if let Some(known) = replacement(vm, stream).or_else(|| Some(original.get()?.get(&vm.heap))) {
        return Ok(known);
    }
    let made = handle::wrap(vm, Type::FileHandle, vm.console.standard(stream).clone())?;
    Ok(original.get_or_init(|| vm.heap.hold(made.into())).get(&vm.heap))
}

pub(crate) fn replace<'v>(vm: &'v Vm, stream: Stream, handle: Value<'v>) -> Result<()> {
    if handle.is_null() {
        return Err(error!(UnexpectedNull: "a standard handle cannot be null"));
    }
    let Handles { original, replacements } = &vm.system.standard;
    let is_original = original[stream as usize].get().is_some_and(|it| it.get(&vm.heap) == handle);
    replacements[stream as usize].replace((!is_original).then(|| vm.heap.hold(handle)));
    Ok(())
}

/// Writes `text` to the handle that stands for `stream`, and with `ends_line` a newline.
#[inline]
pub(crate) fn write<'v>(vm: &'v Vm, stream: Stream, text: Text<'v>, ends_line: bool) -> Result<()> {
    if let Some(handle) = replacement(vm, stream) {
        let ending = Chars::Narrow(if ends_line { b"\n" } else { b"" });
        let text = if text.is_null() { strings::ascii(vm, "")? } else { text };
        return write_to(vm, handle, text.concat(&vm.heap, text.tag(), ending)?);
    }
    let mut channel = vm.console.standard(stream).borrow_mut();
    channel.write_text(text)?;
    match (ends_line, channel.encoding) {
        (false, _) => Ok(()),
        (true, None) => channel.write(b"\n"),
        (true, Some(_)) => channel.write_text(strings::ascii(vm, "\n")?).map(drop),
    }
}

/// Writes to a built-in handle, or to an object through its `print` method.
pub(crate) fn write_to<'v>(vm: &'v Vm, handle: Value<'v>, text: Text<'v>) -> Result<()> {
    match delegate(vm, handle, "print", &[text.into()])? {
        Some(_) => Ok(()),
        None => handle::write(vm, handle, text).map(drop),
    }
}

/// Calls a method of `handle`, and gives its first result. Gives `None` and calls nothing unless
/// it is an object and the method is the program's own.
pub(crate) fn delegate<'v>(
    vm: &'v Vm,
    handle: Value<'v>,
    name: &str,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    if Type::of_value(handle) != Some(Type::Object) {
        return Ok(None);
    }
    let results = match pmc::object::find_method(vm, handle, strings::ascii(vm, name)?)? {
        Some(pmc::Callee::Pmc(method)) => {
            let all = std::iter::once(handle.into()).chain(arguments.iter().copied());
            vm.ask(method, all.collect::<Values<'v>>())?
        }
        _ => return Ok(None),
    };
    Ok(Some(results.positional.first().copied().unwrap_or(Text::NULL.into())))
}
