//! Elements of typed arrays, and statics.
//!
//! An access that has only ever met one kind of vector guesses that it always will, and leaves if
//! it is wrong. Its checks then hold for the code after it. Any other keeps the handler as its
//! slow path.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use pct_bytecode::{Bank, Op};
use pct_heap::Shape;
use pct_heap::layout::{
    AGE_MASK, SHAPE_OFFSET, STATE_OFFSET, TAG_MASK, VECTOR_BUFFER, VECTOR_CAPACITY, VECTOR_DATA,
    VECTOR_LENGTH,
};
use pct_runtime::jit::{Boldness, Feedback};

use super::frame::{View, type_of};
use super::{Lowering, Site};

/// An access that can be lowered by hand.
#[derive(Clone, Copy)]
struct Access {
    /// The slot of the aggregate.
    slot: u32,
    shape: Shape,
    is_steady: bool,
}

/// The bank that holds an element of a vector of `shape`.
fn bank_of(shape: Shape) -> Bank {
    match shape {
        Shape::Nums => Bank::N,
        Shape::Texts => Bank::S,
        Shape::Values => Bank::P,
        _ => Bank::I,
    }
}

impl<'a> Lowering<'a> {
    fn access(&self, site: Site<'a, '_>) -> Option<Access> {
        let instruction = site.instruction();
        let (aggregate, element) = match instruction.op {
            Op::GetKeyed | Op::Descend | Op::Elements => (1, 0),
            Op::SetKeyed => (0, 2),
            Op::Push => (0, 1),
            _ => return None,
        };
        let Feedback::Aggregate(seen) = self.feedback(site)? else { return None };
        let shape = seen.shape()?;
        let (have, want) = (bank_of(shape), instruction.operands[element].bank()?);
        let converts = !have.holds_references() && !want.holds_references();
        let is_steady = seen.is_steady()
            && instruction.op != Op::Push
            && self.request.boldness > Boldness::Cautious;
        (have == want || converts || instruction.op == Op::Elements).then_some(Access {
            slot: Self::slot(site, aggregate)?.0,
            shape,
            is_steady,
        })
    }

    /// The slot that the instruction guesses to be a vector, and of which shape.
    pub(super) fn steady_vector(&self, site: Site<'a, '_>) -> Option<(u32, Shape)> {
        self.access(site)
            .filter(|access| access.is_steady)
            .map(|access| (access.slot, access.shape))
    }

    /// Checks that `slot` is a vector of `shape`, unless that is known. If not, goes to `otherwise`.
    pub(super) fn view(
        &mut self,
        slot: u32,
        shape: Shape,
        otherwise: impl FnOnce(&mut Self) -> Block,
    ) -> View {
        let held = self.load(slot, Bank::P);
        if let Some(view) = held.view.filter(|view| view.shape == shape) {
            return view;
        }
        let (object, otherwise, mask) =
            (self.value(held), otherwise(self), self.int(TAG_MASK as i64));
        self.require(object, otherwise);
        let tag = self.cursor.ins().band(object, mask);
        let is_pointer = self.compare(IntCC::Equal, tag, 0);
        self.require(is_pointer, otherwise);
        let actual = self.cursor.ins().load(I8, MemFlagsData::trusted(), object, SHAPE_OFFSET);
        let wanted = self.cursor.ins().iconst(I8, shape as i64);
        let fits = self.cursor.ins().icmp(IntCC::Equal, actual, wanted);
        self.require(fits, otherwise);
        let [data, length] = [VECTOR_DATA, VECTOR_LENGTH]
            .map(|field| self.cursor.ins().load(I64, MemFlagsData::trusted(), object, field));
        let view = View { shape, data, length };
        self.frame
            .values_mut()
            .filter(|other| other.content == held.content && other.bank == Bank::P)
            .for_each(|alias| alias.view = Some(view));
        view
    }

    /// Lowers the instruction, if it is one of these.
    pub(super) fn array_op(&mut self, site: Site<'a, '_>) -> bool {
        match self.access(site) {
            Some(access) if !access.is_steady => {
                self.with_slow_path(site, |this, slow| this.element(site, access, slow, Some(slow)))
            }
            // A store that the write barrier must see is no failed guess.
            Some(access)
                if site.instruction().op == Op::SetKeyed
                    && bank_of(access.shape).holds_references() =>
            {
                self.inputs(site);
                let miss = self.miss_block(site);
                self.view(access.slot, access.shape, |_| miss);
                self.with_slow_path(site, |this, slow| {
                    this.element(site, access, miss, Some(slow))
                });
            }
            Some(access) => {
                let miss = self.miss_block(site);
                self.element(site, access, miss, None);
            }
            None => return self.static_op(site),
        }
        true
    }

