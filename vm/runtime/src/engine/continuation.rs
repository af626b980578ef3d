//! Capturing frames, and going back to them.
//!
//! Capture moves every frame of the stack to the heap, where frames are linked to their callers,
//! and brings back only the top one. A return from the bottom of the stack brings back the next.
//! So a frame is moved once however often it is captured, and resuming costs one frame.
//!
//! The frame that was brought back stays *shared* with its home in the heap: its registers are
//! written there whenever it is left, so that a continuation sees them as they are now, not as
//! they were at the capture.

use pct_bytecode::{Bank, Op, Outcome};
use pct_heap::{Object, Value, Word};

use super::frame::{Frame, datum};
use super::{Call, Code};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::control::context;
use crate::pmc::{Type, sub};
use crate::vm::Vm;

/// A heap frame's fields are its routine's number, the resumption that it returns to, and then
/// one for each slot after the link.
const ROUTINE: usize = 0;
const CALLER: usize = 1;

/// A resumption's fields are a heap frame, an instruction's index, the run that it is part of, and
/// whether it goes on after that instruction rather than at it.
const FRAME: usize = 0;
const INDEX: usize = 1;
const RUN: usize = 2;
const AFTER: usize = 3;
/// Then come how many frames it has, and roughly how many words, which count against the limits.
const DEPTH: usize = 4;
const WORDS: usize = 5;

/// The words that a captured frame takes beyond its slots, with its resumption and its handler.
const FRAME_OVERHEAD: u32 = 40;

