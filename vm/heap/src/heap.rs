//! Allocation, the write barrier, handles, and the word that asks for a collection.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::annex::Annex;
use crate::collect::Policy;
use crate::object::{Header, LARGE};
use crate::space::{CELL_BYTES, EXACT_BYTES, Space, class_of};
use crate::{Collection, Object, Shape, Value, Word};

/// The system would not give the memory, or the object would be too big for its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// The free cells that one class is bumping through.
#[derive(Default)]
pub(crate) struct Gap {
    next: Cell<usize>,
    end: Cell<usize>,
}

/// One interpreter's objects.
pub struct Heap {
    /// The one word that running code watches. Its owner keeps the stack's limit here, and
    /// anything that needs attention stores zero, as the heap does when a collection is due.
    pub poll: AtomicUsize,
    pub(crate) gaps: [Gap; CELL_BYTES.len()],
    pub(crate) space: RefCell<Space>,
    /// The addresses of the words in old objects that have been given a young value.
    pub(crate) remembered: RefCell<Vec<usize>>,
    pub(crate) handles: RefCell<Vec<Rc<u64>>>,
    pub(crate) policy: Policy,
    pub(crate) annex: RefCell<Annex>,
}

/// Keeps a value alive through collections, until it and its clones are dropped.
#[derive(Clone, Debug)]
pub struct Handle(Rc<u64>);

impl Handle {
    /// The value.
    #[inline]
    pub fn get<'h>(&self, _heap: &'h Heap) -> Value<'h> {
        // SAFETY: every collection has marked the value, and no other can start during `'h`.
        unsafe { Value::from_bits(*self.0) }
    }
}

impl Heap {
    /// An empty heap. It takes no memory until something is allocated.
    ///
    /// # Safety
    /// The heap's values and handles must never be used with another heap.
    pub unsafe fn new() -> Self {
        Self {
            poll: AtomicUsize::new(0),
            gaps: Default::default(),
            space: RefCell::default(),
            remembered: RefCell::default(),
            handles: RefCell::default(),
            policy: Policy::default(),
            annex: RefCell::default(),
        }
    }

