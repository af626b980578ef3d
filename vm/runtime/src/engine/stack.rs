//! The VM's stack, the one walker over its frames, and safepoints.
//!
//! Frames hold no addresses of each other: a link names a call, and the call knows how large its
//! own frame is. So a stack can move when it grows.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use pct_heap::Tracer;

use super::code::Slots;
use super::forms::Form;
use super::frame::{Frame, Instr};
use crate::error::{Activation, Backtrace, Result};
use crate::program::Program;
use crate::vm::Vm;

const WORD: usize = size_of::<u64>();
const FIRST_BYTES: usize = 4 << 10;
/// The most places that a backtrace lists.
const BACKTRACE_LENGTH: usize = 40;

/// The link of a stack's bottom frame: a call from a frame of no size.
struct Bottom(Instr);

// SAFETY: it is never run, so its cells are never written.
unsafe impl Sync for Bottom {}

static BOTTOM: Bottom = Bottom(Instr::artificial(Form::Control, 0));

/// The frames of one run.
pub(super) struct Stack {
    memory: Vec<MaybeUninit<u64>>,
    base: *mut u64,
    /// Which run this is.
    pub(super) run: i64,
    /// The top frame, while a collection or another run is under way.
    pub(super) top: Cell<Frame>,
    /// The bits of the heap frame that the bottom frame is a copy of, if it has been captured.
    pub(super) home: Cell<u64>,
    /// The bits of the resumption that the bottom frame returns to, if its caller has been captured.
    pub(super) below: Cell<u64>,
}

impl Stack {
    pub(super) fn new() -> Self {
        let (top, base) = (Cell::new(Frame::NONE), std::ptr::null_mut());
        Self { memory: Vec::new(), base, run: 0, top, home: Cell::new(0), below: Cell::new(0) }
    }

    /// Drops every frame, and starts a bottom one at `pc`. The stack must have its headroom.
    pub(super) fn restart(&self, pc: *const Instr) -> Frame {
        assert!(!self.memory.is_empty());
        // SAFETY: the stack has a first word.
        unsafe { self.base.cast::<*const Instr>().write(&BOTTOM.0) };
        Frame { base: self.base, pc }
    }

    pub(super) fn bytes(&self) -> usize {
        self.memory.len() * WORD
    }

    pub(super) fn grow(&mut self, bytes: usize) -> Result<()> {
        let words = bytes.max(FIRST_BYTES).div_ceil(WORD);
        self.memory
            .try_reserve_exact(words.saturating_sub(self.memory.len()))
            .map_err(|_| pct_heap::OutOfMemory)?;
        // SAFETY: the words need no initialising, so the pages stay untouched until a frame needs them.
        unsafe { self.memory.set_len(self.memory.capacity()) };
        self.base = self.memory.as_mut_ptr().cast();
        Ok(())
    }

    /// Each frame from `top` down, with the slots that hold anything. All the slots of a captured
    /// frame do, since a continuation may come back to any of its calls.
    ///
    /// # Safety
    /// `top` is this stack's top frame, and the stack does not change meanwhile.
    pub(super) unsafe fn maps<'a>(
        &self,
        program: &'a Program,
        top: Frame,
    ) -> impl Iterator<Item = (Frame, &'a super::Code, Slots)> + use<'a> {
        let shared = if self.home.get() == 0 { std::ptr::null_mut() } else { self.base };
        // SAFETY: passed on from the caller.
        unsafe { frames(top) }.map(move |frame| {
            // SAFETY: likewise.
            let code = program.code(unsafe { frame.instr() }.routine);
            let live = match frame.base == shared {
                true => (1..code.plan.frame_slots()).collect(),
                false => code.live_slots(frame, frame.base != top.base),
            };
            (frame, code, live)
        })
    }

    /// # Safety
    /// `top` is this stack's top frame.
    unsafe fn trace(&self, program: &Program, tracer: &mut Tracer) {
        // SAFETY: live slots of these banks hold values, and so do `home` and `below`.
        unsafe {
            tracer.root(self.home.get());
            tracer.root(self.below.get());
            for (frame, code, live) in self.maps(program, self.top.get()) {
                tracer.searched();
                for &slot in live.iter().filter(|&&slot| code.plan.bank(slot).holds_references()) {
                    tracer.root(*frame.base.add(slot as usize));
                }
            }
        }
    }
}

/// Each frame from `top` down.
///
/// # Safety
/// As for [`Stack::maps`].
unsafe fn frames(top: Frame) -> impl Iterator<Item = Frame> {
    // SAFETY: passed on from the caller.
    std::iter::successors(Some(top), |frame| unsafe { frame.caller() })
}

