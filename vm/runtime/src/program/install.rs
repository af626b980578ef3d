//! Gives a unit's subs their objects, and their places in namespaces.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use pct_bytecode::{Bank, Packfile};
use pct_heap::{Handle, Shape, Value, Vector};

use super::{Routine, Unit};
use crate::error::Result;
use crate::pmc::namespace::Namespace;
use crate::pmc::{Type, sub};
use crate::strings;
use crate::vm::Vm;

/// The language of a sub that names none.
const DEFAULT_LANGUAGE: &str = "parrot";

impl Vm {
    /// Makes a unit's routines, objects and globals. Gives its objects.
    pub(super) fn install(&mut self, packfile: Packfile) -> Result<Handle> {
        let outline = packfile.outline();
        if let Some(multi) = outline.subs.iter().find(|sub| sub.header.multi.is_some()) {
            return Err(error!(
                "sub '{}' is :multi, and multiple dispatch is not supported yet",
                multi.header.name
            ));
        }
        let root = match &self.program.root {
            Some(root) => root.clone(),
            None => self.heap.hold(Namespace::new(self)?.0),
        };
        let first_routine = self.program.routines.len() as u32;
        let objects = Vector::new(&self.heap, Shape::Values, Type::Internal as u16)?;
        let mut homes = HashMap::<_, (Handle, Handle)>::default();
        let mut routines = Vec::new();
        for (routine, pct_bytecode::Sub { header, .. }) in (first_routine..).zip(&outline.subs) {
            let place = (&header.hll, &header.namespace);
            if let Entry::Vacant(home) = homes.entry(place) {
                let name = header.hll.as_deref().unwrap_or(DEFAULT_LANGUAGE).to_lowercase();
                let language =
                    Namespace(root.get(&self.heap)).child(self, strings::new(self, &name)?)?;
                let namespace = header.namespace.iter().try_fold(language, |outer, name| {
                    outer.child(self, strings::new(self, name)?)
                })?;
                home.insert((self.heap.hold(namespace.0), self.heap.hold(language.0)));
            }
            let (namespace, language) = homes[&place].clone();
            let sub = sub::new(self, routine)?;
            objects.push(&self.heap, sub)?;
            let belongs_to_class = header.method.is_some() || header.vtable.is_some();
            let name = header.nsentry.as_ref().or(Some(&header.name).filter(|_| !belongs_to_class));
            if let Some(name) = name.filter(|_| !header.flags.anon) {
                Namespace(namespace.get(&self.heap)).globals().insert(
                    self,
                    strings::new(self, name)?,
                    sub,
                )?;
            }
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
        self.program.root = Some(root);
        self.program.routines.append(&mut routines);
        self.program.units.push(Unit { packfile, objects: objects.clone(), first_routine });
        Ok(objects)
    }
}

fn static_shape(bank: Bank) -> Shape {
    [Shape::Ints, Shape::Nums, Shape::Texts, Shape::Values][bank as usize]
}
