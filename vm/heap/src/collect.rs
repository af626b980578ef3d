//! Marking, and the choice of when to do it.
//!
//! Marks are sticky: an object that survives once is old, and a minor collection stops at it. A
//! full collection changes which of two ages counts as marked, and so unmarks every header at
//! no cost.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::rc::Rc;

use crate::annex::Annex;
use crate::object::{AGE_MASK, ANNEXED, Header, LARGE};
use crate::space::mark_cell;
use crate::{Heap, Object, Value, Word};

/// The bytes allocated between minor collections: about what a core's own cache holds.
const NURSERY_BYTES: usize = 1 << 20;
/// No full collection happens by itself before the old objects take this much.
const FIRST_FULL_BYTES: usize = 8 << 20;

/// How much of the heap to collect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collection {
    /// What was allocated since the last collection, or everything if the old objects have doubled.
    Minor,
    /// Everything.
    Full,
}

pub(crate) struct Policy {
    pub(crate) due: Cell<Option<Collection>>,
    /// The bytes that may yet be allocated before a collection is due.
    budget: Cell<usize>,
    /// The old bytes at which the next collection is a full one.
    full_at: usize,
    /// The age that counts as marked: 1 or 2.
    marked: u8,
    pub(crate) stress: Option<NonZeroUsize>,
    /// The allocations made under stress.
    allocations: Cell<usize>,
    pub(crate) pauses: Cell<usize>,
    pub(crate) collections: usize,
    /// The bytes ever charged, and how many of them before the last collection.
    pub(crate) spent: Cell<usize>,
    pub(crate) spent_before: usize,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            due: Cell::new(None),
            budget: Cell::new(NURSERY_BYTES),
            full_at: FIRST_FULL_BYTES,
            marked: 1,
            stress: None,
            allocations: Cell::new(0),
            pauses: Cell::new(0),
            collections: 0,
            spent: Cell::new(0),
            spent_before: 0,
        }
    }
}

impl Policy {
    /// The collection that stress calls for. Full ones thin out, so that a large heap still ends.
    pub(crate) fn count_allocation(&self) -> Option<Collection> {
        let period = self.stress?;
        self.allocations.update(|count| count + 1);
        let (round, rest) = (self.allocations.get() / period, self.allocations.get() % period);
        let is_square = round.isqrt().pow(2) == round;
        (rest == 0).then_some(if is_square { Collection::Full } else { Collection::Minor })
    }

    /// Whether the budget is used up.
    pub(crate) fn spend(&self, bytes: usize) -> bool {
        self.spent.update(|spent| spent + bytes);
        self.budget.set(self.budget.get().saturating_sub(bytes));
        self.budget.get() == 0
    }
}

/// Marks what the roots reach. Its stack is explicit, so any depth of nesting is fine.
pub struct Tracer {
    marked: u8,
    unscanned: Vec<usize>,
    roots: usize,
    /// The marked objects whose attachments are yet to be followed.
    annexed: Vec<usize>,
}

impl Tracer {
    /// Keeps alive the value whose bits these are.
    ///
    /// # Safety
    /// `bits` is a value of this heap that every collection since it was made has kept.
    #[inline]
    pub unsafe fn root(&mut self, bits: u64) {
        self.roots += 1;
        // SAFETY: passed on from the caller.
        self.mark(unsafe { Value::from_bits(bits) });
        while let Some(address) = self.unscanned.pop() {
            // SAFETY: `mark` pushed a live object, and its header counts its values.
            unsafe {
                let object = Object::at(address);
                for index in 0..object.header().values as usize {
                    self.mark(Value::from_bits(*object.word(index)));
                }
            }
        }
    }

    /// Counts a place that was searched for roots.
    #[inline]
    pub fn searched(&mut self) {
        self.roots += 1;
    }

    #[inline]
    fn mark(&mut self, value: Value<'_>) {
        let Some(object) = value.object() else { return };
        let header = object.header();
        if header.state & AGE_MASK == self.marked {
            return;
        }
        object.set_header(Header { state: header.state & !AGE_MASK | self.marked, ..header });
        if header.state & LARGE == 0 {
            // SAFETY: an object that is not large is a cell.
            unsafe { mark_cell(object.address()) };
        }
        if header.state & ANNEXED != 0 {
            self.note_annexed(object);
        }
        if header.values > 0 {
            self.unscanned.push(object.address());
        }
    }

    #[cold]
    #[inline(never)]
    fn note_annexed(&mut self, object: Object<'_>) {
        self.annexed.push(object.address());
    }

    fn follow_attachments(&mut self, annex: &Annex) {
        while let Some(address) = self.annexed.pop() {
            // SAFETY: every collection that kept the object kept its attachment.
            unsafe { self.root(annex.attachment(address)) };
        }
    }
}

impl Heap {
    /// Frees what neither a [`Handle`](crate::Handle) nor one of the `roots` reaches.
    pub fn collect(&mut self, collection: Collection, roots: impl FnOnce(&mut Tracer)) {
        let space = self.space.get_mut();
        let remembered = self.remembered.get_mut();
        let annex = self.annex.get_mut();
        let full =
            collection == Collection::Full || space.old_bytes + annex.weight >= self.policy.full_at;
        if full {
            space.unmark_all();
            remembered.clear();
            self.policy.marked ^= AGE_MASK;
        }

        let marked = self.policy.marked;
        let mut tracer = Tracer { marked, unscanned: Vec::new(), roots: 0, annexed: Vec::new() };
        if !full {
            // SAFETY: these were attached since the last collection.
            annex.remembered().into_iter().for_each(|bits| unsafe { tracer.root(bits) });
        }
        for word in remembered.drain(..) {
            // SAFETY: no old object dies between full collections, and a value's word stays one.
            unsafe { tracer.root(*std::ptr::with_exposed_provenance(word)) };
        }
        tracer.roots = 0;
        let handles = self.handles.get_mut();
        handles.retain(|held| Rc::strong_count(held) > 1);
        // SAFETY: a handle was made from a live value, and has been a root ever since.
        handles.iter().for_each(|held| unsafe { tracer.root(**held) });
        roots(&mut tracer);
        let root_count = tracer.roots;
        tracer.follow_attachments(annex);

        // SAFETY: an object's header is intact until the space has reclaimed it.
        let survived = |address| unsafe { Object::at(address) }.header().state & AGE_MASK == marked;
        annex.prune(full, survived);
        space.reclaim(|large| survived(large.address));
        self.gaps = Default::default();

        // Waiting longer when there are many roots keeps a deep stack from costing quadratic time.
        let budget = NURSERY_BYTES.max(root_count * 32);
        self.policy.budget.set(budget);
        self.policy.due.set(None);
        self.policy.collections += 1;
        self.policy.spent_before = self.policy.spent.get();
        if full {
            self.policy.full_at = FIRST_FULL_BYTES.max(2 * (space.old_bytes + annex.weight));
            space.release(budget + self.policy.full_at - space.old_bytes);
        }
    }
}
