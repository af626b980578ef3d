//! What the op table says about each op, in a form that programs can query.

use crate::{Bank, Op, Operand};

/// What may stand as one operand of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An I register or constant.
    I,
    /// An N register or constant.
    N,
    /// An S register or constant.
    S,
    /// A P register or constant.
    P,
    /// A register or constant of any bank.
    X,
    /// The same, written as a key in brackets after the operand before it.
    K,
    /// A label to go to.
    Label,
    /// A label whose address is taken.
    Address,
    /// A static variable, of the same bank as the op's other operand.
    Static,
}

impl Kind {
    /// Whether `operand` may stand here.
    pub fn accepts(self, operand: &Operand) -> bool {
        match self {
            Self::I => operand.bank() == Some(Bank::I),
            Self::N => operand.bank() == Some(Bank::N),
            Self::S => operand.bank() == Some(Bank::S),
            Self::P => operand.bank() == Some(Bank::P),
            Self::X | Self::K => operand.bank().is_some(),
            Self::Label | Self::Address => matches!(operand, Operand::Label(_)),
            Self::Static => matches!(operand, Operand::Static(_)),
        }
    }

    fn suffix(self) -> &'static str {
        ["_i", "_n", "_s", "_p", "_x", "_k", "_l", "_a", "_v"][self as usize]
    }
}

/// What becomes of an op's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has none.
    Nothing,
    /// It goes to a register of this kind, written before the inputs.
    Writes(Kind),
    /// It replaces the first input, a P register. That is how an op that changes a PMC in place
    /// also serves immutable values.
    Updates,
    /// It decides whether to go to a label, written after the inputs.
    Branches,
    /// The op never goes on to the next instruction.
    Leaves,
}

/// What an op may do besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing.
    Pure,
    /// Throw.
    Throws,
    /// Throw, allocate, and read the heap, but change nothing that exists.
    Reads,
    /// Change anything.
    Changes,
    /// The same, and look at the frames and their contexts.
    Walks,
    /// Pass control and values to another frame. The run loop does this itself.
    Control,
}

/// One row of the op table.
#[derive(Debug)]
pub struct OpInfo {
    /// The op's name in assembly. Rows may share one, and differ in their operands.
    pub name: &'static str,
    /// What it reads.
    pub inputs: &'static [Kind],
    /// What it gives.
    pub outcome: Outcome,
    /// What else it may do.
    pub effect: Effect,
    /// What it is for.
    pub doc: &'static str,
}

impl OpInfo {
    /// The op's operands in the order of assembly.
    pub fn operands(&self) -> impl Iterator<Item = Kind> + use<> {
        let written = if let Outcome::Writes(kind) = self.outcome { Some(kind) } else { None };
        let label = (self.outcome == Outcome::Branches).then_some(Kind::Label);
        written.into_iter().chain(self.inputs.iter().copied()).chain(label)
    }

    /// Whether the op can take `operands` as they are.
    pub fn accepts(&self, operands: &[Operand]) -> bool {
        let writes_first = matches!(self.outcome, Outcome::Writes(_) | Outcome::Updates);
        self.operands().count() == operands.len()
            && self.operands().zip(operands).all(|(kind, operand)| kind.accepts(operand))
            && (!writes_first || operands[0].register().is_some())
    }

    /// The name with a suffix for each operand, such as `add_i_i_i`. Files name ops by it.
    pub fn full_name(&self) -> String {
        std::iter::once(self.name).chain(self.operands().map(Kind::suffix)).collect()
    }
}

impl Op {
    /// The rows called `name`. Where several accept the same operands, the first is meant.
    pub fn named(name: &str) -> impl Iterator<Item = Op> {
        Op::ALL.iter().copied().filter(move |op| op.info().name == name)
    }

    /// Whether the op passes [`arguments`](crate::Instruction::arguments).
    pub fn passes_values(self) -> bool {
        self.receives_values() || matches!(self, Op::TailCall | Op::TailCallMethod | Op::Return)
    }

    /// Whether the op may have [`results`](crate::Instruction::results).
    pub fn has_results(self) -> bool {
        self.receives_values() || self == Op::GetResults
    }

    /// Whether the op's label is a place where a continuation resumes.
    pub fn captures_label(self) -> bool {
        matches!(self, Op::SetLabel | Op::PushHandlerAt)
    }

    /// Whether the op passes control away and may get it back, with results.
    pub fn receives_values(self) -> bool {
        matches!(self, Op::Call | Op::CallMethod | Op::Invoke | Op::Yield)
    }
}
