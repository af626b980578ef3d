//! The representation of objects: one record of a class and then its attributes.
//!
//! An object whose class inherits from a built-in type has a PMC of that type, its *delegate*, in a
//! slot called `proxy`. What the class does not override, the delegate does.

use std::ops::Range;

use pct_heap::{Object, Text, Value};
use smallvec::{SmallVec, smallvec};

use super::cache::{self, Topic};
use super::class::{Class, Part};
use super::overrides::{self, Slot};
use super::parts::{as_text, entries_of, items, list};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::{self, Type};
use crate::vm::{Vm, vector};
use crate::{ops, strings};

const CLASS: usize = 0;

#[derive(Clone, Copy)]
pub(crate) struct Instance<'v>(pub(super) Object<'v>);

impl<'v> From<Instance<'v>> for Value<'v> {
    fn from(instance: Instance<'v>) -> Self {
        instance.0.into()
    }
}

/// The built-in PMC that `value` extends, if it is such an object, or else `value`.
#[inline]
pub(crate) fn delegate(value: Value<'_>) -> Value<'_> {
    Instance::of(value).and_then(Instance::delegate).unwrap_or(value)
}

impl<'v> Class<'v> {
    /// Whether this is a proxy whose subclasses have a delegate.
    pub(super) fn is_extensible_builtin(self) -> bool {
        self.builtin().is_some_and(|builtin| !matches!(builtin, Type::Object | Type::Null))
    }

    /// Each field of an instance after the first, with the class that declares it and its name.
    pub(super) fn slots(self) -> impl Iterator<Item = (usize, Self, Text<'v>)> {
        let layout = vector(self.get(Part::Layout));
        (0..layout.len() / 2).filter_map(move |place| {
            let (owner, name) = (layout.get(2 * place)?, layout.get(2 * place + 1)?);
            Some((place + 1, Self::known(owner), as_text(name)))
        })
    }

    /// Settles the slots, after which the class cannot change its parents or attributes.
    #[cold]
    fn lay_out(self, vm: &'v Vm) -> Result<()> {
        if self.is_role() {
            return Err(error!("The role '{}' cannot be instantiated", self.full_name()));
        }
        let mut resolved = items(self.get(Part::Resolved)).map(as_text);
        if let Some(name) = resolved.find(|&name| self.table(Part::Methods).get(name).is_none()) {
            return Err(error!(MethodNotFound:
                "The method '{name}' was named in the resolve list, but not supplied"));
        }
        let (mut layout, mut extended) = (Vec::<Value<'v>>::new(), Vec::new());
        for class in self.order(vm)? {
            if let Some(builtin) = class.builtin().filter(|_| class.is_extensible_builtin())
                && !extended.contains(&builtin)
            {
                if extended.is_empty() {
                    self.set(vm, Part::Delegate, Value::small(layout.len() as u32 / 2 + 1));
                }
                extended.extend(builtin.lineage());
                layout.extend([Value::from(class), strings::ascii(vm, "proxy")?.into()]);
            } else if class.builtin().is_none() {
                let names = class.table(Part::Attributes).entries();
                layout.extend(names.flat_map(|(name, _)| [Value::from(class), name.into()]));
            }
        }
        self.set(vm, Part::Layout, list(vm, layout)?);
        Ok(())
    }

    /// An instance with null attributes and fresh delegates, for which no override has run.
    pub(crate) fn allocate(self, vm: &'v Vm) -> Result<Instance<'v>> {
        if !self.is_instantiated() {
            self.lay_out(vm)?;
        }
        let mut fields: SmallVec<[Value<'v>; 16]> =
            smallvec![Value::NULL; 1 + vector(self.get(Part::Layout)).len() / 2];
        fields[CLASS] = self.into();
        if !self.get(Part::Delegate).is_null() {
            for (field, owner, _) in self.slots() {
                if let Some(builtin) = owner.builtin() {
                    let made = builtin.vtable().instantiate(vm, builtin)?;
                    fields[field] = made.map(Value::from).unwrap_or_default();
                }
            }
        }
        Ok(Instance(vm.heap.record(Type::Object as u16, &fields)?))
    }

    /// What `new` gives. A hash as `argument` sets the attributes that it names. Then each class's
    /// `init` runs, or its `init_pmc` if there is an argument, the most distant ancestor's first.
    pub(crate) fn instantiate(self, vm: &'v Vm, argument: Option<Value<'v>>) -> Result<Value<'v>> {
        if let Some(builtin) = self.builtin() {
            return ops::pmc::new_builtin(vm, builtin, argument.map(Datum::Pmc));
        }
        let initializers = self.initializers(vm, argument.is_some())?;
        let has_initializer = !vector(initializers).is_empty();
        if !has_initializer && argument.is_none() {
            return Ok(self.allocate(vm)?.into());
        }
        let object = vm.once(|| Ok(self.allocate(vm)?.into()))?;
        if let Some(argument) = argument {
            accept(vm, object, argument, has_initializer)?;
        }
        vm.each(items(initializers), |initializer| {
            overrides::ask(vm, initializer, object, argument.map(Datum::Pmc).as_slice()).map(drop)
        })?;
        Ok(object)
    }
}

/// Gives a new object the argument of `new`: a hash of attributes, or what its delegate starts with.
fn accept<'v>(
    vm: &'v Vm,
    object: Value<'v>,
    argument: Value<'v>,
    has_initializer: bool,
) -> Result<()> {
    let Some(instance) = Instance::of(object) else { return Ok(()) };
    let once = |work: &dyn Fn() -> Result<()>| vm.once(|| work().map(|()| Value::NULL)).map(drop);
    match (entries_of(argument), instance.delegate()) {
        (Some(_), _) => {
            // An initializer may change the hash.
            let entries = vm.once(|| {
                let entries = entries_of(argument).unwrap_or_default().into_iter();
                list(vm, entries.flat_map(|(name, value)| [name.into(), value]))
            })?;
            let entries: Vec<Value<'v>> = items(entries).collect();
            let set_all = || {
                let mut pairs = entries.chunks(2);
                pairs.try_for_each(|pair| instance.set_attribute(vm, as_text(pair[0]), pair[1]))
            };
            let can_ask = instance.class().find_override(vm, Slot::set_attr_str)?.is_some();
            if can_ask { set_all() } else { once(&set_all) }
        }
        _ if has_initializer => Ok(()),
        (None, Some(part)) => once(&|| {
            pmc::send(part, "init_pmc", |vtable, this| vtable.init(vm, this, argument.into()))
        }),
        (None, None) => Err(pmc::lacks(argument, "get_iter")),
    }
}

/// A new instance of `class` that is still the same one if an override makes the op run again.
pub(super) fn lasting<'v>(vm: &'v Vm, class: Class<'v>) -> Result<Value<'v>> {
    let needs_keeping = class.has_overrides(vm)? && class.find_override(vm, Slot::init)?.is_none();
    let new = || class.instantiate(vm, None);
    if needs_keeping { vm.once(new) } else { new() }
}

/// A new instance of `class`, set to a number or a string.
pub(crate) fn holding<'v>(vm: &'v Vm, class: Class<'v>, plain: Datum<'v>) -> Result<Value<'v>> {
    ops::pmc::set_value(vm, lasting(vm, class)?, plain)
}

