//! Answers the questions that an op [asks](crate::replay).
//!
//! The op's frame stays at its instruction, and a small routine of the VM's own is pushed above it.
//! That makes each call in turn and logs the result, and then has the op run again.

use pct_bytecode::{
    Bank, Body, Instruction, Op, Operand, Position, Register, Sub, SubFlags, SubHeader, Unit,
};
use pct_heap::{Handle, Object, Shape, Value, Vector, Word};

use super::frame::{Frame, Instr};
use super::run::Next;
use crate::binding::Values;
use crate::error::Result;
use crate::pmc::{Callee, Type, sub};
use crate::program::Purpose;
use crate::replay::Question;
use crate::vm::{Vm, vector};

/// The routine's one parameter is a record of the op's log; the callee, arguments and mark of each
/// question that is left; the packed results of a call, if those are what is being converted; and
/// the call that is being made.
const LOG: usize = 0;
const QUESTIONS: usize = 1;
const UNDELIVERED: usize = 2;
const PENDING: usize = 3;

/// Unused registers, which make the routine's frame weigh as much against the stack's limit as its
/// records do in the heap.
const BALLAST: u32 = 100;

/// The routine: a call, whose callee and arguments the engine supplies, and `retry`.
fn unit() -> Unit {
    let [errand, answer] = [0, 1].map(|index| Register { bank: Bank::P, index });
    let instruction = |op, operands: &[Register]| {
        Instruction::new(
            op,
            operands.iter().copied().map(Operand::Register).collect(),
            Position::default(),
        )
    };
    let call = Instruction { results: vec![answer.into()], ..instruction(Op::Call, &[errand]) };
    let code = vec![call, instruction(Op::Retry, &[errand, answer])];
    let header =
        SubHeader { flags: SubFlags { anon: true, ..SubFlags::default() }, ..SubHeader::default() };
    let body = Body { registers: [0, 0, 0, 2 + BALLAST], parameters: vec![errand.into()], code };
    Unit { subs: vec![Sub { header, body }], ..Unit::default() }
}

impl Vm {
    /// Starts on `questions`, for the op that `frame` is at.
    ///
    /// # Safety
    /// `frame` is current, or with `undelivered` results it waits at a call. No machine code is running.
    pub(super) unsafe fn interrupt(
        &mut self,
        frame: &mut Frame,
        questions: &[Question],
        undelivered: Option<&Handle>,
    ) -> Result<Next> {
        if self.engine.interruption.is_none() {
            let sub = self.load(unit().into(), Purpose::Library)?;
            self.engine.interruption = sub.and_then(|sub| sub::routine_of(sub.get(&self.heap)));
        }
        let code = self.code(self.engine.interruption.expect("the routine has been loaded"))?;
        let left = Vector::new(&self.heap, Shape::Values, Type::Internal as u16)?;
        for part in questions.iter().flat_map(|each| [&each.callee, &each.arguments, &each.mark]) {
            left.push(&self.heap, part.get(&self.heap))?;
        }
        let results = undelivered.map_or(Value::NULL, |results| results.get(&self.heap));
        let errand = self.heap.record(
            Type::Internal as u16,
            &[self.log()?.object().into(), left.object().into(), results, Value::NULL],
        )?;
        self.replay.finish();
        // SAFETY: there is room above the frame, and the new one is given its link and parameter.
        unsafe {
            self.make_room(frame)?;
            let caller = frame.code(self);
            let base = frame.base.add(caller.plan.frame_slots() as usize);
            let link = if undelivered.is_some() { frame.pc } else { caller.interruption(*frame) };
            base.cast::<*const Instr>().write(link);
            *base.add(1) = Value::from(errand).bits();
            *frame = Frame { base, pc: code.pc(0) };
            self.ask_next(frame, errand)
        }
    }

    /// Makes the next call, from the routine's first instruction.
    unsafe fn ask_next<'v>(&'v self, frame: &mut Frame, errand: Object<'v>) -> Result<Next> {
        let questions = vector(errand.field(QUESTIONS));
        let [callee, arguments, mark] = [(); 3].map(|()| {
            let part = questions.get::<Value<'v>>(0).unwrap_or_default();
            questions.remove(&self.heap, 0);
            part
        });
        vector(errand.field(LOG)).push(&self.heap, mark)?;
        let pending = self.heap.record(Type::Internal as u16, &[callee, arguments])?;
        // SAFETY: the frame is the routine's, at its call.
        unsafe { self.invoke_pending(frame, pending) }
    }

    /// Calls a callee with packed arguments. If that asks in turn, it is this that is run again.
    pub(super) unsafe fn invoke_pending<'v>(
        &'v self,
        frame: &mut Frame,
        pending: Object<'v>,
    ) -> Result<Next> {
        // SAFETY: the frame is the routine's, whose first slot holds its errand.
        unsafe {
            let errand =
                Value::from_bits(*frame.base.add(1)).object().expect("an errand is a record");
            errand.set_field(&self.heap, PENDING, pending.into());
            self.engine.frame.set(*frame);
            self.invoke(
                frame,
                Callee::Pmc(pending.field(0)),
                Some(Values::unpack(pending.field(1))),
            )
        }
    }

    /// Runs the routine's instruction that `frame` is at.
    ///
    /// # Safety
    /// `frame` is current, and is the routine's.
    pub(super) unsafe fn carry_on(&self, frame: &mut Frame) -> Result<Next> {
        // SAFETY: the frame has its errand, and after the call its answer. Popping it leaves the
        // frame that was interrupted.
        unsafe {
            let errand =
                Value::from_bits(*frame.base.add(1)).object().expect("an errand is a record");
            if frame.instr().op != Op::Retry {
                return self.invoke_pending(
                    frame,
                    errand.field(PENDING).object().expect("a call is pending"),
                );
            }
            vector(errand.field(LOG)).push(&self.heap, Value::from_bits(*frame.base.add(2)))?;
            if !vector(errand.field(QUESTIONS)).is_empty() {
                frame.pc = frame.code(self).pc(0);
                return self.ask_next(frame, errand);
            }
            *frame = frame.caller().map_or_else(|| self.resume(self.below()), Ok)?;
            self.replay.set_log(Some(self.heap.hold(errand.field(LOG))));
            if errand.field(UNDELIVERED).is_null() {
                return Ok(Next::Retry);
            }
            self.deliver(*frame, Values::unpack(errand.field(UNDELIVERED)))?;
        }
        *frame = frame.next();
        Ok(Next::Interpret)
    }
}
