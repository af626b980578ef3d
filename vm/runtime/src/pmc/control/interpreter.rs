//! The ParrotInterpreter, through which a program looks at its calls and at the VM.

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use super::{context, continuation, lexpad, sub, trace, unit};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::io;
use crate::pmc::vtable::{Reply, optional};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

pub(crate) struct ParrotInterpreter;

impl Vtable for ParrotInterpreter {
    /// A process's interpreters cannot see each other, so each of these is a view of the one.
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(crate::ops::control::interpreter(vm)?.object())
    }

    /// A number names a global of the VM's, and a string something about the current call.
    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        match key.plain() {
            Datum::Int(number) if want == Bank::I => info(vm, number, want).map(Some),
            Datum::Int(number) => Ok(Some(global(vm, this, number)?.into())),
            _ => Ok(Some(about_call(vm, &key_parts(key))?.into())),
        }
    }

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
            (
                "hll_map",
                Method::Leaf(|vm, _, arguments| {
                    let [core, mapped] = pmc::vtable::exactly(arguments)?;
                    pmc::object::language::hll_map(vm, core, mapped).map(|()| None)
                }),
            ),
            ("getpid", Method::Leaf(|_, _, _| Ok(Some(Datum::Int(std::process::id().into()))))),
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
        vm.heap.poll.store(0, std::sync::atomic::Ordering::Relaxed);
    }
    Ok(Some(before.into()))
}

fn key_parts(key: Datum<'_>) -> Vec<Datum<'_>> {
    let record = if let Datum::Pmc(key) = key { pmc::resolve(key) } else { None };
    record
        .filter(|key| Type::of(*key) == Type::Key)
        .map_or_else(|| vec![key], |key| pmc::aggregate::key::parts(key).collect())
}

/// The globals that `iglobals.pasm` numbers.
fn global<'v>(vm: &'v Vm, this: Object<'v>, number: i64) -> Result<Value<'v>> {
    match number {
        0 => pmc::object::registry::class_numbers(vm),
        1 => unit::compilers(vm),
        2 => Ok(vm.control.argv.as_ref().map_or(Value::NULL, |argv| argv.get(&vm.heap))),
        6 => Ok(this.into()),
        8 => pmc::system::config(vm),
        11 => Datum::Str(strings::new(vm, &executable())?).to_pmc(vm),
        3..=5 | 7 | 9 | 10 | 12 => {
            Err(error!(Unimplemented: "the interpreter's global {number} is not supported"))
        }
        _ => Ok(Value::NULL),
    }
}

fn executable() -> String {
    std::env::current_exe().unwrap_or_default().display().to_string()
}

/// `[item]`, `[item; level]`, or with `'outer'` first, the same about the sub around that call.
fn about_call<'v>(vm: &'v Vm, key: &[Datum<'v>]) -> Result<Value<'v>> {
    let (mut words, mut level) = (Vec::new(), None);
    for part in key {
        match part.plain() {
            Datum::Int(number) => {
                level = Some(usize::try_from(number).map_err(|_| error!("No such caller depth"))?)
            }
            word => words.push(word.to_text(vm)?.to_string()),
        }
    }
    let is_outer = words.first().is_some_and(|word| word == "outer");
    let level = level.unwrap_or(usize::from(is_outer));
    let item = words.get(usize::from(is_outer)).map_or("sub", String::as_str);
    let call = vm
        .calls()?
        .nth(if is_outer { 0 } else { level })
        .ok_or_else(|| error!("No such caller depth"))?;
    let found = match is_outer {
        true => context::scopes(call.context)
            .nth(level)
            .ok_or_else(|| error!("No such outer depth"))?
            .into(),
        false => context::at_level(vm, level)?,
    };
    let routine = sub::routine_of(context::sub_of(found)).unwrap_or(call.routine);
    match item {
        "context" => Ok(found),
        "sub" => Ok(context::sub_of(found)),
        "lexpad" => lexpad::pad(vm, found),
        "namespace" => Ok(vm.program.routine(routine).namespace.get(&vm.heap)),
        "continuation" => continuation::of_level(vm, level),
        "annotations" => {
            let running =
                if is_outer { vm.calls()?.find(|call| call.context == found) } else { Some(call) };
            trace::annotations(vm, running.map(|call| (call.routine, call.index))).map(Value::from)
        }
        "packfile" => unit::view_of(vm, routine),
        "globals" => Ok(pmc::object::language::root(vm)?.0),
        _ => Err(error!(AttribNotFound: "No such item {item}")),
    }
}

/// The facts that `interpinfo.pasm` numbers. The collector counts bytes, so its counts of objects
/// are of the smallest cells that the bytes would fill.
pub(crate) fn info(vm: &Vm, what: i64, want: Bank) -> Result<Datum<'_>> {
    const CELL: usize = 16;
    let count = |count: usize| Datum::Int(count as i64);
    let text = |text: &str| strings::new(vm, text).map(Datum::Str);
    Ok(match (what, want) {
        (1, Bank::I) => count(vm.heap.allocated_bytes()),
        (2, Bank::I) => count(vm.heap.live_bytes()),
        (3 | 4, Bank::I) => count(vm.heap.collections()),
        (5 | 6, Bank::I) => count(vm.heap.live_bytes() / CELL),
        (7 | 8, Bank::I) => count(vm.heap.allocated_bytes() / CELL),
        (9..=15, Bank::I) => count(0),
        (16..=18, Bank::I) => count(size_of::<u64>()),
        (19, Bank::I) => i64::MAX.into(),
        (20, Bank::I) => i64::MIN.into(),
        (35, Bank::I) => count(2),
        (21, Bank::P) => vm.context().into(),
        (22, Bank::P) => context::sub_of(vm.context()).into(),
        (23, Bank::P) => continuation::of_level(vm, 0)?.into(),
        (24, Bank::P) => lexpad::pad(vm, vm.context())?.into(),
        (26, Bank::S) => text(&executable())?,
        (27, Bank::S) => {
            text(executable().rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or_default())?
        }
        (28, Bank::S) => text(".")?,
        (29, Bank::S) => text("generational")?,
        (30, Bank::S) => text(std::env::consts::OS)?,
        (33 | 34, Bank::S) => text(std::env::consts::ARCH)?,
        _ => return Err(error!(Unimplemented: "illegal argument in interpinfo")),
    })
}

pub(crate) fn current_context(vm: &Vm) -> Result<Value<'_>> {
    Ok(vm.context())
}

pub(crate) fn new_signature(vm: &Vm) -> Result<Value<'_>> {
    context::signature(vm, &Default::default())
}
