//! All that a JIT needs to know of the runtime, and all that the runtime knows of a JIT.
//!
//! # The contract
//!
//! Machine code is a function of a frame's base and the first [`REGISTER_ARGUMENTS`] parameters,
//! as bits; the other parameters are in the frame. Code for a loop takes only the base. It gives
//! a [`Status`] and a word.
//!
//! It may keep registers anywhere, and need not make the frames of routines that it inlines. But
//! before a call, and before it leaves, every live slot and link must be where the interpreter
//! would have put it. So a compiled frame needs no map of its own, and to deoptimise is just to
//! return [`Status::Left`].

use std::collections::HashMap;
use std::sync::Arc;

use pct_bytecode::{Bank, Op};
use pct_heap::Shape;

use super::call::Returned;
use super::frame::{FRAME_BYTES, Frame};
pub use super::plan::{Place, Plan};
use crate::error::Result;
use crate::pmc::{Callee, Method};
use crate::vm::Vm;

/// How many parameters are passed in machine registers.
pub const REGISTER_ARGUMENTS: usize = 5;

/// Turns requests into machine code, at once or in the background.
///
/// # Safety
/// The code must do what the bytecode does, and keep the [module's](self) contract.
pub unsafe trait Compiler {
    /// Whether to compile almost at once, rather than when code proves hot.
    fn is_eager(&self) -> bool;

    /// Starts on a request. One that cannot be compiled is dropped.
    fn submit(&mut self, request: Request);

    /// Some code that is ready, if any is.
    fn finished(&mut self) -> Option<Compiled>;
}

/// A snapshot of all that compiling one region takes. It does not refer to the heap.
pub struct Request {
    /// Names the request in [`Compiled`] and in a [`Status::Left`] that reports a failed guess.
    pub ticket: u32,
    /// The routine.
    pub plan: Arc<Plan>,
    /// The header block of the loop to compile, or none for the whole routine.
    pub header: Option<u32>,
    /// Whether the frame may be shared with a continuation, so that even dead registers must be stored.
    pub keep_all: bool,
    /// How much to guess.
    pub boldness: Boldness,
    /// The feedback of the region, and of the small routines that it may reach, by routine.
    pub profiles: HashMap<u32, Profile>,
    /// The interpreter's addresses.
    pub addresses: Addresses,
}

/// How much the compiler may guess. It drops each time that guesses keep failing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boldness {
    /// No guess may lead back to the interpreter.
    Cautious,
    /// Guesses are checked where they are needed.
    Plain,
    /// Guesses are also checked ahead of loops.
    #[default]
    Hoisting,
}

/// What the interpreter has learnt of a routine's instructions, by index.
pub type Profile = HashMap<u32, Feedback>;

/// What the interpreter has learnt of one instruction that has run.
#[derive(Clone)]
pub enum Feedback {
    /// The aggregates that it has met.
    Aggregate(Seen),
    /// It calls this routine and no other, with exactly the parameters that it takes.
    Calls(Arc<Plan>),
}

/// A set of vector shapes, and whether anything took the slow path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen(pub(super) u16);

impl Seen {
    /// Nothing can be assumed.
    pub const ANYTHING: Self = Self(1 << 15);

    pub(super) fn with(self, shape: Option<Shape>, fast: bool) -> Self {
        Self(
            self.0
                | shape.map_or(0, |shape| 1 << shape as u8)
                | if fast { 0 } else { Self::ANYTHING.0 },
        )
    }

    /// The first kind of vector that has been seen, if any has.
    pub fn shape(self) -> Option<Shape> {
        [Shape::Ints, Shape::Nums, Shape::Values, Shape::Texts, Shape::Bits]
            .into_iter()
            .find(|&shape| self.0 & 1 << shape as u8 != 0)
    }

    /// Whether it has only ever been one kind of vector, with the key in range.
    pub fn is_steady(self) -> bool {
        self.0.is_power_of_two() && self != Self::ANYTHING
    }
}

/// Addresses within one interpreter, which machine code may hold as constants.
#[derive(Clone, Copy, Debug)]
pub struct Addresses {
    /// The first argument of every helper.
    pub vm: usize,
    /// The poll word. A frame whose base is above it must leave, at a call or a loop's back edge.
    pub poll: usize,
    /// Two words for code that leaves: its top frame's base, and the [`Plan::address`] to resume at.
    pub left: usize,
    /// The texts of one character below 256, or null, by their tag and then the character.
    pub characters: usize,
}

/// Calls code at an address with a frame's base and the parameters in it, and stores its word.
pub type Trampoline = unsafe extern "C" fn(entry: usize, base: *mut u64, word: *mut u64) -> Status;

/// Machine code for a [`Request`].
pub struct Compiled {
    /// The request's ticket.
    pub ticket: u32,
    /// The code's address.
    pub entry: usize,
    /// The way into any of this compiler's code. It is good while any of that lives.
    pub trampoline: Trampoline,
    /// The native stack that one activation takes.
    pub native_bytes: usize,
    /// The VM's stack that it takes, with all that it inlines.
    pub frame_bytes: usize,
    /// Keeps the code and the trampoline mapped.
    pub memory: Box<dyn Send>,
}

