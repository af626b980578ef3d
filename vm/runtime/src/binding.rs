//! The general calling convention: matches any arguments to any parameters.
//!
//! Results are bound by the same rules, but leniently. Calls that pass the very types that are
//! wanted, by position, never come here.

use pct_bytecode::{Bank, Binding, Literal, Parameter, Passing};
use pct_heap::{Text, Value};
use smallvec::SmallVec;

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::control::context;
use crate::pmc::hash::Hash;
use crate::pmc::object::language::mapped_aggregate;
use crate::pmc::{self, array};
use crate::vm::Vm;

/// Values on their way into a sub or out of one.
#[derive(Clone, Default)]
pub(crate) struct Values<'v> {
    pub(crate) positional: SmallVec<[Datum<'v>; 6]>,
    pub(crate) named: Vec<(Text<'v>, Datum<'v>)>,
}

/// Whether values must match what receives them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Too many or too few is an error.
    Arguments,
    /// Extra values are dropped, and missing ones are zero.
    Results,
}

impl<'v> FromIterator<Datum<'v>> for Values<'v> {
    fn from_iter<I: IntoIterator<Item = Datum<'v>>>(values: I) -> Self {
        Self { positional: values.into_iter().collect(), named: Vec::new() }
    }
}

impl<'v> Values<'v> {
    /// Adds an argument. `name` gives its name, if it has one.
    #[inline]
    pub(crate) fn pass(
        &mut self,
        vm: &'v Vm,
        value: Datum<'v>,
        passing: &Passing,
        name: impl FnOnce() -> Datum<'v>,
    ) -> Result<()> {
        match passing {
            Passing::Positional => self.positional.push(value),
            Passing::Named(_) => self.named.push((name().to_text(vm)?, value)),
            Passing::Flat => self.positional.extend(array::elements(value.to_pmc(vm)?, ":flat")?),
            Passing::CallSig => *self = context::values_of(value.to_pmc(vm)?)?,
            Passing::FlatNamed => {
                let hash = pmc::resolve(value.to_pmc(vm)?).and_then(Hash::of);
                let hash = hash.ok_or_else(|| error!(":flat :named needs a hash"))?;
                self.named.extend(hash.entries().map(|(name, value)| (name, value.into())));
            }
        }
        Ok(())
    }

    /// The values, for a callee that takes none by name.
    pub(crate) fn only_positional(&self) -> Result<&[Datum<'v>]> {
        match self.named.first() {
            Some((name, _)) => {
                Err(error!("too many named arguments: no parameter is called '{name}'"))
            }
            None => Ok(&self.positional),
        }
    }

    /// One record that holds them all exactly: the number of positional values, and then a bank and
    /// a value for each of those, and for each name and named value.
    pub(crate) fn pack(&self, vm: &'v Vm) -> Result<Value<'v>> {
        let mut fields = SmallVec::<[Value<'v>; 16]>::new();
        fields.push(Value::small(self.positional.len() as u32));
        let named = self.named.iter().flat_map(|&(name, value)| [name.into(), value]);
        for datum in self.positional.iter().copied().chain(named) {
            fields.extend([Value::small(datum.bank() as u32), datum.to_field(vm)?]);
        }
        Ok(vm.heap.record(pmc::Type::Internal as u16, &fields)?.into())
    }

    /// The inverse of [`Self::pack`]. Null has no values.
    pub(crate) fn unpack(packed: Value<'v>) -> Self {
        let Some(record) = packed.object() else { return Self::default() };
        let number = |field| record.field(field).as_small().unwrap_or(0) as usize;
        let mut all = (1..record.field_count())
            .step_by(2)
            .map(|at| Datum::from_field(Bank::ALL[number(at)], record.field(at + 1)));
        let mut values: Self = all.by_ref().take(number(0)).collect();
        while let (Some(Datum::Str(name)), Some(value)) = (all.next(), all.next()) {
            values.named.push((name, value));
        }
        values
    }

    /// Calls `receive` once for each parameter, in order, with the bits for its register.
    pub(crate) fn bind(
        mut self,
        vm: &'v Vm,
        parameters: &[Parameter],
        strictness: Strictness,
        mut receive: impl FnMut(&Parameter, u64),
    ) -> Result<()> {
        let strict = !parameters.is_empty()
            && match strictness {
                Strictness::Arguments => !vm.control.ignores_argument_counts.get(),
                Strictness::Results => vm.control.counts_results.get(),
            };
        let passed = self.positional.len();
        let mut positional = self.positional.iter().copied();
        let mut was_passed = false;
        for parameter in parameters {
            let found = match &parameter.binding {
                Binding::Required | Binding::Optional => positional.next(),
                Binding::Flag => Some(was_passed.into()),
                Binding::Slurpy => {
                    Some(mapped_aggregate(vm, array::of_pmcs(vm, positional.by_ref())?)?.into())
                }
                Binding::Named(name) | Binding::OptionalNamed(name) => {
                    take_named(&mut self.named, name)?.or_else(|| positional.next())
                }
                Binding::CallSig => {
                    positional.by_ref().for_each(drop);
                    let all = Values {
                        positional: self.positional.clone(),
                        named: std::mem::take(&mut self.named),
                    };
                    Some(context::signature(vm, &all)?.into())
                }
                Binding::SlurpyNamed => {
                    Some(mapped_aggregate(vm, slurp_named(vm, &mut self.named)?)?.into())
                }
            };
            match &parameter.binding {
                _ if found.is_some() || !strict => {}
                Binding::Required => {
                    let wanted =
                        parameters.iter().filter(|each| each.binding == Binding::Required).count();
                    return Err(error!(
                        "too few positional arguments: {passed} passed, {wanted} (or more) expected"
                    ));
                }
                Binding::Named(name) => {
                    return Err(error!(
                        "too few named arguments: no argument for required parameter '{}'",
                        name.chars
                    ));
                }
                _ => {}
            }
            was_passed = found.is_some();
            let bank = parameter.register.bank;
            receive(parameter, found.unwrap_or(Datum::zero(bank)).to_bits(vm, bank)?);
        }
        match (positional.len(), self.named.first()) {
            (0, None) => Ok(()),
            _ if !strict => Ok(()),
            (0, Some((name, _))) => {
                Err(error!("too many named arguments: no parameter is called '{name}'"))
            }
            (extra, _) => Err(error!(
                "too many positional arguments: {passed} passed, {} expected",
                passed - extra
            )),
        }
    }
}

fn take_named<'v>(
    named: &mut Vec<(Text<'v>, Datum<'v>)>,
    name: &Literal,
) -> Result<Option<Datum<'v>>> {
    let mut found = named.extract_if(.., |(other, _)| other.chars().iter().eq(name.chars.chars()));
    match (found.next(), found.next()) {
        (first, None) => Ok(first.map(|(_, value)| value)),
        _ => Err(error!("duplicate named argument '{}' in call", name.chars)),
    }
}

fn slurp_named<'v>(vm: &'v Vm, named: &mut Vec<(Text<'v>, Datum<'v>)>) -> Result<Value<'v>> {
    let hash = Hash::new(vm)?;
    named.drain(..).try_for_each(|(name, value)| hash.insert(vm, name, value.to_pmc(vm)?))?;
    Ok(hash.into())
}
