//! Where objects live: blocks of equal cells, and one allocation each for large objects.
//!
//! A block starts with a bitmap in which the collector marks its survivors. Nothing sweeps:
//! allocation bumps a pointer through the gaps between marked cells, so a dead object is never
//! touched.

use std::alloc::{self, Layout};
use std::ops::Range;

use memmap2::MmapMut;

use crate::OutOfMemory;

pub(crate) const BLOCK_BYTES: usize = 32 << 10;
const CHUNK_BYTES: usize = 4 << 20;
const WORD: usize = 8;

/// The cell size of each class. Up to [`EXACT_BYTES`] every size has a class of its own.
pub(crate) const CELL_BYTES: [usize; 32] = [
    16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 160, 192, 224, 272, 336, 416,
    528, 656, 824, 1040, 1288, 1608, 2008, 2480, 3224, 4032, 5376,
];
pub(crate) const EXACT_BYTES: usize = 128;

/// The smallest class whose cells hold `bytes`, a multiple of eight from sixteen up.
#[inline]
pub(crate) fn class_of(bytes: usize) -> Option<usize> {
    if bytes <= EXACT_BYTES {
        Some(bytes / WORD - 2)
    } else {
        CELL_BYTES.iter().position(|&cell| cell >= bytes)
    }
}

/// One bit for each word of a block, set at the first word of a survivor.
type Marks = [u64; BLOCK_BYTES / WORD / 64];

/// The address of a block of a live [`Space`].
#[derive(Clone, Copy)]
struct Block(usize);

impl Block {
    fn with_marks<T>(self, work: impl FnOnce(&mut Marks) -> T) -> T {
        // SAFETY: the block is mapped and starts with its marks, which only this function borrows.
        work(unsafe { &mut *std::ptr::with_exposed_provenance_mut(self.0) })
    }

