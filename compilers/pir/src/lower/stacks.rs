//! The classic stacks that belong to one call of a sub: return addresses, and saved registers.
//!
//! Each is an array in a register of its own, made when the sub starts. Which registers `pushi`
//! saves is known only when the whole sub has been read, so it leaves a `noop` to be filled in.

use foldhash::HashMap;
use pct_bytecode::{Bank, Body, Instruction, Op, Operand, Register};
use pct_source::{Diagnostic, error};

use super::{Lowered, Lowering, explain};
use crate::syntax::tree::{Expression, Word};
use crate::{SubBuilder, edit};

/// The most registers that one sub may save and restore, counted at each op that does so.
const MAX_TRANSFERS: usize = 1 << 21;

/// The type of each bank's stack, and then of the stack of return addresses.
const TYPES: [&str; 5] = [
    "ResizableIntegerArray",
    "ResizableFloatArray",
    "ResizableStringArray",
    "ResizablePMCArray",
    "ResizableIntegerArray",
];
const ADDRESSES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Push,
    Pop,
    Clear,
}

#[derive(Default)]
pub(super) struct Stacks {
    arrays: [Option<Register>; TYPES.len()],
    /// What the `noop` at each index stands for.
    pending: HashMap<usize, (Action, Bank)>,
}

/// What the op `name` does, and to which banks.
fn register_op(name: &str) -> Option<(Action, &'static [Bank])> {
    let (action, banks) = match name {
        "saveall" => return Some((Action::Push, &Bank::ALL)),
        "restoreall" => return Some((Action::Pop, &Bank::ALL)),
        _ => name.split_at_checked(name.len().checked_sub(1)?)?,
    };
    let action = match action {
        "push" => Action::Push,
        "pop" => Action::Pop,
        "clear" => Action::Clear,
        _ => return None,
    };
    let bank = "insp".find(banks)?;
    Some((action, &Bank::ALL[bank..=bank]))
}

impl<'a> Lowering<'_, 'a> {
    /// Lowers `op` if it works on one of these stacks.
    pub(super) fn stack_op(
        &mut self,
        op: Word<'a>,
        operands: &[Expression<'a>],
    ) -> Option<Lowered> {
        let registers = register_op(op.text);
        if registers.is_none() && !matches!(op.text, "bsr" | "ret") {
            return None;
        }
        let wrong = |expected| -> Diagnostic {
            error(op.span, format!("`{}` has the wrong operands", op.text), expected)
        };
        let target = match (op.text, operands) {
            ("bsr", [label]) => match label.text() {
                Some(text) => Some(self.use_label(Word { text, span: label.span() })),
                None => return Some(Err(wrong("expected a label"))),
            },
            ("bsr", _) => return Some(Err(wrong("expected a label"))),
            (_, []) => None,
            _ => return Some(Err(wrong("expected none"))),
        };
        let mut stacks = std::mem::take(&mut self.stacks);
        let lowered = self.emit(op.span, |builder| {
            if let Some((action, banks)) = registers {
                banks.iter().for_each(|&bank| stacks.mark(builder, action, bank));
                return Ok(());
            }
            let addresses = stacks.array(builder, ADDRESSES);
            let selected = match target {
                Some(label) => builder.emit_named("local_branch", [addresses, label.into()]),
                None => {
                    require_entry(builder, &addresses, "`ret` has no `bsr` to return to");
                    builder.emit_named("local_return", [addresses])
                }
            };
            selected.map_err(|fault| explain(fault, op.span))
        });
        self.stacks = stacks;
        Some(lowered)
    }
}

fn require_entry(builder: &mut SubBuilder, array: &Operand, message: &str) {
    let present = builder.label();
    builder.emit(Op::If, [array.clone(), present.into()]);
    builder.emit(Op::Die, [Operand::Str(message.into())]);
    builder.place(present);
}

impl Stacks {
    fn array(&mut self, builder: &mut SubBuilder, stack: usize) -> Operand {
        Operand::Register(*self.arrays[stack].get_or_insert_with(|| builder.register(Bank::P)))
    }

    /// A marker tops each group of registers, so even a group of none can be counted.
    fn mark(&mut self, builder: &mut SubBuilder, action: Action, bank: Bank) {
        if action == Action::Pop {
            let array = self.array(builder, bank as usize);
            require_entry(builder, &array, "No more register frames to pop");
            let marker = Operand::Register(builder.register(Bank::I));
            builder.emit(Op::Pop, [marker, array]);
        }
        self.pending.insert(builder.code.len(), (action, bank));
        builder.emit(Op::Noop, []);
        if action == Action::Push {
            let array = self.array(builder, bank as usize);
            builder.emit(Op::Push, [array, Operand::Int(0)]);
        }
    }

    /// Refuses a sub, called `name`, in which so many variables would take too much code.
    pub fn check(&self, name: Word<'_>, variables: usize) -> Lowered {
        if self.pending.len() * variables <= MAX_TRANSFERS {
            return Ok(());
        }
        let expected = format!(
            "expected its variables times its pushes and pops to be at most {MAX_TRANSFERS}"
        );
        Err(error(name.span, "this sub saves too many registers", expected))
    }

    /// Makes the arrays, and saves and restores the registers that the sub has `named`.
    pub fn connect(&self, body: &mut Body, named: impl Iterator<Item = Register>) {
        if self.pending.is_empty() && self.arrays[ADDRESSES].is_none() {
            return;
        }
        let mut named: Vec<_> = named.collect();
        named.sort_unstable();
        let entry = body.code[0].position;
        let prologue = self.arrays.iter().zip(TYPES).filter_map(|(array, kind)| {
            let operands = vec![Operand::Register((*array)?), Operand::Str(kind.into())];
            Some(Instruction::new(Op::New, operands, entry))
        });
        edit::expand(body, prologue.collect(), |index, instruction, code| {
            let Some(&(action, bank)) = self.pending.get(&index) else {
                return code.push(instruction);
            };
            let array =
                || self.arrays[bank as usize].map(Operand::Register).expect("it was marked");
            let start = code.len();
            for &register in named.iter().filter(|register| register.bank == bank) {
                let register = Operand::Register(register);
                let (op, operands) = match (action, bank) {
                    (Action::Push, _) => (Op::Push, vec![array(), register]),
                    (Action::Pop, _) => (Op::Pop, vec![register, array()]),
                    (Action::Clear, Bank::I) => (Op::SetInt, vec![register, Operand::Int(0)]),
                    (Action::Clear, Bank::N) => (Op::SetNum, vec![register, Operand::Num(0.0)]),
                    (Action::Clear, Bank::S) => (Op::NullStr, vec![register]),
                    (Action::Clear, Bank::P) => (Op::NullPmc, vec![register]),
                };
                code.push(Instruction::new(op, operands, instruction.position));
            }
            if action == Action::Pop {
                code[start..].reverse();
            }
        });
    }
}