impl Vm {
    /// Notes that frames of `bytes` can now occur.
    pub(super) fn require_headroom(&self, bytes: usize) {
        let headroom = 2 * bytes + (1 + super::jit::REGISTER_ARGUMENTS) * WORD;
        if headroom > self.engine.headroom.get() {
            self.engine.headroom.set(headroom);
            self.heap.poll.store(0, Relaxed);
        }
    }

    /// The highest base that a running frame may have.
    fn stack_limit(&self) -> usize {
        let stack = self.engine.stack();
        (stack.base.addr() + stack.bytes()).saturating_sub(self.engine.headroom.get())
    }

    pub(super) fn has_room(&self, frame: Frame) -> bool {
        frame.base.addr() <= self.stack_limit()
    }

    /// Sets the poll word for running on from `frame`. Each native call takes at least a word of
    /// the VM's stack too, so one limit guards both stacks.
    #[inline]
    pub(super) fn arm(&self, frame: Frame) {
        let native_room =
            native_address().saturating_sub(self.engine.native_floor + super::run::NATIVE_RESERVE);
        let limit = self
            .stack_limit()
            .min(frame.base.addr() + (native_room >> self.engine.tiering.native_ratio_log));
        self.heap.poll.store(if self.heap.due().is_some() { 0 } else { limit }, Relaxed);
    }

    /// Does whatever the poll word was tripped for. The stack may move, and `frame` with it.
    ///
    /// # Safety
    /// `frame` is current, and no machine code is running on this stack.
    pub(super) unsafe fn safepoint(&mut self, frame: &mut Frame) -> Result<()> {
        if let Some(collection) = self.heap.due() {
            self.engine.stack().top.set(*frame);
            let (stacks, program) = (&self.engine.stacks, &self.program);
            self.heap.collect(collection, |tracer| {
                // SAFETY: every other stack noted its top before it started the next run.
                stacks.iter().for_each(|stack| unsafe { stack.trace(program, tracer) })
            });
        }
        if !self.has_room(*frame) {
            let used = frame.base.addr() - self.engine.stack().base.addr();
            let allowed = self
                .engine
                .stack_bytes
                .saturating_sub(self.engine.stacks.iter().rev().skip(1).map(Stack::bytes).sum());
            // SAFETY: passed on from the caller.
            let depth = || unsafe { frames(*frame) }.count();
            if let Some(limit) = self.recursion_limit.get().filter(|&limit| depth() > limit) {
                return Err(error!(
                    "maximum recursion depth exceeded: the program set a limit of {limit} calls"
                ));
            } else if used >= allowed {
                let megabytes = self.engine.stack_bytes >> 20;
                return Err(error!(
                    "maximum recursion depth exceeded: the stack is limited to {megabytes} MB (see --stack-size)"
                ));
            }
            let stack = self.engine.stacks.last_mut().expect("a run is under way");
            stack.grow((2 * used).min(allowed) + self.engine.headroom.get())?;
            frame.base = stack.base.wrapping_byte_add(used);
            self.note_shared_frame();
        }
        self.arm(*frame);
        Ok(())
    }

    /// Keeps [`Engine::shared`](super::Engine::shared) in step with the running stack.
    pub(super) fn note_shared_frame(&self) {
        let shared = self.engine.stacks.last().filter(|stack| stack.home.get() != 0);
        self.engine.shared.set(shared.map_or(std::ptr::null_mut(), |stack| stack.base));
    }

    /// Adds the running stack's frames to `backtrace`, captured ones included.
    ///
    /// # Safety
    /// `top` is the top frame.
    pub(super) unsafe fn extend_backtrace(&self, top: Frame, backtrace: &mut Backtrace) {
        // SAFETY: passed on from the caller.
        let on_stack = unsafe {
            frames(top)
                .map(|frame| (frame.instr().routine, frame.code(self).index(frame).unwrap_or(0)))
        };
        let mut last = None;
        for place in on_stack.chain(self.captured_callers()) {
            let is_full = backtrace.activations.len() == BACKTRACE_LENGTH;
            match backtrace.activations.last_mut() {
                Some(activation) if last == Some(place) && backtrace.omitted == 0 => {
                    activation.count += 1
                }
                _ if is_full => backtrace.omitted += 1,
                _ => backtrace.activations.push(self.activation(place)),
            }
            last = Some(place);
        }
    }

    fn activation(&self, (routine, index): (u32, u32)) -> Activation {
        let code = self.program.code(routine);
        let position = code.plan.body.code[index as usize].position;
        let file = self
            .program
            .home(routine)
            .0
            .packfile
            .outline()
            .files
            .get(position.file as usize)
            .filter(|_| position.line > 0);
        Activation {
            sub: self.program.header(routine).name.clone(),
            file: file.map(|file| file.name.clone()).unwrap_or_default(),
            source: file.and_then(|file| file.text.clone()),
            line: position.line,
            column: position.column,
            count: 1,
        }
    }
}

/// Roughly where the native stack has got to.
#[inline(always)]
pub(super) fn native_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
