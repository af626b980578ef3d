//! The string ops that work a character at a time, for strings of one byte a character.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use pct_bytecode::Op;
use pct_heap::layout::{TEXT_DATA, TEXT_LENGTH, TEXT_WIDE};

use super::frame::Held;
use super::{Lowering, Site};

/// Stands in for the null string, so that reading one needs no branch.
static EMPTY: [u64; 4] = [0; 4];

/// The fields of a text.
#[derive(Clone, Copy)]
struct Fields {
    length: Value,
    data: Value,
    /// Its tag, above a bit that is set if it is wide.
    kind: Value,
}

impl<'a> Lowering<'a> {
    /// Lowers the instruction, if it is one of these.
    pub(super) fn string_op(&mut self, site: Site<'a, '_>) -> bool {
        let op = site.instruction().op;
        let takes_one = || {
            matches!(
                site.instruction().operands[3],
                pct_bytecode::Operand::Int(1) | pct_bytecode::Operand::Register(_)
            )
        };
        match op {
            Op::Length => {
                let text = self.inputs(site)[0];
                let length = self.fields(text).length;
                self.give(site, length);
            }
            Op::Ord | Op::OrdAt => self.with_slow_path(site, |this, slow| {
                let (_, character) = this.character(site, slow);
                this.give(site, character);
            }),
            Op::Substring if takes_one() => self.with_slow_path(site, |this, slow| {
                let count = this.inputs(site)[2];
                if count.constant() != Some(1) {
                    let count = this.value(count);
                    let is_one = this.compare(IntCC::Equal, count, 1);
                    this.require(is_one, slow);
                }
                let (fields, character) = this.character(site, slow);
                let seven = this.int(7);
                let row = this.cursor.ins().ishl(fields.kind, seven);
                let index = this.cursor.ins().iadd(row, character);
                this.give_shared_character(site, index, slow);
            }),
            Op::Chr => self.with_slow_path(site, |this, slow| {
                let number = this.inputs(site)[0];
                let number = this.value(number);
                let is_ascii = this.compare(IntCC::UnsignedLessThan, number, 128);
                this.require(is_ascii, slow);
                this.give_shared_character(site, number, slow);
            }),
            Op::EqStr | Op::IsEqStr => {
                self.with_slow_path(site, |this, slow| this.equality(site, IntCC::Equal, slow))
            }
            Op::NeStr | Op::IsNeStr => {
                self.with_slow_path(site, |this, slow| this.equality(site, IntCC::NotEqual, slow))
            }
            _ => return false,
        }
        true
    }

    /// A text never changes, so Cranelift may share these loads and move them out of loops.
    fn fields(&mut self, text: Held) -> Fields {
        let object = self.value(text);
        let empty = self.address(EMPTY.as_ptr().expose_provenance());
        let object = self.cursor.ins().select(object, object, empty);
        let flags = MemFlagsData::trusted().with_readonly().with_can_move();
        let [length, data] =
            [TEXT_LENGTH, TEXT_DATA].map(|field| self.cursor.ins().load(I64, flags, object, field));
        let kind =
            self.cursor.ins().load(cranelift_codegen::ir::types::I16, flags, object, TEXT_WIDE);
        Fields { length, data, kind: self.cursor.ins().uextend(I64, kind) }
    }

    /// The character at `position`, if that is in range and the text is narrow.
    fn narrow_character(&mut self, fields: Fields, position: Value, slow: Block) -> Value {
        let [zero, one] = [0, 1].map(|bits| self.int(bits));
        let is_wide = self.cursor.ins().band(fields.kind, one);
        let limit = self.cursor.ins().select(is_wide, zero, fields.length);
        let in_range = self.cursor.ins().icmp(IntCC::UnsignedLessThan, position, limit);
        self.require(in_range, slow);
        let address = self.cursor.ins().iadd(fields.data, position);
        self.cursor.ins().uload8(I64, MemFlagsData::trusted(), address, 0)
    }

    /// The character that the instruction's first two inputs name.
    fn character(&mut self, site: Site<'a, '_>, slow: Block) -> (Fields, Value) {
        let inputs = self.inputs(site);
        let fields = self.fields(inputs[0]);
        let position =
            if let Some(&position) = inputs.get(1) { self.value(position) } else { self.int(0) };
        (fields, self.narrow_character(fields, position, slow))
    }

    fn give_shared_character(&mut self, site: Site<'a, '_>, index: Value, slow: Block) {
        let (table, three) = (self.address(self.request.addresses.characters), self.int(3));
        let offset = self.cursor.ins().ishl(index, three);
        let address = self.cursor.ins().iadd(table, offset);
        let text = self.cursor.ins().load(I64, MemFlagsData::trusted(), address, 0);
        self.require(text, slow);
        self.give(site, text);
    }

    /// Settles it by the lengths and the first characters, where those suffice.
    fn equality(&mut self, site: Site<'a, '_>, condition: IntCC, slow: Block) {
        let inputs = self.inputs(site);
        let [left, right] = [inputs[0], inputs[1]].map(|text| self.fields(text));
        let same_length = self.cursor.ins().icmp(IntCC::Equal, left.length, right.length);
        let [same, different] = self.fork(same_length);
        self.follow(different);
        let answer = self.int(i64::from(condition == IntCC::NotEqual));
        self.give(site, answer);
        let different = self.edge();

        self.follow(same);
        let zero = self.int(0);
        let [first, second] = [left, right].map(|fields| self.narrow_character(fields, zero, slow));
        let (differ, is_all) = (
            self.cursor.ins().icmp(IntCC::NotEqual, first, second),
            self.compare(IntCC::Equal, right.length, 1),
        );
        let is_settled = self.cursor.ins().bor(differ, is_all);
        self.require(is_settled, slow);
        let answer = self.cursor.ins().icmp(condition, first, second);
        self.give(site, answer);
        let same = self.edge();
        self.join(vec![same, different]);
    }
}
