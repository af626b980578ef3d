//! From an image to PMCs.
//!
//! All the PMCs are made first and filled afterwards, so they can refer to one another in any
//! order. They are built through the same functions that programs use, so no image, however it was
//! made, can give one that breaks the VM's assumptions.

use foldhash::HashMap;
use pct_bytecode::Encoding;
use pct_heap::{Object, Shape, Text, Unpacked, Value};

use super::{Atom, Body, Image, Node, damaged};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::Type;
use crate::pmc::aggregate::{array, key};
use crate::pmc::control::exception;
use crate::pmc::hash::{Hash, Layout};
use crate::strings;
use crate::vm::Vm;

pub(super) struct Thawer<'v, 'i> {
    pub(super) vm: &'v Vm,
    image: &'i Image,
    strings: Vec<Text<'v>>,
    /// The PMC for each node, or null while it has not been made.
    pmcs: Vec<Value<'v>>,
    /// The fields of an object with null attributes, by the number of its class.
    pub(super) blanks: HashMap<u32, Vec<Value<'v>>>,
}

pub(super) fn value_of<'v>(vm: &'v Vm, image: &Image) -> Result<Value<'v>> {
    let (strings, pmcs, blanks) = Default::default();
    let mut thawer = Thawer { vm, image, strings, pmcs, blanks };
    for (encoding, chars) in &image.strings {
        let encoding = Encoding::named(thawer.name(*encoding)?)
            .filter(|encoding| chars.chars().all(|each| encoding.holds(each)));
        thawer.strings.push(strings::encoded(vm, encoding.ok_or_else(damaged)?, chars)?);
    }
    // No node can be referred to yet, so a scalar's content is sure to be immutable.
    thawer.pmcs = image.nodes.iter().map(|node| thawer.make(node)).collect::<Result<_>>()?;
    thawer.make_classes()?;
    for (place, node) in image.nodes.iter().enumerate() {
        if let Body::Instance(class, _) = node.body {
            thawer.pmcs[place] = thawer.instance(class)?.into();
        }
    }

    // Hashing a PMC may look into it, so tables keyed by PMCs come last, innermost first.
    let waits = |this| Hash::of(this).is_some_and(|hash| hash.layout().hashes_pmcs());
    for last in [false, true] {
        for (node, this) in image.nodes.iter().zip(&thawer.pmcs).rev() {
            let this = this.object().ok_or_else(damaged)?;
            if waits(this) == last {
                thawer.fill(node, this)?;
            }
        }
    }
    thawer.value(image.root)
}