    fn survivors(self) -> usize {
        self.with_marks(|marks| marks.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// The addresses of the block's cells, if each has `cell` bytes.
    fn cells(self, cell: usize) -> Range<usize> {
        let start = self.0 + size_of::<Marks>();
        start..start + (BLOCK_BYTES - size_of::<Marks>()) / cell * cell
    }

    /// The address of the first survivor at or after `address`.
    fn next_survivor(self, address: usize) -> Option<usize> {
        let bit = (address - self.0) / WORD;
        self.with_marks(|marks| {
            let mut mask = u64::MAX << (bit % 64);
            marks.iter().enumerate().skip(bit / 64).find_map(|(index, word)| {
                let found = word & std::mem::replace(&mut mask, u64::MAX);
                (found != 0).then(|| self.0 + (index * 64 + found.trailing_zeros() as usize) * WORD)
            })
        })
    }
}

/// Notes that the cell at `address` has survived.
///
/// # Safety
/// `address` is a cell of a live space.
#[inline]
pub(crate) unsafe fn mark_cell(address: usize) {
    let bit = address % BLOCK_BYTES / WORD;
    Block(address - address % BLOCK_BYTES).with_marks(|marks| marks[bit / 64] |= 1 << (bit % 64));
}

/// The blocks of one cell size.
#[derive(Default)]
struct Class {
    /// Those allocated in since the last collection, the current one last. Only these can gain
    /// survivors in a minor collection, so its cost does not depend on the others.
    used: Vec<Block>,
    /// The part of the current block that has not been searched for gaps.
    unsearched: Range<usize>,
    /// Those with room.
    open: Vec<Block>,
    /// Those too full to be worth searching.
    full: Vec<Block>,
}

/// An object with an allocation of its own, which dropping this frees.
pub(crate) struct Large {
    pub(crate) address: usize,
    layout: Layout,
}

impl Drop for Large {
    fn drop(&mut self) {
        // SAFETY: `Space::large` allocated this, with this layout.
        unsafe { alloc::dealloc(std::ptr::with_exposed_provenance_mut(self.address), self.layout) }
    }
}

/// All the memory of one heap.
#[derive(Default)]
pub(crate) struct Space {
    chunks: Vec<MmapMut>,
    classes: [Class; CELL_BYTES.len()],
    /// Blocks without survivors, whose memory we hold.
    empty: Vec<Block>,
    /// Blocks whose memory the system holds.
    vacant: Vec<Block>,
    young_large: Vec<Large>,
    old_large: Vec<Large>,
    /// The bytes of the objects that survived a collection.
    pub(crate) old_bytes: usize,
    /// The survivors' bytes in the `used` blocks, when each was taken.
    recounted_bytes: usize,
}

impl Space {
    /// The next run of free cells in `class`.
    pub(crate) fn next_gap(
        &mut self,
        class: usize,
        most_cells: usize,
    ) -> Result<Range<usize>, OutOfMemory> {
        let cell = CELL_BYTES[class];
        loop {
            let Class { used, unsearched, open, .. } = &mut self.classes[class];
            while let Some(block) = used.last().filter(|_| unsearched.start < unsearched.end) {
                let start = unsearched.start;
                let survivor = block.next_survivor(start).unwrap_or(unsearched.end);
                if survivor > start {
                    unsearched.start =
                        survivor.min(start.saturating_add(most_cells.saturating_mul(cell)));
                    return Ok(start..unsearched.start);
                }
                unsearched.start += cell;
            }
            let block = match open.pop() {
                Some(block) => block,
                None => self.empty_block()?,
            };
            self.recounted_bytes += block.survivors() * cell;
            self.classes[class].used.push(block);
            self.classes[class].unsearched = block.cells(cell);
        }
    }

    fn empty_block(&mut self) -> Result<Block, OutOfMemory> {
        loop {
            if let Some(block) = self.empty.pop().or_else(|| self.vacant.pop()) {
                return Ok(block);
            }
            let mut chunk =
                MmapMut::map_anon(CHUNK_BYTES + BLOCK_BYTES).map_err(|_| OutOfMemory)?;
            let first = chunk.as_mut_ptr().expose_provenance().next_multiple_of(BLOCK_BYTES);
            self.vacant.extend((first..first + CHUNK_BYTES).step_by(BLOCK_BYTES).rev().map(Block));
            let place = self.chunks.partition_point(|other| other.as_ptr() < chunk.as_ptr());
            self.chunks.insert(place, chunk);
        }
    }

    /// The address of `bytes` zero bytes.
    pub(crate) fn large(&mut self, bytes: usize) -> Result<usize, OutOfMemory> {
        let layout = Layout::from_size_align(bytes, WORD).map_err(|_| OutOfMemory)?;
        // SAFETY: a large object's size is not zero.
        let address = unsafe { alloc::alloc_zeroed(layout) }.expose_provenance();
        if address == 0 {
            return Err(OutOfMemory);
        }
        self.young_large.push(Large { address, layout });
        Ok(address)
    }

    /// Forgets all survivors, so that a full collection can find them afresh.
    pub(crate) fn unmark_all(&mut self) {
        for Class { used, open, full, .. } in &mut self.classes {
            used.append(open);
            used.append(full);
            used.iter().for_each(|block| block.with_marks(|marks| marks.fill(0)));
        }
        self.young_large.append(&mut self.old_large);
        (self.old_bytes, self.recounted_bytes) = (0, 0);
    }

    /// After marking, makes all that was not marked available.
    pub(crate) fn reclaim(&mut self, survived: impl Fn(&Large) -> bool) {
        self.old_bytes -= std::mem::take(&mut self.recounted_bytes);
        for (class, cell) in self.classes.iter_mut().zip(CELL_BYTES) {
            class.unsearched = 0..0;
            for block in class.used.drain(..) {
                let bytes = block.survivors() * cell;
                self.old_bytes += bytes;
                match bytes {
                    0 => self.empty.push(block),
                    _ if bytes > block.cells(cell).len() / 8 * 7 => class.full.push(block),
                    _ => class.open.push(block),
                }
            }
        }
        for large in self.young_large.drain(..).filter(survived) {
            self.old_bytes += large.layout.size();
            self.old_large.push(large);
        }
    }

    /// Gives the system back the empty blocks beyond `keep_bytes`.
    pub(crate) fn release(&mut self, keep_bytes: usize) {
        let keep = self.empty.len().min(keep_bytes / BLOCK_BYTES);
        for block in self.empty.drain(keep..) {
            let after = self.chunks.partition_point(|chunk| chunk.as_ptr().addr() <= block.0);
            discard(&self.chunks[after - 1], block);
            self.vacant.push(block);
        }
    }
}

#[cfg(unix)]
fn discard(chunk: &MmapMut, block: Block) {
    let offset = block.0 - chunk.as_ptr().addr();
    // SAFETY: the block is empty and its marks are zero, so nothing is lost. If the system
    // declines, the block merely stays in memory.
    let _ = unsafe {
        chunk.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, offset, BLOCK_BYTES)
    };
}

#[cfg(not(unix))]
fn discard(_: &MmapMut, _: Block) {}
