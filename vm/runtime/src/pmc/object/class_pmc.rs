//! The Class, PMCProxy and Role PMCs: how a program makes, changes and inspects meta-objects.

use pct_heap::{Object, Text, Value};

use super::class::{Class, Part};
use super::parts::{
    array_of, as_text, elements_of, entries_of, gives, items, list, option, spells, table_of,
    texts_of,
};
use super::{cache, registry};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly, optional};
use crate::pmc::{Method, Type, Vtable, array};
use crate::vm::Vm;
use crate::{ops, strings};

/// The bits that `inspect` gives as the `flags` of any PMC, and those that a class has as well.
pub(crate) const PMC_FLAG: i64 = 1 << 9;
const CLASS_FLAG: i64 = 1 << 29;

const ROLE_TOPICS: &[&str] = &["name", "namespace", "attributes", "methods", "roles"];
const CLASS_TOPICS: &[&str] =
    &["name", "namespace", "attributes", "methods", "parents", "roles", "flags"];

impl<'v> Class<'v> {
    /// Sets up a new class from a name of any kind, or from a hash of its parts.
    pub(crate) fn initialize(self, vm: &'v Vm, given: Datum<'v>) -> Result<()> {
        let Datum::Pmc(value) = given.plain() else { return self.rename(vm, given) };
        match Type::of_value(super::delegate(value)) {
            Some(Type::Key | Type::NameSpace | Type::ResizableStringArray | Type::String) => {
                self.rename(vm, given)
            }
            _ if entries_of(value).is_some() => self.take_options(vm, value),
            _ => Err(error!("Invalid class name key in init_pmc for Class")),
        }
    }

    fn rename(self, vm: &'v Vm, name: Datum<'v>) -> Result<()> {
        if let Some(builtin) = self.builtin() {
            return Err(error!("The built-in type {} cannot be renamed", builtin.name()));
        }
        self.register(vm, registry::home(vm, name)?)
    }

    fn take_options(self, vm: &'v Vm, options: Value<'v>) -> Result<()> {
        let part = |name| option(vm, options, name);
        let (name, namespace) = (part("name")?, part("namespace")?);
        let attributes = texts_of(vm, part("attributes")?, "attributes")?;
        let resolved = texts_of(vm, part("resolve_method")?, "resolve_method")?;
        if let Some(home) = [namespace, name].into_iter().find(|given| !given.is_null()) {
            self.rename(vm, home.into())?;
        }
        if let (false, Datum::Str(name)) = (namespace.is_null(), Datum::Pmc(name).plain()) {
            self.set(vm, Part::Name, name.into());
        }
        if !resolved.is_empty() {
            self.set(vm, Part::Resolved, list(vm, resolved.into_iter().map(Value::from))?);
        }
        for parent in elements_of(part("parents")?, "parents")? {
            self.add_parent(vm, parent.to_pmc(vm)?)?;
        }
        for role in elements_of(part("roles")?, "roles")? {
            self.add_role(vm, role.to_pmc(vm)?, Value::NULL, Value::NULL)?;
        }
        attributes.into_iter().try_for_each(|name| self.add_attribute(vm, name, Value::NULL))?;
        let mut methods = entries_of(part("methods")?).unwrap_or_default().into_iter();
        methods.try_for_each(|(name, method)| self.add_method(vm, name, method))
    }

