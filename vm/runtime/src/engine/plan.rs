//! What never changes about a routine once it is loaded. The compiler's thread reads it too.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use pct_bytecode::Parameter;
use pct_bytecode::flow::Flow;
use pct_bytecode::loops::Loops;
use pct_bytecode::{
    Bank, Binding, Body, Effect, Instruction, Op, Operand, Passing, Register, SubHeader,
};

use super::frame::Instr;

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In this word of the frame.
    Slot(u32),
    /// Nowhere: these are its bits. A static is the address of a vector of one element.
    Constant(u64),
}

/// A routine's verified code, and the layout of its frame.
///
/// Word 0 of a frame is its link: the address of the call that made it. The parameters come next,
/// in order, and then the other registers.
pub struct Plan {
    /// The routine's number within its interpreter.
    pub routine: u32,
    /// Its code.
    pub body: Arc<Body>,
    /// Its blocks and their live registers.
    pub flow: Flow,
    /// The slots that are read before they are written, and so must start as zero.
    pub zeroed: Vec<u32>,
    /// The address of its machine code, or zero. Compiled callers read this at each call.
    pub native: AtomicUsize,
    /// The slot of its CallContext, if it needs one. Only the runtime reads and writes it.
    pub(super) context: Option<u32>,
    /// The slot of each register, by its number.
    slots: Vec<u32>,
    /// The bank of each slot.
    banks: Vec<Bank>,
    pub(super) constants: Vec<u64>,
    /// For each instruction, where its constants start.
    pub(super) first_constants: Vec<u32>,
    /// The address of the first instruction in the interpreter's form.
    pub(super) first: usize,
    loops: OnceLock<Loops>,
}

impl Plan {
    /// Lays out the frame. The constants and the address are for the decoder to fill in.
    pub(super) fn new(routine: u32, header: &SubHeader, body: Arc<Body>) -> Self {
        let flow = Flow::of(&body);
        let all = Bank::ALL.into_iter().flat_map(|bank| {
            (0..body.registers[bank as usize]).map(move |index| Register { bank, index })
        });
        let (mut slots, mut banks) = (vec![0; body.register_count()], vec![Bank::I]);
        for register in body.parameters.iter().map(|parameter| parameter.register).chain(all) {
            let slot = &mut slots[body.number(register) as usize];
            if *slot == 0 {
                *slot = banks.len() as u32;
                banks.push(register.bank);
            }
        }
        let looks_at_context = |op: Op| {
            op.info().effect == Effect::Walks || op == Op::PushHandlerAt || op == Op::Yield
        };
        let has_scope = header.outer.is_some() || header.flags.lex || !header.lexicals.is_empty();
        let context = (has_scope || body.code.iter().any(|each| looks_at_context(each.op)))
            .then_some(banks.len() as u32);
        banks.extend(context.map(|_| Bank::P));
        let at_entry = flow.live_in(0).map(|number| slots[number as usize]);
        let zeroed = at_entry.filter(|&slot| slot as usize > body.parameters.len()).collect();
        let (constants, first_constants) = (Vec::new(), Vec::new());
        let (native, loops) = (AtomicUsize::new(0), OnceLock::new());
        Self {
            routine,
            body,
            flow,
            zeroed,
            native,
            context,
            slots,
            banks,
            constants,
            first_constants,
            first: 0,
            loops,
        }
    }

    /// The words in a frame, the link included.
    pub fn frame_slots(&self) -> u32 {
        self.banks.len() as u32
    }

    /// The slot of `register`.
    pub fn slot(&self, register: Register) -> u32 {
        self.slot_of_number(self.body.number(register))
    }

    /// The slot of the register with this [`Body::number`].
    pub fn slot_of_number(&self, number: u32) -> u32 {
        self.slots[number as usize]
    }

    /// The bank of `slot`. The link counts as an integer.
    pub fn bank(&self, slot: u32) -> Bank {
        self.banks[slot as usize]
    }

    /// The routine's loops.
    pub fn loops(&self) -> &Loops {
        self.loops.get_or_init(|| Loops::of(&self.flow))
    }

    /// The address that stands for the instruction at `index`, in a link or as a place to resume.
    pub fn address(&self, index: u32) -> usize {
        self.first + index as usize * size_of::<Instr>()
    }

    /// The address at which to resume a frame that has only its parameters.
    pub fn prologue(&self) -> usize {
        self.first - size_of::<Instr>()
    }

    /// Where the operands of the instruction at `index` are, but for a label that it goes to, and
    /// then its arguments, each followed by its name if it has one.
    pub fn places(&self, index: u32) -> impl Iterator<Item = (Bank, Place)> {
        let mut constants = self.constants[self.first_constants[index as usize] as usize..].iter();
        values(&self.body.code[index as usize]).map(move |operand| {
            let place = match operand {
                Operand::Register(register) => Place::Slot(self.slot(*register)),
                _ => Place::Constant(constants.next().copied().unwrap_or_default()),
            };
            (operand.bank().unwrap_or(Bank::I), place)
        })
    }

    /// The slots that are live before the instruction at `index`, or else while it waits for a
    /// call to return.
    pub(super) fn live_slots(&self, index: u32, waiting: bool) -> Vec<u32> {
        let instruction = &self.body.code[index as usize];
        let mut live = std::collections::BTreeSet::new();
        self.flow.walk_back(&self.body, self.flow.block_at(index), |at, after| {
            if at == index {
                live.clone_from(after);
            }
        });
        for written in instruction.writes() {
            live.remove(&self.body.number(written));
        }
        live.extend(&self.flow.pinned);
        live.extend(instruction.reads().filter(|_| !waiting).map(|read| self.body.number(read)));
        live.into_iter().map(|number| self.slot_of_number(number)).chain(self.context).collect()
    }
}

/// The operands that [`Plan::places`] gives the places of.
pub(super) fn values(instruction: &Instruction) -> impl Iterator<Item = &Operand> {
    let takes_address = instruction.op == Op::SetAddress;
    let operands = instruction
        .operands
        .iter()
        .filter(move |operand| takes_address || !matches!(operand, Operand::Label(_)));
    operands.chain(instruction.arguments.iter().flat_map(|argument| {
        let name = if let Passing::Named(name) = &argument.passing { Some(name) } else { None };
        [&argument.value].into_iter().chain(name)
    }))
}

/// The banks of a list of plain positional values, packed in a word. When a call's and a
/// routine's are equal, the call only copies bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Signature(u64);

impl Signature {
    /// The most values in a signature.
    pub(super) const MAX: usize = 16;

    pub(super) fn of_parameters(parameters: &[Parameter]) -> Option<Self> {
        Self::pack(
            parameters
                .iter()
                .map(|each| (each.binding == Binding::Required).then_some(each.register.bank)),
        )
    }

    /// A method's invocant counts as its first argument.
    pub(super) fn of_arguments(call: &Instruction) -> Option<Self> {
        let invocant = super::call::is_method_call(call.op).then_some(Some(Bank::P));
        let passed = call
            .arguments
            .iter()
            .map(|each| each.value.bank().filter(|_| each.passing == Passing::Positional));
        Self::pack(invocant.into_iter().chain(passed).collect::<Vec<_>>().into_iter())
    }

    fn pack(mut banks: impl ExactSizeIterator<Item = Option<Bank>>) -> Option<Self> {
        let fits = banks.len() <= Self::MAX;
        banks
            .try_fold(1, |packed: u64, bank| Some(packed << 2 | bank? as u64))
            .filter(|_| fits)
            .map(Self)
    }
}
