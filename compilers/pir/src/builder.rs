//! Builds a sub's body one instruction at a time.
//!
//! Until [`SubBuilder::finish`], an [`Operand::Label`] holds the number of a [`Label`] instead of
//! the index of an instruction. That is what lets code branch to a place not yet reached.

use pct_bytecode::{
    Argument, Bank, Binding, Body, Instruction, Op, Operand, Outcome, Parameter, Position, Register,
};

/// A place in the code, made by [`SubBuilder::label`]. It turns `into` an [`Operand`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

impl Label {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Label> for Operand {
    fn from(label: Label) -> Self {
        Operand::Label(label.0)
    }
}

/// A sub's body in the making.
///
/// Take a fresh register for every variable and temporary: [`allocate`](crate::allocate) packs
/// them afterwards. Indices of subs, statics and files are the caller's to assign.
///
/// ```
/// use pct_bytecode::{Bank, Binding, Op, Operand, Sub, SubHeader, Unit};
/// use pct_pir::SubBuilder;
///
/// // Counts its parameter down to zero.
/// let mut sub = SubBuilder::new();
/// let count = Operand::Register(sub.parameter(Bank::I, Binding::Required));
/// let again = sub.label();
/// sub.place(again);
/// sub.emit(Op::Say, [count.clone()]);
/// sub.emit_named("dec", [count.clone()])?;
/// sub.emit_named("gt", [count.clone(), Operand::Int(0), again.into()])?;
/// sub.emit_return(vec![count.into()]);
///
/// let mut unit = Unit::default();
/// unit.subs.push(Sub { header: SubHeader::default(), body: sub.finish() });
/// pct_pir::allocate(&mut unit);
/// assert_eq!(unit.subs[0].body.code[2].op, Op::LtInt);
/// # Ok::<(), pct_pir::SelectError>(())
/// ```
#[derive(Debug, Default)]
pub struct SubBuilder {
    pub(crate) registers: [u32; 4],
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) code: Vec<Instruction>,
    places: Vec<Option<u32>>,
    position: Position,
}

impl SubBuilder {
    /// An empty body.
    pub fn new() -> Self {
        Self::default()
    }

    /// A register that nothing else uses. It holds zero or null until it is written.
    pub fn register(&mut self, bank: Bank) -> Register {
        let count = &mut self.registers[bank as usize];
        *count += 1;
        Register { bank, index: *count - 1 }
    }

    /// Declares the next parameter, and gives the fresh register that receives it.
    pub fn parameter(&mut self, bank: Bank, binding: Binding) -> Register {
        let register = self.register(bank);
        self.parameters.push(Parameter { register, binding });
        register
    }

    /// A new label, which may be used before it is [placed](Self::place).
    pub fn label(&mut self) -> Label {
        self.places.push(None);
        Label(self.places.len() as u32 - 1)
    }

    /// Makes `label` name the next instruction.
    pub fn place(&mut self, label: Label) {
        self.places[label.0 as usize] = Some(self.code.len() as u32);
    }

    /// Makes `label` name the first instruction.
    pub(crate) fn place_at_start(&mut self, label: Label) {
        self.places[label.0 as usize] = Some(0);
    }

    /// Whether `label` has been placed.
    pub fn is_placed(&self, label: Label) -> bool {
        self.places[label.0 as usize].is_some()
    }

    /// The position that new instructions get.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Sets the position of the instructions that follow.
    pub fn set_position(&mut self, position: Position) {
        self.position = position;
    }

    /// Appends exactly `op`, whose row must accept `operands`: the written register first, then
    /// the inputs, then the label. [`Self::emit_named`] is for operands of unknown types.
    pub fn emit(&mut self, op: Op, operands: impl Into<Vec<Operand>>) {
        self.emit_call(op, operands, Vec::new(), Vec::new());
    }

    /// Appends a call. `callee` is the sub for [`Op::Call`] and [`Op::TailCall`], and the invocant
    /// and the method for [`Op::CallMethod`] and [`Op::TailCallMethod`]. Tail calls have no results.
    pub fn emit_call(
        &mut self,
        op: Op,
        callee: impl Into<Vec<Operand>>,
        arguments: Vec<Argument>,
        results: Vec<Parameter>,
    ) {
        let operands = callee.into();
        debug_assert!(op.info().accepts(&operands), "{op:?} cannot take {operands:?}");
        self.code.push(Instruction { op, operands, arguments, results, position: self.position });
    }

    /// Appends a return of `values`.
    pub fn emit_return(&mut self, values: Vec<Argument>) {
        self.emit_call(Op::Return, [], values, Vec::new());
    }

    /// Appends a copy of `value` to `target`, converted to the target's bank. A P target is
    /// rebound: to the same PMC, or to a number or a string as an immutable value.
    pub fn emit_move(&mut self, target: Register, value: Operand) {
        let op = match (target.bank, value.bank()) {
            (Bank::I, Some(Bank::I)) => Op::SetInt,
            (Bank::N, Some(Bank::N)) => Op::SetNum,
            (Bank::S, Some(Bank::S)) => Op::SetStr,
            (Bank::P, Some(Bank::P)) => Op::SetPmc,
            (Bank::N, Some(Bank::I)) => Op::IntToNum,
            (Bank::I, Some(Bank::N)) => Op::NumToInt,
            (Bank::P, _) => Op::Immutable,
            _ => Op::Convert,
        };
        self.emit(op, [Operand::Register(target), value]);
    }

    /// Whether the next instruction could be reached, by falling into it or through a label.
    pub(crate) fn falls_through(&self) -> bool {
        let end = Some(self.code.len() as u32);
        self.code.last().is_none_or(|last| last.op.info().outcome != Outcome::Leaves)
            || self.places.contains(&end)
    }

    /// The finished body. Where code can fall off the end, it returns nothing.
    ///
    /// # Panics
    ///
    /// If a label was used but never placed.
    pub fn finish(mut self) -> Body {
        if self.falls_through() {
            self.emit_return(Vec::new());
        }
        for instruction in &mut self.code {
            if let Some(Operand::Label(label)) = instruction.operands.last_mut() {
                *label = self.places[*label as usize].expect("every label in use is placed");
            }
        }
        Body { registers: self.registers, parameters: self.parameters, code: self.code }
    }
}
