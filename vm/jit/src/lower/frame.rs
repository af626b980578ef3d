//! The abstract frame: what each slot holds at a point in the code being built.
//!
//! A slot is loaded when it is first read, and stored only when something is about to look at
//! memory. A slot that is not listed is either in memory or dead.

use std::collections::{BTreeMap, BTreeSet};

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Type, Value};
use pct_bytecode::Bank;
use pct_heap::Shape;
use pct_runtime::jit::Place;

use super::{Lowering, Site, WORD};

/// A slot that is never in memory. It carries a branch's condition, or part of an op's work,
/// across a join.
pub(super) const SCRATCH: u32 = u32::MAX;

pub(super) type Frame = BTreeMap<u32, Held>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Constant(u64),
    Value(Value),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Held {
    pub(super) content: Content,
    pub(super) bank: Bank,
    /// Whether memory has it too.
    pub(super) stored: bool,
    /// Set if it has been checked to be a vector, and nothing has run since that could change it.
    pub(super) view: Option<View>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct View {
    pub(super) shape: Shape,
    pub(super) data: Value,
    pub(super) length: Value,
}

/// A slot that comes into a block as its parameter.
#[derive(Clone, Copy)]
pub(super) struct Carried {
    pub(super) slot: u32,
    pub(super) bank: Bank,
    /// Whether memory has it too, which spares every exit from storing it.
    pub(super) stored: bool,
    /// Set if its [`View`] comes with it.
    pub(super) vector: Option<Shape>,
}

/// An unfinished block, and the frame at its end.
pub(super) struct Edge {
    pub(super) block: Block,
    pub(super) frame: Frame,
}

impl Held {
    pub(super) fn new(bank: Bank, content: Content) -> Self {
        Self { content, bank, stored: false, view: None }
    }

    pub(super) fn constant(self) -> Option<i64> {
        if let Content::Constant(bits) = self.content { Some(bits as i64) } else { None }
    }
}

pub(super) fn type_of(bank: Bank) -> Type {
    if bank == Bank::N { F64 } else { I64 }
}

impl Lowering<'_> {
    /// What is in `slot`, loaded if need be.
    pub(super) fn load(&mut self, slot: u32, bank: Bank) -> Held {
        *self.frame.entry(slot).or_insert_with(|| {
            let value = self.cursor.ins().load(
                type_of(bank),
                MemFlagsData::trusted(),
                self.base,
                slot as i32 * WORD,
            );
            Held { stored: true, ..Held::new(bank, Content::Value(value)) }
        })
    }

    /// The slot of an operand that is a register, and its bank.
    pub(super) fn slot(site: Site<'_, '_>, position: usize) -> Option<(u32, Bank)> {
        let register = site.instruction().operands[position].register()?;
        Some((site.activation.offset + site.activation.plan.slot(register), register.bank))
    }

    /// The instruction's operands and arguments from `position` on.
    pub(super) fn operands(&mut self, site: Site<'_, '_>, position: usize) -> Vec<Held> {
        let places = site.activation.plan.places(site.index).skip(position);
        let held = places.map(|(bank, place)| match place {
            Place::Slot(slot) => self.load(site.activation.offset + slot, bank),
            Place::Constant(bits) => Held::new(bank, Content::Constant(bits)),
        });
        held.collect()
    }

    pub(super) fn value(&mut self, held: Held) -> Value {
        match held.content {
            Content::Value(value) => value,
            Content::Constant(bits) if held.bank == Bank::N => {
                self.cursor.ins().f64const(f64::from_bits(bits))
            }
            Content::Constant(bits) => self.int(bits as i64),
        }
    }

    /// The bits of `held`, as calls pass them.
    pub(super) fn bits(&mut self, held: Held) -> Value {
        match (held.content, held.bank) {
            (Content::Constant(bits), _) => self.int(bits as i64),
            (Content::Value(value), Bank::N) => {
                self.cursor.ins().bitcast(I64, MemFlagsData::new(), value)
            }
            (Content::Value(value), _) => value,
        }
    }

    /// The inverse of [`Self::bits`].
    pub(super) fn typed(&mut self, bank: Bank, bits: Value) -> Held {
        let value = if bank == Bank::N {
            self.cursor.ins().bitcast(F64, MemFlagsData::new(), bits)
        } else {
            bits
        };
        Held::new(bank, Content::Value(value))
    }

    pub(super) fn assign(&mut self, slot: u32, held: Held) {
        self.frame.insert(slot, Held { stored: false, ..held });
    }

    /// Makes sure that memory has `slot`.
    pub(super) fn store(&mut self, slot: u32) {
        let Some(held) = self.frame.get_mut(&slot).filter(|held| !held.stored && slot != SCRATCH)
        else {
            return;
        };
        held.stored = true;
        let held = *held;
        let value = if held.constant().is_some() { self.bits(held) } else { self.value(held) };
        self.cursor.ins().store(MemFlagsData::trusted(), value, self.base, slot as i32 * WORD);
    }

    pub(super) fn store_all(&mut self) {
        let unstored: Vec<u32> =
            self.frame.iter().filter(|(_, held)| !held.stored).map(|(&slot, _)| slot).collect();
        unstored.into_iter().for_each(|slot| self.store(slot));
    }

    pub(super) fn take_scratch(&mut self) -> Value {
        let held = self.frame.remove(&SCRATCH).expect("the scratch slot has been filled");
        self.value(held)
    }

    pub(super) fn forget_views(&mut self) {
        self.frame.values_mut().for_each(|held| held.view = None);
    }

    /// Suspends the current block.
    pub(super) fn edge(&mut self) -> Edge {
        Edge {
            block: self.cursor.current_block().expect("a block is open"),
            frame: std::mem::take(&mut self.frame),
        }
    }

    pub(super) fn follow(&mut self, edge: Edge) {
        self.cursor.goto_bottom(edge.block);
        self.frame = edge.frame;
    }

    /// Ends the current block with a branch, and gives its two edges: taken, then not.
    pub(super) fn fork(&mut self, condition: Value) -> [Edge; 2] {
        let edges = [self.frame.clone(), std::mem::take(&mut self.frame)]
            .map(|frame| Edge { block: self.new_block(), frame });
        self.cursor.ins().brif(condition, edges[0].block, &[], edges[1].block, &[]);
        edges
    }

    /// Goes on from where `edges` meet. Returns false if there are none.
    pub(super) fn join(&mut self, mut edges: Vec<Edge>) -> bool {
        if edges.len() <= 1 {
            return edges.pop().map(|edge| self.follow(edge)).is_some();
        }
        let block = self.new_block();
        let slots: BTreeSet<u32> =
            edges.iter().flat_map(|edge| edge.frame.keys().copied()).collect();
        let mut joined = Frame::new();
        // The slots that the edges disagree on, which become the block's parameters.
        let mut passed = Vec::new();
        for slot in slots {
            let each: Vec<Held> =
                edges.iter().filter_map(|edge| edge.frame.get(&slot).copied()).collect();
            let (first, everywhere) = (each[0], each.len() == edges.len());
            let stored = each.iter().all(|held| held.stored);
            let shape = first.view.map(|view| view.shape);
            let shape = shape.filter(|_| {
                everywhere && each.iter().all(|held| held.view.map(|view| view.shape) == shape)
            });
            if everywhere
                && each.iter().all(|held| {
                    held.content == first.content && (shape.is_none() || held.view == first.view)
                })
            {
                joined.insert(slot, Held { stored, view: shape.and(first.view), ..first });
            } else if everywhere || !stored {
                let carried = Carried { slot, bank: first.bank, stored, vector: shape };
                joined.insert(slot, self.receive(block, carried));
                passed.push(carried);
            }
        }
        for edge in edges {
            self.follow(edge);
            let arguments: Vec<BlockArg> =
                passed.iter().flat_map(|&carried| self.carry(carried)).collect();
            self.cursor.ins().jump(block, &arguments);
        }
        self.follow(Edge { block, frame: joined });
        true
    }

    /// Adds the parameters for `carried` to `block`.
    pub(super) fn receive(
        &mut self,
        block: Block,
        Carried { bank, stored, vector, .. }: Carried,
    ) -> Held {
        let mut parameter = |of| self.cursor.func.dfg.append_block_param(block, of);
        let content = Content::Value(parameter(type_of(bank)));
        let view = vector.map(|shape| View { shape, data: parameter(I64), length: parameter(I64) });
        Held { content, bank, stored, view }
    }

    /// The arguments for those parameters. A vector must have been checked.
    pub(super) fn carry(&mut self, Carried { slot, bank, vector, .. }: Carried) -> Vec<BlockArg> {
        let view = self.load(slot, bank).view.filter(|_| vector.is_some());
        let values = [self.slot_value(slot, bank)].into_iter();
        values
            .chain(view.into_iter().flat_map(|view| [view.data, view.length]))
            .map(BlockArg::from)
            .collect()
    }

    pub(super) fn slot_value(&mut self, slot: u32, bank: Bank) -> Value {
        let held = self.load(slot, bank);
        self.value(held)
    }
}
