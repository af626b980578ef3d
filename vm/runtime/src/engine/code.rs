//! A routine in the interpreter's private form, made when it is first called.
//!
//! One allocation holds its constants, its call sites, two artificial instructions and then its
//! own, so an instruction reaches all that it needs by an offset from itself.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use pct_bytecode::{Binding, Instruction, Op, Operand, Passing};

use super::forms::Form;
use super::frame::{
    EXPECTS, EXPECTS_ANY, EXPECTS_NONE, FRAME_BYTES, Frame, Instr, Interruption, RESULT, SITE, Site,
};
use super::plan::{self, Plan, Signature};
use super::tiering::Region;
use crate::error::Result;
use crate::vm::Vm;

const WORD: usize = size_of::<u64>();
/// The instructions before the first: [`Form::Enter`] and [`Form::Prologue`].
const ARTIFICIAL: usize = 2;

pub(super) type Slots = Rc<[u32]>;

pub(crate) struct Code {
    /// Where a call starts.
    pub(super) entry: Cell<*const Instr>,
    pub(super) signature: Option<Signature>,
    pub(super) plan: Arc<Plan>,
    /// The parts that are, or may come to be, machine code: the whole routine, and each loop by
    /// its header.
    pub(super) regions: RefCell<HashMap<Option<u32>, Region>>,
    /// Whether a continuation has ever captured one of its frames.
    pub(super) captured: Cell<bool>,
    /// [`Plan::live_slots`], for the places where a frame has been found stopped.
    maps: RefCell<HashMap<(u32, bool), Slots>>,
    /// The link of a frame that interrupts the instruction at each index.
    interruptions: RefCell<HashMap<usize, Box<Interruption>>>,
    _memory: Vec<UnsafeCell<u64>>,
}

impl Vm {
    /// The code of `routine`, which is verified and decoded if this is its first use.
    #[inline]
    pub(super) fn code(&self, routine: u32) -> Result<&Code> {
        let cell = &self.program.routine(routine).code;
        if let Some(code) = cell.get() {
            return Ok(code);
        }
        let code = Code::decode(self, routine)?;
        self.require_headroom(code.plan.frame_slots() as usize * WORD);
        Ok(cell.get_or_init(|| code))
    }
}

impl Code {
    #[inline(never)]
    fn decode(vm: &Vm, routine: u32) -> Result<Box<Self>> {
        let (unit, index) = vm.program.home(routine);
        let body = unit.packfile.body(index).map_err(|cause| error!("{cause}"))?;
        let mut plan = Plan::new(routine, vm.program.header(routine), Arc::clone(&body));
        for instruction in &body.code {
            plan.first_constants.push(plan.constants.len() as u32);
            for operand in plan::values(instruction) {
                match operand {
                    Operand::Register(_) => {}
                    Operand::Label(label) => plan
                        .constants
                        .push(plan.flow.addresses.partition_point(|other| other <= label) as u64),
                    constant => plan.constants.push(unit.constant(vm, constant)?),
                }
            }
        }

        let site_bytes =
            size_of::<Site>() * body.code.iter().filter(|each| is_call(each.op)).count();
        let first_offset =
            WORD * plan.constants.len() + site_bytes + ARTIFICIAL * size_of::<Instr>();
        let bytes = first_offset + body.code.len() * size_of::<Instr>();
        if i32::try_from(bytes).is_err() {
            return Err(error!(
                "sub '{}' is too large: its decoded form is over 2 GiB",
                vm.program.header(routine).name
            ));
        }
        let padded = plan.constants.iter().copied().chain(std::iter::repeat(0));
        let memory: Vec<UnsafeCell<u64>> = padded.take(bytes / WORD).map(UnsafeCell::new).collect();
        let start = UnsafeCell::raw_get(memory.as_ptr());
        let first = start.wrapping_byte_add(first_offset).cast::<Instr>();
        plan.first = first.expose_provenance();

        let mut site_offset = WORD * plan.constants.len();
        // SAFETY: `bytes` counted everything that is written here, and all of it aligns to a word.
        unsafe {
            first.sub(2).write(Instr::artificial(Form::Enter, routine));
            first.sub(1).write(Instr::artificial(Form::Prologue, routine));
            for (index, instruction) in body.code.iter().enumerate() {
                let origin = (first_offset + index * size_of::<Instr>()) as i32;
                let offsets = offsets(&plan, index, origin);
                let mut instr = translate(&plan, index, &offsets);
                if is_call(instruction.op) {
                    start.byte_add(site_offset).cast::<Site>().write(site(instruction, &offsets));
                    instr.operands[SITE] = site_offset as i32 - origin;
                    site_offset += size_of::<Site>();
                }
                first.add(index).write(instr);
            }
        }

        let code = Box::new(Self {
            entry: Cell::new(first.wrapping_sub(usize::from(!plan.zeroed.is_empty()))),
            signature: Signature::of_parameters(&body.parameters),
            plan: Arc::new(plan),
            regions: RefCell::default(),
            captured: Cell::new(false),
            maps: RefCell::default(),
            interruptions: RefCell::default(),
            _memory: memory,
        });
        code.pair_up();
        Ok(code)
    }