    /// A record of `kind` with these fields, of which there must be at least one.
    #[inline]
    pub fn record<'h>(
        &'h self,
        kind: u16,
        fields: &[Value<'h>],
    ) -> Result<Object<'h>, OutOfMemory> {
        assert!(!fields.is_empty(), "a record has a first word");
        // SAFETY: the fields are written at once.
        unsafe {
            let record = self.allocate(Shape::Record, kind, fields.len(), 0)?;
            record.word(0).copy_from_nonoverlapping(fields.as_ptr().cast(), fields.len());
            Ok(record)
        }
    }

    /// Keeps `value` alive.
    pub fn hold(&self, value: Value<'_>) -> Handle {
        let held = Rc::new(value.bits());
        self.handles.borrow_mut().push(Rc::clone(&held));
        self.charge(4 * size_of::<usize>());
        Handle(held)
    }

    /// Asks for a collection at the next safepoint, unless the collector is paused.
    pub fn request(&self, collection: Collection) {
        if self.policy.pauses.get() > 0 {
            return;
        }
        self.policy.due.set(self.policy.due.get().max(Some(collection)));
        self.poll.store(0, Ordering::Relaxed);
    }

    /// Ignores requests for a collection, until each pause has had its [`Self::resume`].
    pub fn pause(&self) {
        self.policy.pauses.update(|count| count + 1);
    }

    /// Ends one pause, if there is one.
    pub fn resume(&self) {
        self.policy.pauses.update(|count| count.saturating_sub(1));
    }

    /// Makes a collection due after every `period` allocations, to flush out missed roots.
    pub fn stress(&mut self, period: NonZeroUsize) {
        self.policy.stress = Some(period);
    }

    /// The collection that has been asked for, if any.
    pub fn due(&self) -> Option<Collection> {
        self.policy.due.get()
    }

    /// The bytes that have survived a collection, and not been found dead since.
    pub fn old_bytes(&self) -> usize {
        self.space.borrow().old_bytes
    }

    /// How many collections there have been.
    pub fn collections(&self) -> usize {
        self.policy.collections
    }

    /// The bytes that are not known to be dead: the old, and all allocated since the last collection.
    pub fn live_bytes(&self) -> usize {
        self.old_bytes() + self.policy.spent.get() - self.policy.spent_before
    }

    /// The bytes ever allocated, counted as each run of free cells is taken.
    pub fn allocated_bytes(&self) -> usize {
        self.policy.spent.get()
    }

    #[cold]
    pub(crate) fn number_box(&self, shape: Shape, bits: u64) -> Result<Value<'_>, OutOfMemory> {
        // SAFETY: a box has no values, and one raw word.
        unsafe {
            let number = self.allocate(shape, 0, 0, 1)?;
            *number.word(0) = bits;
            Ok(number.into())
        }
    }

    /// A buffer of zeros: null values, then raw words.
    #[inline]
    pub(crate) fn buffer(&self, values: usize, raw: usize) -> Result<Object<'_>, OutOfMemory> {
        // SAFETY: every word is made zero, and large objects come that way.
        unsafe {
            let buffer = self.allocate(Shape::Buffer, 0, values, raw)?;
            if buffer.header().state & LARGE == 0 {
                buffer.word(0).write_bytes(0, values + raw);
            }
            Ok(buffer)
        }
    }

    /// An object with `values + raw` words after its header, at least one.
    ///
    /// # Safety
    /// The caller fills in the words as `shape` requires, before anything reads them.
    #[inline(always)]
    pub(crate) unsafe fn allocate(
        &self,
        shape: Shape,
        kind: u16,
        values: usize,
        raw: usize,
    ) -> Result<Object<'_>, OutOfMemory> {
        let header = Header {
            shape,
            state: 0,
            kind,
            values: u32::try_from(values).map_err(|_| OutOfMemory)?,
        };
        let bytes = raw.saturating_add(values + 1).saturating_mul(size_of::<u64>());
        let cell = if bytes <= EXACT_BYTES {
            class_of(bytes).and_then(|class| self.bump(class, bytes))
        } else {
            None
        };
        let (address, state) = match cell {
            Some(address) => (address, 0),
            None => self.allocate_slowly(bytes)?,
        };
        // SAFETY: the memory is free, and large enough.
        let object = unsafe { Object::at(address) };
        object.set_header(Header { state, ..header });
        Ok(object)
    }

    #[inline(always)]
    fn bump(&self, class: usize, cell: usize) -> Option<usize> {
        let gap = &self.gaps[class];
        (gap.next.get() < gap.end.get()).then(|| gap.next.replace(gap.next.get() + cell))
    }

    #[inline(never)]
    fn allocate_slowly(&self, bytes: usize) -> Result<(usize, u8), OutOfMemory> {
        if let Some(collection) = self.policy.count_allocation() {
            self.request(collection);
        }
        let Some(class) = class_of(bytes) else {
            let address = self.space.borrow_mut().large(bytes)?;
            self.charge(bytes);
            return Ok((address, LARGE));
        };
        loop {
            if let Some(address) = self.bump(class, CELL_BYTES[class]) {
                return Ok((address, 0));
            }
            // Under stress every allocation must come this way to be counted.
            let most_cells = if self.policy.stress.is_some() { 1 } else { usize::MAX };
            let gap = self.space.borrow_mut().next_gap(class, most_cells)?;
            self.charge(gap.len());
            self.gaps[class].next.set(gap.start);
            self.gaps[class].end.set(gap.end);
        }
    }

    pub(crate) fn charge(&self, bytes: usize) {
        if self.policy.spend(bytes) {
            self.request(Collection::Minor);
        }
    }

    /// The write barrier. It remembers the word rather than the object, so that a minor collection
    /// never rescans a huge array for the sake of one store. A word that already holds a young
    /// value has been remembered.
    ///
    /// # Safety
    /// `word` is one of the values of `holder`.
    #[inline]
    pub(crate) unsafe fn store<'h>(&'h self, holder: Object<'h>, word: *mut u64, value: Value<'h>) {
        // SAFETY: the word holds a value.
        let before = unsafe { Value::from_bits(word.replace(value.bits())) };
        let is_young = |value: Value<'_>| value.object().is_some_and(Object::is_young);
        if !holder.is_young() && is_young(value) && !is_young(before) {
            self.remember(word);
        }
    }

    #[inline(never)]
    fn remember(&self, word: *mut u64) {
        self.remembered.borrow_mut().push(word.expose_provenance());
        self.charge(size_of::<usize>());
    }
}
