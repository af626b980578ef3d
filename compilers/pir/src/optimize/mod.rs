//! The optimizer: passes over a sub's code that never change what it does.
//!
//! Two facts about the VM shape them all. A call can return more than once, and then finds each
//! variable's latest value, so nothing is known after a call and a variable that lives across one
//! is left alone. And any op on a PMC may run guest code, so only ops that the table calls pure,
//! on numbers and strings, are folded, shared, moved or dropped.
//!
//! A sub that takes a label's address or yields can be entered in ways that its code does not show.
//! There, instructions are only simplified where they stand.

mod branches;
mod dead_code;
mod facts;
mod fold;
mod loops;

use pct_bytecode::{Bank, Body, Effect, Instruction, Kind, Op, Operand, Outcome, Register, Unit};

use crate::allocate;

/// One pass exposes work for another. Each round also lifts code out of one more loop.
const MAX_ROUNDS: usize = 6;

/// How hard to optimize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Not at all.
    #[default]
    None,
    /// Constants are folded and propagated, branches are threaded, and dead code is dropped.
    Basic,
    /// Also, common subexpressions are shared, invariants leave loops, and short loops are unrolled.
    Full,
}

/// Optimizes every sub of `unit`, and then [allocates](allocate()) its registers.
pub fn optimize(unit: &mut Unit, level: Level) {
    for sub in unit.subs.iter_mut().filter(|_| level > Level::None) {
        let body = &mut sub.body;
        let is_opaque = body
            .code
            .iter()
            .any(|each| each.op == Op::Yield || each.op.info().inputs.contains(&Kind::Address));
        for _ in 0..MAX_ROUNDS {
            let mut changed = facts::propagate(body, level, is_opaque);
            changed |= branches::thread(body);
            if !is_opaque {
                changed |= branches::prune(body);
                changed |= dead_code::remove(body);
            }
            if !is_opaque && level == Level::Full {
                changed |= loops::unroll(body) || loops::hoist(body);
            }
            if !changed {
                break;
            }
        }
    }
    allocate(unit);
}

/// The register that `instruction` writes, if it only computes that from numbers and strings.
fn computed(instruction: &Instruction) -> Option<Register> {
    let info = instruction.op.info();
    let is_plain = |operand: &Operand| operand.bank().is_some_and(|bank| bank != Bank::P);
    let computes = info.effect == Effect::Pure && matches!(info.outcome, Outcome::Writes(_));
    (computes && instruction.operands.iter().all(is_plain))
        .then(|| instruction.operands[0].register())?
}

/// How many times each register is written, by its [`Body::number`].
fn count_writes(body: &Body) -> Vec<u32> {
    let mut counts = vec![0; body.register_count()];
    let parameters = body.parameters.iter().map(|parameter| parameter.register);
    for register in parameters.chain(body.code.iter().flat_map(Instruction::writes)) {
        counts[body.number(register) as usize] += 1;
    }
    counts
}

/// Whether some label names each instruction.
fn label_targets(body: &Body) -> Vec<bool> {
    let mut targets = vec![false; body.code.len()];
    body.code.iter().filter_map(Instruction::label).for_each(|at| targets[at as usize] = true);
    targets
}
