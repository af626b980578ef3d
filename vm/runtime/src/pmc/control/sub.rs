//! Subs, closures and coroutines. The engine does the invoking.

use pct_bytecode::{Binding, SubHeader};
use pct_heap::{Object, Text, Value};

use super::{context, lexpad};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::vtable::{Comparison, Reply, exactly};
use crate::pmc::{self, Callee, Method, Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

/// The number of its routine, or null in a Sub made by `new`.
const ROUTINE: usize = 0;
/// The context that it has captured.
pub(super) const OUTER_CONTEXT: usize = 1;
/// The context of its latest call, which an inner sub sees if it has captured none.
pub(super) const LATEST_CONTEXT: usize = 2;
/// Its name and its outer sub, if the program has changed them.
const NAME: usize = 3;
const OUTER: usize = 4;
/// In a coroutine: null before its first call, then a resumption while it is suspended, and
/// otherwise a small integer.
const PROGRESS: usize = 5;
/// Set in a coroutine that starts again once it has ended.
const RESETS: usize = 6;
const FIELDS: usize = 7;

/// The Sub for the routine of this number, which is a Coroutine if `header` says that it yields.
pub(crate) fn for_header<'v>(vm: &'v Vm, routine: u32, header: &SubHeader) -> Result<Value<'v>> {
    let class = if header.flags.coroutine { Type::Coroutine } else { Type::Sub };
    of_type(vm, class, Value::small(routine)).map(Value::from)
}

fn of_type<'v>(vm: &'v Vm, class: Type, routine: Value<'v>) -> Result<Object<'v>> {
    let mut fields = [Value::NULL; FIELDS];
    fields[ROUTINE] = routine;
    Ok(vm.heap.record(class as u16, &fields)?)
}

#[inline]
pub(super) fn record(value: Value<'_>) -> Option<Object<'_>> {
    pmc::resolve(value).filter(|this| matches!(Type::of(*this), Type::Sub | Type::Coroutine))
}

/// The number of the routine that `value` runs, if it is a Sub.
#[inline]
pub(crate) fn routine_of(value: Value<'_>) -> Option<u32> {
    record(value)?.field(ROUTINE).as_small()
}

/// Whether `value` is a coroutine that has begun.
#[inline]
pub(crate) fn is_under_way(value: Value<'_>) -> bool {
    record(value).is_some_and(|this| !this.field(PROGRESS).is_null())
}

/// Notes that a call of `this` has begun.
pub(super) fn begin<'v>(vm: &'v Vm, this: Object<'v>) {
    if Type::of(this) == Type::Coroutine {
        this.set_field(&vm.heap, PROGRESS, Value::small(0));
    }
}

pub(crate) fn suspend<'v>(vm: &'v Vm, coroutine: Value<'v>, resumption: Value<'v>) -> Result<()> {
    let this = record(coroutine).filter(|this| Type::of(*this) == Type::Coroutine);
    this.map(|this| this.set_field(&vm.heap, PROGRESS, resumption))
        .ok_or_else(|| error!("only a coroutine can yield"))
}

/// Where `value` is suspended, if it is a coroutine and is. It then counts as running. One that
/// has ended is reset, if it has asked for that.
pub(crate) fn take_suspension<'v>(vm: &'v Vm, value: Value<'v>) -> Result<Option<Value<'v>>> {
    let Some(this) = record(value).filter(|_| is_under_way(value)) else { return Ok(None) };
    let suspension = this.field(PROGRESS).object().map(Value::from);
    let resets = suspension.is_none() && !this.field(RESETS).is_null();
    this.set_field(&vm.heap, PROGRESS, if resets { Value::NULL } else { Value::small(0) });
    Ok(suspension)
}

/// The sub that `this` is written inside, or null.
pub(super) fn outer<'v>(vm: &'v Vm, this: Object<'v>) -> Value<'v> {
    let declared =
        this.field(ROUTINE).as_small().and_then(|routine| vm.program.outer_sub(&vm.heap, routine));
    Some(this.field(OUTER)).filter(|changed| !changed.is_null()).or(declared).unwrap_or_default()
}