impl<'v> Thawer<'v, '_> {
    fn name(&self, place: u32) -> Result<&str> {
        self.image.names.get(place as usize).map(String::as_str).ok_or_else(damaged)
    }

    pub(super) fn value(&self, atom: Atom) -> Result<Value<'v>> {
        Ok(match atom {
            Atom::Null => Value::NULL,
            Atom::Int(int) => Value::int(&self.vm.heap, int)?,
            Atom::Num(num) => Value::num(&self.vm.heap, num)?,
            Atom::Str(place) => (*self.strings.get(place as usize).ok_or_else(damaged)?).into(),
            Atom::Node(place) => *self.pmcs.get(place as usize).ok_or_else(damaged)?,
        })
    }

    fn fresh(&self, class: Type) -> Result<Object<'v>> {
        class.vtable().instantiate(self.vm, class)?.ok_or_else(damaged)
    }

    fn builtin(&self, place: u32) -> Result<Type> {
        let name = self.name(place)?;
        Type::with_name(name.as_bytes())
            .ok_or_else(|| error!("thaw: there is no type called '{name}'"))
    }

    /// The PMC for a node, with all of it that refers to no other. Classes and objects come later.
    fn make(&self, node: &Node) -> Result<Value<'v>> {
        match &node.body {
            Body::Class(_) | Body::Instance(..) => Ok(Value::NULL),
            Body::Sub(number, name) => self.sub(*number, name),
            Body::Namespace(path) => Ok(self.namespace(path)?.0),
            Body::Proxy(name) => self.proxy(self.builtin(*name)?),
            _ => self.make_data(node).map(Value::from),
        }
    }

    /// Classes are numbered as they are met, so in reverse most parents and roles come first.
    fn make_classes(&mut self) -> Result<()> {
        let mut new = Vec::new();
        for (place, node) in self.image.nodes.iter().enumerate().rev() {
            let Body::Class(description) = &node.body else { continue };
            let kind @ (Type::Class | Type::Role) = self.builtin(node.class)? else {
                return Err(damaged());
            };
            let (class, is_new) = self.class(kind, description)?;
            self.pmcs[place] = class.into();
            new.extend(is_new.then_some((class, description)));
        }
        new.iter().try_for_each(|&(class, description)| self.define(class, description))?;
        new.iter().try_for_each(|&(class, description)| self.compose(class, description))
    }

    fn make_data(&self, node: &Node) -> Result<Object<'v>> {
        let (vm, class) = (self.vm, self.builtin(node.class)?);
        let cell = |content| Ok(vm.heap.record(class as u16, &[content])?);
        match (class, &node.body) {
            (Type::Integer | Type::Undef | Type::BigInt, &Body::Cell(content @ Atom::Int(_)))
            | (Type::Boolean, &Body::Cell(content @ Atom::Int(0 | 1)))
            | (Type::Float, &Body::Cell(content @ Atom::Num(_)))
            | (Type::String | Type::Undef, &Body::Cell(content @ Atom::Null))
            | (Type::String | Type::BigInt, &Body::Cell(content @ Atom::Str(_))) => {
                cell(self.value(content)?)
            }
            (Type::BigNum | Type::Rational | Type::Complex, &Body::Pair([first, second])) => {
                let parts = [self.value(first)?, self.value(second)?];
                cell(vm.heap.record(Type::Internal as u16, &parts)?.into())
            }
            (Type::StringBuilder | Type::ByteBuffer, &Body::Spelled(text @ Atom::Str(_))) => {
                let this = self.fresh(class)?;
                class.vtable().set_value(vm, this, Datum::Pmc(self.value(text)?).plain())?;
                Ok(this)
            }
            (Type::Key, Body::Items(parts)) => {
                let part = |&part| match part {
                    Atom::Int(_) | Atom::Str(_) => self.value(part).map(Datum::Pmc),
                    _ => Err(damaged()),
                };
                key::of_parts(vm, &parts.iter().map(part).collect::<Result<Vec<_>>>()?)
            }
            (Type::Hash, &Body::Table(layout, _)) => {
                Ok(Hash::with(vm, class, Layout::from_bits(layout)?)?.object())
            }
            (Type::OrderedHash | Type::AddrRegistry, Body::Table(..))
            | (_, Body::Items(_) | Body::Bits(..)) => self.fresh(class),
            _ => Err(damaged()),
        }
    }

    fn fill(&self, node: &Node, this: Object<'v>) -> Result<()> {
        let vm = self.vm;
        // A class or a sub that the program already had keeps its own properties.
        if matches!(node.properties, Atom::Node(_)) && vm.heap.attachment(this).is_null() {
            vm.heap.attach(this, self.value(node.properties)?);
        }
        match (&node.body, this.vector()) {
            (Body::Bits(count, bytes), Some(items))
                if items.shape() == Shape::Bits && count.div_ceil(8) as usize == bytes.len() =>
            {
                items.resize(&vm.heap, *count as usize)?;
                for place in 0..items.len() {
                    items.set(&vm.heap, place, bytes[place / 8] >> (place % 8) & 1 == 1);
                }
            }
            (Body::Items(atoms), Some(items)) => {
                items.resize(&vm.heap, atoms.len())?;
                for (place, &atom) in atoms.iter().enumerate() {
                    let value = self.value(atom)?;
                    let element = match (items.shape(), value.unpack()) {
                        (_, Unpacked::Null) => continue,
                        (Shape::Values, _) => value.into(),
                        (_, Unpacked::Object(_)) => return Err(damaged()),
                        _ => Datum::Pmc(value).plain(),
                    };
                    array::put(vm, items, element, || Ok(place))?;
                }
            }
            (Body::Items(_), _) if Type::of(this) == Type::Key => {}
            (Body::Items(parts), _)
                if matches!(
                    (Type::of(this), parts.len()),
                    (Type::Capture, 2) | (Type::Exception, exception::DATA_FIELDS)
                ) =>
            {
                for (field, &part) in parts.iter().enumerate() {
                    this.set_field(&vm.heap, field, self.value(part)?);
                }
            }
            (Body::Items(_) | Body::Bits(..), _) => return Err(damaged()),
            (Body::Table(_, entries), _) => {
                let hash = Hash::of(this).ok_or_else(damaged)?;
                let layout = hash.layout();
                let entries = vm.each(entries.iter(), |&[key, value]| {
                    let key = hash.hashed(vm, layout.key(self.value(key)?))?;
                    Ok((key, layout.store(vm, self.value(value)?.into())?))
                })?;
                entries
                    .into_iter()
                    .try_for_each(|(key, value)| hash.put_unasked(vm, key, value))?;
            }
            (Body::Instance(_, attributes), _) => self.fill_instance(this.into(), attributes)?,
            _ => {}
        }
        Ok(())
    }
}
