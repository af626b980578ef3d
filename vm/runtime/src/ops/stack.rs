//! The user stack of the classic dialect: one for the whole interpreter, whose entries keep the
//! types of the registers that they came from.

use std::cell::{OnceCell, RefCell};

use pct_bytecode::Bank;
use pct_heap::{Handle, OutOfMemory, Shape, Value, Vector};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::vm::{Vm, vector};

/// The user stack, bottom first. A null string is kept as the null value.
#[derive(Default)]
pub(crate) struct State {
    values: OnceCell<Handle>,
    banks: RefCell<Vec<Bank>>,
}

fn values(vm: &Vm) -> Result<Vector<'_>> {
    if let Some(handle) = vm.stacks.values.get() {
        return Ok(vector(handle.get(&vm.heap)));
    }
    let values = Vector::new(&vm.heap, Shape::Values, Type::Internal as u16)?;
    vm.stacks.values.get_or_init(|| vm.heap.hold(values.object().into()));
    Ok(values)
}

/// The index of the entry at `offset`, which counts down from the top, or up from -1 at the bottom.
fn place(vm: &Vm, offset: i64) -> Result<usize> {
    let depth = depth(vm)?;
    let index = if offset < 0 { !offset } else { depth - 1 - offset };
    match (0..depth).contains(&index) {
        true => Ok(index as usize),
        false => Err(error!(OutOfBounds: "Stack depth wrong: no entry {offset} among {depth}")),
    }
}

pub(crate) fn save<'v>(vm: &'v Vm, datum: Datum<'v>) -> Result<()> {
    let (bank, value) = match datum {
        Datum::Int(_) => (Bank::I, datum.to_immutable(vm)?),
        Datum::Num(_) => (Bank::N, datum.to_immutable(vm)?),
        Datum::Str(text) if text.is_null() => (Bank::S, Value::NULL),
        Datum::Str(text) => (Bank::S, text.into()),
        Datum::Pmc(value) => (Bank::P, value),
    };
    let mut banks = vm.stacks.banks.borrow_mut();
    banks.try_reserve(1).map_err(|_| OutOfMemory)?;
    values(vm)?.push(&vm.heap, value)?;
    banks.push(bank);
    Ok(())
}

pub(crate) fn restore(vm: &Vm, wanted: Bank) -> Result<Datum<'_>> {
    if depth(vm)? == 0 {
        return Err(error!(OutOfBounds: "No entries on stack!"));
    }
    let (top, values) = (look_back(vm, 0, wanted)?, values(vm)?);
    values.remove(&vm.heap, values.len() - 1);
    vm.stacks.banks.borrow_mut().pop();
    Ok(top)
}

pub(crate) fn look_back(vm: &Vm, offset: i64, wanted: Bank) -> Result<Datum<'_>> {
    let index = place(vm, offset)?;
    let bank = vm.stacks.banks.borrow()[index];
    if bank != wanted {
        let at = if offset == 0 { "on top of" } else { "within the" };
        let (found, wanted) = (bank.type_name(), wanted.type_name());
        return Err(error!("Wrong type {at} stack! It holds {found}, not {wanted}"));
    }
    let value: Value<'_> = values(vm)?.get(index).unwrap_or(Value::NULL);
    Ok(match bank {
        _ if value.is_null() => Datum::zero(bank),
        Bank::P => value.into(),
        _ => Datum::from(value).plain(),
    })
}

pub(crate) fn entry_type(vm: &Vm, offset: i64) -> Result<i64> {
    let index = place(vm, offset)?;
    Ok(vm.stacks.banks.borrow()[index] as i64 + 1)
}

pub(crate) fn depth(vm: &Vm) -> Result<i64> {
    Ok(vm.stacks.banks.borrow().len() as i64)
}

pub(crate) fn rotate_up(vm: &Vm, count: i64) -> Result<()> {
    if count.unsigned_abs() < 2 {
        return Ok(());
    }
    let (values, mut banks) = (values(vm)?, vm.stacks.banks.borrow_mut());
    let Some(first) = banks.len().checked_sub(count.unsigned_abs() as usize) else {
        return Err(error!(OutOfBounds: "Stack too shallow!"));
    };
    let top = banks.len() - 1;
    for step in 0..top - first {
        let lower = if count < 0 { first + step } else { top - 1 - step };
        banks.swap(lower, lower + 1);
        let pair = [lower, lower + 1].map(|at| values.get(at).unwrap_or(Value::NULL));
        values.set(&vm.heap, lower, pair[1]);
        values.set(&vm.heap, lower + 1, pair[0]);
    }
    Ok(())
}
