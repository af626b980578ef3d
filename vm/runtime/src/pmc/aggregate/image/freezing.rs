//! From PMCs to an image. Each PMC gets its number when it is first met, and is described in turn.

use foldhash::HashMap;
use pct_bytecode::Encoding;
use pct_heap::{Object, Shape, Text, Unpacked, Value, Vector, Word};

use super::{Atom, Body, Image, Node};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::aggregate::{array, key};
use crate::pmc::control::exception;
use crate::pmc::hash::Hash;
use crate::pmc::object::namespace::Namespace;
use crate::pmc::object::{Class, Instance};
use crate::pmc::string::buffer::Buffer;
use crate::pmc::{self, Type, sub};
use crate::strings;
use crate::vm::Vm;

pub(super) struct Freezer<'v> {
    pub(super) vm: &'v Vm,
    image: Image,
    /// The PMCs that have a number, described or not.
    met: Vec<Object<'v>>,
    /// The atoms for the strings and PMCs that have been met, by address.
    atoms: HashMap<u64, Atom>,
    /// The attributes of each class, by its number.
    pub(super) slots: HashMap<u32, Vec<(Class<'v>, Text<'v>)>>,
}

pub(super) fn image_of<'v>(vm: &'v Vm, root: Value<'v>) -> Result<Image> {
    let (atoms, slots) = Default::default();
    let mut freezer = Freezer { vm, image: Image::default(), met: Vec::new(), atoms, slots };
    freezer.image.root = freezer.atom(root);
    while let Some(&object) = freezer.met.get(freezer.image.nodes.len()) {
        let this = pmc::resolve(object.into()).unwrap_or(object);
        let node = Node {
            class: freezer.name(Type::of(this).name()),
            properties: freezer.atom(vm.heap.attachment(object)),
            body: freezer.body(this)?,
        };
        freezer.image.nodes.push(node);
    }
    Ok(freezer.image)
}

impl<'v> Freezer<'v> {
    pub(super) fn name(&mut self, name: &str) -> u32 {
        let names = &mut self.image.names;
        names.iter().position(|other| other == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        }) as u32
    }

    pub(super) fn atom(&mut self, value: Value<'v>) -> Atom {
        let atom = match value.unpack() {
            Unpacked::Null => return Atom::Null,
            Unpacked::Int(int) => return Atom::Int(int),
            Unpacked::Num(num) => return Atom::Num(num),
            _ if let Some(&known) = self.atoms.get(&value.bits()) => return known,
            Unpacked::Text(text) => self.string(text),
            Unpacked::Object(object) => {
                self.met.push(object);
                Atom::Node(self.met.len() as u32 - 1)
            }
        };
        self.atoms.insert(value.bits(), atom);
        atom
    }

    fn string(&mut self, text: Text<'v>) -> Atom {
        let encoding = self.name(strings::encoding(text).name());
        self.image.strings.push((encoding, strings::as_str(text).into_owned()));
        Atom::Str(self.image.strings.len() as u32 - 1)
    }

    fn items(&mut self, items: impl Iterator<Item = Datum<'v>>) -> Body {
        let atom = |item| match item {
            Datum::Int(int) => Atom::Int(int),
            Datum::Num(num) => Atom::Num(num.get()),
            Datum::Str(text) => self.atom(text.into()),
            Datum::Pmc(value) => self.atom(value),
        };
        Body::Items(items.map(atom).collect())
    }

    fn body(&mut self, this: Object<'v>) -> Result<Body> {
        let (vm, class, content) = (self.vm, Type::of(this), this.field(0));
        Ok(match class {
            _ if let Some(bits) = this.vector().filter(|items| items.shape() == Shape::Bits) => {
                packed(bits)
            }
            _ if this.vector().is_some() => self.items(array::elements(this.into(), "freeze")?),
            _ if let Some(hash) = Hash::of(this) => {
                let entries = hash.pairs().map(|(key, value)| [self.atom(key), self.atom(value)]);
                Body::Table(hash.layout().bits(), entries.collect())
            }
            _ if class.holds_scalar() => Body::Cell(self.atom(content)),
            Type::Undef | Type::BigInt => Body::Cell(self.atom(content)),
            Type::BigNum | Type::Rational | Type::Complex => {
                let part = |at| content.object().map_or(Value::NULL, |pair| pair.field(at));
                Body::Pair([0, 1].map(|at| self.atom(part(at))))
            }
            Type::StringBuilder => {
                Body::Spelled(self.atom(Datum::Pmc(this.into()).to_text(vm)?.into()))
            }
            _ if let Some(buffer) = Buffer::of(this.into()) => {
                let bytes = strings::narrow(vm, Encoding::Binary, &buffer.bytes(0, buffer.len()))?;
                Body::Spelled(self.atom(bytes.into()))
            }
            Type::Exception => {
                self.items((0..exception::DATA_FIELDS).map(|at| this.field(at).into()))
            }
            Type::Key => self.items(key::parts(this)),
            Type::Capture => self.items((0..this.field_count()).map(|at| this.field(at).into())),
            _ if let Some(instance) = Instance::of(this.into()) => self.instance(instance)?,
            _ if let Some(class) = Class::of(this.into()) => self.class(class)?,
            _ if let Some(namespace) = Namespace::of(this.into()) => {
                Body::Namespace(self.path(namespace))
            }
            _ if let Some(routine) = sub::routine_of(this.into()) => {
                self.sub(this.into(), routine)?
            }
            _ => return Err(pmc::lacks(this.into(), "freeze")),
        })
    }
}

fn packed(bits: Vector<'_>) -> Body {
    let mut bytes = vec![0; bits.len().div_ceil(8)];
    for place in (0..bits.len()).filter(|&place| bits.get(place) == Some(true)) {
        bytes[place / 8] |= 1 << (place % 8);
    }
    Body::Bits(bits.len() as u32, bytes)
}
