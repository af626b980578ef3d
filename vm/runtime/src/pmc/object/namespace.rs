//! Namespaces: a tree whose nodes each have a table of globals and a table of children.
//!
//! A global and a child may share a name. A namespace also keeps the methods and overrides that were
//! declared in it, for the class that comes to have its name.

use foldhash::HashSet;
use pct_heap::{Object, Text, Value, Word};
use smallvec::{SmallVec, smallvec};

use super::class::{Class, Part};
use super::parts::{spells, table, table_of, text_in};
use super::{cache, language, multi, registry};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::aggregate::key;
use crate::pmc::hash::Hash;
use crate::pmc::{self, Type, array};
use crate::strings;
use crate::vm::Vm;

const NAME: usize = 0;
const PARENT: usize = 1;
const CLASS: usize = 2;
const GLOBALS: usize = 3;
const CHILDREN: usize = 4;
const METHODS: usize = 5;
const OVERRIDES: usize = 6;
/// For a language, the class that stands in for each built-in type.
const TYPE_MAP: usize = 7;
const TABLES: [usize; 5] = [GLOBALS, CHILDREN, METHODS, OVERRIDES, TYPE_MAP];

/// The names that lead from one namespace to another.
pub(crate) type Path<'v> = SmallVec<[Text<'v>; 4]>;

/// The names in a key, an array or a string. Anything else is no path.
#[inline]
pub(crate) fn path_of<'v>(vm: &'v Vm, path: Datum<'v>) -> Result<Option<Path<'v>>> {
    let value = match path.plain() {
        Datum::Str(name) => return Ok(Some(smallvec![name])),
        Datum::Pmc(value) => super::delegate(value),
        _ => return Ok(None),
    };
    let names: SmallVec<[Datum<'v>; 4]> = match pmc::resolve(value) {
        Some(key) if Type::of(key) == Type::Key => key::parts(key).collect(),
        Some(array) if array.vector().is_some() => array::elements(value, "a path")?.collect(),
        Some(string) if Type::of(string) == Type::String => smallvec![path],
        _ => return Ok(None),
    };
    names.into_iter().map(|name| name.to_text(vm)).collect::<Result<_>>().map(Some)
}

/// The same, where there must be a path.
pub(crate) fn require_path<'v>(vm: &'v Vm, path: Datum<'v>) -> Result<Path<'v>> {
    path_of(vm, path)?.ok_or_else(|| {
        error!(GlobalNotFound: "Invalid namespace key: expected a string, a key or an array of strings")
    })
}

/// Where a declared sub goes.
#[derive(Clone, Copy)]
pub(crate) enum Declaration {
    Global,
    Method,
    Override,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Namespace<'v>(pub(crate) Value<'v>);

impl<'v> Namespace<'v> {
    pub(crate) fn new(vm: &'v Vm) -> Result<Self> {
        let mut fields = [Value::NULL; TYPE_MAP + 1];
        fields[NAME] = strings::ascii(vm, "")?.into();
        for field in TABLES {
            fields[field] = Hash::new(vm)?.into();
        }
        Ok(Self(vm.heap.record(Type::NameSpace as u16, &fields)?.into()))
    }

    /// The namespace that `value` is, or that it extends.
    pub(crate) fn of(value: Value<'v>) -> Option<Self> {
        let this = pmc::resolve(super::delegate(value))?;
        (Type::of(this) == Type::NameSpace).then(|| Self(this.into()))
    }

    /// The running sub's namespace.
    #[inline]
    pub(crate) fn current(vm: &'v Vm) -> Self {
        Self(vm.program.routine(vm.engine.current_routine()).namespace.get(&vm.heap))
    }

