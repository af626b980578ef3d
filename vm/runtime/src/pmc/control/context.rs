//! CallContext: the part of a call that outlives its frame or is seen from outside it.
//!
//! Only a routine that has lexicals or handlers, or that looks at itself, is given one. The type
//! also serves as a call signature, which is a list of positional and named values.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};
use smallvec::SmallVec;

use super::{continuation, lexpad, sub, trace};
use crate::binding::Values;
use crate::datum::Datum;
use crate::engine::Call;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::vtable::Reply;
use crate::pmc::{self, Method, Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

const SUB: usize = 0;
/// The context whose lexicals it also sees.
pub(super) const OUTER: usize = 1;
/// A vector of its exception handlers, the latest last, or null.
pub(super) const HANDLERS: usize = 2;
/// A signature's [packed](Values::pack) values.
const VALUES: usize = 3;
/// In the context of a call whose routine needs none: how many callers the call has.
const DEPTH: usize = 4;
/// A hash of the attributes that a program has set on a signature, or null.
const NOTES: usize = 5;
/// The checks and warnings that are on, or null if they are as in its caller.
pub(super) const CHECKS: usize = 6;
/// Its lexicals follow.
pub(super) const LEXICALS: usize = 7;

pub(super) fn record(value: Value<'_>) -> Option<Object<'_>> {
    pmc::resolve(value).filter(|this| Type::of(*this) == Type::CallContext)
}

pub(crate) fn sub_of(context: Value<'_>) -> Value<'_> {
    context.object().map_or(Value::NULL, |this| this.field(SUB))
}

fn blank<'v>(vm: &'v Vm, sub: Value<'v>) -> Result<Object<'v>> {
    let lexicals =
        sub::routine_of(sub).map_or(0, |routine| vm.program.header(routine).lexicals.len());
    let mut fields = SmallVec::<[Value<'v>; 16]>::from_elem(Value::NULL, LEXICALS + lexicals);
    fields[SUB] = sub;
    Ok(vm.heap.record(Type::CallContext as u16, &fields)?)
}

/// The context for a new call of `value`, a Sub.
pub(crate) fn open<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Value<'v>> {
    let opened = blank(vm, value)?;
    let Some(mut inner) = sub::record(value) else { return Ok(opened.into()) };
    sub::begin(vm, inner);
    inner.set_field(&vm.heap, sub::LATEST_CONTEXT, opened.into());
    // A sub that has captured nothing sees its outer sub's latest call, or else an empty one.
    let mut context = opened;
    loop {
        let outer = sub::record(sub::outer(vm, inner));
        let latest = outer.map_or(Value::NULL, |outer| outer.field(sub::LATEST_CONTEXT));
        let seen = Some(inner.field(sub::OUTER_CONTEXT))
            .filter(|captured| !captured.is_null())
            .unwrap_or(latest);
        context.set_field(&vm.heap, OUTER, seen);
        let Some(outer) = outer.filter(|_| seen.is_null()) else { return Ok(opened.into()) };
        let empty = blank(vm, outer.into())?;
        outer.set_field(&vm.heap, sub::LATEST_CONTEXT, empty.into());
        context.set_field(&vm.heap, OUTER, empty.into());
        (context, inner) = (empty, outer);
    }
}

/// `context`, and then each whose lexicals it sees. A program can make that a ring, so it is cut short.
pub(crate) fn scopes(context: Value<'_>) -> impl Iterator<Item = Object<'_>> {
    const MAX_NESTING: usize = 1 << 20;
    std::iter::successors(context.object(), |this| this.field(OUTER).object()).take(MAX_NESTING)
}

/// The Sub that `call` is a call of.
pub(super) fn sub_of_call<'v>(vm: &'v Vm, call: Call<'v>) -> Value<'v> {
    if call.context.is_null() {
        vm.program.sub(&vm.heap, call.routine)
    } else {
        sub_of(call.context)
    }
}

/// The context of the call that is `level` out from the running one, or null past the last.
pub(super) fn at_level(vm: &Vm, level: usize) -> Result<Value<'_>> {
    let mut calls = vm.calls()?.skip(level);
    match calls.next() {
        Some(call) if call.context.is_null() => {
            let stand_in = blank(vm, sub_of_call(vm, call))?;
            stand_in.set_field(&vm.heap, DEPTH, Value::small(calls.count() as u32));
            Ok(stand_in.into())
        }
        call => Ok(call.map_or(Value::NULL, |call| call.context)),
    }
}

/// How far out from the running call the call of `this` is, if it has not returned.
fn level_of<'v>(vm: &'v Vm, this: Object<'v>) -> Result<Option<usize>> {
    match this.field(DEPTH).as_small() {
        Some(depth) => Ok(vm.calls()?.count().checked_sub(depth as usize + 1)),
        None => Ok(vm.calls()?.position(|call| call.context == this.into())),
    }
}

/// A call signature that holds `values`.
pub(crate) fn signature<'v>(vm: &'v Vm, values: &Values<'v>) -> Result<Value<'v>> {
    let this = blank(vm, Value::NULL)?;
    this.set_field(&vm.heap, VALUES, values.pack(vm)?);
    Ok(this.into())
}

/// The values of a call signature.
pub(crate) fn values_of(signature: Value<'_>) -> Result<Values<'_>> {
    record(signature)
        .map(|this| Values::unpack(this.field(VALUES)))
        .ok_or_else(|| error!(":call_sig needs a CallContext"))
}

fn change<'v, T>(
    vm: &'v Vm,
    this: Object<'v>,
    edit: impl FnOnce(&mut Values<'v>) -> Result<T>,
) -> Reply<T> {
    let mut values = Values::unpack(this.field(VALUES));
    let result = edit(&mut values)?;
    this.set_field(&vm.heap, VALUES, values.pack(vm)?);
    Ok(Some(result))
}

fn look_up<'v>(vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Result<Option<Datum<'v>>> {
    let values = Values::unpack(this.field(VALUES));
    Ok(match key.plain() {
        Datum::Str(name) => {
            values.named.iter().find(|(other, _)| *other == name).map(|&(_, value)| value)
        }
        key => usize::try_from(key.to_int(vm)?)
            .ok()
            .and_then(|place| values.positional.get(place).copied()),
    })
}

fn notes(this: Object<'_>) -> Option<Hash<'_>> {
    this.field(NOTES).object().and_then(Hash::of)
}

pub(crate) struct CallContext;

impl Vtable for CallContext {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        blank(vm, Value::NULL).map(Some)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["array", "hash"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[(
            "backtrace",
            Method::Leaf(|vm, this, _| {
                let level = record(this).map(|this| level_of(vm, this)).transpose()?.flatten();
                Ok(Some(
                    trace::entries(
                        vm,
                        trace::of_calls(vm, vm.calls()?.skip(level.unwrap_or(usize::MAX)))?,
                    )?
                    .into(),
                ))
            }),
        )]
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    /// The banks of a signature's values, as letters.
    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let banks = Values::unpack(this.field(VALUES))
            .positional
            .into_iter()
            .map(|value| format!("{:?}", value.bank()));
        strings::ascii(vm, &banks.collect::<String>()).map(Some)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(Values::unpack(this.field(VALUES)).positional.len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(look_up(vm, this, key)?.unwrap_or(Datum::zero(want))))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(look_up(vm, this, key)?.is_some()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        change(vm, this, |values| {
            if let Datum::Str(name) = key.plain() {
                values.named.retain(|(other, _)| *other != name);
                values.named.push((name, value));
                return Ok(());
            }
            let place: usize = u16::try_from(key.to_int(vm)?)
                .map_err(|_| error!(OutOfBounds: "index out of bounds"))?
                .into();
            values.positional.resize(values.positional.len().max(place + 1), Value::NULL.into());
            values.positional[place] = value;
            Ok(())
        })
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        change(vm, this, |values| {
            values.positional.push(value);
            Ok(())
        })
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        change(vm, this, |values| {
            values.positional.insert(0, value);
            Ok(())
        })
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, _: Bank) -> Reply<Datum<'v>> {
        change(vm, this, |values| match values.positional.is_empty() {
            true => Err(error!(OutOfBounds: "Can't shift from an empty array")),
            false => Ok(values.positional.remove(0)),
        })
    }

    /// A signature's string is always made from its values, so one that is given is not kept.
    fn set_value<'v>(&self, _: &'v Vm, _: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(matches!(value, Datum::Str(_)).then_some(()))
    }

    fn set_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        name: Text<'v>,
        value: Value<'v>,
    ) -> Reply<()> {
        if !matches!(&*strings::as_str(name), "arg_flags" | "return_flags") {
            return Err(error!(AttribNotFound: "No such attribute '{name}'"));
        }
        let notes = notes(this).map_or_else(|| Hash::new(vm), Ok)?;
        this.set_field(&vm.heap, NOTES, notes.into());
        notes.insert(vm, name, value).map(Some)
    }

    fn get_attribute<'v>(&self, vm: &'v Vm, this: Object<'v>, name: Text<'v>) -> Reply<Value<'v>> {
        let routine = sub::routine_of(this.field(SUB)).map(|routine| vm.program.routine(routine));
        Ok(Some(match &*strings::as_str(name) {
            "current_sub" => this.field(SUB),
            "outer_ctx" => this.field(OUTER),
            "lex_pad" => lexpad::pad(vm, this.into())?,
            "caller_ctx" => {
                level_of(vm, this)?.map_or(Ok(Value::NULL), |level| at_level(vm, level + 1))?
            }
            "current_cont" => level_of(vm, this)?
                .map_or(Ok(Value::NULL), |level| continuation::of_level(vm, level))?,
            "current_namespace" => {
                routine.map_or(Value::NULL, |routine| routine.namespace.get(&vm.heap))
            }
            "current_HLL" | "current_hll" => routine.map_or(Ok(Value::NULL), |routine| {
                Datum::Pmc(routine.language.get(&vm.heap))
                    .to_text(vm)
                    .and_then(|name| Datum::Str(name).to_pmc(vm))
            })?,
            "handlers" if !this.field(HANDLERS).is_null() => array::of_pmcs(
                vm,
                array::elements(this.field(HANDLERS), "handlers")?
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev(),
            )?,
            "named" => {
                let names = Values::unpack(this.field(VALUES)).named;
                if names.is_empty() {
                    Value::NULL
                } else {
                    array::of_strings(vm, names.into_iter().map(|(name, _)| Ok(name)))?
                }
            }
            "arg_flags" | "return_flags" => {
                notes(this).and_then(|notes| notes.get(name)).unwrap_or_default()
            }
            "handlers" | "current_object" => Value::NULL,
            _ => return Err(error!(AttribNotFound: "No such attribute '{name}'")),
        }))
    }
}
