//! Lexicals by name. A LexPad is a view of a context's, and a LexInfo of a routine's.

use pct_bytecode::{Bank, Lexical};
use pct_heap::{Object, Text, Value};

use super::{context, sub};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Method, Type, Vtable, array};
use crate::strings;
use crate::vm::Vm;

/// One lexical of one context.
#[derive(Clone, Copy)]
pub(crate) struct Variable<'v> {
    context: Object<'v>,
    number: usize,
    pub(crate) bank: Bank,
}

fn declared<'v>(vm: &'v Vm, context: Object<'v>) -> &'v [Lexical] {
    sub::routine_of(context::sub_of(context.into()))
        .map_or(&[], |routine| &vm.program.header(routine).lexicals)
}

fn names(lexicals: &[Lexical]) -> impl Iterator<Item = (usize, &String)> {
    lexicals.iter().enumerate().flat_map(|(number, each)| {
        [&each.name].into_iter().chain(&each.aliases).map(move |name| (number, name))
    })
}

impl<'v> Variable<'v> {
    #[inline]
    pub(crate) fn numbered(vm: &'v Vm, context: Object<'v>, number: usize) -> Option<Self> {
        let lexical = declared(vm, context)
            .get(number)
            .filter(|_| context::LEXICALS + number < context.field_count());
        lexical.map(|lexical| Self { context, number, bank: lexical.bank })
    }

    pub(crate) fn named(vm: &'v Vm, context: Object<'v>, name: &str) -> Option<Self> {
        Self::numbered(
            vm,
            context,
            names(declared(vm, context)).find(|(_, other)| *other == name)?.0,
        )
    }

    #[inline]
    pub(crate) fn get(self) -> Datum<'v> {
        Datum::from_field(self.bank, self.context.field(context::LEXICALS + self.number))
    }

    /// Fails unless the lexical is of `bank`.
    #[inline]
    pub(crate) fn of_bank(self, vm: &'v Vm, bank: Bank) -> Result<Self> {
        let name = || &declared(vm, self.context)[self.number].name;
        if bank == self.bank {
            Ok(self)
        } else {
            Err(
                error!(LexNotFound: "Lexical '{}' is of wrong register type in lexical lookup", name()),
            )
        }
    }

    #[inline]
    pub(crate) fn set(self, vm: &'v Vm, value: Datum<'v>) -> Result<()> {
        self.of_bank(vm, value.bank())?;
        self.context.set_field(&vm.heap, context::LEXICALS + self.number, value.to_field(vm)?);
        Ok(())
    }
}

/// The LexPad of `context`, or null if its sub has no lexicals.
pub(super) fn pad<'v>(vm: &'v Vm, context: Value<'v>) -> Result<Value<'v>> {
    match sub::routine_of(context::sub_of(context)).is_some_and(|routine| has_lexicals(vm, routine))
    {
        true => Ok(vm.heap.record(Type::LexPad as u16, &[context])?.into()),
        false => Ok(Value::NULL),
    }
}

/// The LexInfo of `routine`, or null if it has no lexicals.
pub(super) fn info(vm: &Vm, routine: u32) -> Result<Value<'_>> {
    Ok(if has_lexicals(vm, routine) {
        vm.heap.record(Type::LexInfo as u16, &[Value::small(routine)])?.into()
    } else {
        Value::NULL
    })
}

fn has_lexicals(vm: &Vm, routine: u32) -> bool {
    let header = vm.program.header(routine);
    header.flags.lex || !header.lexicals.is_empty()
}

fn variable<'v>(vm: &'v Vm, pad: Object<'v>, name: Datum<'v>) -> Result<Option<Variable<'v>>> {
    let name = strings::as_str(name.to_text(vm)?);
    Ok(pad.field(0).object().and_then(|context| Variable::named(vm, context, &name)))
}

fn lexicals_of<'v>(vm: &'v Vm, this: Object<'v>) -> &'v [Lexical] {
    let routine =
        this.field(0).as_small().or_else(|| sub::routine_of(context::sub_of(this.field(0))));
    routine.map_or(&[], |routine| &vm.program.header(routine).lexicals)
}

pub(crate) struct LexPad;

impl Vtable for LexPad {
    /// A pad that belongs to no call has no lexicals.
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        LexInfo.instantiate(vm, class)
    }

    fn init<'v>(&self, _: &'v Vm, _: Object<'v>, info: Datum<'v>) -> Reply<()> {
        Ok(matches!(info, Datum::Pmc(info) if Type::of_value(info) == Some(Type::LexInfo))
            .then_some(()))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            (
                "get_lexinfo",
                Method::Leaf(|vm, this, _| {
                    let routine = pmc::resolve(this)
                        .and_then(|this| sub::routine_of(context::sub_of(this.field(0))));
                    routine.map(|routine| info(vm, routine).map(Datum::Pmc)).transpose()
                }),
            ),
            (
                "register_type",
                Method::Leaf(|vm, this, arguments| {
                    let found = pmc::resolve(this)
                        .map(|this| variable(vm, this, exactly::<1>(arguments)?[0]))
                        .transpose()?
                        .flatten();
                    Ok(Some(Datum::Int(found.map_or(-1, |found| found.bank as i64))))
                }),
            ),
        ]
    }

    fn get_bool<'v>(&self, _: &'v Vm, _: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(names(lexicals_of(vm, this)).count() as i64))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(variable(vm, this, key)?.is_some()))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(Some(variable(vm, this, key)?.map_or(Value::NULL.into(), Variable::get)))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let Some(found) = variable(vm, this, key)? else {
            return Err(error!(LexNotFound: "Lexical '{}' not found", key.to_text(vm)?));
        };
        found
            .set(vm, if found.bank == Bank::P { value.to_pmc(vm)?.into() } else { value })
            .map(Some)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        let all = pmc::hash::Hash::new(vm)?;
        for (_, name) in names(lexicals_of(vm, this)) {
            let name = strings::new(vm, name)?;
            all.insert(
                vm,
                name,
                variable(vm, this, name.into())?
                    .map_or(Ok(Value::NULL), |found| found.get().to_pmc(vm))?,
            )?;
        }
        crate::ops::aggregate::iter(vm, all.into()).map(Some)
    }
}

pub(crate) struct LexInfo;

impl Vtable for LexInfo {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        LexPad.elements(vm, this)
    }

    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        match what.map(strings::as_str).as_deref() {
            Some("symbols") => array::of_strings(
                vm,
                names(lexicals_of(vm, this)).map(|(_, name)| strings::new(vm, name)),
            )
            .map(Some),
            other => Err(error!("Unknown introspection value '{}'", other.unwrap_or_default())),
        }
    }
}