    #[inline]
    pub(super) fn record(self) -> Object<'v> {
        self.0.object().expect("a namespace is a record")
    }

    #[inline]
    fn table(self, field: usize) -> Hash<'v> {
        table(self.record().field(field))
    }

    #[inline]
    pub(crate) fn globals(self) -> Hash<'v> {
        self.table(GLOBALS)
    }

    pub(super) fn children(self) -> Hash<'v> {
        self.table(CHILDREN)
    }

    pub(super) fn type_map(self) -> Hash<'v> {
        self.table(TYPE_MAP)
    }

    /// The methods or the overrides that were declared here.
    pub(super) fn declared(self, part: Part) -> Hash<'v> {
        self.table(if matches!(part, Part::Methods) { METHODS } else { OVERRIDES })
    }

    pub(crate) fn name(self) -> Text<'v> {
        text_in(self.record(), NAME)
    }

    pub(crate) fn parent(self) -> Option<Self> {
        Self::of(self.record().field(PARENT))
    }

    pub(crate) fn class(self) -> Option<Class<'v>> {
        Class::of(self.record().field(CLASS))
    }

    pub(super) fn set_class(self, vm: &'v Vm, class: Value<'v>) {
        cache::invalidate(vm);
        self.record().set_field(&vm.heap, CLASS, class);
    }

    /// The names that lead here from the root, the language's first.
    pub(crate) fn path(self) -> Path<'v> {
        // A program can store a namespace below itself.
        let mut seen = HashSet::default();
        let mut path: Path<'v> = std::iter::successors(Some(self), |inner| inner.parent())
            .take_while(|outer| outer.parent().is_some() && seen.insert(outer.0.bits()))
            .map(Self::name)
            .collect();
        path.reverse();
        path
    }

    /// The child called `name`. Those of the built-in types and operators appear when they are looked for.
    pub(crate) fn child(self, vm: &'v Vm, name: Text<'v>) -> Result<Option<Self>> {
        if let Some(child) = self.children().get(name) {
            return Ok(Some(Self(child)));
        }
        match registry::builtin_named(name) {
            Some(builtin) if spells(self.name(), language::CORE) && self == language::core(vm)? => {
                Ok(registry::proxy(vm, builtin)?.namespace())
            }
            None if spells(name, multi::OPERATORS) && self == language::root(vm)? => {
                multi::operators(vm).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The child called `name`, which is made empty if it is missing.
    pub(super) fn plain_child(self, vm: &'v Vm, name: Text<'v>) -> Result<Self> {
        if let Some(child) = self.children().get(name) {
            return Ok(Self(child));
        }
        let child = Self::new(vm)?;
        self.adopt(vm, name, child).map(|()| child)
    }

    fn adopt(self, vm: &'v Vm, name: Text<'v>, child: Self) -> Result<()> {
        child.record().set_field(&vm.heap, NAME, Datum::Str(name).to_immutable(vm)?);
        child.record().set_field(&vm.heap, PARENT, self.0);
        self.children().insert(vm, name, child.0)
    }

    /// The descendant at `path`.
    pub(crate) fn find(self, vm: &'v Vm, path: &[Text<'v>]) -> Result<Option<Self>> {
        path.iter().try_fold(Some(self), |outer, &name| {
            outer.map_or(Ok(None), |outer| outer.child(vm, name))
        })
    }

    /// The descendant at `path`, which is made if it is missing.
    pub(crate) fn make(self, vm: &'v Vm, path: &[Text<'v>]) -> Result<Self> {
        path.iter().try_fold(self, |outer, &name| {
            outer.child(vm, name)?.map_or_else(|| outer.plain_child(vm, name), Ok)
        })
    }

    /// The global called `name`, or else the child, or else null.
    #[inline]
    pub(crate) fn get(self, vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
        self.globals().get(name).map_or_else(|| self.get_other(vm, name), Ok)
    }

    fn get_other(self, vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
        let proxy = self.class().filter(|class| class.builtin().is_some());
        let method = || proxy.map_or(Ok(None), |proxy| proxy.find_method(vm, name));
        match self.child(vm, name)? {
            Some(child) => Ok(child.0),
            None => Ok(method()?.unwrap_or_default()),
        }
    }

    /// Stores a namespace as a child, and anything else as a global.
    #[inline]
    pub(crate) fn set(self, vm: &'v Vm, name: Text<'v>, value: Value<'v>) -> Result<()> {
        if Type::of_value(value) == Some(Type::NameSpace)
            && let Some(child) = Self::of(value)
        {
            cache::invalidate(vm);
            return self.adopt(vm, name, child);
        }
        self.globals().insert(vm, name, value)
    }

    pub(super) fn remove_child(self, vm: &'v Vm, name: Text<'v>) -> Result<()> {
        cache::invalidate(vm);
        self.children().remove(vm, name)
    }

    /// Files a sub that a unit declares. A `:multi` one joins the MultiSub of its name.
    pub(crate) fn declare(
        self,
        vm: &'v Vm,
        declaration: Declaration,
        name: Text<'v>,
        sub: Value<'v>,
        is_multi: bool,
    ) -> Result<()> {
        let part = match declaration {
            Declaration::Global => None,
            Declaration::Method => Some(Part::Methods),
            Declaration::Override => Some(Part::Overrides),
        };
        let entries = part.map_or(self.globals(), |part| self.declared(part));
        let entry = if is_multi { multi::extended(vm, entries.get(name), sub)? } else { sub };
        entries.insert(vm, name, entry)?;
        part.zip(self.class()).map_or(Ok(()), |(part, class)| class.define(vm, part, name, entry))
    }

    /// A namespace with the same name and entries, which is no namespace's child.
    pub(super) fn duplicate(self, vm: &'v Vm) -> Result<Self> {
        let copy = Self::new(vm)?;
        copy.record().set_field(&vm.heap, NAME, self.name().into());
        for field in TABLES {
            copy.record().set_field(&vm.heap, field, table_of(vm, self.table(field).entries())?);
        }
        Ok(copy)
    }
}