#[cold]
fn no_attribute(name: Text<'_>) -> Throw {
    error!(AttribNotFound: "No such attribute '{name}'")
}

impl<'v> Instance<'v> {
    #[inline]
    pub(crate) fn of(value: Value<'v>) -> Option<Self> {
        pmc::resolve(value).filter(|this| this.kind() == Type::Object as u16).map(Self)
    }

    #[inline]
    pub(crate) fn class(self) -> Class<'v> {
        Class::known(self.0.field(CLASS))
    }

    /// A program can store anything in a delegate's slot. Another object is no delegate, so
    /// delegation never loops.
    #[inline]
    fn delegate_in(self, field: usize) -> Option<Value<'v>> {
        Some(self.0.field(field)).filter(|&part| !part.is_null() && Self::of(part).is_none())
    }

    #[inline]
    pub(crate) fn delegate(self) -> Option<Value<'v>> {
        self.delegate_in(self.class().get(Part::Delegate).as_small()? as usize)
    }

    /// The delegate of each built-in parent.
    pub(super) fn delegates(self) -> impl Iterator<Item = Value<'v>> {
        let slots = self.class().slots().filter(|(_, owner, _)| owner.builtin().is_some());
        slots.filter_map(move |(field, ..)| self.delegate_in(field))
    }

    /// The override of `slot` if there is one, or else the number of the field called `name`.
    #[inline]
    fn access(
        self,
        vm: &'v Vm,
        topic: Topic,
        slot: Slot,
        name: Text<'v>,
    ) -> Result<Option<Value<'v>>> {
        let class = self.class();
        cache::lookup(vm, topic, class.into(), name, || {
            let field = || class.slots().find(|&(.., other)| other == name);
            let sub = class.find_override(vm, slot)?.filter(|sub| sub.as_small().is_none());
            Ok(sub.or_else(|| field().map(|(field, ..)| Value::small(field as u32))))
        })
    }

    #[inline]
    pub(crate) fn attribute(self, vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
        match self.access(vm, Topic::ReadAttribute, Slot::get_attr_str, name)? {
            Some(found) if let Some(field) = found.as_small() => Ok(self.0.field(field as usize)),
            Some(sub) => overrides::ask(vm, sub, self.0.into(), &[name.into()])?.to_pmc(vm),
            None => self.in_delegate(name, |vtable, part| vtable.get_attribute(vm, part, name)),
        }
    }

    #[inline]
    pub(crate) fn set_attribute(self, vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
        match self.access(vm, Topic::WriteAttribute, Slot::set_attr_str, name)? {
            Some(found) if let Some(field) = found.as_small() => {
                self.0.set_field(&vm.heap, field as usize, value);
                Ok(())
            }
            Some(sub) => {
                overrides::ask(vm, sub, self.0.into(), &[name.into(), value.into()]).map(drop)
            }
            None => {
                self.in_delegate(name, |vtable, part| vtable.set_attribute(vm, part, name, value))
            }
        }
    }

    #[cold]
    fn in_delegate<T>(
        self,
        name: Text<'v>,
        access: impl FnOnce(&'static dyn pmc::Vtable, Object<'v>) -> Result<Option<T>>,
    ) -> Result<T> {
        let part = self.delegate().and_then(pmc::resolve);
        let found = part.map_or(Ok(None), |part| access(Type::of(part).vtable(), part))?;
        found.ok_or_else(|| no_attribute(name))
    }

    /// The field of the attribute that `owner` declares as `name`.
    fn field_of(self, owner: Class<'v>, name: Text<'v>) -> Option<usize> {
        let mut slots = self.class().slots();
        slots.find(|&(_, class, other)| class == owner && other == name).map(|(field, ..)| field)
    }

    pub(crate) fn attribute_of(self, owner: Class<'v>, name: Text<'v>) -> Option<Value<'v>> {
        self.field_of(owner, name).map(|field| self.0.field(field))
    }

    pub(crate) fn set_attribute_of(
        self,
        vm: &'v Vm,
        owner: Class<'v>,
        name: Text<'v>,
        value: Value<'v>,
    ) -> Option<()> {
        self.field_of(owner, name).map(|field| self.0.set_field(&vm.heap, field, value))
    }

    /// A copy with the very same attributes, and the numbers of their fields.
    pub(crate) fn shallow_copy(self, vm: &'v Vm) -> Result<(Object<'v>, Range<usize>)> {
        let fields: Vec<_> = (0..self.0.field_count()).map(|field| self.0.field(field)).collect();
        Ok((vm.heap.record(Type::Object as u16, &fields)?, CLASS + 1..fields.len()))
    }

    /// Whether `clone` copies the attributes, rather than calling an override.
    pub(crate) fn clones_plainly(self, vm: &'v Vm) -> Result<bool> {
        Ok(self.class().find_override(vm, Slot::clone)?.is_none())
    }
}
