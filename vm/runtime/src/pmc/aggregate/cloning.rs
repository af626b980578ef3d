//! Cloning a Hash, a Capture or an object, which clones what it holds as well.
//!
//! The copy starts out shallow, and a list of work replaces its contents one by one, so depth
//! costs no native stack. A container that holds itself, however indirectly, gives a copy that
//! holds the copy.

use foldhash::HashMap;
use pct_heap::{Object, Value, Word};

use super::hash::Hash;
use super::{capture, check_depth};
use crate::error::Result;
use crate::ops;
use crate::pmc::object::Instance;
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// A place in a copy that still holds the original's value.
#[derive(Clone, Copy)]
enum Slot<'v> {
    Entry(Hash<'v>, usize),
    Field(Object<'v>, usize),
}

impl<'v> Slot<'v> {
    fn get(self) -> Value<'v> {
        match self {
            Self::Entry(hash, entry) => hash.value_at(entry),
            Self::Field(record, field) => record.field(field),
        }
    }

    fn set(self, vm: &'v Vm, value: Value<'v>) {
        match self {
            Self::Entry(hash, entry) => hash.set_value_at(vm, entry, value),
            Self::Field(record, field) => record.set_field(&vm.heap, field, value),
        }
    }
}

enum Step<'v> {
    Replace(Slot<'v>),
    /// The container at this address has been copied in full.
    Leave(u64),
}

#[derive(Default)]
struct Cloner<'v> {
    steps: Vec<Step<'v>>,
    /// The copies of the containers that lead to the current slot.
    open: HashMap<u64, Object<'v>>,
}

impl<'v> Cloner<'v> {
    fn enter(&mut self, vm: &'v Vm, original: Object<'v>) -> Result<Object<'v>> {
        let address = Value::from(original).bits();
        if let Some(&copy) = self.open.get(&address) {
            return Ok(copy);
        }
        self.steps.push(Step::Leave(address));
        let copy = if let Some(hash) = Hash::of(original) {
            let copy = hash.shallow_copy(vm)?;
            self.steps.extend(copy.numbers().map(|entry| Step::Replace(Slot::Entry(copy, entry))));
            copy.object()
        } else if let Some(instance) = Instance::of(original.into()) {
            let (copy, fields) = instance.shallow_copy(vm)?;
            self.steps.extend(fields.map(|field| Step::Replace(Slot::Field(copy, field))));
            copy
        } else {
            let fields = [capture::LIST, capture::HASH];
            let copy =
                vm.heap.record(original.kind(), &fields.map(|field| original.field(field)))?;
            self.steps.extend(fields.map(|field| Step::Replace(Slot::Field(copy, field))));
            copy
        };
        self.open.insert(address, copy);
        Ok(copy)
    }
}

fn is_container<'v>(vm: &'v Vm, this: Object<'v>) -> Result<bool> {
    let is_builtin = matches!(Type::of(this), Type::Hash | Type::Capture);
    Instance::of(this.into()).map_or(Ok(is_builtin), |instance| instance.clones_plainly(vm))
}

pub(crate) fn deep_copy<'v>(vm: &'v Vm, original: Object<'v>) -> Result<Object<'v>> {
    check_depth()?;
    let (mut cloner, mut leaves) = (Cloner::default(), Vec::new());
    let copy = cloner.enter(vm, original)?;
    while let Some(step) = cloner.steps.pop() {
        match step {
            Step::Leave(address) => drop(cloner.open.remove(&address)),
            Step::Replace(slot) => match pmc::resolve(slot.get()) {
                Some(inner) if is_container(vm, inner)? => {
                    slot.set(vm, cloner.enter(vm, inner)?.into());
                }
                Some(_) => leaves.push(slot),
                None => {}
            },
        }
    }
    vm.each(leaves.into_iter().rev(), |slot| {
        ops::pmc::clone(vm, slot.get()).map(|clone| slot.set(vm, clone))
    })?;
    Ok(copy)
}
