//! The ops that draw pseudorandom numbers.

use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

pub(crate) fn seed<'v>(vm: &'v Vm, seed: Datum<'v>) -> Result<()> {
    vm.numbers.random.seed(seed.to_int(vm)?);
    Ok(())
}

pub(crate) fn int(vm: &Vm) -> Result<i64> {
    Ok(vm.numbers.random.word().into())
}

pub(crate) fn int_up_to(vm: &Vm, limit: i64) -> Result<i64> {
    int_between(vm, 0, limit)
}

pub(crate) fn int_between(vm: &Vm, from: i64, to: i64) -> Result<i64> {
    Ok(vm.numbers.random.between(from, to))
}

pub(crate) fn num(vm: &Vm) -> Result<f64> {
    Ok(vm.numbers.random.fraction())
}

pub(crate) fn num_up_to(vm: &Vm, limit: f64) -> Result<f64> {
    num_between(vm, 0.0, limit)
}

pub(crate) fn num_between(vm: &Vm, from: f64, to: f64) -> Result<f64> {
    Ok(from + (to - from) * num(vm)?)
}