/// How machine code ended, and what its word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Status {
    /// It returned an integer.
    Int,
    /// It returned a float.
    Num,
    /// It returned a string.
    Str,
    /// It returned a PMC.
    Pmc,
    /// It returned no value.
    Nothing,
    /// It reached the `return` at this address, whose values are in the frame.
    Many,
    /// Never from machine code: the word holds the values, packed.
    Packed,
    /// It left for the interpreter, as [`Addresses::left`] says. The word is 0, or a [`miss`].
    Left,
    /// The same, but a helper has thrown.
    Threw,
}

impl Status {
    /// The status for returning one value of `bank`.
    pub fn of(bank: Bank) -> Self {
        [Self::Int, Self::Num, Self::Str, Self::Pmc][bank as usize]
    }
}

/// The word with which code leaves when a guess fails.
pub fn miss(ticket: u32, was_hoisted: bool) -> u64 {
    (u64::from(ticket) + 1) << 1 | u64::from(was_hoisted)
}

/// How an op's handler ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Handled {
    /// Go on to the next instruction.
    Next,
    /// Go to the label.
    Branch,
    /// Leave with [`Status::Threw`].
    Threw,
}

/// Runs one instruction, given the VM, its frame's base and its address. It reads its operands
/// from the frame and writes its result there, and never collects.
pub type Handler = unsafe extern "C" fn(vm: *mut (), base: *mut u64, address: *const ()) -> Handled;

/// The handler of `op`, unless it is a control op.
pub fn handler(op: Op) -> Option<Handler> {
    super::rows::handler(op)
}

/// What [`begin_call`] gives, if not the address of machine code to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Begun {
    /// The call is over, and its results are in the frame.
    Finished,
    /// The interpreter must make the call: return [`Status::Left`]. The place has been noted.
    Left,
    /// Return [`Status::Threw`]. The place has been noted.
    Threw,
}

/// Starts any call or tail call. If the callee has machine code, this makes its frame and gives
/// the code's address; otherwise it gives a [`Begun`].
///
/// # Safety
/// The arguments are as for a [`Handler`], and all the frames are as the interpreter would have them.
pub unsafe extern "C" fn begin_call(vm: *mut (), base: *mut u64, address: *const ()) -> usize {
    let frame = Frame { base, pc: address.cast() };
    // SAFETY: passed on from the caller.
    let vm = unsafe { &*vm.cast::<Vm>() };
    // SAFETY: likewise.
    let begun = unsafe { try_call(vm, frame) }.unwrap_or_else(|throw| {
        vm.engine.hold_thrown(throw);
        Begun::Threw as usize
    });
    vm.engine.left.set(frame);
    begun
}

unsafe fn try_call(vm: &Vm, mut frame: Frame) -> Result<usize> {
    vm.engine.frame.set(frame);
    // SAFETY: passed on from `begin_call`.
    unsafe {
        let callee = vm.callee(frame)?;
        match (callee, vm.plain_code(callee)?) {
            (Callee::Pmc(sub), Some(code)) => {
                let native = code.plan.native.load(std::sync::atomic::Ordering::Relaxed);
                if native != 0 && vm.has_room(frame) {
                    vm.enter(frame, sub, code, None)?;
                    vm.replay.finish();
                    return Ok(native);
                }
            }
            // Machine code is never left under a callback, so each run has the whole native stack.
            (Callee::Native(method @ (Method::Leaf(_) | Method::General(_))), _)
                if frame.instr().op.receives_values() =>
            {
                let values = vm.passed(frame)?;
                return vm.run_method(&mut frame, method, values).map(|_| Begun::Finished as usize);
            }
            _ => {}
        }
    }
    Ok(Begun::Left as usize)
}

/// Binds what a callee returned to the results of the call at `address`. On a throw, the place has
/// been noted.
///
/// # Safety
/// As for [`begin_call`]. The status, which is below [`Status::Left`], and the word are the callee's.
pub unsafe extern "C" fn finish_call(
    vm: *mut (),
    base: *mut u64,
    address: *const (),
    status: Status,
    bits: u64,
) -> Handled {
    let frame = Frame { base, pc: address.cast() };
    // SAFETY: passed on from the caller. The callee's frame is just above this one.
    unsafe {
        let vm = &*vm.cast::<Vm>();
        vm.engine.frame.set(frame);
        let values = Returned { status, bits }
            .values(vm, frame.register(frame.instr().operands[FRAME_BYTES]));
        values.and_then(|values| vm.deliver(frame, values)).map_or_else(
            |throw| {
                vm.engine.left.set(frame);
                vm.engine.hold_thrown(throw)
            },
            |()| Handled::Next,
        )
    }
}
