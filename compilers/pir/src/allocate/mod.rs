//! Register allocation, by linear scan.
//!
//! A register lives from the first to the last point, in the order of the code, at which it holds
//! something that matters. Registers whose lives do not meet share a place in the frame. One that
//! lives across a call keeps its place to itself, because a continuation can come back through that
//! call at any later time and must find the variable's latest value. In a sub that sets a
//! handler or a continuation at a label, any op may lead there, so nothing is shared at all.
//!
//! Places are handed out in the order in which lives begin, so the result does not depend on how
//! the registers were numbered, and allocating twice gives the same code as allocating once.

pub(crate) mod lives;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use pct_bytecode::{Body, Instruction, Op, Operand, Passing, Register, Unit};

use self::lives::{Life, Lives, Point};
use crate::edit;

/// Removing a move can expose another. Real code settles in three rounds or fewer.
const MAX_ROUNDS: usize = 12;

/// Packs the registers of every sub into a small frame, and drops the moves that this makes idle.
///
/// A register that is read before it is written still holds zero or null, and the parameters come
/// first in their banks. Every label and register in `unit` must be in range.
pub fn allocate(unit: &mut Unit) {
    for sub in &mut unit.subs {
        let body = &mut sub.body;
        for round in 1..=MAX_ROUNDS {
            let lives = Lives::of(body);
            if round == MAX_ROUNDS || !lives.forward_results(body) {
                assign(body, &lives);
            }
            if !remove_idle_moves(body) {
                break;
            }
        }
    }
}

/// The target and the source of a move between registers of one bank.
pub(crate) fn moved(instruction: &Instruction) -> Option<(Register, Register)> {
    let is_move = matches!(instruction.op, Op::SetInt | Op::SetNum | Op::SetStr | Op::SetPmc);
    match instruction.operands[..] {
        [Operand::Register(target), Operand::Register(source)] if is_move => Some((target, source)),
        _ => None,
    }
}

/// Calls `visit` on every mention of a register: the parameters, then each instruction's inputs
/// before its outputs.
fn each_register(body: &mut Body, mut visit: impl FnMut(&mut Register)) {
    body.parameters.iter_mut().for_each(|parameter| visit(&mut parameter.register));
    for instruction in &mut body.code {
        let passed = instruction.arguments.iter_mut().flat_map(|argument| {
            let name =
                if let Passing::Named(name) = &mut argument.passing { Some(name) } else { None };
            name.into_iter().chain([&mut argument.value])
        });
        for operand in passed.chain(instruction.operands.iter_mut().rev()) {
            if let Operand::Register(register) = operand {
                visit(register);
            }
        }
        instruction.results.iter_mut().for_each(|result| visit(&mut result.register));
    }
}

/// The places of one bank.
#[derive(Default)]
struct Places {
    count: u32,
    free: BTreeSet<u32>,
    /// The shared places that are in use, and until when.
    taken: BinaryHeap<Reverse<(Point, u32)>>,
}

impl Places {
    fn take(&mut self, life: Life, wish: Option<u32>) -> u32 {
        while let Some(&Reverse((_, place))) =
            self.taken.peek().filter(|next| next.0.0 < life.start)
        {
            self.taken.pop();
            self.free.insert(place);
        }
        let shared = (!life.keeps_place)
            .then(|| wish.and_then(|wish| self.free.take(&wish)).or_else(|| self.free.pop_first()));
        let place = shared.flatten().unwrap_or_else(|| {
            self.count += 1;
            self.count - 1
        });
        if !life.keeps_place {
            self.taken.push(Reverse((life.end, place)));
        }
        place
    }
}

fn assign(body: &mut Body, Lives { lives, .. }: &Lives) {
    let firsts = pct_bytecode::Bank::ALL.map(|bank| body.number(Register { bank, index: 0 }));
    let number = |register: Register| (firsts[register.bank as usize] + register.index) as usize;
    let mut is_listed = vec![false; lives.len()];
    let mut order = Vec::new();
    each_register(body, |register| {
        if !std::mem::replace(&mut is_listed[number(*register)], true) {
            order.push(*register);
        }
    });
    order.sort_by_key(|&register| lives[number(register)].start);

    let mut banks: [Places; 4] = Default::default();
    let mut places = vec![None; lives.len()];
    for register in order {
        let life = lives[number(register)];
        // A register that starts in a move would like its source's place.
        let maker = body.code.get((life.start / 2).wrapping_sub(1) as usize);
        let source = maker.and_then(moved).filter(|&(target, _)| target == register);
        let wish = source.and_then(|(_, source)| places[number(source)]);
        places[number(register)] = Some(banks[register.bank as usize].take(life, wish));
    }
    each_register(body, |register| {
        register.index = places[number(*register)].expect("every register in use has a place");
    });
    body.registers = banks.map(|places| places.count);
}

/// Drops the moves of a register to itself. Says whether there were any.
fn remove_idle_moves(body: &mut Body) -> bool {
    edit::remove(body, |_, instruction| moved(instruction).is_some_and(|(to, from)| to == from))
}
