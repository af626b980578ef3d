//! Moves invariant computations out of loops, and writes short loops out in full.
//!
//! Both add code on the way into a loop, so the loop itself and its labels stay as they are.

use foldhash::{HashMap, HashSet};
use pct_bytecode::flow::Flow;
use pct_bytecode::loops::Loops;
use pct_bytecode::{Body, Instruction, Op, Operand, Outcome};

use super::facts::Facts;
use super::{computed, count_writes, label_targets};
use crate::allocate::lives::{Lives, calls};
use crate::edit;

/// The most instructions that a loop may run in all, if it is to be unrolled.
const MAX_UNROLLED: usize = 96;

/// How many times over the search for invariants may read a sub, however its loops nest.
const MAX_READINGS: usize = 16;

/// The code to run on leaving each instruction for a loop.
type Entrances = HashMap<usize, Vec<Instruction>>;

/// Puts each entrance's code before its instruction if that is a `branch`, and otherwise after.
fn install(body: &mut Body, mut entrances: Entrances, moved: &HashSet<usize>) -> bool {
    if entrances.is_empty() {
        return false;
    }
    edit::expand(body, Vec::new(), |index, instruction, code| {
        let added = entrances.remove(&index).unwrap_or_default();
        let kept = (!moved.contains(&index)).then_some(instruction);
        if kept.as_ref().is_some_and(|kept| kept.op == Op::Branch) {
            code.extend(added.into_iter().chain(kept));
        } else {
            code.extend(kept.into_iter().chain(added));
        }
    });
    true
}

/// Where the instruction at `index` goes when no test succeeds.
fn successor(body: &Body, index: usize) -> Option<usize> {
    let instruction = &body.code[index];
    match instruction.op.info().outcome {
        Outcome::Leaves => instruction.label().map(|target| target as usize),
        _ => Some(index + 1),
    }
}

pub(super) fn hoist(body: &mut Body) -> bool {
    let flow = Flow::of(body);
    let (loops, writes, lives) = (Loops::of(&flow), count_writes(body), Lives::of(body).lives);
    let (mut entrances, mut moved) = (Entrances::default(), HashSet::default());
    let mut allowance = MAX_READINGS * body.code.len();
    for header in (0..flow.blocks.len() as u32).filter(|&block| loops.is_header(block)) {
        let blocks = loops.blocks(Some(header));
        let code_of = |block: u32| flow.blocks[block as usize].code.clone().map(|at| at as usize);
        let code: Vec<usize> = blocks.iter().flat_map(|&block| code_of(block)).collect();
        let Some(rest) = allowance.checked_sub(code.len() + flow.pinned.len()) else { break };
        allowance = rest;
        let entrance = only_entrance(body, &flow, &blocks);
        let Some(entrance) = entrance.filter(|_| code.iter().all(|&at| !calls(body.code[at].op)))
        else {
            continue;
        };
        let mut varying: HashSet<_> = code.iter().flat_map(|&at| body.code[at].writes()).collect();
        let carried: HashSet<u32> = flow.live_in(header as usize).collect();
        let own = blocks.iter().filter(|&&block| loops.innermost(block) == Some(header));
        for at in own.flat_map(|&block| code_of(block)) {
            let instruction = &body.code[at];
            let Some(result) = computed(instruction) else { continue };
            let number = body.number(result);
            if writes[number as usize] == 1
                && !lives[number as usize].keeps_place
                && !carried.contains(&number)
                && instruction.reads().all(|input| !varying.contains(&input))
            {
                varying.remove(&result);
                moved.insert(at);
                entrances.entry(entrance).or_default().push(instruction.clone());
            }
        }
    }
    install(body, entrances, &moved)
}

/// The one instruction from which the loop of `blocks` is entered, at its header and without a test.
fn only_entrance(body: &Body, flow: &Flow, blocks: &[u32]) -> Option<usize> {
    let inside: HashSet<u32> = blocks.iter().copied().collect();
    let edges = blocks
        .iter()
        .flat_map(|&to| flow.blocks[to as usize].predecessors.iter().map(move |&from| (from, to)));
    let mut entries = edges.filter(|(from, _)| !inside.contains(from));
    let (Some((from, to)), None) = (entries.next(), entries.next()) else { return None };
    let last = flow.blocks[from as usize].code.end as usize - 1;
    let start = flow.blocks[to as usize].code.start as usize;
    (to == blocks[0] && !inside.contains(&0) && successor(body, last) == Some(start))
        .then_some(last)
}

pub(super) fn unroll(body: &mut Body) -> bool {
    let flow = Flow::of(body);
    let (loops, targets, mut facts) = (Loops::of(&flow), label_targets(body), Facts::of(body));
    let loop_at = |index: usize| loops.innermost(flow.block_at(index as u32) as u32);
    let mut entrances = Entrances::default();
    for (index, instruction) in body.code.iter().enumerate() {
        if targets[index] {
            facts.forget();
        }
        facts.simplify(&mut instruction.clone());
        let Some(start) = successor(body, index).filter(|&next| targets[next]) else { continue };
        let header = flow.block_at(start as u32) as u32;
        if loops.is_header(header) && loop_at(index) != Some(header) {
            let is_inside = |at| loop_at(at) == Some(header);
            let run = run_through(body, start, &mut facts, is_inside);
            // Stopping at another header could peel one turn off an outer loop in every round.
            let leaves = |end: u32| !loops.is_header(flow.block_at(end) as u32);
            let run = run.filter(|run| run.last().and_then(Instruction::label).is_some_and(leaves));
            entrances.extend(run.map(|run| (index, run)));
        }
        facts.forget();
    }
    install(body, entrances, &HashSet::default())
}

/// All that runs from `start` until the loop is left, if that is short and the facts decide it.
fn run_through(
    body: &Body,
    start: usize,
    facts: &mut Facts,
    is_inside: impl Fn(usize) -> bool,
) -> Option<Vec<Instruction>> {
    let (mut run, mut at) = (Vec::new(), start);
    for _ in 0..MAX_UNROLLED {
        let mut instruction = body.code[at].clone();
        if !is_inside(at) {
            let exit = vec![Operand::Label(at as u32)];
            run.push(Instruction::new(Op::Branch, exit, instruction.position));
            return Some(run);
        }
        if calls(instruction.op) {
            return None;
        }
        facts.simplify(&mut instruction);
        at = match (instruction.op, instruction.label()) {
            (Op::Branch, Some(target)) => target as usize,
            (_, Some(_)) => return None,
            (_, None) => {
                run.push(instruction);
                at + 1
            }
        };
    }
    None
}