    fn describe(self, vm: &'v Vm, topic: &str) -> Result<Value<'v>> {
        match topic {
            "name" => Datum::Str(self.name()).to_pmc(vm),
            "id" => Datum::Int(self.id().into()).to_pmc(vm),
            "flags" => {
                Datum::Int(PMC_FLAG | if self.is_role() { 0 } else { CLASS_FLAG }).to_pmc(vm)
            }
            "namespace" => Ok(self.get(Part::Namespace)),
            "attributes" => self.attributes(vm),
            "attrib_index" => self.slot_numbers(vm),
            "methods" => self.methods(vm),
            "vtable_overrides" => table_of(vm, self.table(Part::Overrides).entries()),
            "parents" => array_of(vm, self.get(Part::Parents)),
            "all_parents" => {
                array::of_pmcs(vm, self.order(vm)?.map(|class| Datum::Pmc(class.into())))
            }
            "roles" => array_of(vm, self.get(Part::Roles)),
            _ => Err(error!("Unknown introspection value '{topic}'")),
        }
    }

    /// The place of each attribute, by its class's name and its own; null before the first instance.
    fn slot_numbers(self, vm: &'v Vm) -> Result<Value<'v>> {
        if !self.is_instantiated() {
            return Ok(Value::NULL);
        }
        let numbers = self.slots().map(|(field, owner, name)| {
            let name = strings::new(vm, &format!("{}{name}", owner.full_name()))?;
            Ok((name, Datum::Int(field as i64 - 1).to_pmc(vm)?))
        });
        table_of(vm, numbers.collect::<Result<Vec<_>>>()?)
    }

    fn inspect(self, vm: &'v Vm, what: Option<Text<'v>>) -> Result<Value<'v>> {
        if let Some(topic) = what {
            return self.describe(vm, &strings::as_str(topic));
        }
        let topics = if self.is_role() { ROLE_TOPICS } else { CLASS_TOPICS }.iter();
        let all = topics.map(|topic| Ok((strings::ascii(vm, topic)?, self.describe(vm, topic)?)));
        table_of(vm, all.collect::<Result<Vec<_>>>()?)
    }
}

/// The functions that classes and roles share.
macro_rules! meta_functions {
    () => {
        fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
            Ok(Some(Class::new(vm, class)?.0))
        }

        fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
            Class(this).initialize(vm, argument).map(Some)
        }

        fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
            Ok(Some(Class(this).duplicate(vm)?.0))
        }

        fn get_integer<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
            Ok(Some(Class(this).id().into()))
        }

        fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
            Ok(Some(Class(this).full_name()))
        }

        fn inspect<'v>(
            &self,
            vm: &'v Vm,
            this: Object<'v>,
            what: Option<Text<'v>>,
        ) -> Reply<Value<'v>> {
            Class(this).inspect(vm, what).map(Some)
        }
    };
}

pub(crate) struct ClassVtable;

impl Vtable for ClassVtable {
    meta_functions!();

    fn parent(&self, class: Type) -> Option<Type> {
        (class == Type::PMCProxy).then_some(Type::Class)
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        METHODS
    }
}

pub(crate) struct RoleVtable;

impl Vtable for RoleVtable {
    meta_functions!();

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &METHODS[..ROLE_METHOD_COUNT]
    }
}

