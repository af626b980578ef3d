//! The clock and the calendar.

use std::ffi::OsStr;
use std::time::{Duration, SystemTime};

use pct_heap::{Shape, Text, Value, Vector};
use tz::{DateTime, TimeZone};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::pmc::system::environment;
use crate::strings;
use crate::vm::Vm;

const DAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub(crate) fn time(_: &Vm) -> Result<f64> {
    Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64())
}

pub(crate) fn seconds(vm: &Vm) -> Result<i64> {
    Ok(time(vm)? as i64)
}

pub(crate) fn sleep<'v>(vm: &'v Vm, seconds: Datum<'v>) -> Result<()> {
    let seconds = seconds.to_num(vm)?;
    if seconds < 0.0 {
        return Err(error!(NegSleep: "Cannot go back in time"));
    }
    let duration = Duration::try_from_secs_f64(seconds)
        .map_err(|_| error!("Cannot sleep for {seconds} seconds"))?;
    vm.console.drain()?;
    std::thread::sleep(duration);
    Ok(())
}

/// The zone that `TZ` names, or else the system's. As in C, one that cannot be found is UTC.
fn local_zone(vm: &Vm) -> TimeZone {
    let zone = match environment::variables(vm).get(OsStr::new("TZ")) {
        Some(name) => TimeZone::from_posix_tz(&name.to_string_lossy()),
        None => TimeZone::local(),
    };
    zone.unwrap_or_else(|_| TimeZone::utc())
}

fn date(seconds: i64, zone: &TimeZone) -> Result<DateTime> {
    DateTime::from_timespec(seconds, 0, zone.as_ref())
        .map_err(|_| error!(OutOfBounds: "{seconds} seconds from 1970 is beyond the calendar"))
}

/// The date as C's `asctime` writes it.
fn spell(vm: &Vm, date: DateTime) -> Result<Text<'_>> {
    let (day, month) = (DAYS[usize::from(date.week_day())], MONTHS[usize::from(date.month() - 1)]);
    let clock = format!("{:02}:{:02}:{:02}", date.hour(), date.minute(), date.second());
    strings::ascii(vm, &format!("{day} {month} {:2} {clock} {}\n", date.month_day(), date.year()))
}

/// The date's parts, in the order of `tm.pasm`.
fn parts(vm: &Vm, date: DateTime) -> Result<Value<'_>> {
    let within_year = [date.second(), date.minute(), date.hour(), date.month_day(), date.month()];
    let rest: [i64; 4] = [
        date.year().into(),
        date.week_day().into(),
        date.year_day().into(),
        date.local_time_type().is_dst().into(),
    ];
    let parts = Vector::new(&vm.heap, Shape::Ints, Type::FixedIntegerArray as u16)?;
    for part in within_year.map(i64::from).into_iter().chain(rest) {
        parts.push(&vm.heap, part)?;
    }
    Ok(parts.object().into())
}

pub(crate) fn spell_universal(vm: &Vm, seconds: i64) -> Result<Text<'_>> {
    spell(vm, date(seconds, &TimeZone::utc())?)
}

pub(crate) fn spell_local(vm: &Vm, seconds: i64) -> Result<Text<'_>> {
    spell(vm, date(seconds, &local_zone(vm))?)
}

pub(crate) fn decode_universal(vm: &Vm, seconds: i64) -> Result<Value<'_>> {
    parts(vm, date(seconds, &TimeZone::utc())?)
}

pub(crate) fn decode_local(vm: &Vm, seconds: i64) -> Result<Value<'_>> {
    parts(vm, date(seconds, &local_zone(vm))?)
}
