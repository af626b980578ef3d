//! The ways back to the interpreter.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Value};
use pct_runtime::jit::{self, Status};

use super::{Lowering, Site, WORD};

/// Where the interpreter resumes, and what it is told.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The first slot of the top frame.
    pub(super) offset: u32,
    pub(super) address: usize,
    pub(super) status: Status,
    pub(super) word: u64,
}

impl Exit {
    /// Leaves the instruction at `site` to the interpreter, as a matter of course.
    pub(super) fn at(site: Site<'_, '_>) -> Self {
        Self {
            offset: site.activation.offset,
            address: site.address(),
            status: Status::Left,
            word: 0,
        }
    }
}

impl Lowering<'_> {
    /// Ends the current block by leaving.
    pub(super) fn exit(&mut self, exit: Exit) {
        self.store_all();
        let words = [
            self.frame_base(exit.offset),
            self.address(exit.address),
            self.int(exit.status as i64),
            self.int(exit.word as i64),
        ];
        self.cursor.ins().jump(self.leave, &words.map(BlockArg::from));
    }

    /// A block that leaves with the frame as it is now.
    pub(super) fn exit_block(&mut self, exit: Exit) -> Block {
        let (block, frame, here) = (self.cold_block(), self.frame.clone(), self.cursor.position());
        self.cursor.goto_bottom(block);
        self.exit(exit);
        self.cursor.set_position(here);
        self.frame = frame;
        block
    }

    /// Leaves unless `condition` holds.
    pub(super) fn guard(&mut self, condition: Value, exit: Exit) {
        let otherwise = self.exit_block(exit);
        self.require(condition, otherwise);
    }

    /// The exit for a guess that failed at `site`.
    pub(super) fn missed(&self, site: Site<'_, '_>, was_hoisted: bool) -> Exit {
        Exit { word: jit::miss(self.request.ticket, was_hoisted), ..Exit::at(site) }
    }

    /// The block that all the guesses of the instruction at `site` share.
    pub(super) fn miss_block(&mut self, site: Site<'_, '_>) -> Block {
        let block = self.miss.unwrap_or_else(|| self.exit_block(self.missed(site, false)));
        *self.miss.insert(block)
    }

    /// Leaves if the poll word says to.
    pub(super) fn poll(&mut self, exit: Exit) {
        let word = self.address(self.request.addresses.poll);
        // A plain load would be hoisted out of a loop that stores nothing.
        let limit = self.cursor.ins().atomic_load(I64, MemFlagsData::trusted(), word);
        let clear = self.cursor.ins().icmp(IntCC::UnsignedLessThanOrEqual, self.base, limit);
        self.guard(clear, exit);
    }

    /// Ends the current block by returning from the function.
    pub(super) fn finish(&mut self, status: Status, word: Option<Value>) {
        let results = [self.int(status as i64), word.unwrap_or_else(|| self.int(0))];
        self.cursor.ins().return_(&results);
    }

    /// Fills in the block that every exit ends with.
    pub(super) fn finish_leaving(&mut self) {
        let [base, address, status, word] =
            [(); 4].map(|()| self.cursor.func.dfg.append_block_param(self.leave, I64));
        self.cursor.func.layout.append_block(self.leave);
        self.cursor.func.layout.set_cold(self.leave);
        self.cursor.goto_bottom(self.leave);
        let left = self.address(self.request.addresses.left);
        self.cursor.ins().store(MemFlagsData::trusted(), base, left, 0);
        self.cursor.ins().store(MemFlagsData::trusted(), address, left, WORD);
        self.cursor.ins().return_(&[status, word]);
    }
}
