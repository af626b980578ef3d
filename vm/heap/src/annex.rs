//! What a few objects have beside their words: an attached value, or a resource of the host's.
//!
//! Both lie in a table keyed by address, and last exactly as long as their object. A bit in the
//! header says that there is an entry, so other objects cost no lookup. The tracer follows an
//! attachment when it marks the object, which makes each entry an ephemeron with no fixed point to
//! iterate to. A minor collection looks only at the entries written since the last one.

use std::any::Any;
use std::rc::Rc;

use foldhash::HashMap;

use crate::object::{ANNEXED, Header};
use crate::{Heap, Object, Value, Word};

#[derive(Default)]
struct Entry {
    attachment: u64,
    resource: Option<Rc<dyn Any>>,
    /// The bytes that the resource counts as.
    weight: usize,
}

#[derive(Default)]
pub(crate) struct Annex {
    entries: HashMap<usize, Entry>,
    /// The addresses whose entries were written since the last collection.
    written: Vec<usize>,
    /// The sum of the entries' weights.
    pub(crate) weight: usize,
}

impl Annex {
    /// The bits of what is attached to the object at `address`.
    pub(crate) fn attachment(&self, address: usize) -> u64 {
        self.entries.get(&address).map_or(0, |entry| entry.attachment)
    }

    /// The attachments that old objects were given since the last collection.
    pub(crate) fn remembered(&self) -> Vec<u64> {
        // SAFETY: nothing has been freed since these objects were written to.
        let is_old = |address: &&usize| !unsafe { Object::at(**address) }.is_young();
        self.written.iter().filter(is_old).map(|&address| self.attachment(address)).collect()
    }

    /// After marking and before anything is freed, drops the entries of the dead.
    pub(crate) fn prune(&mut self, full: bool, survived: impl Fn(usize) -> bool) {
        if full {
            self.written.extend(self.entries.keys().filter(|&&address| !survived(address)));
        }
        for address in self.written.drain(..).filter(|&address| !survived(address)) {
            self.weight -= self.entries.remove(&address).map_or(0, |entry| entry.weight);
        }
    }
}

impl Heap {
    /// Attaches `value` to `object`, in place of what was. It keeps the value alive, but the value
    /// does not keep the object alive.
    pub fn attach<'h>(&'h self, object: Object<'h>, value: Value<'h>) {
        self.write_entry(object, |entry| entry.attachment = value.bits());
    }

    /// What is attached to `object`, or null.
    #[inline]
    pub fn attachment<'h>(&'h self, object: Object<'h>) -> Value<'h> {
        if object.header().state & ANNEXED == 0 {
            return Value::NULL;
        }
        // SAFETY: the attachment of a live object is alive.
        unsafe { Value::from_bits(self.annex.borrow().attachment(object.address())) }
    }

    /// Holds `resource` until `object` dies or the heap is dropped. It hastens collection as an
    /// object of `weight` bytes would.
    pub fn tie(&self, object: Object<'_>, resource: Rc<dyn Any>, weight: usize) {
        let (_replaced, lifted) = self.write_entry(object, |entry| {
            (entry.resource.replace(resource), std::mem::replace(&mut entry.weight, weight))
        });
        let total = &mut self.annex.borrow_mut().weight;
        *total = *total + weight - lifted;
        self.charge(weight);
    }

    /// The resource that is tied to `object`, if it is a `T`.
    pub fn tied<T: Any>(&self, object: Object<'_>) -> Option<Rc<T>> {
        self.annex.borrow().entries.get(&object.address())?.resource.clone()?.downcast().ok()
    }

    fn write_entry<T>(&self, object: Object<'_>, write: impl FnOnce(&mut Entry) -> T) -> T {
        let header = object.header();
        object.set_header(Header { state: header.state | ANNEXED, ..header });
        self.charge(size_of::<(usize, Entry)>());
        let mut annex = self.annex.borrow_mut();
        annex.written.push(object.address());
        write(annex.entries.entry(object.address()).or_default())
    }
}