pub(crate) fn name<'v>(vm: &'v Vm, this: Object<'v>) -> Result<Text<'v>> {
    match (Datum::Pmc(this.field(NAME)).plain(), this.field(ROUTINE).as_small()) {
        (Datum::Str(changed), _) => Ok(changed),
        (_, Some(routine)) => strings::new(vm, &vm.program.header(routine).name),
        (_, None) => strings::ascii(vm, ""),
    }
}

/// A method's invocant, and its routine.
fn invocant(value: Value<'_>) -> Result<(Object<'_>, u32)> {
    record(value).zip(routine_of(value)).ok_or_else(|| error!("the Sub has no code"))
}

/// How many parameters of each kind the routine has, under the names that `inspect` gives them.
fn parameter_counts(vm: &Vm, routine: Option<u32>) -> Result<[(&'static str, i64); 6]> {
    let body = routine.map(|routine| vm.program.body(routine)).transpose()?;
    let count = |wanted: fn(&Binding) -> bool| {
        body.iter().flat_map(|body| &body.parameters).filter(|each| wanted(&each.binding)).count()
            as i64
    };
    Ok([
        ("pos_required", count(|binding| *binding == Binding::Required)),
        ("pos_optional", count(|binding| *binding == Binding::Optional)),
        ("named_required", count(|binding| matches!(binding, Binding::Named(_)))),
        ("named_optional", count(|binding| matches!(binding, Binding::OptionalNamed(_)))),
        ("pos_slurpy", count(|binding| *binding == Binding::Slurpy)),
        ("named_slurpy", count(|binding| *binding == Binding::SlurpyNamed)),
    ])
}

pub(crate) struct SubVtable;

impl Vtable for SubVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        of_type(vm, class, Value::NULL).map(Some)
    }

    fn parent(&self, class: Type) -> Option<Type> {
        (class == Type::Coroutine).then_some(Type::Sub)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        METHODS
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        name(vm, this).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        match value {
            Datum::Str(_) => this.set_field(&vm.heap, NAME, value.to_immutable(vm)?),
            // Calls are bound to a constant's routine, so only a Sub without one can be given one.
            Datum::Pmc(other) => {
                let other =
                    record(other).ok_or_else(|| error!("Can't assign a non-Sub type to a Sub"))?;
                if !this.field(ROUTINE).is_null() && this.field(ROUTINE) != other.field(ROUTINE) {
                    return Err(
                        error!(Unimplemented: "assigning other code to a Sub is not supported"),
                    );
                }
                (ROUTINE..=OUTER)
                    .for_each(|field| this.set_field(&vm.heap, field, other.field(field)));
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    /// A copy of a coroutine starts from the beginning.
    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        let copy = of_type(vm, Type::of(this), this.field(ROUTINE))?;
        [OUTER_CONTEXT, NAME, OUTER, RESETS]
            .into_iter()
            .for_each(|field| copy.set_field(&vm.heap, field, this.field(field)));
        Ok(Some(copy))
    }

    fn is_equal<'v>(
        &self,
        _: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        _: Comparison,
    ) -> Reply<bool> {
        let Datum::Pmc(other) = other else { return Ok(None) };
        Ok(Some(record(other).is_some_and(|other| other.field(ROUTINE) == this.field(ROUTINE))))
    }

    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        let counts = parameter_counts(vm, this.field(ROUTINE).as_small())?;
        let Some(what) = what else {
            let all = Hash::new(vm)?;
            counts.into_iter().try_for_each(|(name, count)| {
                all.insert(vm, strings::ascii(vm, name)?, Datum::Int(count).to_pmc(vm)?)
            })?;
            return Ok(Some(all.into()));
        };
        let found = counts.into_iter().find(|(name, _)| *name == strings::as_str(what));
        Datum::Int(found.ok_or_else(|| error!("Unknown introspection value '{what}'"))?.1)
            .to_pmc(vm)
            .map(Some)
    }

    fn invoke<'v>(
        &self,
        _: &'v Vm,
        _: Object<'v>,
        _: &mut crate::binding::Values<'v>,
    ) -> Reply<Callee<'v>> {
        Err(error!("the Sub has no code"))
    }
}