    /// Pairs stay within a block, so that none runs past a place where machine code is entered.
    fn pair_up(&self) {
        for block in &self.plan.flow.blocks {
            for second in block.code.clone().skip(1) {
                let first = self.instr(second - 1);
                if let Some(pair) = first.form.get().paired_with(self.instr(second).form.get()) {
                    first.quicken(pair);
                }
            }
        }
    }

    pub(crate) fn body(&self) -> Arc<pct_bytecode::Body> {
        Arc::clone(&self.plan.body)
    }

    /// The instruction at `index`.
    pub(super) fn instr(&self, index: u32) -> &Instr {
        assert!((index as usize) < self.plan.body.code.len());
        // SAFETY: it was decoded there.
        unsafe { &*self.pc(index) }
    }

    /// A `pc` for the instruction at `index`, from which the whole routine can be reached.
    pub(super) fn pc(&self, index: u32) -> *const Instr {
        std::ptr::with_exposed_provenance(self.plan.address(index))
    }

    /// The index of the instruction that `frame` is at; none if it has not begun.
    #[inline]
    pub(super) fn index(&self, frame: Frame) -> Option<u32> {
        Some((frame.pc.addr().checked_sub(self.plan.first)? / size_of::<Instr>()) as u32)
    }

    /// The link for a frame that is pushed above `frame` in the middle of its instruction.
    pub(super) fn interruption(&self, frame: Frame) -> *const Instr {
        let mut all = self.interruptions.borrow_mut();
        let interruption = all.entry(frame.pc.addr()).or_insert_with(|| {
            let mut link =
                Instr { op: Op::Retry, ..Instr::artificial(Form::Control, self.plan.routine) };
            link.operands[FRAME_BYTES] = (self.plan.frame_slots() as usize * WORD) as i32;
            Box::new(Interruption { link, pc: frame.pc })
        });
        std::ptr::from_ref(&**interruption).cast()
    }

    /// Makes calls start in the routine's machine code.
    pub(super) fn start_natively(&self) {
        self.entry.set(self.pc(0).wrapping_sub(ARTIFICIAL));
    }

    /// The map of `frame`: its slots that hold anything.
    pub(super) fn live_slots(&self, frame: Frame, waiting: bool) -> Slots {
        let Some(index) = self.index(frame) else {
            return (1..=self.plan.body.parameters.len() as u32).chain(self.plan.context).collect();
        };
        let mut maps = self.maps.borrow_mut();
        Rc::clone(
            maps.entry((index, waiting))
                .or_insert_with(|| self.plan.live_slots(index, waiting).into()),
        )
    }
}

fn is_call(op: Op) -> bool {
    op.passes_values() && op != Op::Return
}

/// The offset of each of [`plan::values`], for an instruction `origin` bytes into the allocation.
fn offsets(plan: &Plan, index: usize, origin: i32) -> smallvec::SmallVec<[i32; 8]> {
    let mut constants = plan.first_constants[index] as i32..;
    let offset = |operand: &Operand| match operand {
        Operand::Register(register) => plan.slot(*register) as i32 * WORD as i32,
        _ => constants.next().unwrap_or_default() * WORD as i32 - origin,
    };
    plan::values(&plan.body.code[index]).map(offset).collect()
}

fn translate(plan: &Plan, index: usize, offsets: &[i32]) -> Instr {
    let instruction = &plan.body.code[index];
    let mut instr = Instr { op: instruction.op, ..Instr::artificial(Form::Generic, plan.routine) };
    let mut constants = 0;
    let fixed = if is_call(instruction.op) { 2 } else { instr.operands.len() };
    for (position, (operand, &offset)) in
        plan::values(instruction).zip(offsets).take(fixed).enumerate()
    {
        instr.operands[position] = offset;
        instr.banks |= operand.bank().map_or(0, |bank| bank as u16) << (2 * position);
        constants |= u8::from(offset < 0) << position;
    }
    if let Some(label) = instruction.label().filter(|_| instruction.op != Op::SetAddress) {
        instr.operands[offsets.len()] = (label as i32 - index as i32) * size_of::<Instr>() as i32;
    }
    if is_call(instruction.op) {
        instr.operands[FRAME_BYTES] = (plan.frame_slots() as usize * WORD) as i32;
        instr.operands[EXPECTS] = match &instruction.results[..] {
            [] => EXPECTS_ANY,
            [only] if only.binding == Binding::Required => {
                instr.operands[RESULT] = plan.slot(only.register) as i32 * WORD as i32;
                only.register.bank as i32
            }
            _ => EXPECTS_NONE,
        };
    }
    instr.quicken(match (instruction.op, &instruction.arguments[..]) {
        (Op::Return, []) => Form::ReturnNothing,
        (Op::Return, [only]) if only.passing == Passing::Positional => Form::ReturnOne,
        (op, _) => Form::first(op, constants),
    });
    instr
}

fn site(call: &Instruction, offsets: &[i32]) -> Site {
    let invocant = offsets.iter().take(usize::from(super::call::is_method_call(call.op)));
    let mut arguments = [0; Signature::MAX];
    let passed = invocant.chain(&offsets[call.operands.len()..]);
    let count =
        arguments.iter_mut().zip(passed).map(|(argument, &offset)| *argument = offset).count();
    let (signature, method) = (Signature::of_arguments(call), offsets.get(1).copied().unwrap_or(0));
    Site { callee: Cell::new(std::ptr::null()), signature, count, method, arguments }
}
