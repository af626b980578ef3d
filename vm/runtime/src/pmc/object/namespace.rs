//! Namespaces: a tree whose nodes each have a hash of globals and a hash of children.

use pct_heap::{Object, Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::pmc::hash::Hash;
use crate::vm::Vm;

const GLOBALS: usize = 0;
const CHILDREN: usize = 1;

#[derive(Clone, Copy)]
pub(crate) struct Namespace<'v>(pub(crate) Value<'v>);

impl<'v> Namespace<'v> {
    pub(crate) fn new(vm: &'v Vm) -> Result<Self> {
        Ok(Self(
            vm.heap
                .record(Type::Internal as u16, &[Hash::new(vm)?.into(), Hash::new(vm)?.into()])?
                .into(),
        ))
    }

    pub(crate) fn globals(self) -> Hash<'v> {
        self.hash(GLOBALS)
    }

    /// The child called `name`, made if it is missing.
    pub(crate) fn child(self, vm: &'v Vm, name: Text<'v>) -> Result<Self> {
        if let Some(child) = self.hash(CHILDREN).get(name) {
            return Ok(Self(child));
        }
        let child = Self::new(vm)?;
        self.hash(CHILDREN).insert(vm, name, child.0)?;
        Ok(child)
    }

    /// The descendant that a key, an array of names or a single name leads to.
    pub(crate) fn descend(self, vm: &'v Vm, path: Value<'v>) -> Result<Self> {
        let names: Vec<Datum<'v>> = match crate::pmc::resolve(path) {
            Some(key) if Type::of(key) == Type::Key => {
                (0..key.field_count()).map(|at| key.field(at).into()).collect()
            }
            Some(array) if array.vector().is_some() => {
                crate::pmc::array::elements(path, "a path")?.collect()
            }
            _ => vec![path.into()],
        };
        let mut names = names.into_iter().filter(|&name| !crate::ops::compare::is_null(name));
        names.try_fold(self, |namespace, name| namespace.child(vm, name.to_text(vm)?))
    }

    fn hash(self, field: usize) -> Hash<'v> {
        let part = self.0.object().and_then(|node: Object<'v>| node.field(field).object());
        part.and_then(Hash::of).expect("a namespace has two hashes")
    }
}
