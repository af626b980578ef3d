//! Where calls are: backtraces and annotations.
//!
//! A *trace* is an integer vector with a routine and an instruction for each
//! place, innermost first. It refers to no frame, so an exception can keep one cheaply.

use pct_bytecode::{Operand, Position, SubHeader};
use pct_heap::{Shape, Text, Value, Vector};

use crate::datum::Datum;
use crate::engine::Call;
use crate::error::{Activation, Backtrace, Result};
use crate::pmc::hash::Hash;
use crate::pmc::{Type, array};
use crate::strings;
use crate::vm::Vm;

/// The most places that a backtrace lists.
const PLACES: usize = 40;
/// The most calls that a caught exception's trace covers, which keeps throwing cheap at any depth.
const CALLS: usize = 100;

pub(super) fn of_calls<'v>(vm: &'v Vm, calls: impl Iterator<Item = Call<'v>>) -> Result<Value<'v>> {
    let trace = Vector::new(&vm.heap, Shape::Ints, Type::Internal as u16)?;
    calls.take(CALLS).try_for_each(|call| {
        trace.push(&vm.heap, i64::from(call.routine) << 32 | i64::from(call.index))
    })?;
    Ok(trace.object().into())
}

/// The routine and instruction of each call in `trace`. Null has none.
pub(super) fn places(trace: Value<'_>) -> impl Iterator<Item = (u32, u32)> {
    let words = trace.object().and_then(|trace| trace.vector());
    (0..)
        .map_while(move |place| words?.get::<i64>(place))
        .map(|word| ((word >> 32) as u32, word as u32))
}

pub(super) fn backtrace(vm: &Vm, places: impl Iterator<Item = (u32, u32)>) -> Backtrace {
    let (mut backtrace, mut last) = (Backtrace::default(), None);
    for place in places {
        let is_full = backtrace.activations.len() == PLACES;
        match backtrace.activations.last_mut() {
            Some(activation) if last == Some(place) && backtrace.omitted == 0 => {
                activation.count += 1
            }
            _ if is_full => backtrace.omitted += 1,
            _ => backtrace.activations.push(activation(vm, place)),
        }
        last = Some(place);
    }
    backtrace
}

fn position(vm: &Vm, (routine, index): (u32, u32)) -> Position {
    vm.program
        .body(routine)
        .map_or_else(|_| Position::default(), |body| body.code[index as usize].position)
}

/// A sub's name, after its language and namespace unless it is in the default ones.
fn full_name(header: &SubHeader) -> String {
    let language = header.hll.as_deref().or((!header.namespace.is_empty()).then_some("parrot"));
    let path = language.into_iter().chain(header.namespace.iter().map(String::as_str));
    path.chain([header.name.as_str()]).collect::<Vec<_>>().join(";")
}

fn activation(vm: &Vm, place: (u32, u32)) -> Activation {
    let position = position(vm, place);
    let file = vm
        .program
        .home(place.0)
        .0
        .packfile
        .outline()
        .files
        .get(position.file as usize)
        .filter(|_| position.line > 0);
    Activation {
        sub: full_name(vm.program.header(place.0)),
        file: file.map(|file| file.name.clone()).unwrap_or_default(),
        source: file.and_then(|file| file.text.clone()),
        instruction: place.1,
        line: position.line,
        column: position.column,
        count: 1,
    }
}

/// One line about a place, as Parrot's backtraces have it.
pub(super) fn describe(vm: &Vm, lead: &str, routine: u32, index: u32) -> String {
    let Activation { sub, file, line, .. } = activation(vm, (routine, index));
    format!("{lead} '{sub}' pc {index} ({file}:{line})")
}

/// A hash of the annotations in effect at a place.
pub(super) fn annotations(vm: &Vm, place: Option<(u32, u32)>) -> Result<Hash<'_>> {
    let all = Hash::new(vm)?;
    let set = place.and_then(|place| {
        let number = position(vm, place).annotations.checked_sub(1)?;
        vm.program.home(place.0).0.packfile.outline().annotations.get(number as usize)
    });
    for (key, value) in set.into_iter().flatten() {
        let value = match value {
            Operand::Int(int) => Datum::Int(*int),
            Operand::Num(num) => Datum::from(*num),
            Operand::Str(text) => strings::encoded(vm, text.encoding, &text.chars)?.into(),
            _ => continue,
        };
        all.insert(vm, strings::new(vm, key)?, value.to_pmc(vm)?)?;
    }
    Ok(all)
}

/// An array with a hash of `sub` and `annotations` for each call in `trace`.
pub(super) fn entries<'v>(vm: &'v Vm, trace: Value<'v>) -> Result<Value<'v>> {
    let entries = places(trace).map(|place| {
        let entry = Hash::new(vm)?;
        entry.insert(vm, strings::ascii(vm, "sub")?, vm.program.sub(&vm.heap, place.0))?;
        entry.insert(
            vm,
            strings::ascii(vm, "annotations")?,
            annotations(vm, Some(place))?.into(),
        )?;
        Ok(Datum::Pmc(entry.into()))
    });
    array::of_pmcs(vm, entries.collect::<Result<Vec<_>>>()?.into_iter())
}

pub(crate) fn current_annotations(vm: &Vm) -> Result<Value<'_>> {
    annotations(vm, vm.calls()?.next().map(|call| (call.routine, call.index))).map(Value::from)
}

pub(crate) fn current_annotation<'v>(vm: &'v Vm, key: Text<'v>) -> Result<Value<'v>> {
    Ok(current_annotations(vm)?
        .object()
        .and_then(Hash::of)
        .and_then(|all| all.get(key))
        .unwrap_or_default())
}