fn record(value: Value<'_>) -> Object<'_> {
    value.object().expect("frames and resumptions are records")
}

fn number(record: Object<'_>, field: usize) -> u32 {
    record.field(field).as_small().unwrap_or(0)
}

/// The run that `resumption` is part of.
pub(super) fn run_of(resumption: Value<'_>) -> Option<i64> {
    if let Datum::Int(run) = Datum::Pmc(resumption.object()?.field(RUN)).plain() {
        Some(run)
    } else {
        None
    }
}

impl Vm {
    /// Captures the stack, and gives a resumption that goes on after the instruction that `frame` is
    /// at. The frame moves to the bottom of the stack.
    ///
    /// # Safety
    /// `frame` is current, and no machine code is running. The same goes for the next three.
    pub(super) unsafe fn share(&self, frame: &mut Frame) -> Result<Value<'_>> {
        // SAFETY: passed on from the caller.
        unsafe {
            let here = self.capture(*frame)?;
            *frame = self.reinstate(here);
            self.engine.frame.set(*frame);
            Ok(here)
        }
    }

    /// The same, for the label that the instruction names.
    pub(super) unsafe fn label_resumption(&self, frame: &mut Frame) -> Result<Value<'_>> {
        // SAFETY: passed on from the caller.
        let (label, here) = unsafe { (self.instruction(*frame).0.label(), self.share(frame)?) };
        self.resumption(record(here).field(FRAME), label.unwrap_or(0), false)
    }

    /// Leaves the running coroutine to go on after the `yield` that `frame` is at.
    pub(super) unsafe fn suspend_coroutine(&self, frame: &mut Frame) -> Result<()> {
        // SAFETY: passed on from the caller.
        let here = unsafe { self.share(frame) }?;
        sub::suspend(self, context::sub_of(self.context()), here)
    }

    /// Brings back a coroutine's frame, as the callee of the call that `frame` is at.
    pub(super) unsafe fn resume_coroutine<'v>(
        &'v self,
        frame: Frame,
        suspended: Value<'v>,
    ) -> Result<Frame> {
        // SAFETY: passed on from the caller.
        unsafe {
            let comes_back = frame.instr().op.receives_values();
            let here = self.capture(frame)?;
            let caller =
                if comes_back { here } else { record(record(here).field(FRAME)).field(CALLER) };
            record(record(suspended).field(FRAME)).set_field(&self.heap, CALLER, caller);
            Ok(self.reinstate(suspended))
        }
    }

    /// Drops the stack's frames, and gives the base of a new one that returns to `resumption`.
    pub(super) unsafe fn abandon_for(&self, resumption: Value<'_>) -> Result<*mut u64> {
        // SAFETY: the shared frame, if there is one, is on the running stack.
        unsafe { self.release_shared(Frame { base: self.engine.shared.get(), ..Frame::NONE }) }?;
        self.engine.stack().below.set(resumption.bits());
        Ok(self.engine.stack().restart(std::ptr::null()).base)
    }

    /// Gives `values` to the frame that `resumption` has just brought back, if it takes any there.
    ///
    /// # Safety
    /// `frame` is that frame.
    pub(super) unsafe fn arrive<'v>(
        &'v self,
        frame: &mut Frame,
        resumption: Value<'v>,
        values: Values<'v>,
    ) -> Result<()> {
        self.engine.frame.set(*frame);
        // SAFETY: passed on from the caller.
        unsafe {
            let op = frame.instr().op;
            if op == Op::GetResults
                || (number(record(resumption), AFTER) == 1 && op.info().outcome != Outcome::Leaves)
            {
                self.deliver(*frame, values)?;
                *frame = frame.next();
            } else {
                self.engine.arrived.set(Some(self.heap.hold(values.pack(self)?)));
            }
        }
        Ok(())
    }

    /// Moves the whole stack to the heap, and gives the resumption of its top frame.
    unsafe fn capture(&self, top: Frame) -> Result<Value<'_>> {
        let stack = self.engine.stack();
        // SAFETY: the caller gives the top frame, the maps name live slots, and `home` and `below`
        // hold values.
        unsafe {
            let frames: Vec<_> = stack.maps(&self.program, top).collect();
            frames.into_iter().rev().try_fold(
                Value::from_bits(stack.below.get()),
                |caller, (frame, code, live)| {
                    self.note_capture(code);
                    let home = match self.home_of(frame) {
                        Some(home) => home,
                        None => {
                            let mut fields =
                                vec![Value::NULL; 1 + code.plan.frame_slots() as usize];
                            (fields[ROUTINE], fields[CALLER]) =
                                (Value::small(code.plan.routine), caller);
                            self.heap.record(Type::Internal as u16, &fields)?
                        }
                    };
                    self.save(frame, code, home, live.iter().copied())?;
                    self.resumption(home.into(), code.index(frame).unwrap_or(0), true)
                },
            )
        }
    }

    fn resumption<'v>(&'v self, home: Value<'v>, index: u32, after: bool) -> Result<Value<'v>> {
        let caller = record(home).field(CALLER).object();
        let below = |field| caller.map_or(0, |caller| number(caller, field));
        let words = below(WORDS).saturating_add(FRAME_OVERHEAD + record(home).field_count() as u32);
        self.check_depth(words as usize * size_of::<u64>() > self.engine.stack_bytes, || 0)?;
        let [index, after, depth, words] =
            [index, after.into(), below(DEPTH) + 1, words].map(Value::small);
        let run = Value::int(&self.heap, self.engine.stack().run)?;
        Ok(self
            .heap
            .record(Type::Internal as u16, &[home, index, run, after, depth, words])?
            .into())
    }

    /// How many captured frames lie below the stack.
    pub(super) fn captured_depth(&self) -> usize {
        self.below().object().map_or(0, |below| number(below, DEPTH) as usize)
    }

    fn home_of(&self, frame: Frame) -> Option<Object<'_>> {
        // SAFETY: `home` is a value, and a root.
        unsafe { Value::from_bits(self.engine.stack().home.get()) }
            .object()
            .filter(|_| frame.base == self.engine.shared.get())
    }

    /// # Safety
    /// `slots` of `frame` hold values of their banks.
    unsafe fn save<'v>(
        &'v self,
        frame: Frame,
        code: &Code,
        home: Object<'v>,
        slots: impl Iterator<Item = u32>,
    ) -> Result<()> {
        for slot in slots {
            // SAFETY: passed on from the caller.
            let value =
                unsafe { datum(self, code.plan.bank(slot), *frame.base.add(slot as usize)) }
                    .to_field(self)?;
            home.set_field(&self.heap, 1 + slot as usize, value);
        }
        Ok(())
    }

    /// If `frame` is shared, writes it to its home and ends the sharing, because it is being left.
    ///
    /// # Safety
    /// `frame` is on the running stack.
    #[inline]
    pub(super) unsafe fn release_shared(&self, frame: Frame) -> Result<()> {
        let Some(home) = self.home_of(frame) else { return Ok(()) };
        let code = self.program.code(number(home, ROUTINE));
        // SAFETY: every slot of a shared frame holds a value.
        unsafe { self.save(frame, code, home, 1..code.plan.frame_slots()) }?;
        self.engine.stack().home.set(0);
        self.note_shared_frame();
        Ok(())
    }

    /// Abandons the running stack's frames for `resumption`, which must be of the same run.
    ///
    /// # Safety
    /// No machine code is running on this stack.
    pub(super) unsafe fn resume(&self, resumption: Value<'_>) -> Result<Frame> {
        // SAFETY: the shared frame, if there is one, is on the running stack.
        unsafe {
            self.release_shared(Frame { base: self.engine.shared.get(), ..Frame::NONE })?;
            Ok(self.reinstate(resumption))
        }
    }

    /// The captured caller of the stack's bottom frame, if it has one.
    pub(super) fn below(&self) -> Value<'_> {
        // SAFETY: `below` is a value, and a root.
        unsafe { Value::from_bits(self.engine.stack().below.get()) }
    }

    /// Makes a copy of a captured frame the only frame on the stack.
    unsafe fn reinstate(&self, resumption: Value<'_>) -> Frame {
        let resumption = resumption.object().expect("a resumption is a record");
        let home = resumption.field(FRAME).object().expect("a frame is a record");
        let code = self.program.code(number(home, ROUTINE));
        let stack = self.engine.stack();
        let frame = stack.restart(code.pc(number(resumption, INDEX)));
        for slot in 1..code.plan.frame_slots() {
            let value = home.field(1 + slot as usize);
            let bits = match (code.plan.bank(slot), Datum::Pmc(value).plain()) {
                (Bank::I, Datum::Int(int)) => int.bits(),
                (Bank::N, Datum::Num(num)) => num.get().bits(),
                _ => value.bits(),
            };
            // SAFETY: the frame has run on this stack before, which never shrinks.
            unsafe { *frame.base.add(slot as usize) = bits };
        }
        stack.home.set(Value::from(home).bits());
        stack.below.set(home.field(CALLER).bits());
        self.note_shared_frame();
        frame
    }

    /// The call that `resumption` goes back to, and then its callers.
    pub(crate) fn captured_calls<'v>(
        &'v self,
        resumption: Value<'v>,
    ) -> impl Iterator<Item = Call<'v>> {
        let resumptions = std::iter::successors(resumption.object(), |each| {
            record(each.field(FRAME)).field(CALLER).object()
        });
        resumptions.map(|each| {
            let home = record(each.field(FRAME));
            let routine = number(home, ROUTINE);
            let context = self
                .program
                .code(routine)
                .plan
                .context
                .map_or(Value::NULL, |slot| home.field(1 + slot as usize));
            Call { routine, index: number(each, INDEX), context }
        })
    }

    /// The resumption that the frame of `resumption` returns to.
    pub(crate) fn resumption_below<'v>(&'v self, resumption: Value<'v>) -> Value<'v> {
        resumption.object().map_or(Value::NULL, |each| record(each.field(FRAME)).field(CALLER))
    }
}
