//! Exception handlers, and the search for one.
//!
//! A handler is a continuation with a filter. Each context has a list of them, so a call that
//! installs none costs nothing, and returning removes them all.

use pct_heap::{Object, Shape, Value, Vector};

use super::exception::{self, int};
use super::{context, continuation, trace};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::{Cause, Result, RunError, Throw};
use crate::pmc::vtable::{Reply, exactly, optional};
use crate::pmc::{self, Callee, Method, Type, Vtable};
use crate::streams::Stream;
use crate::vm::{Vm, vector};
use crate::{Fault, strings};

/// After the resumption: the severities that it takes, where 0 is no limit.
const MIN_SEVERITY: usize = 1;
const MAX_SEVERITY: usize = 2;
/// Integer vectors of the only types that it takes, and of those that it refuses; or null.
const TYPES: usize = 3;
const TYPES_EXCEPT: usize = 4;
const FIELDS: usize = 5;

/// A type with all these bits set stands for every type that agrees with it in the others.
const ALL_OF_A_KIND: i64 = 0xffff;

/// A handler for everything, at `resumption`.
pub(crate) fn at<'v>(vm: &'v Vm, resumption: Value<'v>) -> Result<Value<'v>> {
    let mut fields = [Value::NULL; FIELDS];
    fields[continuation::RESUMPTION] = resumption;
    Ok(vm.heap.record(Type::ExceptionHandler as u16, &fields)?.into())
}

fn handlers(context: Value<'_>) -> Option<Vector<'_>> {
    context.object()?.field(context::HANDLERS).object()?.vector()
}

pub(crate) fn push<'v>(vm: &'v Vm, handler: Value<'v>) -> Result<()> {
    let context = vm.context().object().expect("a routine that installs handlers has a context");
    if handlers(context.into()).is_none() {
        context.set_field(
            &vm.heap,
            context::HANDLERS,
            Vector::new(&vm.heap, Shape::Values, Type::Internal as u16)?.object().into(),
        );
    }
    Ok(vector(context.field(context::HANDLERS)).push(&vm.heap, handler)?)
}

pub(crate) fn pop(vm: &Vm) -> Result<()> {
    let installed = handlers(vm.context())
        .filter(|installed| !installed.is_empty())
        .ok_or_else(|| error!("No handler to delete."))?;
    Ok(installed.resize(&vm.heap, installed.len() - 1)?)
}

pub(crate) fn pop_up_to<'v>(vm: &'v Vm, exception: Value<'v>) -> Result<()> {
    let this = super::built_in(exception, Type::Exception)
        .ok_or_else(|| error!("pop_upto_eh needs an Exception"))?;
    let kept = int(this, exception::HANDLER_PLACE) as usize + 1;
    let installed =
        handlers(vm.context()).filter(|_| this.field(exception::HANDLER_CONTEXT) == vm.context());
    installed.map_or(Ok(()), |installed| Ok(installed.resize(&vm.heap, kept.min(installed.len()))?))
}

pub(crate) fn count(vm: &Vm) -> Result<i64> {
    Ok(handlers(vm.context()).map_or(0, Vector::len) as i64)
}

/// What to throw in place of an error of the VM's.
pub(crate) fn raise_error(vm: &Vm, mut error: RunError) -> Result<Throw> {
    if vm.calls()?.any(|call| handlers(call.context).is_some_and(|installed| !installed.is_empty()))
    {
        let exception = exception::new(
            vm,
            error.fault as i64,
            exception::ERROR,
            strings::new(vm, &error.message)?,
        )?;
        if let Some(throw) = offer(vm, exception.into(), exception, false)? {
            return Ok(throw);
        }
    }
    error.backtrace = trace::backtrace(vm, vm.calls()?.map(|call| (call.routine, call.index)));
    Ok(Cause::Uncaught(error).into())
}

/// Throws `exception` to its handler. It can be resumed at `resumption` unless it says otherwise.
/// Returns only if it is no error, and nothing handles it.
pub(crate) fn raise<'v>(
    vm: &'v Vm,
    exception: Value<'v>,
    resumption: Value<'v>,
    again: bool,
) -> Result<()> {
    let this = super::built_in(exception, Type::Exception).expect("only exceptions are raised");
    if this.field(exception::RESUME).is_null() {
        this.set_field(&vm.heap, exception::RESUME, continuation::new(vm, resumption)?);
    }
    let first_trace = this.field(exception::TRACE);
    if let Some(throw) = offer(vm, exception, this, again)? {
        return Err(throw);
    }
    let message = Datum::Pmc(exception).to_text(vm)?.to_string();
    match int(this, exception::SEVERITY) {
        exception::EXIT => Err(Cause::Exit(int(this, exception::EXIT_CODE) as i32).into()),
        ..exception::ERROR => vm.console.write(Stream::Error, format!("{message}\n").as_bytes()),
        _ => {
            let backtrace = match again && !first_trace.is_null() {
                true => trace::backtrace(vm, trace::places(first_trace)),
                false => trace::backtrace(vm, vm.calls()?.map(|call| (call.routine, call.index))),
            };
            let message = if message.is_empty() {
                "No exception handler and no message".to_owned()
            } else {
                message
            };
            Err(Cause::Uncaught(RunError { fault: Fault::Die, message, backtrace }).into())
        }
    }
}

