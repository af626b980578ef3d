//! The NameSpace PMC: a hash of children and globals, and the typed methods of PDD 21.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::class::Part;
use super::namespace::{Namespace, require_path};
use super::overrides::Slot;
use super::parts::{entries_of, gives, has_role, table_of, texts_of};
use super::{class_name, multi};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable, array};
use crate::vm::Vm;
use crate::{ops, strings};

pub(crate) struct NamespaceVtable;

/// The entry at `key`. Where a child and a global share its name, that is the child.
fn entry<'v>(vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Result<Value<'v>> {
    let top = Namespace(this.into());
    if let Datum::Int(number) = key {
        let name =
            Slot::numbered(number).map(|slot| strings::ascii(vm, slot.name())).transpose()?;
        return Ok(name
            .and_then(|name| top.declared(Part::Overrides).get(name))
            .unwrap_or_default());
    }
    let path = require_path(vm, key)?;
    let Some((&name, outer)) = path.split_last() else { return Ok(top.0) };
    let Some(outer) = top.find(vm, outer)? else { return Ok(Value::NULL) };
    outer.children().get(name).map_or_else(|| outer.get(vm, name), Ok)
}

/// All the entries, as a Hash.
fn entries<'v>(vm: &'v Vm, this: Object<'v>) -> Result<Value<'v>> {
    let namespace = Namespace(this.into());
    table_of(vm, namespace.globals().entries().chain(namespace.children().entries()))
}

impl Vtable for NamespaceVtable {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(Some(Namespace::new(vm)?.record()))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["hash"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        METHODS
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(Namespace(this.into()).duplicate(vm)?.record()))
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(Some(Namespace(this.into()).name()))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let (globals, children) =
            (Namespace(this.into()).globals(), Namespace(this.into()).children());
        let others = children.entries().filter(|&(name, _)| globals.get(name).is_none());
        Ok(Some((globals.len() + others.count()) as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: Bank,
    ) -> Reply<Datum<'v>> {
        gives(entry(vm, this, key)?)
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let (mut path, value) = (require_path(vm, key)?, value.to_pmc(vm)?);
        let name = path
            .pop()
            .ok_or_else(|| error!(GlobalNotFound: "Invalid namespace key: it is empty"))?;
        Namespace(this.into()).make(vm, &path)?.set(vm, name, value).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(Some(!entry(vm, this, key)?.is_null()))
    }

    fn defined_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        ops::pmc::defined(vm, entry(vm, this, key)?).map(Some)
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let mut path = require_path(vm, key)?;
        if let Some((name, outer)) = path.pop().zip(Namespace(this.into()).find(vm, &path)?) {
            outer.globals().remove(vm, name)?;
            outer.remove_child(vm, name)?;
        }
        Ok(Some(()))
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        ops::aggregate::iter(vm, entries(vm, this)?).map(Some)
    }

    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        let (namespace, Some(what)) = (Namespace(this.into()), what) else { return Ok(None) };
        Ok(Some(match &*strings::as_str(what) {
            "class" => namespace.class().map(Value::from).unwrap_or_default(),
            "methods" => table_of(vm, namespace.declared(Part::Methods).entries())?,
            "vtable_overrides" => table_of(vm, namespace.declared(Part::Overrides).entries())?,
            _ => return Err(error!("Unknown introspection value '{what}'")),
        }))
    }
}

