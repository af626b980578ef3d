//! Tidies the jumps of a finished sub, so that the emitter can make them without looking ahead.
//!
//! Afterwards no jump leads to a jump, to a return or to the next instruction, no test merely
//! skips a jump, and every instruction can be reached.

use pct_bytecode::{Instruction, Op, Operand, Outcome};

use super::select::opposite;

pub(super) fn tidy(code: &mut Vec<Instruction>) {
    thread(code);
    retain(code, &reachable(code));
    retain(code, &without_empty_jumps(code));
    let kept = invert_skips(code);
    retain(code, &kept);
    for at in 0..code.len() {
        if let Some(target) = jump_target(&code[at])
            && code[target].op == Op::Return
        {
            code[at] = code[target].clone();
        }
    }
    retain(code, &reachable(code));
}

fn jump_target(instruction: &Instruction) -> Option<usize> {
    instruction.label().filter(|_| instruction.op == Op::Branch).map(|target| target as usize)
}

fn retarget(instruction: &mut Instruction, target: usize) {
    if let Some(Operand::Label(label)) = instruction.operands.last_mut() {
        *label = target as u32;
    }
}

/// Points every label at the end of the chain of jumps that it starts.
fn thread(code: &mut [Instruction]) {
    let mut ends: Vec<Option<usize>> = vec![None; code.len()];
    let mut chain = Vec::new();
    for at in 0..code.len() {
        let Some(mut place) = code[at].label().map(|target| target as usize) else { continue };
        // A place is its own end while its chain is followed, which stops at an endless loop.
        while let (None, Some(next)) = (ends[place], jump_target(&code[place])) {
            ends[place] = Some(place);
            chain.push(place);
            place = next;
        }
        let end = ends[place].unwrap_or(place);
        chain.drain(..).for_each(|link| ends[link] = Some(end));
        retarget(&mut code[at], end);
    }
}

fn reachable(code: &[Instruction]) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; code.len()], vec![0]);
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut reached[at], true) {
            pending.extend(code[at].label().map(|target| target as usize));
            pending.extend((code[at].op.info().outcome != Outcome::Leaves).then_some(at + 1));
        }
    }
    reached
}

fn without_empty_jumps(code: &[Instruction]) -> Vec<bool> {
    let mut kept = vec![true; code.len()];
    let mut next_kept = code.len();
    for at in (0..code.len()).rev() {
        kept[at] = !jump_target(&code[at]).is_some_and(|target| at < target && target <= next_kept);
        if kept[at] {
            next_kept = at;
        }
    }
    kept
}

/// Turns `if x goto A; goto B; A:` into `unless x goto B`, and says which instructions remain.
fn invert_skips(code: &mut [Instruction]) -> Vec<bool> {
    let (mut kept, mut labelled) = (vec![true; code.len()], vec![false; code.len()]);
    code.iter().filter_map(Instruction::label).for_each(|target| labelled[target as usize] = true);
    for at in 0..code.len() - 1 {
        if code[at].label() == Some(at as u32 + 2)
            && !labelled[at + 1]
            && let Some(target) = jump_target(&code[at + 1])
            && let Some((op, swapped)) = opposite(code[at].op)
        {
            code[at].op = op;
            code[at].operands.swap(0, swapped.into());
            retarget(&mut code[at], target);
            kept[at + 1] = false;
        }
    }
    kept
}

/// Drops instructions. A label on one moves to the next that is kept.
fn retain(code: &mut Vec<Instruction>, kept: &[bool]) {
    if !kept.contains(&false) {
        return;
    }
    let places = places(kept);
    let mut kept = kept.iter();
    code.retain_mut(|instruction| {
        if let Some(target) = instruction.label() {
            retarget(instruction, places[target as usize]);
        }
        kept.next() == Some(&true)
    });
}

/// For each item of a list, how many before it are kept.
pub(super) fn places(kept: &[bool]) -> Vec<usize> {
    let before =
        |count: &mut usize, &kept| Some(std::mem::replace(count, *count + usize::from(kept)));
    kept.iter().scan(0, before).collect()
}
