//! What programs can ask of the collector.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use pct_heap::{Collection, Handle, Value, Word};

use crate::error::Result;
use crate::pmc;
use crate::vm::Vm;

#[derive(Default)]
pub(crate) struct Requests {
    /// Each PMC that wants prompt destruction holds a clone, so the count says whether any lives.
    impatient: Rc<()>,
    /// How many `collectoff`s have not had their `collecton`.
    collect_blocks: Cell<usize>,
    /// The registered PMCs by address, and how often each was registered.
    registered: RefCell<HashMap<u64, (Handle, usize)>>,
}

/// How many PMCs that asked for prompt destruction have not been found dead.
pub(crate) fn impatient_count(vm: &Vm) -> usize {
    Rc::strong_count(&vm.system.collector.impatient) - 1
}

pub(crate) fn sweep(vm: &Vm, always: i64) -> Result<()> {
    if always != 0 || impatient_count(vm) > 0 {
        vm.heap.request(Collection::Full);
    }
    Ok(())
}

pub(crate) fn collect(vm: &Vm) -> Result<()> {
    if vm.system.collector.collect_blocks.get() == 0 { sweep(vm, 1) } else { Ok(()) }
}

pub(crate) fn sweep_off(vm: &Vm) -> Result<()> {
    vm.heap.pause();
    Ok(())
}

pub(crate) fn sweep_on(vm: &Vm) -> Result<()> {
    vm.heap.resume();
    Ok(())
}

pub(crate) fn collect_off(vm: &Vm) -> Result<()> {
    vm.system.collector.collect_blocks.update(|count| count + 1);
    Ok(())
}

pub(crate) fn collect_on(vm: &Vm) -> Result<()> {
    vm.system.collector.collect_blocks.update(|count| count.saturating_sub(1));
    Ok(())
}

pub(crate) fn needs_destroy<'v>(vm: &'v Vm, value: Value<'v>) -> Result<()> {
    if value.is_null() {
        return Err(pmc::lacks(value, "needs_destroy"));
    }
    if let Some(object) = pmc::resolve(value) {
        vm.heap.tie(object, vm.system.collector.impatient.clone(), 0);
    }
    Ok(())
}

pub(crate) fn register<'v>(vm: &'v Vm, value: Value<'v>) -> Result<()> {
    let mut registered = vm.system.collector.registered.borrow_mut();
    registered.entry(value.bits()).or_insert_with(|| (vm.heap.hold(value), 0)).1 += 1;
    Ok(())
}

pub(crate) fn unregister<'v>(vm: &'v Vm, value: Value<'v>) -> Result<()> {
    let mut registered = vm.system.collector.registered.borrow_mut();
    if let Some((handle, count @ 2..)) = registered.remove(&value.bits()) {
        registered.insert(value.bits(), (handle, count - 1));
    }
    Ok(())
}
