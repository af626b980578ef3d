//! Multiple dispatch. A MultiSub is a list of subs, and calls the one that is nearest to the
//! arguments: the distance is the sum of the steps from each argument's type to the parameter's.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use pct_bytecode::Bank;
use pct_heap::{Handle, Object, Shape, Text, Value, Vector};

use super::namespace::Namespace;
use super::parts::{has_role, items};
use super::{Class, Instance, language, native, overrides, registry};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Callee, Method, Type, Vtable, array, sub};
use crate::vm::Vm;
use crate::{ops, strings};

/// What it costs to leave arguments to optional parameters: more than any path through classes.
const EXTRA_ARGUMENTS: usize = 1 << 20;
/// What it costs to have no signature at all.
const NO_SIGNATURE: usize = 1 << 30;
/// The namespace below the root that has the multis of `add_multi`.
pub(super) const OPERATORS: &str = "MULTI";

/// What a parameter accepts.
enum Constraint {
    Any,
    Native(Bank),
    Class(Handle),
    /// A class that does not exist yet.
    Unknown,
}

type Signature = Rc<[Constraint]>;

#[derive(Default)]
pub(super) struct Signatures {
    /// Those of `:multi` routines whose classes have all been found.
    declared: RefCell<Vec<Option<Signature>>>,
    /// The candidates that `add_multi` has given each name.
    added: RefCell<HashMap<String, Vec<(Signature, Handle)>>>,
}

fn constraint<'v>(
    vm: &'v Vm,
    language: Namespace<'v>,
    path: &[impl AsRef<str>],
) -> Result<Constraint> {
    let only = if let [only] = path { only.as_ref() } else { "" };
    Ok(match only {
        "_" | "pmc" | "PMC" | "DEFAULT" => Constraint::Any,
        "int" | "INTVAL" => Constraint::Native(Bank::I),
        "num" | "FLOATVAL" => Constraint::Native(Bank::N),
        "string" | "STRING" => Constraint::Native(Bank::S),
        _ => {
            let path = path.iter().map(|name| strings::new(vm, name.as_ref()));
            let class = registry::find_in(vm, language, &path.collect::<Result<Vec<_>>>()?)?;
            class.map_or(Constraint::Unknown, |class| Constraint::Class(vm.heap.hold(class.into())))
        }
    })
}

/// The signature that `:multi` gave `candidate`.
fn declared_signature<'v>(vm: &'v Vm, candidate: Value<'v>) -> Result<Option<Signature>> {
    let Some(routine) = sub::routine_of(super::delegate(candidate)) else { return Ok(None) };
    let (known, place) = (&vm.objects.signatures.declared, routine as usize);
    if let Some(Some(signature)) = known.borrow().get(place) {
        return Ok(Some(Rc::clone(signature)));
    }
    let Some(paths) = &vm.program.header(routine).multi else { return Ok(None) };
    let language = language::of(vm, routine);
    let signature: Signature =
        paths.iter().map(|path| constraint(vm, language, path)).collect::<Result<_>>()?;
    if !signature.iter().any(|each| matches!(each, Constraint::Unknown)) {
        let mut known = known.borrow_mut();
        let length = known.len().max(place + 1);
        known.resize(length, None);
        known[place] = Some(Rc::clone(&signature));
    }
    Ok(Some(signature))
}

/// A signature that is written as names between commas.
fn spelled_signature<'v>(vm: &'v Vm, types: Text<'v>) -> Result<Signature> {
    let types = strings::as_str(types);
    let paths = types.split(',').map(|name| name.trim().split(';').collect::<Vec<_>>());
    paths.map(|path| constraint(vm, language::current(vm), &path)).collect()
}

/// An argument as dispatch sees it: its bank, and its class once boxed.
#[derive(Clone, Copy)]
struct Actual<'v>(Bank, Option<Class<'v>>);

type Actuals<'v> = smallvec::SmallVec<[Actual<'v>; 6]>;

fn actuals<'v>(vm: &'v Vm, arguments: impl Iterator<Item = Datum<'v>>) -> Result<Actuals<'v>> {
    let actual = |argument| {
        let bank = match argument {
            Datum::Pmc(value) => return Ok(Actual(Bank::P, super::class_of(vm, value)?)),
            Datum::Int(_) => Bank::I,
            Datum::Num(_) => Bank::N,
            Datum::Str(_) => Bank::S,
        };
        Ok(Actual(bank, Some(registry::proxy(vm, Type::holding(argument))?)))
    };
    arguments.map(actual).collect()
}

/// Boxing is a step, and so is each move to an ancestor. The wildcard lies beyond the last of them.
fn steps<'v>(vm: &'v Vm, Actual(bank, class): Actual<'v>, wanted: &Constraint) -> Reply<usize> {
    let boxing = usize::from(bank != Bank::P);
    Ok(match (wanted, class) {
        (Constraint::Native(other), _) => (bank == *other).then_some(0),
        (Constraint::Any, None) => Some(1),
        (Constraint::Any, Some(class)) => Some(boxing + class.order(vm)?.count() + 1),
        (Constraint::Class(wanted), Some(class)) => {
            let wanted = Class::known(wanted.get(&vm.heap));
            class.order(vm)?.position(|ancestor| ancestor == wanted).map(|place| boxing + place)
        }
        (Constraint::Class(_) | Constraint::Unknown, _) => None,
    })
}