const METHODS: &[(&str, Method)] = &[
    (
        "get_namespace",
        Method::Leaf(|vm, this, _| {
            Ok(Some(
                routine_of(this)
                    .map_or(Value::NULL, |routine| {
                        vm.program.routine(routine).namespace.get(&vm.heap)
                    })
                    .into(),
            ))
        }),
    ),
    ("get_outer", Method::Leaf(|vm, this, _| Ok(record(this).map(|this| outer(vm, this).into())))),
    (
        "get_lexinfo",
        Method::Leaf(|vm, this, _| Ok(Some(lexpad::info(vm, invocant(this)?.1)?.into()))),
    ),
    ("set_outer", Method::Leaf(set_outer)),
    ("set_outer_ctx", Method::Leaf(set_outer_context)),
    ("get_subid", Method::Leaf(subid)),
    ("get_multisig", Method::Leaf(signature)),
    (
        "get_packfile",
        Method::Leaf(|vm, this, _| Ok(Some(super::unit::view_of(vm, invocant(this)?.1)?.into()))),
    ),
    (
        "arity",
        Method::Leaf(|vm, this, _| {
            parameter_counts(vm, routine_of(this))
                .map(|counts| Some((counts[0].1 + counts[2].1).into()))
        }),
    ),
    ("__get_regs_used", Method::Leaf(registers_used)),
    (
        "reset",
        Method::Leaf(|vm, this, _| {
            invocant(this)
                .map(|(this, _)| this.set_field(&vm.heap, PROGRESS, Value::NULL))
                .map(|()| None)
        }),
    ),
    (
        "autoreset",
        Method::Leaf(|vm, this, _| {
            invocant(this)
                .map(|(this, _)| this.set_field(&vm.heap, RESETS, Value::small(1)))
                .map(|()| None)
        }),
    ),
];

fn set_outer<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let ([outer], (this, _)) = (exactly(arguments)?, invocant(this)?);
    let outer = outer.to_pmc(vm)?;
    let (_, routine) = invocant(outer)?;
    let running = vm.calls()?.find(|call| call.routine == routine);
    this.set_field(&vm.heap, OUTER, outer);
    running.inspect(|call| this.set_field(&vm.heap, OUTER_CONTEXT, call.context));
    Ok(None)
}

fn set_outer_context<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let [outer] = exactly(arguments)?;
    let outer = context::record(outer.to_pmc(vm)?)
        .ok_or_else(|| error!("set_outer_ctx needs a CallContext"))?;
    invocant(this)?.0.set_field(&vm.heap, OUTER_CONTEXT, outer.into());
    Ok(None)
}

fn subid<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Result<Option<Datum<'v>>> {
    let header = vm.program.header(invocant(this)?.1);
    Ok(Some(strings::new(vm, header.subid.as_ref().unwrap_or(&header.name))?.into()))
}

fn signature<'v>(vm: &'v Vm, this: Value<'v>, _: &[Datum<'v>]) -> Result<Option<Datum<'v>>> {
    let Some(types) = &vm.program.header(invocant(this)?.1).multi else {
        return Ok(Some(Value::NULL.into()));
    };
    Ok(Some(
        array::of_strings(vm, types.iter().map(|path| strings::new(vm, &path.join(";"))))?.into(),
    ))
}

fn registers_used<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let [bank] = exactly(arguments)?;
    let bank = strings::as_str(bank.to_text(vm)?);
    let place = ["I", "N", "S", "P"]
        .iter()
        .position(|name| *name == bank)
        .ok_or_else(|| error!("illegal register kind '{bank}'"))?;
    Ok(Some(Datum::Int(vm.program.body(invocant(this)?.1)?.registers[place].into())))
}

/// Makes `value` see the lexicals of `context`, if it is written inside another sub. Returns
/// whether it is a Sub at all.
pub(crate) fn capture<'v>(vm: &'v Vm, value: Value<'v>, context: Value<'v>) -> bool {
    let inner = record(value).filter(|&this| !outer(vm, this).is_null());
    inner.inspect(|this| this.set_field(&vm.heap, OUTER_CONTEXT, context));
    record(value).is_some()
}
