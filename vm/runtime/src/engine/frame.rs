//! An instruction in the interpreter's form, and a frame that is stopped at one.

use std::cell::Cell;

use pct_bytecode::{Bank, Op};
use pct_heap::Word;

use super::Code;
use super::forms::Form;
use super::plan::{Place, Signature};
use crate::datum::Datum;
use crate::vm::Vm;

/// An instruction, decoded. There is one for each of the bytecode's, in the same order.
#[repr(C)]
pub(super) struct Instr {
    /// What to do on arriving here. It changes as the instruction learns its operands' types, and
    /// when machine code takes over.
    pub(super) form: Cell<Form>,
    /// The same, but never [`Form::Enter`] at the head of a loop.
    pub(super) interpreted: Cell<Form>,
    pub(super) op: Op,
    /// The bank of each operand, two bits apiece.
    pub(super) banks: u16,
    /// What the instruction has met, as a [`Seen`](super::jit::Seen).
    pub(super) seen: Cell<u16>,
    pub(super) routine: u32,
    /// Byte offsets. A register's counts from the frame's base, and is positive. A constant's
    /// counts from this instruction, and is negative, since constants lie before the code. A
    /// label's counts from this instruction too. Calls and returns are laid out as below.
    pub(super) operands: [i32; 5],
}

/// In a call: the size of the calling frame.
pub(super) const FRAME_BYTES: usize = 1;
/// In a call: the register of its only result.
pub(super) const RESULT: usize = 2;
/// In a call: the offset of its [`Site`].
pub(super) const SITE: usize = 3;
/// In a call: the [`Status`](super::jit::Status) that needs no binding.
pub(super) const EXPECTS: usize = 4;
/// What a call expects if it has no results.
pub(super) const EXPECTS_ANY: i32 = -1;
/// What a call expects if its results always need binding.
pub(super) const EXPECTS_NONE: i32 = -2;

/// What a call knows beyond its instruction.
#[repr(C)]
pub(super) struct Site {
    /// The routine that it always calls, once that is known.
    pub(super) callee: Cell<*const Code>,
    /// Set if it passes only plain positional values.
    pub(super) signature: Option<Signature>,
    pub(super) count: usize,
    /// The offset of its second operand, if it has one.
    pub(super) method: i32,
    /// With a signature, the offset of each argument.
    pub(super) arguments: [i32; Signature::MAX],
}

/// Stands in for a call as the link of a frame that interrupts an instruction. Its op is `retry`.
#[repr(C)]
pub(super) struct Interruption {
    pub(super) link: Instr,
    pub(super) pc: *const Instr,
}

impl Instr {
    /// An instruction that is not one of the bytecode's.
    pub(super) const fn artificial(form: Form, routine: u32) -> Self {
        let operands = [0, 0, 0, 0, EXPECTS_NONE];
        Self {
            form: Cell::new(form),
            interpreted: Cell::new(form),
            op: Op::Noop,
            banks: 0,
            seen: Cell::new(0),
            routine,
            operands,
        }
    }

    #[inline(always)]
    pub(super) fn bank(&self, operand: usize) -> Bank {
        Bank::ALL[usize::from(self.banks >> (2 * operand) & 3)]
    }

    pub(super) fn quicken(&self, form: Form) {
        self.interpreted.set(form);
        if self.form.get() != Form::Enter {
            self.form.set(form);
        }
    }
}

/// A frame and its place in its routine.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Frame {
    pub(super) base: *mut u64,
    pub(super) pc: *const Instr,
}

/// # Safety
/// All of these need a frame that is on a live stack, and a `pc` in a loaded routine. Offsets and
/// slots must be that routine's.
impl Frame {
    pub(super) const NONE: Self = Self { base: std::ptr::null_mut(), pc: std::ptr::null() };

    #[inline(always)]
    pub(super) unsafe fn instr<'a>(self) -> &'a Instr {
        // SAFETY: loaded code lives as long as the VM.
        unsafe { &*self.pc }
    }

    #[inline(always)]
    pub(super) unsafe fn code(self, vm: &Vm) -> &Code {
        // SAFETY: passed on from the caller.
        vm.program.code(unsafe { self.instr() }.routine)
    }

    #[inline(always)]
    pub(super) unsafe fn site<'a>(self) -> &'a Site {
        // SAFETY: the caller also promises a call, and the decoder gave each call a site.
        unsafe { &*self.pc.byte_offset(self.instr().operands[SITE] as isize).cast() }
    }

    #[inline(always)]
    pub(super) fn next(self) -> Self {
        Self { pc: self.pc.wrapping_add(1), ..self }
    }

    /// The register at `offset`.
    #[inline(always)]
    pub(super) fn register(self, offset: i32) -> *mut u64 {
        self.base.wrapping_byte_offset(offset as isize)
    }

    /// The constant at `offset`.
    #[inline(always)]
    pub(super) fn constant(self, offset: i32) -> *const u64 {
        self.pc.wrapping_byte_offset(offset as isize).cast()
    }

    /// The bits of the register or constant at `offset`.
    #[inline(always)]
    pub(super) unsafe fn read(self, offset: i32) -> u64 {
        let origin: *const u64 = if offset < 0 { self.pc.cast() } else { self.base };
        // SAFETY: passed on from the caller.
        unsafe { *origin.byte_offset(offset as isize) }
    }

    /// The value at `place`, which must be live.
    #[inline]
    pub(super) unsafe fn datum(self, vm: &Vm, (bank, place): (Bank, Place)) -> Datum<'_> {
        // SAFETY: passed on from the caller.
        unsafe {
            let bits = match place {
                Place::Slot(slot) => *self.base.add(slot as usize),
                Place::Constant(bits) => bits,
            };
            datum(vm, bank, bits)
        }
    }

    /// The frame that called this one, stopped at its call, or at the instruction that this one
    /// interrupts. The bottom frame has none.
    #[inline(always)]
    pub(super) unsafe fn caller(self) -> Option<Self> {
        // SAFETY: a frame's first word is its link, which is a call or an interruption.
        unsafe {
            let link = self.link();
            let pc = if self.interrupts() { (*link.cast::<Interruption>()).pc } else { link };
            let base = self.base.wrapping_byte_sub((*link).operands[FRAME_BYTES] as usize);
            (base != self.base).then_some(Self { base, pc })
        }
    }

    /// Whether the frame below has yet to run its instruction, rather than waiting in a call.
    #[inline(always)]
    pub(super) unsafe fn interrupts(self) -> bool {
        // SAFETY: as for `caller`.
        unsafe { (*self.link()).op == Op::Retry }
    }

    #[inline(always)]
    pub(super) unsafe fn link(self) -> *const Instr {
        // SAFETY: as for `caller`.
        unsafe { self.base.cast::<*const Instr>().read() }
    }
}

/// # Safety
/// `bits` is a live value of `bank`.
#[inline(always)]
pub(super) unsafe fn datum(_: &Vm, bank: Bank, bits: u64) -> Datum<'_> {
    // SAFETY: passed on from the caller; no collection can run while the VM is borrowed.
    unsafe {
        match bank {
            Bank::I => Datum::Int(Word::from_bits(bits)),
            Bank::N => f64::from_bits(bits).into(),
            Bank::S => Datum::Str(Word::from_bits(bits)),
            Bank::P => Datum::Pmc(Word::from_bits(bits)),
        }
    }
}