fn distance<'v>(
    vm: &'v Vm,
    actuals: &[Actual<'v>],
    signature: Option<&[Constraint]>,
) -> Reply<usize> {
    let Some(signature) = signature else { return Ok(Some(NO_SIGNATURE)) };
    let Some(extra) = actuals.len().checked_sub(signature.len()) else { return Ok(None) };
    let mut total = extra * EXTRA_ARGUMENTS;
    for (&actual, wanted) in actuals.iter().zip(signature) {
        let Some(steps) = steps(vm, actual, wanted)? else { return Ok(None) };
        total += steps;
    }
    Ok(Some(total))
}

/// A search for the candidate with the least distance. The first of equals stays.
struct Nearest<'v> {
    actuals: Actuals<'v>,
    /// Whether parameters beyond the arguments are ignored, as an operator's destination is.
    is_partial: bool,
    best: Option<(usize, Value<'v>)>,
}

impl<'v> Nearest<'v> {
    fn to(actuals: Actuals<'v>) -> Self {
        Self { actuals, is_partial: false, best: None }
    }

    fn consider(
        &mut self,
        vm: &'v Vm,
        candidate: Value<'v>,
        signature: Option<&[Constraint]>,
    ) -> Result<()> {
        let most = if self.is_partial { self.actuals.len() } else { usize::MAX };
        let distance =
            distance(vm, &self.actuals, signature.map(|all| &all[..all.len().min(most)]))?;
        if let Some(distance) = distance.filter(|&far| self.best.is_none_or(|(best, _)| far < best))
        {
            self.best = Some((distance, candidate));
        }
        Ok(())
    }

    fn search(mut self, vm: &'v Vm, multi: Value<'v>) -> Result<Self> {
        for candidate in candidates(multi).into_iter().flatten() {
            self.consider(vm, candidate, declared_signature(vm, candidate)?.as_deref())?;
        }
        Ok(self)
    }

    fn search_added(mut self, vm: &'v Vm, name: &str) -> Result<Self> {
        for (signature, candidate) in
            vm.objects.signatures.added.borrow().get(name).into_iter().flatten()
        {
            self.consider(vm, candidate.get(&vm.heap), Some(signature))?;
        }
        Ok(self)
    }

    fn found(self) -> Option<Value<'v>> {
        self.best.map(|(_, candidate)| candidate)
    }
}

/// The candidates of `value`, if it is a MultiSub.
pub(super) fn candidates(value: Value<'_>) -> Option<impl Iterator<Item = Value<'_>>> {
    let this = pmc::resolve(value).filter(|this| Type::of(*this) == Type::MultiSub)?;
    Some(items(this.into()))
}

pub(super) fn is_invokable(value: Value<'_>) -> bool {
    has_role(value, "invokable")
}

fn new(vm: &Vm) -> Result<Vector<'_>> {
    Ok(Vector::new(&vm.heap, Shape::Values, Type::MultiSub as u16)?)
}

/// `present` with one more candidate if it is a MultiSub, or else a new one.
pub(super) fn extended<'v>(
    vm: &'v Vm,
    present: Option<Value<'v>>,
    candidate: Value<'v>,
) -> Result<Value<'v>> {
    let present = present.and_then(pmc::resolve).filter(|this| Type::of(*this) == Type::MultiSub);
    let multi = present.and_then(Object::vector).map_or_else(|| new(vm), Ok)?;
    multi.push(&vm.heap, candidate)?;
    Ok(multi.object().into())
}

/// A new MultiSub of the candidates of `present`, if it has any, and then `more` or its candidates.
pub(super) fn joined<'v>(vm: &'v Vm, present: Value<'v>, more: Value<'v>) -> Reply<Value<'v>> {
    let Some(first) = candidates(present) else { return Ok(None) };
    let mut all: Vec<Value<'v>> = first.collect();
    for candidate in candidates(more).map_or(vec![more], Iterator::collect) {
        if !all.contains(&candidate) {
            all.push(candidate);
        }
    }
    let multi = new(vm)?;
    all.into_iter().try_for_each(|candidate| multi.push(&vm.heap, candidate))?;
    Ok(Some(multi.object().into()))
}

/// The result of the multi for an operator of `object`: one of that name in the namespace of its
/// class or of an ancestor, or one from `add_multi`.
pub(super) fn operate<'v>(
    vm: &'v Vm,
    object: Instance<'v>,
    name: &str,
    arguments: &[Datum<'v>],
) -> Reply<Datum<'v>> {
    let (invocant, text) = (Value::from(object.0), strings::ascii(vm, name)?);
    let operands = std::iter::once(invocant.into()).chain(arguments.first().copied());
    let mut nearest = Nearest { is_partial: true, ..Nearest::to(actuals(vm, operands)?) };
    for namespace in object.class().order(vm)?.filter_map(Class::namespace) {
        nearest = nearest.search(vm, namespace.globals().get(text).unwrap_or_default())?;
    }
    let found = nearest.search_added(vm, name)?.found();
    found.map(|sub| overrides::ask(vm, sub, invocant, arguments)).transpose()
}

