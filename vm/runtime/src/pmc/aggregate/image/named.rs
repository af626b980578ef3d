//! The parts of an image that belong to a program: subs, namespaces, classes and their objects.
//!
//! Code is never frozen, only named. A class is named too, and thaws as the class that the program
//! already has; its description is used only where there is none.

use std::collections::hash_map::Entry;

use pct_heap::{Object, Text, Value};
use serde::{Deserialize, Serialize};

use super::freezing::Freezer;
use super::thawing::Thawer;
use super::{Atom, Body, damaged};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::object::namespace::Namespace;
use crate::pmc::object::overrides::Slot;
use crate::pmc::object::{Class, Instance, language, registry};
use crate::pmc::{self, Type, array, sub};
use crate::strings;
use crate::vm::Vm;

/// What finds a sub among those that are loaded.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SubName {
    language: Option<String>,
    namespace: Vec<String>,
    name: String,
    id: Option<String>,
}

/// A class or a role.
#[derive(Serialize, Deserialize)]
pub(super) struct Description {
    /// The path of its namespace, unless it is anonymous.
    home: Option<Vec<Atom>>,
    parents: Vec<Atom>,
    roles: Vec<Atom>,
    attributes: Vec<Atom>,
    /// The names and subs of the methods and overrides that its namespace does not supply.
    methods: Vec<[Atom; 2]>,
    overrides: Vec<[Atom; 2]>,
}

fn name_of(vm: &Vm, routine: u32) -> SubName {
    let header = vm.program.header(routine);
    SubName {
        language: header.hll.clone(),
        namespace: header.namespace.clone(),
        name: header.name.clone(),
        id: header.subid.clone(),
    }
}

fn inspect<'v>(vm: &'v Vm, class: Class<'v>, topic: &str) -> Result<Value<'v>> {
    let topic = Some(strings::ascii(vm, topic)?);
    pmc::send(class.into(), "inspect", |vtable, this| vtable.inspect(vm, this, topic))
}

fn table<'v>(vm: &'v Vm, class: Class<'v>, topic: &str) -> Result<Vec<(Text<'v>, Value<'v>)>> {
    let hash = pmc::resolve(inspect(vm, class, topic)?).and_then(Hash::of);
    Ok(hash.into_iter().flat_map(Hash::entries).collect())
}

/// Each attribute of an instance of `class`: the class that declares it, and its name.
fn slots<'v>(vm: &'v Vm, class: Class<'v>) -> Result<Vec<(Class<'v>, Text<'v>)>> {
    for slot in [Slot::freeze, Slot::thaw, Slot::thawfinish] {
        if class.find_override(vm, slot)?.is_some() {
            return Err(error!(Unimplemented:
                "freeze: '{}' overrides `{}`, which is not supported", class.full_name(), slot.name()));
        }
    }
    let mut slots = Vec::new();
    for owner in class.order(vm)? {
        match owner.builtin() {
            Some(_) => slots.push((owner, strings::ascii(vm, "proxy")?)),
            None => {
                slots.extend(table(vm, owner, "attributes")?.iter().map(|&(name, _)| (owner, name)))
            }
        }
    }
    Ok(slots)
}

impl<'v> Freezer<'v> {
    pub(super) fn sub(&mut self, this: Value<'v>, routine: u32) -> Result<Body> {
        let (vm, name) = (self.vm, name_of(self.vm, routine));
        let is_closure =
            vm.program.header(routine).outer.is_some() && this != vm.program.sub(&vm.heap, routine);
        if is_closure || sub::is_under_way(this) {
            return Err(error!("freeze: '{}' is a closure or a running coroutine", name.name));
        }
        Ok(Body::Sub(routine, Box::new(name)))
    }

    pub(super) fn path(&mut self, namespace: Namespace<'v>) -> Vec<Atom> {
        namespace.path().into_iter().map(|name| self.atom(name.into())).collect()
    }

    pub(super) fn class(&mut self, class: Class<'v>) -> Result<Body> {
        if let Some(builtin) = class.builtin() {
            return Ok(Body::Proxy(self.name(builtin.name())));
        }
        let (vm, home) = (self.vm, class.namespace().filter(|home| home.class() == Some(class)));
        let [parents, roles] = ["parents", "roles"].map(|topic| -> Result<_> {
            let classes = array::elements(inspect(vm, class, topic)?, "freeze")?;
            classes.map(|other| Ok(self.atom(other.to_pmc(vm)?))).collect()
        });
        let [methods, overrides] = ["methods", "vtable_overrides"].map(|topic| -> Result<_> {
            let subs = if home.is_none() { table(vm, class, topic)? } else { Vec::new() };
            Ok(subs.iter().map(|&(name, sub)| [self.atom(name.into()), self.atom(sub)]).collect())
        });
        let attributes = table(vm, class, "attributes")?;
        Ok(Body::Class(Box::new(Description {
            home: home.map(|home| self.path(home)),
            parents: parents?,
            roles: roles?,
            attributes: attributes.iter().map(|&(name, _)| self.atom(name.into())).collect(),
            methods: methods?,
            overrides: overrides?,
        })))
    }

