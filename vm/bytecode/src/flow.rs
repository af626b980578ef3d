//! Control flow and liveness within a sub.
//!
//! The register allocator, the collector and the JIT must agree on which registers matter where,
//! so all three ask here. Registers go by their [`Body::number`].

use std::collections::BTreeSet;
use std::ops::Range;

use crate::{Body, Kind, Op, Outcome};

/// How many pairs of a block and a live register any sub may have, and how many more for each of
/// its instructions. Past that, liveness is not worked out exactly.
const EXACT_PAIRS: usize = 1 << 20;
const EXACT_PAIRS_EACH: usize = 32;

/// A run of instructions that is entered only at its first and left only after its last.
#[derive(Debug)]
pub struct Block {
    /// Its instructions.
    pub code: Range<u32>,
    /// The blocks that can run next.
    pub successors: Vec<u32>,
    /// The blocks that can run before it.
    pub predecessors: Vec<u32>,
    /// The registers that it or a later block reads before writing them, in order.
    live_in: Vec<u32>,
}

/// The blocks of a sub, and what is live in them.
#[derive(Debug)]
pub struct Flow {
    /// The blocks in the order of their code, then an empty one through which every `jump`
    /// reaches every address. That keeps the edges linear in the size of the sub.
    pub blocks: Vec<Block>,
    /// The instructions whose address `set_addr` takes, in order. An address is a place in this
    /// list, counted from 1.
    pub addresses: Vec<u32>,
    /// The registers that count as live everywhere, in order: those that are live where a
    /// continuation can resume, since any call may lead there. In a sub that is too tangled to
    /// analyse in linear time, they are all that outlive a block.
    pub pinned: Vec<u32>,
}

impl Flow {
    /// Analyses `body`, whose labels and registers must be in range.
    pub fn of(body: &Body) -> Self {
        let labels_of = |wanted: fn(Op) -> bool| -> BTreeSet<u32> {
            body.code
                .iter()
                .filter(|each| wanted(each.op))
                .filter_map(|each| each.label())
                .collect()
        };
        let addresses = labels_of(|op| op == Op::SetAddress).into_iter().collect();
        let mut flow = Self { blocks: split(body), addresses, pinned: Vec::new() };
        flow.link(body);
        flow.spread_liveness(body);
        let resumed =
            labels_of(Op::captures_label).into_iter().map(|at| &flow.blocks[flow.block_at(at)]);
        let mut pinned: BTreeSet<u32> =
            resumed.flat_map(|block| block.live_in.iter().copied()).collect();
        pinned.extend(&flow.pinned);
        flow.pinned = pinned.into_iter().collect();
        flow
    }

    /// The block that holds the instruction at `index`.
    pub fn block_at(&self, index: u32) -> usize {
        self.blocks.partition_point(|block| block.code.end <= index)
    }

    /// The registers that are live on entering `block`. Pinned ones may come twice.
    pub fn live_in(&self, block: usize) -> impl Iterator<Item = u32> {
        self.blocks[block].live_in.iter().chain(&self.pinned).copied()
    }

    /// Calls `visit` for each instruction of `block`, last to first, with its index and the
    /// registers that are live after it. Returns those that are live before the first.
    pub fn walk_back(
        &self,
        body: &Body,
        block: usize,
        mut visit: impl FnMut(u32, &BTreeSet<u32>),
    ) -> BTreeSet<u32> {
        let block = &self.blocks[block];
        let mut live: BTreeSet<u32> = self.pinned.iter().copied().collect();
        live.extend(block.successors.iter().flat_map(|&next| &self.blocks[next as usize].live_in));
        for index in block.code.clone().rev() {
            visit(index, &live);
            let instruction = &body.code[index as usize];
            for written in instruction.writes().map(|register| body.number(register)) {
                if self.pinned.binary_search(&written).is_err() {
                    live.remove(&written);
                }
            }
            live.extend(instruction.reads().map(|register| body.number(register)));
        }
        live
    }

    fn link(&mut self, body: &Body) {
        let hub = self.blocks.len() - 1;
        for from in 0..=hub {
            let mut targets = Vec::new();
            if from == hub {
                targets.extend(self.addresses.iter().map(|&address| self.block_at(address)));
            } else {
                let last = &body.code[self.blocks[from].code.end as usize - 1];
                let info = last.op.info();
                if info.outcome != Outcome::Leaves {
                    targets.push(from + 1);
                }
                if info.operands().any(|kind| kind == Kind::Label) {
                    targets.extend(last.label().map(|label| self.block_at(label)));
                }
                if last.op == Op::Jump {
                    targets.push(hub);
                }
            }
            for to in targets {
                self.blocks[from].successors.push(to as u32);
                self.blocks[to].predecessors.push(from as u32);
            }
        }
    }

    /// Follows each register back from its reads to its writes, so the work is proportional to
    /// the live ranges, however many registers and blocks there are.
    fn spread_liveness(&mut self, body: &Body) {
        let mut exposed_in = vec![Vec::<u32>::new(); body.register_count()];
        let mut written_in = exposed_in.clone();
        for (number, block) in (0..).zip(&self.blocks) {
            for instruction in &body.code[block.code.start as usize..block.code.end as usize] {
                for read in instruction.reads().map(|register| body.number(register) as usize) {
                    if written_in[read].last() != Some(&number) {
                        exposed_in[read].push(number);
                    }
                }
                for written in instruction.writes() {
                    written_in[body.number(written) as usize].push(number);
                }
            }
        }
        let outlive_a_block = (0..).zip(&exposed_in).filter(|(_, blocks)| !blocks.is_empty());
        let outlive_a_block: Vec<u32> = outlive_a_block.map(|(register, _)| register).collect();
        let mut allowance = EXACT_PAIRS + EXACT_PAIRS_EACH * body.code.len();
        for ((register, mut pending), written_in) in (0..).zip(exposed_in).zip(written_in) {
            while let Some(number) = pending.pop() {
                let block = &mut self.blocks[number as usize];
                if block.live_in.last() != Some(&register) {
                    let Some(rest) = allowance.checked_sub(1 + block.predecessors.len() / 2) else {
                        self.blocks.iter_mut().for_each(|block| block.live_in = Vec::new());
                        self.pinned = outlive_a_block;
                        return;
                    };
                    allowance = rest;
                    block.live_in.push(register);
                    let earlier = block.predecessors.iter();
                    pending
                        .extend(earlier.filter(|before| written_in.binary_search(before).is_err()));
                }
            }
        }
    }
}

fn split(body: &Body) -> Vec<Block> {
    let end = body.code.len() as u32;
    let mut starts = vec![0, end];
    for (next, instruction) in (1..).zip(&body.code) {
        starts.extend(instruction.label());
        if matches!(instruction.op.info().outcome, Outcome::Branches | Outcome::Leaves) {
            starts.push(next);
        }
    }
    starts.sort_unstable();
    starts.dedup();
    starts.push(end);
    let block = |pair: &[u32]| Block {
        code: pair[0]..pair[1],
        successors: Vec::new(),
        predecessors: Vec::new(),
        live_in: Vec::new(),
    };
    starts.windows(2).map(block).collect()
}
