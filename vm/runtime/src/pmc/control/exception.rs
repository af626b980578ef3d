//! Exceptions, and the ops that throw them.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::trace;
use crate::Fault;
use crate::datum::Datum;
use crate::error::{Cause, Result};
use crate::pmc::vtable::{Comparison, Reply, optional};
use crate::pmc::{Method, Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

/// The attributes, in the order of an exception's fields.
const ATTRIBUTES: [(&str, Bank); 11] = [
    ("type", Bank::I),
    ("severity", Bank::I),
    ("exit_code", Bank::I),
    ("handled", Bank::I),
    ("message", Bank::S),
    ("payload", Bank::P),
    ("id", Bank::I),
    ("birthtime", Bank::N),
    ("resume", Bank::P),
    ("backtrace", Bank::P),
    ("thrower", Bank::P),
];
pub(super) const TYPE: usize = 0;
pub(super) const SEVERITY: usize = 1;
pub(super) const EXIT_CODE: usize = 2;
pub(super) const MESSAGE: usize = 4;
const PAYLOAD: usize = 5;
const ID: usize = 6;
const BIRTHTIME: usize = 7;
/// The fields so far are plain data, which can be frozen.
pub(crate) const DATA_FIELDS: usize = 8;
pub(super) const RESUME: usize = 8;
pub(super) const THROWER: usize = 10;
/// Where it was first thrown.
pub(super) const TRACE: usize = 11;
/// The context of the handler that has it, and that handler's place there.
pub(super) const HANDLER_CONTEXT: usize = 12;
pub(super) const HANDLER_PLACE: usize = 13;
const FIELDS: usize = 14;

/// The severities and the type that the VM itself acts on.
pub(super) const ERROR: i64 = 2;
const DOOMED: i64 = 5;
pub(super) const EXIT: i64 = 6;
const CONTROL_EXIT: i64 = 65543;

pub(super) fn new<'v>(
    vm: &'v Vm,
    class: i64,
    severity: i64,
    message: Text<'v>,
) -> Result<Object<'v>> {
    let mut fields = [Value::NULL; FIELDS];
    (fields[TYPE], fields[SEVERITY], fields[MESSAGE]) =
        (Value::int(&vm.heap, class)?, Value::int(&vm.heap, severity)?, message.into());
    Ok(vm.heap.record(Type::Exception as u16, &fields)?)
}

pub(super) fn int(this: Object<'_>, field: usize) -> i64 {
    if let Datum::Int(int) = Datum::from_field(Bank::I, this.field(field)) { int } else { 0 }
}

fn raise<'v>(vm: &'v Vm, exception: Value<'v>, again: bool) -> Result<()> {
    let is_exception = super::built_in(exception, Type::Exception).is_some();
    if is_exception {
        Err(Cause::Raise { exception: vm.heap.hold(exception), again }.into())
    } else {
        Err(error!("Not a throwable object"))
    }
}

pub(crate) fn throw<'v>(vm: &'v Vm, exception: Value<'v>) -> Result<()> {
    super::built_in(exception, Type::Exception)
        .inspect(|this| this.set_field(&vm.heap, RESUME, Value::NULL));
    raise(vm, exception, false)
}

pub(crate) fn throw_with<'v>(vm: &'v Vm, exception: Value<'v>, resume: Value<'v>) -> Result<()> {
    super::built_in(exception, Type::Exception)
        .inspect(|this| this.set_field(&vm.heap, RESUME, resume));
    raise(vm, exception, false)
}

pub(crate) fn rethrow<'v>(vm: &'v Vm, exception: Value<'v>) -> Result<()> {
    raise(vm, exception, true)
}

pub(crate) fn die<'v>(vm: &'v Vm, message: Datum<'v>) -> Result<()> {
    let message =
        if crate::ops::compare::is_null(message) { Text::NULL } else { message.to_text(vm)? };
    raise(vm, new(vm, Fault::Die as i64, ERROR, message)?.into(), false)
}

pub(crate) fn die_with(vm: &Vm, severity: i64, class: i64) -> Result<()> {
    match severity {
        DOOMED => Err(Cause::Exit(class as i32).into()),
        _ => raise(vm, new(vm, class, severity, Text::NULL)?.into(), false),
    }
}

pub(crate) fn exit(vm: &Vm, status: i64) -> Result<()> {
    let exception = new(vm, CONTROL_EXIT, EXIT, Text::NULL)?;
    exception.set_field(&vm.heap, EXIT_CODE, Value::int(&vm.heap, status)?);
    raise(vm, exception.into(), false)
}

