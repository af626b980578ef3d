//! Walks an activation's blocks in order, and routes the edges between them.

use std::collections::{BTreeSet, HashMap};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, JumpTableData};
use pct_bytecode::{Op, Outcome, Register};

use super::exits::Exit;
use super::frame::Edge;
use super::loops::Header;
use super::{Activation, Lowering, Site};

/// A `jump` among more addresses than this is left to the interpreter.
const JUMP_TARGETS: usize = 64;

/// The walk over one activation.
pub(super) struct Walk<'w, 'a> {
    activation: &'w Activation<'a, 'w>,
    /// The edges into each block that is yet to be lowered.
    waiting: HashMap<u32, Vec<Edge>>,
    headers: HashMap<u32, Header>,
    /// The edges on which an inlined activation has returned.
    pub(super) returns: Vec<Edge>,
}

impl<'a> Lowering<'a> {
    /// Lowers the loop that `header` heads, or else the whole routine, from the current block on.
    /// Gives the edges on which it returns to a call that it is inlined in.
    pub(super) fn blocks<'w>(
        &mut self,
        activation: &'w Activation<'a, 'w>,
        header: Option<u32>,
    ) -> Vec<Edge> {
        let plan = activation.plan;
        let order = plan.loops().blocks(header);
        let waiting = order.iter().map(|&block| (block, Vec::new())).collect();
        let mut walk = Walk { activation, waiting, headers: HashMap::new(), returns: Vec::new() };
        self.go_to(&mut walk, header.unwrap_or(0));
        for block in order {
            if !self.join(walk.waiting.remove(&block).unwrap_or_default()) {
                continue;
            }
            if plan.loops().is_header(block) {
                walk.headers.insert(block, self.open_loop(activation, block));
            }
            self.block(&mut walk, block);
        }
        walk.returns
    }

    fn block(&mut self, walk: &mut Walk<'_, 'a>, block: u32) {
        let (activation, plan) = (walk.activation, walk.activation.plan);
        let mut dying: Vec<(u32, Vec<u32>)> = Vec::new();
        plan.flow.walk_back(&plan.body, block as usize, |index, live| {
            dying.push((index, self.dying(Site { activation, index }, live)))
        });
        for (index, dead) in dying.into_iter().rev() {
            let site = Site { activation, index };
            let instruction = site.instruction();
            let target = instruction.label().map(|label| plan.flow.block_at(label) as u32);
            self.miss = None;
            let goes_on = match instruction.op {
                Op::Branch => return self.go_to(walk, target.unwrap_or_default()),
                Op::Jump => return self.jump(walk, site),
                Op::Return => return self.return_from(site, &mut walk.returns),
                Op::TailCall | Op::TailCallMethod => {
                    return self.tail_call(site, &mut walk.returns);
                }
                Op::Call | Op::CallMethod => self.call(site, &dead),
                _ => self.op(site),
            };
            if !goes_on {
                return;
            }
            self.frame.retain(|slot, _| !dead.contains(slot));
            if instruction.op.info().outcome == Outcome::Branches {
                let condition = self.take_scratch();
                for (edge, to) in
                    self.fork(condition).into_iter().zip([target.unwrap_or_default(), block + 1])
                {
                    self.follow(edge);
                    self.go_to(walk, to);
                }
                return;
            }
        }
        self.go_to(walk, block + 1);
    }

    /// Whether the activation's dead registers must be kept all the same.
    pub(super) fn keeps_all(&self, activation: &Activation<'_, '_>) -> bool {
        self.request.keep_all && activation.inlined_by.is_none()
    }

    /// The slots that the instruction at `site` names and that are not `live` after it.
    fn dying(&self, site: Site<'_, '_>, live: &BTreeSet<u32>) -> Vec<u32> {
        let Activation { plan, offset, .. } = *site.activation;
        let is_dead = |register: &Register| {
            !live.contains(&plan.body.number(*register)) && !self.keeps_all(site.activation)
        };
        let named = site.instruction().reads().chain(site.instruction().writes());
        named.filter(is_dead).map(|register| offset + plan.slot(register)).collect()
    }

    /// Ends the current block with an edge to `block`. One that leads out of the region leaves.
    fn go_to(&mut self, walk: &mut Walk<'_, 'a>, block: u32) {
        let Activation { plan, offset, .. } = *walk.activation;
        if !self.keeps_all(walk.activation) {
            let live: BTreeSet<u32> = plan
                .flow
                .live_in(block as usize)
                .map(|number| offset + plan.slot_of_number(number))
                .collect();
            self.frame.retain(|slot, _| *slot <= offset || live.contains(slot));
        }
        let start = Site {
            activation: walk.activation,
            index: plan.flow.blocks[block as usize].code.start,
        };
        match (walk.waiting.get_mut(&block), walk.headers.get(&block)) {
            (Some(edges), _) => edges.push(self.edge()),
            (None, Some(header)) => self.enter_loop(header, start),
            (None, None) => self.exit(Exit::at(start)),
        }
    }

    fn jump(&mut self, walk: &mut Walk<'_, 'a>, site: Site<'a, '_>) {
        let flow = &site.activation.plan.flow;
        if flow.addresses.len() > JUMP_TARGETS {
            return self.exit(Exit::at(site));
        }
        let address = self.operands(site, 0)[0];
        let (address, one, count) =
            (self.value(address), self.int(1), self.int(flow.addresses.len() as i64));
        let place = self.cursor.ins().isub(address, one);
        let in_range = self.cursor.ins().icmp(IntCC::UnsignedLessThan, place, count);
        let invalid = self.exit_block(Exit::at(site));
        self.require(in_range, invalid);

        let edges: Vec<Edge> = flow
            .addresses
            .iter()
            .map(|_| Edge { block: self.new_block(), frame: self.frame.clone() })
            .collect();
        let cases: Vec<_> =
            edges.iter().map(|edge| self.cursor.func.dfg.block_call(edge.block, &[])).collect();
        let default = self.cursor.func.dfg.block_call(invalid, &[]);
        let table = self.cursor.func.create_jump_table(JumpTableData::new(default, &cases));
        let place = self.cursor.ins().ireduce(I32, place);
        self.cursor.ins().br_table(place, table);
        for (edge, &index) in edges.into_iter().zip(&flow.addresses) {
            self.follow(edge);
            self.go_to(walk, flow.block_at(index) as u32);
        }
    }
}
