//! Drops the computations whose results nothing reads.

use foldhash::HashSet;
use pct_bytecode::flow::Flow;
use pct_bytecode::{Body, Effect, Op};

use super::computed;
use crate::allocate::lives::{Lives, calls};
use crate::edit;

pub(super) fn remove(body: &mut Body) -> bool {
    let mut is_kept: Vec<bool> =
        Lives::of(body).lives.iter().map(|life| life.keeps_place).collect();
    // An op that throws and is resumed writes nothing, so an earlier value may show through.
    let may_throw = |op: Op| !calls(op) && op.info().effect != Effect::Pure;
    for register in
        body.code.iter().filter(|each| may_throw(each.op)).flat_map(|each| each.writes())
    {
        is_kept[body.number(register) as usize] = true;
    }
    let flow = Flow::of(body);
    if !flow.pinned.is_empty() {
        // The sub is too tangled for its liveness to be known.
        return false;
    }
    let mut is_dead = vec![false; body.code.len()];
    for block in &flow.blocks {
        let mut live: HashSet<u32> =
            block.successors.iter().flat_map(|&next| flow.live_in(next as usize)).collect();
        for index in block.code.clone().rev() {
            let instruction = &body.code[index as usize];
            let result = computed(instruction).map(|register| body.number(register));
            if result.is_some_and(|result| !is_kept[result as usize] && !live.contains(&result)) {
                is_dead[index as usize] = true;
                continue;
            }
            for written in instruction.writes() {
                live.remove(&body.number(written));
            }
            live.extend(instruction.reads().map(|register| body.number(register)));
        }
    }
    edit::remove(body, |index, _| is_dead[index])
}
