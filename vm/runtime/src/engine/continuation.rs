//! Capturing frames, and going back to them.
//!
//! Capture moves every frame of the stack to the heap, where frames are linked to their callers,
//! and brings back only the top one. A return from the bottom of the stack brings back the next.
//! So a frame is moved once however often it is captured, and resuming costs one frame.
//!
//! The frame that was brought back stays *shared* with its home in the heap: its registers are
//! written there whenever it is left, so that a continuation sees them as they are now, not as
//! they were at the capture.

use pct_bytecode::Bank;
use pct_heap::{Object, Value, Word};

use super::Code;
use super::frame::{Frame, datum};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// A heap frame's fields are its routine's number, the resumption that it returns to, and then
/// one for each slot after the link.
const ROUTINE: usize = 0;
const CALLER: usize = 1;

/// A resumption's fields are a heap frame, an instruction's index, and the run that it is part of.
const FRAME: usize = 0;
const INDEX: usize = 1;
const RUN: usize = 2;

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
    /// Runs the `set_label` that `frame` is at, and gives the frame's new place.
    ///
    /// # Safety
    /// `frame` is current, and no machine code is running on this stack.
    pub(super) unsafe fn set_label(&self, frame: Frame) -> Result<Frame> {
        // SAFETY: passed on from the caller.
        unsafe {
            let (instruction, mut operands) = self.instruction(frame);
            let target = operands.next().expect("set_label has a PMC").to_pmc(self)?;
            let continuation =
                pmc::resolve(target).filter(|this| Type::of(*this) == Type::Continuation);
            let continuation = continuation.ok_or_else(|| pmc::lacks(target, "set_label"))?;
            let here = self.capture(frame)?;
            let home = here.object().expect("a resumption is a record").field(FRAME);
            continuation.set_field(
                &self.heap,
                0,
                self.resumption(home, instruction.label().unwrap_or(0))?,
            );
            Ok(self.reinstate(here))
        }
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
                    self.resumption(home.into(), code.index(frame).unwrap_or(0))
                },
            )
        }
    }

    fn resumption<'v>(&'v self, home: Value<'v>, index: u32) -> Result<Value<'v>> {
        let run = Value::int(&self.heap, self.engine.stack().run)?;
        Ok(self.heap.record(Type::Internal as u16, &[home, Value::small(index), run])?.into())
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
            let value = match unsafe {
                datum(self, code.plan.bank(slot), *frame.base.add(slot as usize))
            } {
                Datum::Str(text) => text.into(),
                other => other.to_immutable(self)?,
            };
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

    /// The routine and instruction of each captured frame below the stack.
    pub(super) fn captured_callers(&self) -> impl Iterator<Item = (u32, u32)> {
        let resumptions = std::iter::successors(self.below().object(), |each| {
            each.field(FRAME).object()?.field(CALLER).object()
        });
        resumptions.filter_map(|each| {
            Some((number(each.field(FRAME).object()?, ROUTINE), number(each, INDEX)))
        })
    }
}
