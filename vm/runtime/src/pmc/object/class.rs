//! The meta-object: a name, parents, roles, methods, overrides and attributes.
//!
//! A Class, a Role and the PMCProxy of a built-in type are all this one record.

use pct_heap::{Object, Text, Value};

use super::namespace::Namespace;
use super::overrides::Slot;
use super::parts::{items, list, table, table_of, text_in};
use super::{cache, native};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::{self, Type};
use crate::strings;
use crate::vm::Vm;

/// The fields of the record.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// A number that no other class has. A proxy's is its type's.
    Id,
    /// The last part of the name.
    Name,
    /// The path from the language's namespace, joined by semicolons.
    FullName,
    Namespace,
    Parents,
    /// The class and its ancestors, in the order that methods are looked for.
    Order,
    /// The count of changes to the hierarchy when the order was worked out.
    OrderStamp,
    /// Null until another class inherits from this one.
    HasChildren,
    Roles,
    Methods,
    Overrides,
    /// Each attribute's type, or null.
    Attributes,
    /// The names of methods that the class defines in place of its roles'.
    Resolved,
    /// Null until the first instance is made. Then each slot's class and name, by turns.
    Layout,
    /// The field where instances have the built-in PMC that they extend, if they do.
    Delegate,
    /// The override of each [`Slot`], its own or inherited.
    Dispatch,
    /// Null, or the methods that an override of `find_method` has given.
    Supplied,
    /// Each ancestor's `init`, the most distant first.
    Inits,
    /// Likewise, each `init_pmc`.
    InitsWithArgument,
    /// The epoch that those four belong to.
    DispatchStamp,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Class<'v>(pub(super) Object<'v>);

impl<'v> From<Class<'v>> for Value<'v> {
    #[inline]
    fn from(class: Class<'v>) -> Self {
        class.0.into()
    }
}

impl<'v> Class<'v> {
    /// An anonymous Class, Role or PMCProxy with nothing in it.
    pub(crate) fn new(vm: &'v Vm, kind: Type) -> Result<Self> {
        let fields = [Value::NULL; Part::DispatchStamp as usize + 1];
        let class = Self(vm.heap.record(kind as u16, &fields)?);
        let count = &vm.objects.class_count;
        let id =
            count.replace(count.get().saturating_add(1)).saturating_add(Type::ALL.len() as u32);
        class.set(vm, Part::Id, Value::small(id));
        for part in [Part::Name, Part::FullName] {
            class.set(vm, part, strings::ascii(vm, "")?.into());
        }
        for part in [Part::Parents, Part::Roles, Part::Resolved] {
            class.set(vm, part, list(vm, [])?);
        }
        for part in [Part::Methods, Part::Overrides, Part::Attributes] {
            class.set(vm, part, Hash::new(vm)?.into());
        }
        Ok(class)
    }

    /// The class, role or proxy that `value` is, or that it extends.
    #[inline]
    pub(crate) fn of(value: Value<'v>) -> Option<Self> {
        pmc::resolve(super::delegate(value))
            .filter(|this| matches!(Type::of(*this), Type::Class | Type::PMCProxy | Type::Role))
            .map(Self)
    }

    /// A value from one of the object model's own lists.
    #[inline]
    pub(super) fn known(value: Value<'v>) -> Self {
        Self(value.object().expect("a class"))
    }

