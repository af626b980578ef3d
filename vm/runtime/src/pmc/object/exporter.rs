//! The Exporter: remembers a source, a destination and the globals to copy between them.

use pct_heap::{Object, Value};

use super::namespace::Namespace;
use super::namespace_pmc::{export, renamings};
use super::parts::{spells, table_of};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, optional};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::Vm;

/// The names of the fields, which are also those of the accessors and of `import`'s arguments.
const FIELDS: [&str; 3] = ["source", "destination", "globals"];
const SOURCE: usize = 0;
const DESTINATION: usize = 1;
const GLOBALS: usize = 2;

pub(crate) struct Exporter;

impl Vtable for Exporter {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(
            vm.heap.record(class as u16, &[Value::NULL, Namespace::current(vm).0, Value::NULL])?,
        ))
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("source", Method::Leaf(access::<SOURCE>)),
            ("destination", Method::Leaf(access::<DESTINATION>)),
            ("globals", Method::Leaf(access::<GLOBALS>)),
            ("import", Method::General(import)),
        ]
    }
}

fn this(invocant: Value<'_>) -> Result<Object<'_>> {
    pmc::resolve(invocant)
        .filter(|this| Type::of(*this) == Type::Exporter)
        .ok_or_else(|| error!("the invocant is not an Exporter"))
}

fn access<'v, const FIELD: usize>(
    vm: &'v Vm,
    invocant: Value<'v>,
    arguments: &[Datum<'v>],
) -> Reply<Datum<'v>> {
    match optional(arguments)? {
        Some(&value) => set(vm, this(invocant)?, FIELD, value).map(|()| None),
        None => Ok(Some(this(invocant)?.field(FIELD).into())),
    }
}

fn set<'v>(vm: &'v Vm, this: Object<'v>, field: usize, value: Datum<'v>) -> Result<()> {
    let value = if field == GLOBALS {
        globals(vm, value)?
    } else {
        let namespace = Namespace::of(value.to_pmc(vm)?);
        namespace.ok_or_else(|| error!("{} must be a NameSpace PMC", FIELDS[field]))?.0
    };
    this.set_field(&vm.heap, field, value);
    Ok(())
}

/// A hash from old names to new ones, given a hash, an array or a string of words; null for none.
fn globals<'v>(vm: &'v Vm, given: Datum<'v>) -> Result<Value<'v>> {
    let names = match given.plain() {
        Datum::Str(words) => strings::as_str(words)
            .split_ascii_whitespace()
            .map(|word| strings::new(vm, word).map(|name| (name, name)))
            .collect::<Result<_>>()?,
        _ => {
            let given = given.to_pmc(vm)?;
            renamings(vm, given)?
                .ok_or_else(|| error!("Invalid type {} in globals()", super::class_name(given)))?
        }
    };
    if names.is_empty() {
        return Ok(Value::NULL);
    }
    let boxed =
        vm.each(names.into_iter(), |(name, alias)| Ok((name, Datum::Str(alias).to_pmc(vm)?)))?;
    table_of(vm, boxed)
}

fn import<'v>(vm: &'v Vm, invocant: Value<'v>, arguments: Values<'v>) -> Result<Values<'v>> {
    let this = this(invocant)?;
    for &(name, value) in &arguments.named {
        let field = FIELDS.iter().position(|field| spells(name, field));
        let field = field
            .ok_or_else(|| error!("too many named arguments: no parameter is called '{name}'"))?;
        set(vm, this, field, value)?;
    }
    let source =
        Namespace::of(this.field(SOURCE)).ok_or_else(|| error!("source namespace not set"))?;
    export(vm, source, this.field(DESTINATION), this.field(GLOBALS)).map(|()| Values::default())
}