fn this(value: Value<'_>) -> Result<Namespace<'_>> {
    Namespace::of(value).ok_or_else(|| error!("the invocant is not a NameSpace"))
}

/// The invocant and the name, for a method that takes only that.
fn with_name<'v>(
    vm: &'v Vm,
    invocant: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<(Namespace<'v>, Text<'v>)> {
    let [name] = exactly(arguments)?;
    Ok((this(invocant)?, name.to_text(vm)?))
}

fn is_namespace(value: Value<'_>) -> bool {
    Namespace::of(value).is_some()
}

fn invalid_type(value: Value<'_>, method: &str) -> crate::error::Throw {
    error!("Invalid type {} in {method}()", Type::of_value(value).unwrap_or(Type::Null) as u16)
}

/// Stores the second argument under the first, if it is `acceptable`.
fn add<'v>(
    vm: &'v Vm,
    invocant: Value<'v>,
    arguments: &[Datum<'v>],
    method: &str,
    acceptable: fn(Value<'v>) -> bool,
) -> Result<Option<Datum<'v>>> {
    let [name, value] = exactly(arguments)?;
    let (name, value) = (name.to_text(vm)?, value.to_pmc(vm)?);
    if !acceptable(value) {
        return Err(invalid_type(value, method));
    }
    let value = Namespace::of(value).map_or(value, |namespace| namespace.0);
    this(invocant)?.set(vm, name, value).map(|()| None)
}

fn wrong_entry(value: Value<'_>, name: Text<'_>, method: &str) -> crate::error::Throw {
    let number = Type::of_value(value).unwrap_or(Type::Null) as u16;
    error!("Invalid type {number} for '{name}' in {method}()")
}

const METHODS: &[(&str, Method)] = &[
    (
        "make_namespace",
        Method::Leaf(|vm, invocant, arguments| {
            let [path] = exactly(arguments)?;
            gives(this(invocant)?.make(vm, &require_path(vm, path)?)?.0)
        }),
    ),
    (
        "add_namespace",
        Method::Leaf(|vm, invocant, arguments| {
            add(vm, invocant, arguments, "add_namespace", is_namespace)
        }),
    ),
    (
        "add_sub",
        Method::Leaf(|vm, invocant, arguments| {
            add(vm, invocant, arguments, "add_sub", multi::is_invokable)
        }),
    ),
    (
        "add_var",
        Method::Leaf(|vm, invocant, arguments| add(vm, invocant, arguments, "add_var", |_| true)),
    ),
    (
        "get_name",
        Method::Leaf(|vm, invocant, _| {
            gives(array::of_strings(vm, this(invocant)?.path().into_iter().map(Ok))?)
        }),
    ),
    (
        "get_parent",
        Method::Leaf(|_, invocant, _| {
            gives(this(invocant)?.parent().map_or(Value::NULL, |parent| parent.0))
        }),
    ),
    (
        "find_namespace",
        Method::Leaf(|vm, invocant, arguments| {
            let (namespace, name) = with_name(vm, invocant, arguments)?;
            gives(namespace.child(vm, name)?.map_or(Value::NULL, |child| child.0))
        }),
    ),
    (
        "find_sub",
        Method::Leaf(|vm, invocant, arguments| {
            let (namespace, name) = with_name(vm, invocant, arguments)?;
            gives(
                namespace
                    .globals()
                    .get(name)
                    .filter(|&sub| multi::is_invokable(sub))
                    .unwrap_or_default(),
            )
        }),
    ),
    ("find_var", Method::Leaf(find_global)),
    ("get_sym", Method::Leaf(find_global)),
    (
        "del_namespace",
        Method::Leaf(|vm, invocant, arguments| {
            let (namespace, name) = with_name(vm, invocant, arguments)?;
            match (namespace.children().get(name), namespace.globals().get(name)) {
                (None, Some(global)) => Err(wrong_entry(global, name, "del_namespace")),
                _ => namespace.remove_child(vm, name).map(|()| None),
            }
        }),
    ),
    (
        "del_sub",
        Method::Leaf(|vm, invocant, arguments| {
            let (namespace, name) = with_name(vm, invocant, arguments)?;
            match namespace.get(vm, name)? {
                other if !other.is_null() && !multi::is_invokable(other) => {
                    Err(wrong_entry(other, name, "del_sub"))
                }
                _ => namespace.globals().remove(vm, name).map(|()| None),
            }
        }),
    ),
    (
        "del_var",
        Method::Leaf(|vm, invocant, arguments| {
            let (namespace, name) = with_name(vm, invocant, arguments)?;
            namespace.globals().remove(vm, name).map(|()| None)
        }),
    ),
    (
        "export_to",
        Method::Leaf(|vm, invocant, arguments| {
            let [destination, what] = exactly(arguments)?;
            export(vm, this(invocant)?, destination.to_pmc(vm)?, what.to_pmc(vm)?).map(|()| None)
        }),
    ),
    (
        "get_class",
        Method::Leaf(|_, invocant, _| {
            gives(this(invocant)?.class().map(Value::from).unwrap_or_default())
        }),
    ),
    (
        "set_class",
        Method::Leaf(|vm, invocant, arguments| {
            let [class] = exactly(arguments)?;
            this(invocant)?.set_class(vm, class.to_pmc(vm)?);
            Ok(None)
        }),
    ),
    (
        "get_associated_methods",
        Method::Leaf(|vm, invocant, _| take_declared(vm, invocant, Part::Methods)),
    ),
    (
        "get_associated_vtable_methods",
        Method::Leaf(|vm, invocant, _| take_declared(vm, invocant, Part::Overrides)),
    ),
];

fn find_global<'v>(vm: &'v Vm, invocant: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let (namespace, name) = with_name(vm, invocant, arguments)?;
    gives(namespace.get(vm, name)?)
}

fn take_declared<'v>(vm: &'v Vm, invocant: Value<'v>, part: Part) -> Reply<Datum<'v>> {
    let declared = this(invocant)?.declared(part);
    let taken: Vec<_> = declared.entries().collect();
    taken.iter().try_for_each(|&(name, _)| declared.remove(vm, name))?;
    gives(table_of(vm, taken)?)
}

/// Each name in an array or a hash, with the name that it is exported as.
pub(super) fn renamings<'v>(vm: &'v Vm, what: Value<'v>) -> Reply<Vec<(Text<'v>, Text<'v>)>> {
    if let Some(entries) = entries_of(what) {
        let renamed = vm.each(entries.into_iter(), |(name, alias)| {
            let alias = if alias.is_null() { name } else { Datum::Pmc(alias).to_text(vm)? };
            Ok((name, if alias.is_empty() { name } else { alias }))
        });
        renamed.map(Some)
    } else if what.is_null() || has_role(what, "array") {
        Ok(Some(texts_of(vm, what, "export_to")?.into_iter().map(|name| (name, name)).collect()))
    } else {
        Ok(None)
    }
}

/// Copies the globals that `what` names to `destination`. A MultiSub joins one that is there.
pub(super) fn export<'v>(
    vm: &'v Vm,
    source: Namespace<'v>,
    destination: Value<'v>,
    what: Value<'v>,
) -> Result<()> {
    let destination =
        Namespace::of(destination).ok_or_else(|| error!("destination namespace not specified"))?;
    let names = renamings(vm, what)?
        .ok_or_else(|| error!("can't handle argument of type {}", class_name(what)))?;
    if names.is_empty() {
        return Err(error!(Unimplemented: "exporting default object set not yet implemented"));
    }
    for (name, alias) in names {
        let value = source.get(vm, name)?;
        if name.is_empty() {
            return Err(error!("source object name not specified"));
        } else if value.is_null() {
            return Err(error!(GlobalNotFound: "object '{name}' not found in current namespace"));
        }
        let present =
            destination.globals().get(alias).filter(|_| multi::candidates(value).is_some());
        let joined = present.map_or(Ok(None), |present| multi::joined(vm, present, value))?;
        destination.set(vm, alias, joined.unwrap_or(value))?;
    }
    Ok(())
}
