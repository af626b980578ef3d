//! How names lead to classes.
//!
//! A name means the class of that namespace in the running sub's language. Failing that it means a
//! built-in type, and then the first class that any language gave the name.

use pct_heap::{Text, Value};

use super::cache::{self, Topic};
use super::class::{Class, Part};
use super::language;
use super::namespace::{Namespace, Path, path_of};
use super::parts::{lazily, nulls, table, table_of};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::pmc::hash::Hash;
use crate::strings;
use crate::vm::{Vm, vector};

/// The PMCProxy of a built-in type.
#[inline]
pub(crate) fn proxy(vm: &Vm, builtin: Type) -> Result<Class<'_>> {
    let proxies = vector(lazily(vm, &vm.objects.proxies, || nulls(vm, Type::ALL.len()))?);
    match proxies.get::<Value<'_>>(builtin as usize).and_then(Value::object) {
        Some(proxy) => Ok(Class(proxy)),
        None => {
            let proxy = make_proxy(vm, builtin)?;
            proxies.set(&vm.heap, builtin as usize, Value::from(proxy));
            Ok(proxy)
        }
    }
}

#[cold]
fn make_proxy(vm: &Vm, builtin: Type) -> Result<Class<'_>> {
    let class = Class::new(vm, Type::PMCProxy)?;
    class.set(vm, Part::Id, Value::small(builtin as u32));
    let parent = builtin.vtable().parent(builtin).map(|parent| proxy(vm, parent)).transpose()?;
    class.set_parents(vm, parent.as_slice())?;
    let name = strings::ascii(vm, builtin.name())?;
    class.move_into(vm, language::core(vm)?.plain_child(vm, name)?)?;
    Ok(class)
}

/// The built-in type that a program may know as `name`.
pub(super) fn builtin_named(name: Text<'_>) -> Option<Type> {
    Type::with_name(&strings::bytes(name))
        .filter(|builtin| !matches!(builtin, Type::Moved | Type::Internal))
}

/// The built-in type that `name` means, if that is quick to tell.
#[inline]
pub(crate) fn surely_builtin(vm: &Vm, name: Datum<'_>) -> Option<Type> {
    Type::named(name).filter(|builtin| {
        !vm.objects.has_shadows.get() && !matches!(builtin, Type::Moved | Type::Internal)
    })
}

fn classes(vm: &Vm) -> Result<Hash<'_>> {
    lazily(vm, &vm.objects.classes, || table_of(vm, [])).map(table)
}

/// A new tree of namespaces, in which each class's name leads to its number.
pub(crate) fn class_numbers(vm: &Vm) -> Result<Value<'_>> {
    let tree = Namespace::new(vm)?;
    let builtins = Type::ALL.iter().map(|&builtin| (builtin.name().to_owned(), builtin as u32));
    let others =
        classes(vm)?.entries().map(|(name, class)| (name.to_string(), Class::known(class).id()));
    for (name, number) in builtins.chain(others) {
        let path = name.split(';').map(|part| strings::new(vm, part));
        if let [outer @ .., last] = &path.collect::<Result<Vec<_>>>()?[..] {
            tree.make(vm, outer)?.set(vm, *last, Value::small(number))?;
        }
    }
    Ok(tree.0)
}

pub(super) fn join<'v>(vm: &'v Vm, path: &[Text<'v>]) -> Result<Text<'v>> {
    if let [name] = path {
        return Ok(*name);
    }
    strings::new(vm, &path.iter().map(Text::to_string).collect::<Vec<_>>().join(";"))
}

/// The class that `name` means: a class itself, a namespace, a string, a key or an array of strings.
#[inline]
pub(crate) fn find<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Option<Class<'v>>> {
    if let Datum::Pmc(value) = name {
        if let Some(class) = Class::of(value) {
            return Ok(Some(class));
        } else if let Some(namespace) = Namespace::of(value) {
            return Ok(namespace.class());
        }
    }
    let Some(path) = path_of(vm, name)? else { return Ok(None) };
    find_in(vm, language::current(vm), &path)
}

#[inline]
pub(super) fn find_in<'v>(
    vm: &'v Vm,
    language: Namespace<'v>,
    path: &[Text<'v>],
) -> Result<Option<Class<'v>>> {
    let search = || {
        if let Some(class) = language.find(vm, path)?.and_then(Namespace::class) {
            return Ok(Some(class.into()));
        }
        let name = join(vm, path)?;
        match builtin_named(name) {
            Some(builtin) => Ok(Some(proxy(vm, builtin)?.into())),
            None => Ok(classes(vm)?.get(name)),
        }
    };
    let found = match *path {
        [name] => cache::lookup(vm, Topic::Class, language.0, name, search)?,
        _ => search()?,
    };
    Ok(found.map(Class::known))
}

/// A class's name as a message shows it.
pub(crate) fn spell<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<String> {
    match (name, path_of(vm, name)?) {
        (Datum::Pmc(key), Some(path)) if Type::of_value(key) == Some(Type::Key) => {
            let parts: Vec<String> = path.iter().map(|part| format!("'{part}'")).collect();
            Ok(format!("[ {} ]", parts.join(" ; ")))
        }
        _ => Ok(joined_name(vm, name)?.to_string()),
    }
}

/// The full name that a class called `name` would have.
pub(crate) fn joined_name<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Text<'v>> {
    path_of(vm, name)?.map_or_else(|| name.to_text(vm), |path| join(vm, &path))
}

/// The namespace for a new class called `name`, which is made if need be.
pub(super) fn home<'v>(vm: &'v Vm, name: Datum<'v>) -> Result<Namespace<'v>> {
    if let Datum::Pmc(value) = name
        && let Some(namespace) = Namespace::of(value)
    {
        return Ok(namespace);
    }
    let path: Path<'v> = path_of(vm, name)?.unwrap_or_default();
    if path.last().is_none_or(|name| name.is_empty()) {
        return Err(error!("Failed to set name for class"));
    }
    language::current(vm).make(vm, &path)
}

impl<'v> Class<'v> {
    /// Gives the class a namespace, and with it a name.
    pub(super) fn register(self, vm: &'v Vm, home: Namespace<'v>) -> Result<()> {
        let is_rival =
            |other: &Self| *other != self && other.builtin().is_none() && !other.is_role();
        if let Some(rival) = home.class().filter(is_rival).filter(|_| !self.is_role()) {
            return Err(error!("Class {} already registered", rival.full_name()));
        }
        if let Some(former) = self.namespace().filter(|former| former.class() == Some(self)) {
            former.set_class(vm, Value::NULL);
        }
        self.move_into(vm, home)?;
        if builtin_named(self.full_name()).is_some() {
            vm.objects.has_shadows.set(true);
        }
        if classes(vm)?.get(self.full_name()).is_none() {
            classes(vm)?.insert(vm, self.full_name(), self.into())?;
        }
        Ok(())
    }

    /// Takes the name of `home`, and the methods and overrides that were declared there.
    fn move_into(self, vm: &'v Vm, home: Namespace<'v>) -> Result<()> {
        let path = home.path();
        self.set(vm, Part::Name, home.name().into());
        self.set(vm, Part::FullName, join(vm, &path[usize::from(path.len() > 1)..])?.into());
        self.set(vm, Part::Namespace, home.0);
        if self.builtin().is_none() || home.class().is_none() {
            home.set_class(vm, self.into());
        }
        for part in [Part::Methods, Part::Overrides] {
            home.declared(part)
                .entries()
                .try_for_each(|(name, sub)| self.define(vm, part, name, sub))?;
        }
        Ok(())
    }
}
