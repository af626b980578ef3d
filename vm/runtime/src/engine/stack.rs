//! The VM's stack, the one walker over its frames, and safepoints.
//!
//! Frames hold no addresses of each other: a link names a call, and the call knows how large its
//! own frame is. So a stack can move when it grows.

use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use pct_heap::Tracer;

use super::code::Slots;
use super::forms::Form;
use super::frame::{Frame, Instr};
use crate::error::Result;
use crate::program::Program;
use crate::vm::Vm;

const WORD: usize = size_of::<u64>();
/// A recursion limit below this is exact. A higher one is checked as the stack grows.
const EXACT_DEPTH: usize = 1000;
const FIRST_BYTES: usize = 4 << 10;

/// The link of a stack's bottom frame: a call from a frame of no size.
struct Bottom(Instr);

// SAFETY: it is never run, so its cells are never written.
unsafe impl Sync for Bottom {}

static BOTTOM: Bottom = Bottom(Instr::artificial(Form::Control, 0));

/// The frames of one run.
pub(super) struct Stack {
    memory: RefCell<Vec<MaybeUninit<u64>>>,
    /// The start and the size of the memory.
    extent: Cell<(*mut u64, usize)>,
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
        let (top, extent) = (Cell::new(Frame::NONE), Cell::new((std::ptr::null_mut(), 0)));
        Self {
            memory: RefCell::default(),
            extent,
            run: 0,
            top,
            home: Cell::new(0),
            below: Cell::new(0),
        }
    }

    /// Drops every frame, and starts a bottom one at `pc`. The stack must have its headroom.
    pub(super) fn restart(&self, pc: *const Instr) -> Frame {
        assert!(self.bytes() > 0);
        // SAFETY: the stack has a first word.
        unsafe { self.base().cast::<*const Instr>().write(&BOTTOM.0) };
        Frame { base: self.base(), pc }
    }

    fn base(&self) -> *mut u64 {
        self.extent.get().0
    }

    pub(super) fn bytes(&self) -> usize {
        self.extent.get().1
    }

    /// Every frame on the stack must then be found again from its new base.
    pub(super) fn grow(&self, bytes: usize) -> Result<()> {
        let mut memory = self.memory.borrow_mut();
        let more = bytes.max(FIRST_BYTES).div_ceil(WORD).saturating_sub(memory.len());
        memory.try_reserve_exact(more).map_err(|_| pct_heap::OutOfMemory)?;
        let words = memory.capacity();
        // SAFETY: the words need no initialising, so the pages stay untouched until a frame needs them.
        unsafe { memory.set_len(words) };
        self.extent.set((memory.as_mut_ptr().cast(), words * WORD));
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
        let shared = if self.home.get() == 0 { std::ptr::null_mut() } else { self.base() };
        let mut waiting = false;
        // SAFETY: passed on from the caller.
        unsafe { frames(top) }.map(move |frame| {
            // SAFETY: likewise.
            let code = program.code(unsafe { frame.instr() }.routine);
            let live = match frame.base == shared {
                true => (1..code.plan.frame_slots()).collect(),
                false => code.live_slots(frame, waiting),
            };
            // SAFETY: likewise.
            waiting = !unsafe { frame.interrupts() };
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
pub(super) unsafe fn frames(top: Frame) -> impl Iterator<Item = Frame> {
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
        (stack.base().addr() + stack.bytes()).saturating_sub(self.engine.headroom.get())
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
        self.heap.poll.store(
            if self.heap.due().is_some() || self.counts_calls() { 0 } else { limit },
            Relaxed,
        );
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
        // SAFETY: passed on from the caller.
        unsafe {
            self.make_room(frame)?;
            if self.counts_calls() {
                self.check_depth(false, || frames(*frame).count())?;
            }
        }
        self.arm(*frame);
        Ok(())
    }

    /// Fails if the stack `is_full`, or with the frames `on_stack` is deeper than the program allows.
    pub(super) fn check_depth(
        &self,
        is_full: bool,
        on_stack: impl FnOnce() -> usize,
    ) -> Result<()> {
        let megabytes = self.engine.stack_bytes >> 20;
        match self.recursion_limit.get().filter(|&limit| on_stack() + self.captured_depth() > limit)
        {
            Some(limit) => Err(
                error!(InternalPanic: "maximum recursion depth exceeded: the program set a limit of {limit} calls"),
            ),
            None if is_full => Err(
                error!(InternalPanic: "maximum recursion depth exceeded: the stack is limited to {megabytes} MB (see --stack-size)"),
            ),
            None => Ok(()),
        }
    }

    /// Whether the program's limit is so low that every call must be checked against it.
    fn counts_calls(&self) -> bool {
        self.recursion_limit.get().is_some_and(|limit| limit < EXACT_DEPTH)
    }

    /// Gives `frame` its headroom. The stack may move, and `frame` with it.
    ///
    /// # Safety
    /// `frame` is the top frame, and no machine code is running.
    #[inline]
    pub(super) unsafe fn make_room(&self, frame: &mut Frame) -> Result<()> {
        if !self.has_room(*frame) {
            let used = frame.base.addr() - self.engine.stack().base().addr();
            let allowed = self
                .engine
                .stack_bytes
                .saturating_sub(self.engine.stacks.iter().rev().skip(1).map(Stack::bytes).sum());
            // SAFETY: passed on from the caller.
            self.check_depth(used >= allowed, || unsafe { frames(*frame) }.count())?;
            let stack = self.engine.stack();
            stack.grow((2 * used).min(allowed) + self.engine.headroom.get())?;
            frame.base = stack.base().wrapping_byte_add(used);
            self.engine.frame.set(*frame);
            self.note_shared_frame();
            self.heap.poll.store(0, Relaxed);
        }
        Ok(())
    }

    /// Keeps [`Engine::shared`](super::Engine::shared) in step with the running stack.
    pub(super) fn note_shared_frame(&self) {
        let shared = self.engine.stacks.last().filter(|stack| stack.home.get() != 0);
        self.engine.shared.set(shared.map_or(std::ptr::null_mut(), |stack| stack.base()));
    }
}

/// Roughly where the native stack has got to.
#[inline(always)]
pub(super) fn native_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