fn this(invocant: Value<'_>) -> Result<Class<'_>> {
    Class::of(invocant).ok_or_else(|| error!("the invocant is not a Class"))
}

/// A method that takes nothing and gives what `inspect` does.
macro_rules! reader {
    ($topic:literal) => {
        Method::Leaf(|vm, invocant, arguments| {
            let [] = exactly(arguments)?;
            gives(this(invocant)?.describe(vm, $topic)?)
        })
    };
}

/// How many of the methods, from the first, a role has too.
const ROLE_METHOD_COUNT: usize = 11;

const METHODS: &[(&str, Method)] = &[
    (
        "name",
        Method::Leaf(|vm, invocant, arguments| {
            optional(arguments)?
                .map_or(Ok(()), |&name| this(invocant)?.rename(vm, name.to_text(vm)?.into()))?;
            Ok(Some(this(invocant)?.name().into()))
        }),
    ),
    ("get_namespace", reader!("namespace")),
    ("attributes", reader!("attributes")),
    ("methods", reader!("methods")),
    ("roles", reader!("roles")),
    (
        "add_attribute",
        Method::Leaf(|vm, invocant, arguments| {
            let (name, kind) = match *arguments {
                [name, kind] => (name, kind.to_pmc(vm)?),
                _ => (exactly::<1>(arguments)?[0], Value::NULL),
            };
            this(invocant)?.add_attribute(vm, name.to_text(vm)?, kind).map(|()| None)
        }),
    ),
    (
        "add_method",
        Method::Leaf(|vm, invocant, arguments| {
            let [name, method] = exactly(arguments)?;
            ops::class::add_method(vm, invocant, name.to_text(vm)?, method.to_pmc(vm)?)
                .map(|()| None)
        }),
    ),
    (
        "remove_method",
        Method::Leaf(|vm, invocant, arguments| {
            let [name] = exactly(arguments)?;
            this(invocant)?.remove_method(vm, name.to_text(vm)?).map(|()| None)
        }),
    ),
    ("add_role", Method::General(add_role)),
    (
        "inspect",
        Method::Leaf(|vm, invocant, arguments| {
            gives(match optional(arguments)? {
                Some(what) => ops::class::inspect_part(vm, invocant, what.to_text(vm)?)?,
                None => ops::class::inspect(vm, invocant)?,
            })
        }),
    ),
    (
        "does",
        Method::Leaf(|vm, invocant, arguments| {
            let [role] = exactly(arguments)?;
            Ok(Some(ops::class::does(vm, invocant, role)?.into()))
        }),
    ),
    (
        "isa",
        Method::Leaf(|vm, invocant, arguments| {
            let [class] = exactly(arguments)?;
            Ok(Some(ops::class::isa(vm, invocant, class)?.into()))
        }),
    ),
    (
        "new",
        Method::General(|vm, invocant, arguments| {
            let [] = exactly(&arguments.positional)?;
            let named = vm
                .each(arguments.named.into_iter(), |(name, value)| Ok((name, value.to_pmc(vm)?)))?;
            let attributes =
                (!named.is_empty()).then(|| vm.once(|| table_of(vm, named))).transpose()?;
            Ok(Values::from_iter([this(invocant)?.instantiate(vm, attributes)?.into()]))
        }),
    ),
    ("parents", reader!("parents")),
    (
        "add_parent",
        Method::Leaf(|vm, invocant, arguments| {
            let [parent] = exactly(arguments)?;
            ops::class::add_parent(vm, invocant, parent.to_pmc(vm)?).map(|()| None)
        }),
    ),
    (
        "add_vtable_override",
        Method::Leaf(|vm, invocant, arguments| {
            let [name, sub] = exactly(arguments)?;
            this(invocant)?.add_override(vm, name.to_text(vm)?, sub.to_pmc(vm)?).map(|()| None)
        }),
    ),
    (
        "find_method",
        Method::Leaf(|vm, invocant, arguments| {
            let [name] = exactly(arguments)?;
            gives(this(invocant)?.find_method(vm, name.to_text(vm)?)?.unwrap_or_default())
        }),
    ),
    (
        "resolve_method",
        Method::Leaf(|vm, invocant, arguments| {
            if let Some(names) = optional(arguments)? {
                let names = texts_of(vm, names.to_pmc(vm)?, "resolve_method")?;
                this(invocant)?.set(
                    vm,
                    Part::Resolved,
                    list(vm, names.into_iter().map(Value::from))?,
                );
            }
            gives(array::of_strings(
                vm,
                items(this(invocant)?.get(Part::Resolved)).map(as_text).map(Ok),
            )?)
        }),
    ),
    (
        "clear_method_cache",
        Method::Leaf(|vm, _, _| {
            cache::invalidate(vm);
            Ok(None)
        }),
    ),
    (
        "get_method_cache",
        Method::Leaf(|vm, invocant, _| {
            let class = this(invocant)?;
            let found = cache::methods(vm, class.into())?.into_iter();
            gives(table_of(vm, found.chain(class.supplied_methods(vm)?.entries()))?)
        }),
    ),
];

/// `add_role(role, :exclude_method(array), :alias_method(hash))`.
fn add_role<'v>(vm: &'v Vm, invocant: Value<'v>, arguments: Values<'v>) -> Result<Values<'v>> {
    let [role] = exactly(&arguments.positional)?;
    let mut options = [Value::NULL; 2];
    for &(name, value) in &arguments.named {
        let place =
            ["exclude_method", "alias_method"].iter().position(|option| spells(name, option));
        let place = place
            .ok_or_else(|| error!("too many named arguments: no parameter is called '{name}'"))?;
        options[place] = value.to_pmc(vm)?;
    }
    this(invocant)?.add_role(vm, role.to_pmc(vm)?, options[0], options[1])?;
    Ok(Values::default())
}