/// What to throw to reach the first handler that takes `exception`, whose record is `this`.
fn offer<'v>(
    vm: &'v Vm,
    exception: Value<'v>,
    this: Object<'v>,
    again: bool,
) -> Result<Option<Throw>> {
    let last = this.field(exception::HANDLER_CONTEXT);
    let goes_on = again && !last.is_null() && vm.calls()?.any(|call| call.context == last);
    for call in vm.calls()?.skip_while(|call| goes_on && call.context != last) {
        let Some(installed) = handlers(call.context) else { continue };
        let end = if goes_on && call.context == last {
            int(this, exception::HANDLER_PLACE) as usize
        } else {
            usize::MAX
        };
        for place in (0..installed.len().min(end)).rev() {
            let handler = installed.get::<Value<'v>>(place).unwrap_or_default();
            let Some(underlying) = continuation::underlying(handler) else { continue };
            if !takes(vm, handler, underlying, exception, this)? {
                continue;
            }
            if !again || this.field(exception::TRACE).is_null() {
                this.set_field(&vm.heap, exception::TRACE, trace::of_calls(vm, vm.calls()?)?);
                this.set_field(&vm.heap, exception::THROWER, vm.context());
            }
            this.set_field(&vm.heap, exception::HANDLER_CONTEXT, call.context);
            this.set_field(&vm.heap, exception::HANDLER_PLACE, Value::small(place as u32));
            let resumption = vm.heap.hold(underlying.field(continuation::RESUMPTION));
            let values = vm.heap.hold(Values::from_iter([exception.into()]).pack(vm)?);
            return Ok(Some(Cause::Resume { resumption, values }.into()));
        }
    }
    Ok(None)
}

/// An instance of a subclass decides by its `can_handle` method.
fn takes<'v>(
    vm: &'v Vm,
    handler: Value<'v>,
    underlying: Object<'v>,
    exception: Value<'v>,
    this: Object<'v>,
) -> Result<bool> {
    if underlying.field(continuation::RESUMPTION).is_null() {
        return Ok(false);
    } else if handler != underlying.into()
        && let Some(Callee::Pmc(method)) =
            pmc::object::find_method(vm, handler, strings::ascii(vm, "can_handle")?)?
    {
        let answer =
            vm.ask(method, Values::from_iter([handler.into(), exception.into()]))?.positional[0];
        return Ok(!crate::ops::compare::is_null(answer) && answer.to_bool(vm)?);
    }
    Ok(passes_filter(underlying, this))
}

fn passes_filter(handler: Object<'_>, this: Object<'_>) -> bool {
    let (class, severity, most) =
        (int(this, exception::TYPE), int(this, exception::SEVERITY), int(handler, MAX_SEVERITY));
    let lists = |field| {
        let types = handler.field(field).object()?.vector()?;
        let mut types = (0..).map_while(|place| types.get::<i64>(place));
        Some(types.any(|listed| listed == class || listed == class | ALL_OF_A_KIND))
    };
    severity >= int(handler, MIN_SEVERITY)
        && (most <= 0 || severity <= most)
        && lists(TYPES) != Some(false)
        && lists(TYPES_EXCEPT) != Some(true)
}

fn invocant(this: Value<'_>) -> Result<Object<'_>> {
    super::built_in(this, Type::ExceptionHandler)
        .ok_or_else(|| error!("the invocant is not an ExceptionHandler"))
}

fn severity<'v, const FIELD: usize>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let this = invocant(this)?;
    if let Some(severity) = optional(arguments)? {
        this.set_field(&vm.heap, FIELD, Value::int(&vm.heap, severity.to_int(vm)?)?);
    }
    Ok(Some(int(this, FIELD).into()))
}

fn list_types<'v, const FIELD: usize>(
    vm: &'v Vm,
    this: Value<'v>,
    types: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let list = Vector::new(&vm.heap, Shape::Ints, Type::Internal as u16)?;
    types.iter().try_for_each(|class| Ok::<(), Throw>(list.push(&vm.heap, class.to_int(vm)?)?))?;
    invocant(this)?.set_field(
        &vm.heap,
        FIELD,
        if types.is_empty() { Value::NULL } else { list.object().into() },
    );
    Ok(None)
}

pub(crate) struct ExceptionHandler;

impl Vtable for ExceptionHandler {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(at(vm, Value::NULL)?.object())
    }

    /// The argument is a type to take, or a key or an array of them.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        let types: Vec<Datum<'v>> = match argument.plain() {
            Datum::Pmc(list) => {
                match pmc::resolve(list).filter(|key| Type::of(*key) == Type::Key) {
                    Some(key) => pmc::aggregate::key::parts(key).collect(),
                    None => {
                        pmc::array::elements(list, "an ExceptionHandler's list of types")?.collect()
                    }
                }
            }
            only => vec![only],
        };
        list_types::<TYPES>(vm, this.into(), &types).map(|_| Some(()))
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Continuation)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["invokable"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("min_severity", Method::Leaf(severity::<MIN_SEVERITY>)),
            ("max_severity", Method::Leaf(severity::<MAX_SEVERITY>)),
            ("handle_types", Method::Leaf(list_types::<TYPES>)),
            ("handle_types_except", Method::Leaf(list_types::<TYPES_EXCEPT>)),
            (
                "can_handle",
                Method::Leaf(|vm, this, arguments| {
                    let exception =
                        super::built_in(exactly::<1>(arguments)?[0].to_pmc(vm)?, Type::Exception);
                    let this = invocant(this)?;
                    Ok(Some(
                        exception.is_some_and(|exception| passes_filter(this, exception)).into(),
                    ))
                }),
            ),
        ]
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        continuation::Continuation.get_bool(vm, this)
    }

    /// Programs set a handler to 0 to use it again. Ours never need that.
    fn set_value<'v>(&self, _: &'v Vm, _: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(matches!(value, Datum::Int(_)).then_some(()))
    }

    fn get_integer<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<i64> {
        Ok(Some(0))
    }
}