    pub(super) fn instance(&mut self, instance: Instance<'v>) -> Result<Body> {
        let class = instance.class();
        let slots = match self.slots.remove(&class.id()) {
            Some(known) => known,
            None => slots(self.vm, class)?,
        };
        let attributes = slots.iter().filter_map(|&(owner, name)| {
            let value = instance.attribute_of(owner, name)?;
            Some([owner.into(), name.into(), value].map(|each| self.atom(each)))
        });
        let attributes = attributes.collect();
        self.slots.insert(class.id(), slots);
        Ok(Body::Instance(self.atom(class.into()), attributes))
    }
}

impl<'v> Thawer<'v, '_> {
    fn text(&self, atom: Atom) -> Result<Text<'v>> {
        match (atom, Datum::Pmc(self.value(atom)?).plain()) {
            (Atom::Str(_), Datum::Str(text)) => Ok(text),
            _ => Err(damaged()),
        }
    }

    fn class_at(&self, atom: Atom) -> Result<Class<'v>> {
        Class::of(self.value(atom)?).ok_or_else(damaged)
    }

    /// The loaded sub called `name`. Of several, it is the one that had this number when frozen.
    pub(super) fn sub(&self, number: u32, name: &SubName) -> Result<Value<'v>> {
        let (vm, program) = (self.vm, &self.vm.program);
        let routines = (0..program.unit_count()).flat_map(|unit| program.routines_of(unit));
        routines
            .filter(|&routine| {
                program.header(routine).name == name.name && name_of(vm, routine) == *name
            })
            .min_by_key(|&routine| routine != number)
            .map(|routine| program.sub(&vm.heap, routine))
            .ok_or_else(|| error!("thaw: the sub '{}' is not loaded", name.name))
    }

    pub(super) fn namespace(&self, path: &[Atom]) -> Result<Namespace<'v>> {
        let path: Vec<Text<'v>> =
            path.iter().map(|&name| self.text(name)).collect::<Result<_>>()?;
        language::root(self.vm)?.make(self.vm, &path)
    }

    pub(super) fn proxy(&self, builtin: Type) -> Result<Value<'v>> {
        if matches!(builtin, Type::Moved | Type::Internal) {
            return Err(damaged());
        }
        registry::proxy(self.vm, builtin).map(Value::from)
    }

    /// The class that the program has for `description`, or else an empty one to [`Self::define`].
    pub(super) fn class(&self, kind: Type, description: &Description) -> Result<(Class<'v>, bool)> {
        let home = description.home.as_ref().map(|path| self.namespace(path)).transpose()?;
        match home.and_then(Namespace::class).filter(|known| known.builtin().is_none()) {
            Some(known) => Ok((known, false)),
            None => Ok((Class::new(self.vm, kind)?, true)),
        }
    }

    /// Gives a new class all but its roles, which must be complete before they are composed.
    pub(super) fn define(&self, class: Class<'v>, description: &Description) -> Result<()> {
        let vm = self.vm;
        if let Some(path) = &description.home {
            class.initialize(vm, self.namespace(path)?.0.into())?;
        }
        for &parent in &description.parents {
            class.add_parent(vm, self.class_at(parent)?.into())?;
        }
        for &name in &description.attributes {
            class.add_attribute(vm, self.text(name)?, Value::NULL)?;
        }
        for &[name, method] in &description.methods {
            class.add_method(vm, self.text(name)?, self.value(method)?)?;
        }
        for &[name, sub] in &description.overrides {
            class.add_override(vm, self.text(name)?, self.value(sub)?)?;
        }
        Ok(())
    }

    pub(super) fn compose(&self, class: Class<'v>, description: &Description) -> Result<()> {
        description.roles.iter().try_for_each(|&role| {
            class.add_role(self.vm, self.class_at(role)?.into(), Value::NULL, Value::NULL)
        })
    }

    /// An object of `class` whose attributes are all null. No initializer runs.
    pub(super) fn instance(&mut self, class: Atom) -> Result<Object<'v>> {
        let (vm, class) = (self.vm, self.class_at(class)?);
        if class.builtin().is_some() {
            return Err(damaged());
        }
        if let Entry::Vacant(blank) = self.blanks.entry(class.id()) {
            class.allocate(vm)?;
            let mut fields = vec![Value::from(class)];
            for (_, place) in table(vm, class, "attrib_index")? {
                let place = Datum::Pmc(place).to_int(vm)? as usize;
                fields.resize(fields.len().max(place + 2), Value::NULL);
            }
            blank.insert(fields);
        }
        Ok(vm.heap.record(Type::Object as u16, &self.blanks[&class.id()])?)
    }

    pub(super) fn fill_instance(&self, this: Value<'v>, attributes: &[[Atom; 3]]) -> Result<()> {
        let instance = Instance::of(this).ok_or_else(damaged)?;
        attributes.iter().try_for_each(|&[owner, name, value]| {
            let (owner, name) = (self.class_at(owner)?, self.text(name)?);
            instance.set_attribute_of(self.vm, owner, name, self.value(value)?).ok_or_else(
                || error!(AttribNotFound: "thaw: '{}' has no attribute '{name}'", owner.full_name()),
            )
        })
    }
}