    fn element(
        &mut self,
        site: Site<'a, '_>,
        Access { slot, shape, .. }: Access,
        otherwise: Block,
        barrier: Option<Block>,
    ) {
        let view = self.view(slot, shape, |_| otherwise);
        let (op, inputs) = (site.instruction().op, self.inputs(site));
        let vector = self.value(inputs[0]);
        let (key, limit, element) = match op {
            Op::Elements => return self.give(site, view.length),
            Op::Push => (
                view.length,
                self.cursor.ins().uload32(MemFlagsData::trusted(), vector, VECTOR_CAPACITY),
                inputs.get(1),
            ),
            _ => (self.value(inputs[1]), view.length, inputs.get(2)),
        };
        let in_range = self.cursor.ins().icmp(IntCC::UnsignedLessThan, key, limit);
        self.require(in_range, otherwise);
        let (three, bank) = (self.int(3), bank_of(shape));
        let stored = element.map(|&element| {
            let value = self.value(element);
            if (shape, element.bank) == (Shape::Bits, Bank::N) {
                // A bit takes a number's truth, not its whole part.
                let zero = self.cursor.ins().f64const(0.0);
                return self.cursor.ins().fcmp(FloatCC::NotEqual, value, zero);
            }
            self.convert(value, element.bank, bank)
        });
        let loaded = if shape == Shape::Bits {
            let bit = self.cursor.ins().iadd(view.data, key);
            self.bit(bit, stored)
        } else {
            let offset = self.cursor.ins().ishl(key, three);
            let address = self.cursor.ins().iadd(view.data, offset);
            if let Some(barrier) = barrier.filter(|_| stored.is_some() && bank.holds_references()) {
                self.require_young_buffer(vector, barrier);
            }
            self.word(address, bank, stored)
        };
        if op == Op::Push {
            let one = self.int(1);
            let length = self.cursor.ins().iadd(view.length, one);
            self.cursor.ins().store(MemFlagsData::trusted(), length, vector, VECTOR_LENGTH);
            self.forget_views();
        }
        if let Some((loaded, (_, wanted))) = loaded.zip(Self::slot(site, 0)) {
            if op == Op::Descend {
                self.require(loaded, otherwise);
            }
            let result = self.convert(loaded, bank, wanted);
            self.give(site, result);
        }
    }

    fn require_young_buffer(&mut self, vector: Value, otherwise: Block) {
        let buffer = self.cursor.ins().load(I64, MemFlagsData::trusted(), vector, VECTOR_BUFFER);
        let (state, mask) = (
            self.cursor.ins().uload8(I64, MemFlagsData::trusted(), buffer, STATE_OFFSET),
            self.int(AGE_MASK.into()),
        );
        let age = self.cursor.ins().band(state, mask);
        let is_young = self.compare(IntCC::Equal, age, 0);
        self.require(is_young, otherwise);
    }

    /// Stores a word, or else loads it.
    fn word(&mut self, address: Value, bank: Bank, stored: Option<Value>) -> Option<Value> {
        stored.inspect(|&stored| {
            _ = self.cursor.ins().store(MemFlagsData::trusted(), stored, address, 0)
        });
        stored
            .is_none()
            .then(|| self.cursor.ins().load(type_of(bank), MemFlagsData::trusted(), address, 0))
    }

    /// Stores a bit, or else loads it. Its address counts bits.
    fn bit(&mut self, address: Value, stored: Option<Value>) -> Option<Value> {
        let [zero, one, three, seven] = [0, 1, 3, 7].map(|bits| self.int(bits));
        let (byte_address, place) =
            (self.cursor.ins().ushr(address, three), self.cursor.ins().band(address, seven));
        let byte = self.cursor.ins().uload8(I64, MemFlagsData::trusted(), byte_address, 0);
        let Some(stored) = stored else {
            let shifted = self.cursor.ins().ushr(byte, place);
            return Some(self.cursor.ins().band(shifted, one));
        };
        let mask = self.cursor.ins().ishl(one, place);
        let (others, set) =
            (self.cursor.ins().bnot(mask), self.cursor.ins().select(stored, mask, zero));
        let kept = self.cursor.ins().band(byte, others);
        let byte = self.cursor.ins().bor(kept, set);
        self.cursor.ins().istore8(MemFlagsData::trusted(), byte, byte_address, 0);
        None
    }

    fn convert(&mut self, value: Value, from: Bank, to: Bank) -> Value {
        match (from, to) {
            (Bank::I, Bank::N) => self.cursor.ins().fcvt_from_sint(F64, value),
            (Bank::N, Bank::I) => self.truncate(value),
            _ => value,
        }
    }

    fn static_op(&mut self, site: Site<'a, '_>) -> bool {
        let instruction = site.instruction();
        let bank = instruction.operands.iter().find_map(|operand| operand.bank());
        let is_plain = instruction.op == Op::GetStatic
            || (instruction.op == Op::SetStatic
                && bank.is_some_and(|bank| !bank.holds_references()));
        let Some(bank) = bank.filter(|_| is_plain) else { return false };
        let inputs = self.inputs(site);
        let (cell, stored) =
            (self.value(inputs[0]), inputs.get(1).map(|&stored| self.value(stored)));
        // A static's vector never grows, so its element never moves.
        let address = self.cursor.ins().load(
            I64,
            MemFlagsData::trusted().with_readonly().with_can_move(),
            cell,
            VECTOR_DATA,
        );
        self.word(address, bank, stored).into_iter().for_each(|loaded| self.give(site, loaded));
        true
    }
}
