//! Gives a unit's subs their objects, and their places in namespaces.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use pct_bytecode::{Bank, Packfile, SubHeader};
use pct_heap::{Handle, Shape, Value, Vector};

use super::{Routine, Unit};
use crate::error::Result;
use crate::pmc::namespace::{Declaration, Namespace};
use crate::pmc::object::overrides::Slot;
use crate::pmc::object::{hll_namespace, language};
use crate::pmc::{Type, sub};
use crate::strings;
use crate::vm::Vm;

impl Vm {
    /// Makes a unit's routines, objects and globals. Gives its objects.
    pub(super) fn install(&mut self, packfile: Packfile) -> Result<Handle> {
        let outline = packfile.outline();
        for header in outline.subs.iter().map(|sub| &sub.header) {
            if let Some(name) = &header.vtable
                && Slot::named(strings::new(self, name)?).is_err()
            {
                return Err(error!(
                    "'{name}' is not a vtable, but was used with :vtable on the sub '{}'",
                    header.name
                ));
            }
        }
        let first_routine = self.program.routines.len() as u32;
        let objects = Vector::new(&self.heap, Shape::Values, Type::Internal as u16)?;
        let mut homes = HashMap::<_, (Handle, Handle)>::default();
        let mut routines = Vec::new();
        for (routine, pct_bytecode::Sub { header, .. }) in (first_routine..).zip(&outline.subs) {
            let place = (&header.hll, &header.namespace);
            if let Entry::Vacant(home) = homes.entry(place) {
                let language =
                    hll_namespace(self, header.hll.as_deref().unwrap_or(language::CORE))?;
                let path = header.namespace.iter().map(|name| strings::new(self, name));
                let namespace = language.make(self, &path.collect::<Result<Vec<_>>>()?)?;
                home.insert((self.heap.hold(namespace.0), self.heap.hold(language.0)));
            }
            let (namespace, language) = homes[&place].clone();
            let sub = sub::for_header(self, routine, header)?;
            objects.push(&self.heap, sub)?;
            self.declare(Namespace(namespace.get(&self.heap)), header, sub)?;
            routines.push(Routine {
                unit: self.program.units.len(),
                namespace,
                language,
                code: OnceCell::new(),
            });
        }
        for variable in &outline.statics {
            let cell = Vector::new(&self.heap, static_shape(variable.bank), Type::Internal as u16)?;
            cell.resize(&self.heap, 1)?;
            objects.push(&self.heap, Value::from(cell.object()))?;
        }
        let objects = self.heap.hold(objects.object().into());
        self.program.routines.append(&mut routines);
        self.program.units.push(Unit { packfile, objects: objects.clone(), first_routine });
        Ok(objects)
    }

    /// Files `sub` under each of its names. A method or an override is a global only if it has an
    /// `:nsentry` or is `:multi`.
    fn declare<'v>(
        &'v self,
        home: Namespace<'v>,
        header: &SubHeader,
        sub: Value<'v>,
    ) -> Result<()> {
        let is_multi = header.multi.is_some();
        let is_global = is_multi || header.method.is_none() && header.vtable.is_none();
        let is_hidden = header.flags.anon && !is_multi;
        let global = header.nsentry.as_ref().or(is_global.then_some(&header.name));
        for (declaration, name) in [
            (Declaration::Global, global.filter(|_| !is_hidden)),
            (
                Declaration::Method,
                header.method.as_ref().filter(|_| !is_hidden || header.vtable.is_some()),
            ),
            (Declaration::Override, header.vtable.as_ref()),
        ] {
            if let Some(name) = name {
                home.declare(self, declaration, strings::new(self, name)?, sub, is_multi)?;
            }
        }
        Ok(())
    }
}

fn static_shape(bank: Bank) -> Shape {
    [Shape::Ints, Shape::Nums, Shape::Texts, Shape::Values][bank as usize]
}
