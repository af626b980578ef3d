//! Composition: a role's methods and attributes are copied into a class, or into another role.

use pct_heap::{Text, Value};

use super::class::{Class, Part};
use super::multi;
use super::parts::{as_text, entries_of, items, texts_of};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::vm::{Vm, vector};

impl<'v> Class<'v> {
    /// Composes `role`, without the methods in the array `excluded`, and with the further names that
    /// the hash `aliases` gives. Either may be null. After a conflict, nothing has changed.
    pub(crate) fn add_role(
        self,
        vm: &'v Vm,
        role: Value<'v>,
        excluded: Value<'v>,
        aliases: Value<'v>,
    ) -> Result<()> {
        let role = Class::of(role).ok_or_else(|| error!("Only a Role can be composed"))?;
        if self.classes(Part::Roles).any(|other| other == role) {
            return Ok(());
        }
        let mut excluded = texts_of(vm, excluded, "exclude_method")?;
        excluded.extend(items(self.get(Part::Resolved)).map(as_text));
        let own = role.table(Part::Methods);
        let mut offered: Vec<_> =
            own.entries().filter(|(name, _)| !excluded.contains(name)).collect();
        for (name, alias) in entries_of(aliases).unwrap_or_default() {
            let alias = Datum::Pmc(alias).to_text(vm)?;
            offered.extend(own.get(name).map(|method| (alias, method)));
        }
        let methods = self.merge(vm, offered)?;
        for (name, kind) in role.table(Part::Attributes).entries() {
            if self.table(Part::Attributes).get(name).is_none() {
                self.add_attribute(vm, name, kind)?;
            }
        }
        for (name, method) in methods.entries() {
            self.define(vm, Part::Methods, name, method)?;
        }
        let roles: Vec<Self> = std::iter::once(role).chain(role.classes(Part::Roles)).collect();
        for role in roles {
            if self.classes(Part::Roles).all(|other| other != role) {
                vector(self.get(Part::Roles)).push(&vm.heap, Value::from(role))?;
            }
        }
        Ok(())
    }

    /// What each offered name will stand for. A MultiSub takes in a method of its name.
    fn merge(self, vm: &'v Vm, offered: Vec<(Text<'v>, Value<'v>)>) -> Result<Hash<'v>> {
        let merged = Hash::new(vm)?;
        for (name, method) in offered {
            let method = match merged.get(name).or_else(|| self.table(Part::Methods).get(name)) {
                Some(other) if other != method => {
                    multi::joined(vm, other, method)?.ok_or_else(|| {
                        error!(RoleCompositionMethodConflict:
                        "A conflict occurred during role composition due to method '{name}'")
                    })?
                }
                _ => method,
            };
            merged.insert(vm, name, method)?;
        }
        Ok(merged)
    }
}
