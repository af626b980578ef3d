//! Whether two arrays or two hashes have equal contents.
//!
//! Pairs wait in a list, so depth costs no native stack. A pair that is met again is either being
//! compared or already found equal, so cycles end.

use foldhash::HashSet;
use pct_heap::{Object, Value, Word};

use super::hash::Hash;
use super::{array, check_depth};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops::compare;
use crate::pmc::vtable::{Comparison, Reply};
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// The `is_equal` of an array or a hash. Against a number or a string it has none.
pub(super) fn reply<'v>(
    vm: &'v Vm,
    this: Object<'v>,
    other: Datum<'v>,
    how: Comparison,
) -> Reply<bool> {
    let (Datum::Pmc(other), Comparison::Natural) = (other, how) else { return Ok(None) };
    check_depth()?;
    let mut pairs = Pairs::default();
    if !pairs.may_match(vm, Datum::Pmc(this.into()), other.into())? {
        return Ok(Some(false));
    }
    while let Some((left, right)) = pairs.containers.pop() {
        if !pairs.open(vm, left, right)? {
            return Ok(Some(false));
        }
    }
    let answers =
        vm.each(pairs.others.into_iter(), |(left, right)| compare::pmc_eq(vm, left, right))?;
    Ok(Some(!answers.contains(&false)))
}

#[derive(Default)]
struct Pairs<'v> {
    /// Arrays or hashes, each pair of one type.
    containers: Vec<(Object<'v>, Object<'v>)>,
    seen: HashSet<[u64; 2]>,
    /// Pairs whose comparison may run an override.
    others: Vec<(Value<'v>, Datum<'v>)>,
}

impl<'v> Pairs<'v> {
    /// False if the two differ. Otherwise what is left to check has been noted.
    fn may_match(&mut self, vm: &'v Vm, left: Datum<'v>, right: Datum<'v>) -> Result<bool> {
        match (left, right) {
            (Datum::Pmc(left), Datum::Pmc(right))
                if left == right || left.is_null() || right.is_null() =>
            {
                return Ok(left == right);
            }
            (Datum::Str(left), Datum::Str(right)) => {
                return Ok(left.is_null() == right.is_null() && left == right);
            }
            _ => {}
        }
        Ok(match (left.plain(), right.plain()) {
            (Datum::Int(left), Datum::Int(right)) => left == right,
            (Datum::Num(left), Datum::Num(right)) => left.get() == right.get(),
            (Datum::Str(left), Datum::Str(right)) => left == right,
            _ => {
                let (left, right) = (left.to_immutable(vm)?, right.to_immutable(vm)?);
                let is_container =
                    |this: &Object<'v>| this.vector().is_some() || Hash::of(*this).is_some();
                match (pmc::resolve(left).filter(is_container), pmc::resolve(right)) {
                    (Some(this), Some(that)) if Type::of(this) == Type::of(that) => {
                        if self.seen.insert([left.bits(), right.bits()]) {
                            self.containers.push((this, that));
                        }
                    }
                    (Some(_), _) => return Ok(false),
                    (None, _) => self.others.push((left, right.into())),
                }
                true
            }
        })
    }

    fn open(&mut self, vm: &'v Vm, left: Object<'v>, right: Object<'v>) -> Result<bool> {
        if let (Some(left), Some(right)) = (left.vector(), right.vector()) {
            let pairs =
                (0..left.len()).filter_map(|at| array::get(left, at).zip(array::get(right, at)));
            return Ok(left.len() == right.len() && self.all_may_match(vm, pairs)?);
        }
        let (Some(left), Some(right)) = (Hash::of(left), Hash::of(right)) else { return Ok(false) };
        if left.len() != right.len() {
            return Ok(false);
        }
        let layout = left.layout();
        let pairs = vm.each(left.pairs(), |(key, value)| {
            Ok(right.read(vm, layout.key(key))?.map(|other| (layout.value(value), other)))
        })?;
        Ok(pairs.iter().all(Option::is_some)
            && self.all_may_match(vm, pairs.into_iter().flatten())?)
    }

    fn all_may_match(
        &mut self,
        vm: &'v Vm,
        pairs: impl Iterator<Item = (Datum<'v>, Datum<'v>)>,
    ) -> Result<bool> {
        for (left, right) in pairs {
            if !self.may_match(vm, left, right)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