    #[inline]
    pub(super) fn get(self, part: Part) -> Value<'v> {
        self.0.field(part as usize)
    }

    pub(super) fn set(self, vm: &'v Vm, part: Part, value: Value<'v>) {
        self.0.set_field(&vm.heap, part as usize, value);
    }

    pub(super) fn table(self, part: Part) -> Hash<'v> {
        table(self.get(part))
    }

    pub(super) fn classes(self, part: Part) -> impl DoubleEndedIterator<Item = Self> + Clone {
        items(self.get(part)).map(Self::known)
    }

    pub(crate) fn id(self) -> u32 {
        self.get(Part::Id).as_small().unwrap_or_default()
    }

    pub(crate) fn name(self) -> Text<'v> {
        text_in(self.0, Part::Name as usize)
    }

    pub(crate) fn full_name(self) -> Text<'v> {
        text_in(self.0, Part::FullName as usize)
    }

    pub(crate) fn namespace(self) -> Option<Namespace<'v>> {
        Namespace::of(self.get(Part::Namespace))
    }

    pub(crate) fn is_role(self) -> bool {
        self.0.kind() == Type::Role as u16
    }

    /// The type that this is the proxy of.
    #[inline]
    pub(crate) fn builtin(self) -> Option<Type> {
        Type::ALL.get(self.id() as usize).copied()
    }

    pub(super) fn is_instantiated(self) -> bool {
        !self.get(Part::Layout).is_null()
    }

    pub(super) fn check_open(self) -> Result<()> {
        if self.is_instantiated() {
            return Err(error!("Modifications to classes are not allowed after instantiation"));
        }
        Ok(())
    }

    fn noun(self) -> &'static str {
        if self.is_role() { "role" } else { "class" }
    }

    pub(crate) fn add_attribute(self, vm: &'v Vm, name: Text<'v>, kind: Value<'v>) -> Result<()> {
        self.check_open()?;
        if self.table(Part::Attributes).get(name).is_some() {
            return Err(error!("Attribute '{name}' already exists in '{}'", self.full_name()));
        }
        self.table(Part::Attributes).insert(vm, name, kind)
    }

    pub(crate) fn remove_attribute(self, vm: &'v Vm, name: Text<'v>) -> Result<()> {
        self.check_open()?;
        if self.table(Part::Attributes).get(name).is_none() {
            return Err(error!(
                "Attribute '{name}' cannot be removed, does not exist in '{}'",
                self.full_name()
            ));
        }
        self.table(Part::Attributes).remove(vm, name)
    }

    /// Adds a method, which must not have the name of another.
    pub(crate) fn add_method(self, vm: &'v Vm, name: Text<'v>, method: Value<'v>) -> Result<()> {
        if self.table(Part::Methods).get(name).is_some_and(|other| other != method) {
            return Err(error!(
                "A method named '{name}' already exists in {} '{}'. It may have been supplied by a role",
                self.noun(),
                self.full_name()
            ));
        }
        self.define(vm, Part::Methods, name, method)
    }

    pub(crate) fn add_override(self, vm: &'v Vm, name: Text<'v>, sub: Value<'v>) -> Result<()> {
        Slot::named(name)?;
        self.define(vm, Part::Overrides, name, sub)
    }

    /// Sets a method or an override.
    pub(super) fn define(
        self,
        vm: &'v Vm,
        part: Part,
        name: Text<'v>,
        sub: Value<'v>,
    ) -> Result<()> {
        cache::invalidate(vm);
        self.table(part).insert(vm, name, sub)
    }

    pub(super) fn remove_method(self, vm: &'v Vm, name: Text<'v>) -> Result<()> {
        if self.table(Part::Methods).get(name).is_none() {
            return Err(error!(
                "No method named '{name}' to remove in {} '{}'",
                self.noun(),
                self.full_name()
            ));
        }
        cache::invalidate(vm);
        self.table(Part::Methods).remove(vm, name)
    }

    /// The method called `name`, its own or inherited.
    pub(crate) fn find_method(self, vm: &'v Vm, name: Text<'v>) -> Result<Option<Value<'v>>> {
        for class in self.order(vm)? {
            if let Some(method) = class.table(Part::Methods).get(name) {
                return Ok(Some(method).filter(|method| !method.is_null()));
            }
            if let Some(method) = class.builtin_method(vm, name)? {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    pub(super) fn builtin_method(self, vm: &'v Vm, name: Text<'v>) -> Result<Option<Value<'v>>> {
        self.builtin().map_or(Ok(None), |builtin| native::named(vm, builtin, name))
    }

    /// A new Hash of its own methods.
    pub(super) fn methods(self, vm: &'v Vm) -> Result<Value<'v>> {
        let natives = self.builtin().map(|builtin| native::all(vm, builtin)).transpose()?;
        table_of(vm, natives.into_iter().flatten().chain(self.table(Part::Methods).entries()))
    }

    /// A new Hash with a Hash of the name, type and class of each of its own attributes.
    pub(super) fn attributes(self, vm: &'v Vm) -> Result<Value<'v>> {
        let described = self.table(Part::Attributes).entries().map(|(name, kind)| {
            let facts =
                [("name", Datum::Str(name).to_pmc(vm)?), ("type", kind), ("class", self.into())];
            let facts = facts.into_iter().filter(|(_, fact)| !fact.is_null());
            let facts = facts.map(|(topic, fact)| Ok((strings::ascii(vm, topic)?, fact)));
            Ok((name, table_of(vm, facts.collect::<Result<Vec<_>>>()?)?))
        });
        table_of(vm, described.collect::<Result<Vec<_>>>()?)
    }

    /// An anonymous class with the same contents, which is open to change.
    pub(super) fn duplicate(self, vm: &'v Vm) -> Result<Self> {
        let copy = Self::new(vm, if self.is_role() { Type::Role } else { Type::Class })?;
        for part in [Part::Parents, Part::Roles, Part::Resolved] {
            copy.set(vm, part, list(vm, items(self.get(part)))?);
        }
        for part in [Part::Methods, Part::Overrides, Part::Attributes] {
            copy.set(vm, part, table_of(vm, self.table(part).entries())?);
        }
        Ok(copy)
    }
}
