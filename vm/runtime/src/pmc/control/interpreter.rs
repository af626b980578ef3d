//! The ParrotInterpreter.

use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::ops::io;
use crate::pmc::vtable::optional;
use crate::pmc::{Method, Vtable};
use crate::vm::Vm;

pub(crate) struct ParrotInterpreter;

impl Vtable for ParrotInterpreter {
    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            (
                "stdin_handle",
                Method::Leaf(|vm, _, arguments| {
                    Ok(Some(io::standard_handle(vm, 0, optional(arguments)?.copied())?.into()))
                }),
            ),
            (
                "stdout_handle",
                Method::Leaf(|vm, _, arguments| {
                    Ok(Some(io::standard_handle(vm, 1, optional(arguments)?.copied())?.into()))
                }),
            ),
            (
                "stderr_handle",
                Method::Leaf(|vm, _, arguments| {
                    Ok(Some(io::standard_handle(vm, 2, optional(arguments)?.copied())?.into()))
                }),
            ),
            ("recursion_limit", Method::Leaf(recursion_limit)),
        ]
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
        vm.recursion_limit.set(usize::try_from(depth.to_int(vm)?).ok());
    }
    Ok(Some(before.into()))
}
