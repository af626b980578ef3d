//! Inheritance: parents, and the C3 order of a class's ancestors.
//!
//! A class works out its order when it is first wanted, and again if an ancestor's parents have
//! changed since. The first instance fixes it, as the layout of instances depends on it.

use foldhash::HashMap;
use pct_heap::{Text, Value, Word};

use super::cache;
use super::class::{Class, Part};
use super::parts::{list, spells};
use crate::error::Result;
use crate::vm::Vm;

impl<'v> Class<'v> {
    /// The class, and then its ancestors.
    #[inline]
    pub(crate) fn order(self, vm: &'v Vm) -> Result<impl DoubleEndedIterator<Item = Self> + Clone> {
        if !self.knows_order(vm) {
            self.work_out_order(vm)?;
        }
        Ok(self.classes(Part::Order))
    }

    #[inline]
    fn knows_order(self, vm: &'v Vm) -> bool {
        self.is_instantiated()
            || self.get(Part::OrderStamp) == Value::small(vm.objects.hierarchy.get())
    }

    #[cold]
    fn work_out_order(self, vm: &'v Vm) -> Result<()> {
        let mut pending = vec![self];
        while let Some(&class) = pending.last() {
            match class.classes(Part::Parents).find(|parent| !parent.knows_order(vm)) {
                Some(parent) => pending.push(parent),
                None => {
                    let parents: Vec<Self> = class.classes(Part::Parents).collect();
                    class.set(vm, Part::Order, class.linearize(vm, &parents)?);
                    class.set(vm, Part::OrderStamp, Value::small(vm.objects.hierarchy.get()));
                    pending.pop();
                }
            }
        }
        Ok(())
    }

    /// C3: merges the parents' orders and the list of parents, each time taking the first head that
    /// no list has further on.
    fn linearize(self, vm: &'v Vm, parents: &[Self]) -> Result<Value<'v>> {
        let mut lists: Vec<Vec<Value<'v>>> = Vec::new();
        for parent in parents {
            lists.push(parent.order(vm)?.rev().map(Value::from).collect());
        }
        lists.push(parents.iter().rev().map(|&parent| parent.into()).collect());
        let mut times_behind = HashMap::<u64, usize>::default();
        for class in lists.iter().flat_map(|list| list.iter().rev().skip(1)) {
            *times_behind.entry(class.bits()).or_default() += 1;
        }
        let mut order = vec![self.into()];
        while lists.iter().any(|list| !list.is_empty()) {
            let mut heads = lists.iter().filter_map(|list| list.last().copied());
            let next = heads.find(|head| times_behind.get(&head.bits()).is_none_or(|&n| n == 0));
            let next = next.ok_or_else(
                || error!(IllInherit: "Could not build C3 linearization: ambiguous hierarchy"),
            )?;
            for list in lists.iter_mut().filter(|list| list.last() == Some(&next)) {
                list.pop();
                if let Some(head) = list.last() {
                    times_behind.entry(head.bits()).and_modify(|times| *times -= 1);
                }
            }
            order.push(next);
        }
        list(vm, order)
    }

    /// Changes the parents, unless they can be put in no order.
    pub(super) fn set_parents(self, vm: &'v Vm, parents: &[Self]) -> Result<()> {
        let order = self.linearize(vm, parents)?;
        self.set(vm, Part::Parents, list(vm, parents.iter().map(|&parent| parent.into()))?);
        parents.iter().for_each(|parent| parent.set(vm, Part::HasChildren, Value::small(1)));
        let changes = &vm.objects.hierarchy;
        if !self.get(Part::HasChildren).is_null() {
            changes.set(changes.get().wrapping_add(1));
        }
        self.set(vm, Part::Order, order);
        self.set(vm, Part::OrderStamp, Value::small(changes.get()));
        Ok(())
    }

    pub(crate) fn add_parent(self, vm: &'v Vm, parent: Value<'v>) -> Result<()> {
        self.check_open()?;
        let name = self.full_name();
        if parent.is_null() {
            return Err(error!(UnexpectedNull: "Parent of '{name}' is null"));
        }
        let Some(parent) = Class::of(parent).filter(|parent| !parent.is_role()) else {
            let parent = crate::datum::Datum::Pmc(parent).to_text(vm)?;
            return Err(error!("Parent '{parent}' of '{name}' isn't a Class"));
        };
        let mut parents: Vec<Self> = self.classes(Part::Parents).collect();
        if parent == self {
            return Err(error!("Can't be own parent"));
        } else if parents.contains(&parent) {
            return Err(error!(
                "The class '{name}' already has a parent class '{}'. It may have been supplied by a role",
                parent.full_name()
            ));
        } else if parent.descends_from(vm, self)? {
            return Err(error!(
                "Loop in class hierarchy: '{name}' is an ancestor of '{}'",
                parent.full_name()
            ));
        }
        parents.push(parent);
        cache::invalidate(vm);
        self.set_parents(vm, &parents)
    }

    pub(crate) fn remove_parent(self, vm: &'v Vm, parent: Value<'v>) -> Result<()> {
        self.check_open()?;
        let parent = Class::of(parent).ok_or_else(|| error!("Parent isn't a Class"))?;
        let (gone, kept): (Vec<Self>, Vec<Self>) =
            self.classes(Part::Parents).partition(|&other| other == parent);
        if gone.is_empty() {
            return Err(error!("Can't remove_parent: is not a parent"));
        }
        cache::invalidate(vm);
        self.set_parents(vm, &kept)
    }

    /// Whether this is `ancestor` or inherits from it.
    #[inline]
    pub(crate) fn descends_from(self, vm: &'v Vm, ancestor: Self) -> Result<bool> {
        Ok(self.order(vm)?.any(|class| class == ancestor))
    }

    /// Whether this or an ancestor is called `name`, in whatever language.
    pub(crate) fn descends_from_named(self, vm: &'v Vm, name: Text<'v>) -> Result<bool> {
        Ok(!name.is_empty() && self.order(vm)?.any(|class| class.full_name() == name))
    }

    /// Whether this or an ancestor has a role that `matches`, however indirectly.
    fn has_role(self, vm: &'v Vm, matches: impl Fn(Self) -> bool) -> Result<bool> {
        Ok(self.order(vm)?.any(|class| matches(class) || class.classes(Part::Roles).any(&matches)))
    }

    /// Whether this is `role`, or has it or inherits it.
    pub(crate) fn does(self, vm: &'v Vm, role: Self) -> Result<bool> {
        self.has_role(vm, |other| other == role)
    }

    /// The same by name, which may also be that of a built-in type's role.
    pub(crate) fn does_named(self, vm: &'v Vm, name: Text<'v>) -> Result<bool> {
        self.has_role(vm, |role| match role.builtin() {
            Some(builtin) => builtin.vtable().roles(builtin).iter().any(|role| spells(name, role)),
            None => !name.is_empty() && (role.name() == name || role.full_name() == name),
        })
    }
}
