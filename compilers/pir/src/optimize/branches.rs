//! Shortens the ways through a sub, and drops what none of them reaches.

use pct_bytecode::{Body, Instruction, Kind, Op, Operand, Outcome};

use super::label_targets;
use crate::edit;

/// Sends each branch that leads to a `branch` straight to where that one ends up.
pub(super) fn thread(body: &mut Body) -> bool {
    let mut ends: Vec<Option<u32>> = vec![None; body.code.len()];
    let mut changed = false;
    for index in 0..body.code.len() {
        let goes = body.code[index].op.info().operands().any(|kind| kind == Kind::Label);
        let Some(start) = body.code[index].label().filter(|_| goes) else { continue };
        let (mut chain, mut at) = (Vec::new(), start);
        // A link is its own end while it is being followed, which stops a cycle.
        while ends[at as usize].is_none() {
            ends[at as usize] = Some(at);
            chain.push(at);
            let link = &body.code[at as usize];
            at = link.label().filter(|_| link.op == Op::Branch).unwrap_or(at);
        }
        let end = ends[at as usize].unwrap_or(at);
        chain.into_iter().for_each(|link| ends[link as usize] = Some(end));
        changed |= end != start;
        retarget(&mut body.code[index], end);
    }
    changed
}

/// Drops code that cannot be reached, and branches that lead to the next instruction.
pub(super) fn prune(body: &mut Body) -> bool {
    invert(body);
    let (mut is_reached, mut pending) = (vec![false; body.code.len()], vec![0]);
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_reached[at], true) {
            pending.extend(body.code[at].label().map(|target| target as usize));
            pending.extend((body.code[at].op.info().outcome != Outcome::Leaves).then_some(at + 1));
        }
    }
    let dropped = edit::remove(body, |index, each| !is_reached[index] || each.op == Op::Noop);
    dropped
        | edit::remove(body, |index, each| {
            each.op == Op::Branch && each.label() == Some(index as u32 + 1)
        })
}

/// Turns a test that only skips a `branch` into the opposite test.
fn invert(body: &mut Body) {
    for (next, is_target) in label_targets(body).into_iter().enumerate() {
        let [.., test, skipped] = &mut body.code[..=next] else { continue };
        let skips = skipped.op == Op::Branch && test.label() == Some(next as u32 + 1);
        let Some(target) = skipped.label().filter(|_| skips && !is_target) else { continue };
        test.op = match test.op {
            Op::IfInt => Op::UnlessInt,
            Op::UnlessInt => Op::IfInt,
            Op::EqInt => Op::NeInt,
            Op::NeInt => Op::EqInt,
            Op::LtInt => Op::LeInt,
            Op::LeInt => Op::LtInt,
            _ => continue,
        };
        if matches!(test.op, Op::LtInt | Op::LeInt) {
            test.operands.swap(0, 1);
        }
        retarget(test, target);
        (skipped.op, skipped.operands) = (Op::Noop, Vec::new());
    }
}

fn retarget(instruction: &mut Instruction, target: u32) {
    if let Some(label) = instruction.operands.last_mut() {
        *label = Operand::Label(target);
    }
}