pub(crate) fn finalize(_: Value<'_>) {}

fn attribute(name: Text<'_>) -> Result<(usize, Bank)> {
    let wanted = strings::as_str(name);
    match ATTRIBUTES.iter().position(|(name, _)| *name == wanted) {
        Some(field) => Ok((field, ATTRIBUTES[field].1)),
        None if wanted == "handler_ctx" => {
            Err(error!("The attribute 'handler_ctx' cannot be read or set"))
        }
        None => Err(error!(AttribNotFound: "No such attribute '{name}'")),
    }
}

fn read<'v>(vm: &'v Vm, this: Object<'v>, (field, bank): (usize, Bank)) -> Result<Datum<'v>> {
    let value = Datum::from_field(bank, this.field(field));
    if field == MESSAGE && this.field(field).is_null() {
        strings::ascii(vm, "").map(Datum::Str)
    } else {
        Ok(value)
    }
}

fn write<'v>(
    vm: &'v Vm,
    this: Object<'v>,
    (field, bank): (usize, Bank),
    value: Datum<'v>,
) -> Reply<()> {
    this.set_field(&vm.heap, field, value.to_bank(vm, bank)?.to_field(vm)?);
    Ok(Some(()))
}

/// The method for the attribute in `FIELD`, which sets it or gives it.
fn accessor<'v, const FIELD: usize>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let (this, attribute) = (invocant(this)?, (FIELD, ATTRIBUTES[FIELD].1));
    optional(arguments)?.map(|&value| write(vm, this, attribute, value)).transpose()?;
    read(vm, this, attribute).map(Some)
}

fn invocant(this: Value<'_>) -> Result<Object<'_>> {
    super::built_in(this, Type::Exception).ok_or_else(|| error!("the invocant is not an Exception"))
}

fn annotations<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let all = trace::annotations(vm, trace::places(invocant(this)?.field(TRACE)).next())?;
    let key = optional(arguments)?.map(|key| key.to_text(vm)).transpose()?;
    Ok(Some(key.map_or(all.into(), |key| all.get(key).unwrap_or_default()).into()))
}

fn backtrace_strings<'v>(
    vm: &'v Vm,
    this: Value<'v>,
    _: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let leads = std::iter::once("current instr.:").chain(std::iter::repeat("called from Sub"));
    let places = trace::places(invocant(this)?.field(TRACE)).zip(leads);
    let lines: Vec<String> =
        places.map(|((routine, index), lead)| trace::describe(vm, lead, routine, index)).collect();
    Ok(Some(array::of_strings(vm, [strings::new(vm, &lines.join("\n"))].into_iter())?.into()))
}

pub(crate) struct Exception;

impl Vtable for Exception {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        new(vm, 0, ERROR, Text::NULL).map(Some)
    }

    /// A number is the type, and a string the message. A hash gives any attributes.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        let given = match argument.plain() {
            Datum::Pmc(given) => given,
            Datum::Str(_) => return write(vm, this, (MESSAGE, Bank::S), argument),
            _ => return write(vm, this, (TYPE, Bank::I), argument),
        };
        for (field, &(name, bank)) in ATTRIBUTES.iter().enumerate().filter(|_| !given.is_null()) {
            let value =
                crate::ops::aggregate::get(vm, given, strings::ascii(vm, name)?.into(), Bank::P)?;
            value.map(|value| write(vm, this, (field, bank), value)).transpose()?;
        }
        Ok(Some(()))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("annotations", Method::Leaf(annotations)),
            (
                "backtrace",
                Method::Leaf(|vm, this, _| {
                    Ok(Some(trace::entries(vm, invocant(this)?.field(TRACE))?.into()))
                }),
            ),
            ("backtrace_strings", Method::Leaf(backtrace_strings)),
            ("message", Method::Leaf(accessor::<MESSAGE>)),
            ("payload", Method::Leaf(accessor::<PAYLOAD>)),
            ("severity", Method::Leaf(accessor::<SEVERITY>)),
            ("type", Method::Leaf(accessor::<TYPE>)),
        ]
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    fn get_integer<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(int(this, ID)))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        read(vm, this, (MESSAGE, Bank::S))?.to_text(vm).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let field = [ID, BIRTHTIME, MESSAGE, MESSAGE][value.bank() as usize];
        write(vm, this, (field, ATTRIBUTES[field].1), value)
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        _: Comparison,
    ) -> Reply<bool> {
        let Datum::Pmc(other) = other else { return Ok(None) };
        let Some(other) = super::built_in(other, Type::Exception) else {
            return Ok(Some(false));
        };
        for (left, right) in (TYPE..=ID).map(|field| (this.field(field), other.field(field))) {
            if left != right
                && (left.is_null()
                    || right.is_null()
                    || !crate::ops::compare::pmc_eq(vm, left, right.into())?)
            {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        read(vm, this, attribute(key.to_text(vm)?)?).map(Some)
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        write(vm, this, attribute(key.to_text(vm)?)?, value)
    }

    fn get_attribute<'v>(&self, vm: &'v Vm, this: Object<'v>, name: Text<'v>) -> Reply<Value<'v>> {
        read(vm, this, attribute(name)?)?.to_pmc(vm).map(Some)
    }

    fn set_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        name: Text<'v>,
        value: Value<'v>,
    ) -> Reply<()> {
        write(vm, this, attribute(name)?, value.into())
    }
}
