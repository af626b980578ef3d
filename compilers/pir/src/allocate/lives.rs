//! From where to where each register of a sub is in use.
//!
//! Exact liveness costs up to the number of blocks times the number of registers that outlive a
//! block. A first pass measures that. Where it is too much, those registers simply keep their
//! places, which costs room in the frame and keeps the time linear.

use pct_bytecode::flow::Flow;
use pct_bytecode::{Body, Effect, Op, Operand, Outcome};

use super::moved;

/// The most pairs of a block and a register for which liveness is worked out exactly.
const MAX_EXACT_WORK: usize = 1 << 23;

/// A moment in the code: 0 is the entry, then each instruction has one to read and one to write.
pub(crate) type Point = u32;

fn read_point(index: u32) -> Point {
    2 * index + 1
}

#[derive(Clone, Copy)]
pub(crate) struct Life {
    pub start: Point,
    pub end: Point,
    pub keeps_place: bool,
}

/// What liveness says about a sub. Registers go by their [`Body::number`].
pub(crate) struct Lives {
    pub lives: Vec<Life>,
    /// The moves whose source dies in them, and which only the instruction before can reach.
    last_moves: Vec<u32>,
}

impl Lives {
    pub fn of(body: &Body) -> Self {
        let is_small = body.register_count() * body.code.len() <= MAX_EXACT_WORK;
        let rough = (!is_small).then(|| Self::rough(body)).filter(|rough| rough.1 > MAX_EXACT_WORK);
        let mut this = rough.map_or_else(|| Self::exact(body), |rough| rough.0);
        if body.code.iter().any(|each| each.op.captures_label()) {
            this.lives.iter_mut().for_each(|life| life.keeps_place = true);
        }
        this
    }

    fn of_parameters(body: &Body) -> Self {
        let unused = Life { start: Point::MAX, end: 0, keeps_place: false };
        let mut this = Self { lives: vec![unused; body.register_count()], last_moves: Vec::new() };
        for parameter in &body.parameters {
            this.touch(body.number(parameter.register), 0);
        }
        this
    }

    /// Lives in which only the registers that stay within one block can share, and a bound on the
    /// work of finding exact ones.
    fn rough(body: &Body) -> (Self, usize) {
        let mut this = Self::of_parameters(body);
        let mut is_target = vec![false; body.code.len()];
        for target in body.code.iter().filter_map(|each| each.label()) {
            is_target[target as usize] = true;
        }
        let mut outlives_block = vec![false; body.register_count()];
        let mut written_at = vec![0; body.register_count()];
        let (mut blocks, mut block_start, mut last_call) = (1, 1, 0);
        for (index, instruction) in (0..).zip(&body.code) {
            let point = read_point(index);
            if is_target[index as usize] {
                (blocks, block_start) = (blocks + 1, point);
            }
            for register in instruction.reads().map(|register| body.number(register)) {
                this.touch(register, point);
                let written = written_at[register as usize];
                outlives_block[register as usize] |= written < block_start;
                this.lives[register as usize].keeps_place |= written < block_start.max(last_call);
            }
            if calls(instruction.op) {
                last_call = point;
            }
            for register in instruction.writes().map(|register| body.number(register)) {
                this.touch(register, point + 1);
                written_at[register as usize] = point + 1;
            }
            if matches!(instruction.op.info().outcome, Outcome::Branches | Outcome::Leaves) {
                (blocks, block_start) = (blocks + 1, point + 2);
            }
        }
        (this, blocks * outlives_block.iter().filter(|&&outlives| outlives).count())
    }

    fn exact(body: &Body) -> Self {
        let flow = Flow::of(body);
        let mut this = Self::of_parameters(body);
        for register in flow.live_in(0) {
            this.touch(register, 0);
        }
        for &register in &flow.pinned {
            this.lives[register as usize].keeps_place = true;
        }
        let mut walk = Walk { calls: 0, live_since: vec![None; body.register_count()] };
        // The last block is empty. Skipping it is sound: its neighbours cover all that it passes on.
        for block in 0..flow.blocks.len() - 1 {
            this.walk_back(body, &flow, block, &mut walk);
        }
        this
    }

    fn touch(&mut self, register: u32, point: Point) {
        let life = &mut self.lives[register as usize];
        (life.start, life.end) = (life.start.min(point), life.end.max(point));
    }

    /// Follows one block from its end. Counting calls on the way shows which registers live across
    /// one, without a look at every live register at every call.
    fn walk_back(&mut self, body: &Body, flow: &Flow, block: usize, walk: &mut Walk) {
        let code = flow.blocks[block].code.clone();
        for register in
            flow.blocks[block].successors.iter().flat_map(|&next| flow.live_in(next as usize))
        {
            self.touch(register, read_point(code.end) - 1);
            walk.live_since[register as usize] = Some(walk.calls);
        }
        for index in code.clone().rev() {
            let instruction = &body.code[index as usize];
            let source = moved(instruction).map(|(_, source)| body.number(source));
            if index > code.start
                && source.is_some_and(|source| walk.live_since[source as usize].is_none())
            {
                self.last_moves.push(index);
            }
            for register in instruction.writes().map(|register| body.number(register)) {
                self.touch(register, read_point(index) + 1);
                self.lives[register as usize].keeps_place |= walk.close(register);
            }
            if calls(instruction.op) {
                walk.calls += 1;
            }
            for register in instruction.reads().map(|register| body.number(register)) {
                self.touch(register, read_point(index));
                walk.live_since[register as usize].get_or_insert(walk.calls);
            }
        }
        for register in flow.live_in(block) {
            self.touch(register, read_point(code.start));
            self.lives[register as usize].keeps_place |= walk.close(register);
        }
    }

    /// Turns `t = a + b; x = t` into `x = a + b; x = x`. Says whether it changed anything.
    pub fn forward_results(&self, body: &mut Body) -> bool {
        let mut changed = false;
        for &index in &self.last_moves {
            let index = index as usize;
            let Some((target, source)) = moved(&body.code[index]) else { continue };
            if target == source || self.lives[body.number(source) as usize].keeps_place {
                continue;
            }
            let maker = &mut body.code[index - 1];
            let writes = matches!(maker.op.info().outcome, Outcome::Writes(_));
            let written = match (&mut maker.operands[..], &mut maker.results[..]) {
                ([Operand::Register(register), ..], _) if writes => register,
                (_, [result]) => &mut result.register,
                _ => continue,
            };
            if *written == source {
                *written = target;
                body.code[index].operands[1] = Operand::Register(target);
                changed = true;
            }
        }
        changed
    }
}

/// Whether other code runs before the op is done.
pub(crate) fn calls(op: Op) -> bool {
    op.info().effect == Effect::Control && op.info().outcome != Outcome::Leaves
}

/// The state of a backward walk.
struct Walk {
    calls: u32,
    /// For each live register, how many calls had been passed when it became live.
    live_since: Vec<Option<u32>>,
}

impl Walk {
    /// Ends a register's stretch of life, and says whether a call lay within it.
    fn close(&mut self, register: u32) -> bool {
        self.live_since[register as usize].take().is_some_and(|calls| calls < self.calls)
    }
}