/// The `MULTI` namespace, which starts with a MultiSub for each built-in operator.
pub(super) fn operators(vm: &Vm) -> Result<Namespace<'_>> {
    let namespace = language::root(vm)?.plain_child(vm, strings::ascii(vm, OPERATORS)?)?;
    for (name, builtin) in native::all(vm, Type::scalar)? {
        if namespace.globals().get(name).is_none() {
            namespace.globals().insert(vm, name, extended(vm, None, builtin)?)?;
        }
    }
    Ok(namespace)
}

pub(crate) fn add<'v>(
    vm: &'v Vm,
    name: Text<'v>,
    types: Text<'v>,
    candidate: Value<'v>,
) -> Result<()> {
    let entry = (spelled_signature(vm, types)?, vm.heap.hold(checked(vm, candidate.into())?));
    vm.objects.signatures.added.borrow_mut().entry(name.to_string()).or_default().push(entry);
    let globals = operators(vm)?.globals();
    globals.insert(vm, name, extended(vm, globals.get(name), candidate)?)
}

/// Arguments of the types that are written between commas.
fn spelled_actuals<'v>(vm: &'v Vm, types: Text<'v>) -> Result<Actuals<'v>> {
    let actual = |wanted: &Constraint| match wanted {
        Constraint::Class(class) => Actual(Bank::P, Some(Class::known(class.get(&vm.heap)))),
        Constraint::Native(bank) => Actual(*bank, None),
        Constraint::Any | Constraint::Unknown => Actual(Bank::P, None),
    };
    Ok(spelled_signature(vm, types)?.iter().map(actual).collect())
}

pub(crate) fn find<'v>(vm: &'v Vm, name: Text<'v>, types: Text<'v>) -> Result<Value<'v>> {
    let nearest =
        Nearest::to(spelled_actuals(vm, types)?).search_added(vm, &strings::as_str(name))?;
    let builtin = || native::named(vm, Type::scalar, name).map(Option::unwrap_or_default);
    nearest.found().map_or_else(builtin, Ok)
}

/// A MultiSub is no candidate, so dispatch always ends.
fn checked<'v>(vm: &'v Vm, candidate: Datum<'v>) -> Result<Value<'v>> {
    Some(candidate.to_pmc(vm)?)
        .filter(|&sub| is_invokable(sub) && candidates(super::delegate(sub)).is_none())
        .ok_or_else(|| error!("attempt to add non-invokable PMC"))
}

pub(crate) struct MultiSub;

fn as_array() -> &'static dyn Vtable {
    Type::ResizablePMCArray.vtable()
}

impl Vtable for MultiSub {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(Some(new(vm)?.object()))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["array", "invokable"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[(
            "push",
            Method::Leaf(|vm, invocant, arguments| {
                let [candidate] = exactly(arguments)?;
                ops::aggregate::push(vm, invocant, candidate).map(|()| None)
            }),
        )]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(joined(vm, this.into(), this.into())?.and_then(Value::object))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let routine = items(this.into()).find_map(sub::routine_of);
        strings::new(vm, routine.map_or("", |routine| &vm.program.header(routine).name)).map(Some)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(this.vector().map(|candidates| candidates.len() as i64))
    }

    /// A number gives a candidate. A string of types or an array of arguments gives the nearest.
    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        let actuals = match key.plain() {
            Datum::Str(types) => spelled_actuals(vm, types)?,
            Datum::Pmc(arguments) => actuals(vm, array::elements(arguments, "a MultiSub")?)?,
            _ => return as_array().get_keyed(vm, this, key, want),
        };
        let nearest = Nearest::to(actuals).search(vm, this.into())?;
        Ok(Some(nearest.found().unwrap_or_default().into()))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        as_array().set_keyed(vm, this, key, checked(vm, value)?.into())
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        extended(vm, Some(this.into()), checked(vm, value)?).map(|_| Some(()))
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        ops::aggregate::iter(vm, super::parts::array_of(vm, this.into())?).map(Some)
    }

    fn invoke<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        arguments: &mut Values<'v>,
    ) -> Reply<Callee<'v>> {
        let nearest = Nearest::to(actuals(vm, arguments.positional.iter().copied())?)
            .search(vm, this.into())?;
        match nearest.found().filter(|&sub| candidates(super::delegate(sub)).is_none()) {
            Some(candidate) => Ok(Some(Callee::Pmc(candidate))),
            None => Err(error!(MethodNotFound:
                "No applicable candidates found to dispatch to for '{}'",
                Datum::Pmc(this.into()).to_text(vm)?)),
        }
    }
}
