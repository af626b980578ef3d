//! The clock, and ops about the interpreter itself.

use std::time::{Duration, SystemTime};

use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
pub(crate) use crate::pmc::system::{collector, property};
use crate::vm::Vm;

pub(crate) fn time(_: &Vm) -> Result<f64> {
    Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64())
}

pub(crate) fn seconds(vm: &Vm) -> Result<i64> {
    Ok(time(vm)? as i64)
}

pub(crate) fn sleep<'v>(vm: &'v Vm, seconds: Datum<'v>) -> Result<()> {
    let seconds = seconds.to_num(vm)?;
    let duration = Duration::try_from_secs_f64(seconds)
        .map_err(|_| error!("Cannot sleep for {seconds} seconds"))?;
    vm.console.flush()?;
    std::thread::sleep(duration);
    Ok(())
}

pub(crate) fn property_of<'v>(vm: &'v Vm, name: Text<'v>, owner: Value<'v>) -> Result<Value<'v>> {
    property::get(vm, owner, name)
}
