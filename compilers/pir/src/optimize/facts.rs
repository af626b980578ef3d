//! Constant propagation and common subexpressions, by what is known along a straight line.
//!
//! Each write gives its register a new version, so a fact about an old value simply stops matching.
//! Facts end at a label and at a call. Only a register that is written once, with a constant and
//! before any read, is known throughout the sub.

use foldhash::HashMap;
use pct_bytecode::flow::Flow;
use pct_bytecode::{Bank, Body, Effect, Instruction, Op, Operand, Outcome, Passing, Register};

use super::{Level, computed, count_writes, fold, label_targets};
use crate::allocate::lives::calls;

/// A value, in a form that can be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Known {
    Int(i64),
    Num(u64),
    /// What the register held at this version.
    Held(Register, u32),
}

#[derive(Default)]
pub(super) struct Facts {
    versions: HashMap<Register, u32>,
    values: HashMap<Register, Known>,
    /// Where the result of each computation is, if they are to be shared.
    results: Option<HashMap<(Op, Vec<Known>), Known>>,
    /// The registers that hold a constant wherever they are read.
    constants: HashMap<Register, Known>,
}

/// Simplifies each instruction by what is known there. Says whether any changed.
pub(super) fn propagate(body: &mut Body, level: Level, is_opaque: bool) -> bool {
    let mut facts = if is_opaque { Facts::default() } else { Facts::of(body) };
    facts.results = (level == Level::Full).then(HashMap::default);
    let targets = label_targets(body);
    let mut changed = false;
    for (instruction, is_target) in body.code.iter_mut().zip(targets) {
        if is_target {
            facts.forget();
        }
        changed |= facts.simplify(instruction);
        // A handler in this sub may change any register, and then resume after the op.
        if is_opaque && instruction.op.info().effect != Effect::Pure {
            facts.forget();
        }
    }
    changed
}

impl Facts {
    /// What holds throughout `body`.
    pub fn of(body: &Body) -> Self {
        let mut writes = count_writes(body);
        Flow::of(body).live_in(0).for_each(|read_early| writes[read_early as usize] += 1);
        let mut facts = Self::default();
        for instruction in &body.code {
            if let (Op::SetInt | Op::SetNum, [Operand::Register(register), value]) =
                (instruction.op, &instruction.operands[..])
                && value.register().is_none()
                && writes[body.number(*register) as usize] == 1
            {
                let known = facts.known(value);
                facts.constants.extend(known.map(|known| (*register, known)));
            }
        }
        facts
    }

    /// Starts a new straight line. Fresh maps keep that quick after a long one.
    pub fn forget(&mut self) {
        self.values = HashMap::default();
        self.results.iter_mut().for_each(|results| *results = HashMap::default());
    }

    /// Simplifies `instruction` and learns from it. Says whether it changed. A branch that is
    /// decided becomes `branch` or `noop`.
    pub fn simplify(&mut self, instruction: &mut Instruction) -> bool {
        let mut changed = self.substitute(instruction);
        let outcome = instruction.op.info().outcome;
        let operands = &mut instruction.operands;
        if outcome == Outcome::Branches {
            let Some(is_taken) = fold::test(instruction.op, operands) else { return changed };
            operands.drain(..operands.len() - usize::from(is_taken));
            instruction.op = if is_taken { Op::Branch } else { Op::Noop };
            return true;
        }
        let computation = self.computation(instruction);
        if let Outcome::Writes(_) = outcome {
            let earlier = || self.operand(*self.results.as_ref()?.get(computation.as_ref()?)?);
            if let Some(value) =
                fold::value(instruction.op, &instruction.operands[1..]).or_else(earlier)
            {
                instruction.op =
                    if value.bank() == Some(Bank::I) { Op::SetInt } else { Op::SetNum };
                instruction.operands.truncate(1);
                instruction.operands.push(value);
                changed = true;
            }
        }
        self.learn(instruction, computation);
        changed
    }

    fn substitute(&self, instruction: &mut Instruction) -> bool {
        let outcome = instruction.op.info().outcome;
        let first = usize::from(matches!(outcome, Outcome::Writes(_) | Outcome::Updates));
        let passed =
            instruction.arguments.iter_mut().filter(|each| each.passing == Passing::Positional);
        let mut changed = false;
        for input in
            instruction.operands[first..].iter_mut().chain(passed.map(|each| &mut each.value))
        {
            let Some(register) = input.register() else { continue };
            let known = self.values.get(&register).or_else(|| self.constants.get(&register));
            if let Some(simpler) = known.and_then(|&known| self.operand(known)) {
                (*input, changed) = (simpler, true);
            }
        }
        changed
    }

    /// The op and its inputs, if the same always give the same number.
    fn computation(&self, instruction: &Instruction) -> Option<(Op, Vec<Known>)> {
        self.results.as_ref()?;
        let is_move = matches!(instruction.op, Op::SetInt | Op::SetNum);
        computed(instruction).filter(|result| !is_move && !result.bank.holds_references())?;
        let inputs = instruction.operands[1..].iter().map(|input| self.known(input));
        Some((instruction.op, inputs.collect::<Option<_>>()?))
    }

    fn learn(&mut self, instruction: &Instruction, computation: Option<(Op, Vec<Known>)>) {
        let is_move = matches!(instruction.op, Op::SetInt | Op::SetNum | Op::SetStr);
        let copied = is_move.then(|| self.known(&instruction.operands[1])).flatten();
        for register in instruction.writes() {
            let version = self.versions.entry(register).or_default();
            *version += 1;
            let held = Known::Held(register, *version);
            self.values.remove(&register);
            self.values.extend(copied.map(|copied| (register, copied)));
            if let (Some(results), Some(computation), false) =
                (&mut self.results, &computation, is_move)
            {
                results.insert(computation.clone(), held);
            }
        }
        if calls(instruction.op) {
            self.forget();
        }
    }

    fn version(&self, register: Register) -> u32 {
        self.versions.get(&register).copied().unwrap_or(0)
    }

    fn known(&self, operand: &Operand) -> Option<Known> {
        match *operand {
            Operand::Int(value) => Some(Known::Int(value)),
            Operand::Num(value) => Some(Known::Num(value.to_bits())),
            Operand::Register(register) => Some(Known::Held(register, self.version(register))),
            _ => None,
        }
    }

    /// What stands for `known`, if anything still does.
    fn operand(&self, known: Known) -> Option<Operand> {
        match known {
            Known::Int(value) => Some(Operand::Int(value)),
            Known::Num(bits) => Some(Operand::Num(f64::from_bits(bits))),
            Known::Held(register, version) => {
                (self.version(register) == version).then_some(Operand::Register(register))
            }
        }
    }
}
