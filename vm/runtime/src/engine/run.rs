//! The run loop, which does what the inner loop and machine code stop for, and the one way into it.

use std::sync::atomic::Ordering::Relaxed;

use pct_bytecode::Op;
use pct_heap::Value;

use super::Engine;
use super::call::{Returned, Target};
use super::continuation::run_of;
use super::dispatch::{Stop, interpret};
use super::frame::{EXPECTS, Frame, RESULT};
use super::jit::Handled;
use super::stack::{Stack, native_address};
use crate::binding::Values;
use crate::error::{Cause, Result, Throw};
use crate::strings;
use crate::vm::Vm;

/// How much of the native stack an interpreter may use, with all the runs nested in it.
const NATIVE_BYTES: usize = 1 << 20;
/// How much of that is kept for ops and the runtime. A run cannot start with less.
pub(super) const NATIVE_RESERVE: usize = 128 << 10;
/// A stack that has grown beyond this is not kept for the next run.
const SPARE_STACK_BYTES: usize = 1 << 20;

/// What the run loop does next.
pub(super) enum Next {
    Interpret,
    /// The frame has returned this.
    Return(Returned),
}

impl Engine {
    #[cold]
    #[inline(never)]
    pub(super) fn hold_thrown(&self, throw: Throw) -> Handled {
        self.thrown.set(Some(throw));
        Handled::Threw
    }

    pub(super) fn take_thrown(&self) -> Throw {
        self.thrown.take().expect("something was thrown")
    }
}

impl Vm {
    /// Calls the sub that `prepare` gives with the arguments that it gives, and hands the results
    /// to `finish`. The two closures let values pass in and out without outliving a collection.
    ///
    /// Each call is a *run* with a stack of its own, so the frames of an op that calls back stay
    /// where they are.
    pub(crate) fn call<R>(
        &mut self,
        prepare: impl for<'v> FnOnce(&'v Vm) -> Result<(Value<'v>, Values<'v>)>,
        finish: impl for<'v> FnOnce(&'v Vm, Values<'v>) -> Result<R>,
    ) -> Result<R> {
        if self.engine.stacks.is_empty() {
            self.engine.native_floor = native_address().saturating_sub(NATIVE_BYTES);
        } else if native_address() < self.engine.native_floor + NATIVE_RESERVE {
            return Err(error!(
                "maximum recursion depth exceeded: too many nested callbacks from built-in code"
            ));
        }
        let mut stack = self.engine.spare.pop().unwrap_or_else(Stack::new);
        let mut frame = self.start(&mut stack, prepare)?;
        self.engine.runs += 1;
        stack.run = self.engine.runs;
        self.engine.stacks.push(stack);
        self.note_shared_frame();

        // SAFETY: `start` made the frame, and the results are read straight after the return.
        let result = unsafe {
            self.run(&mut frame)
                .and_then(|returned| finish(self, returned.values(self, frame.base)?))
        };

        let stack = self.engine.stacks.pop().filter(|stack| stack.bytes() <= SPARE_STACK_BYTES);
        self.engine.spare.extend(stack);
        self.note_shared_frame();
        // The limit was this stack's.
        self.heap.poll.store(0, Relaxed);
        result
    }

    fn start(
        &self,
        stack: &mut Stack,
        prepare: impl for<'v> FnOnce(&'v Vm) -> Result<(Value<'v>, Values<'v>)>,
    ) -> Result<Frame> {
        let (callee, arguments) = prepare(self)?;
        let code = match self.invokable(callee)? {
            Target::Routine(routine) => self.code(routine)?,
            Target::Continuation(resumption) => return Err(self.escape(resumption)),
            Target::Method(_) => unreachable!("a method is not a value"),
        };
        stack.grow(self.engine.headroom.get())?;
        stack.home.set(0);
        stack.below.set(0);
        let frame = stack.restart(code.entry.get());
        // SAFETY: the headroom holds any frame.
        unsafe { self.bind_arguments(arguments, code, frame.base) }.map(|()| frame)
    }

    /// What to throw to reach `resumption`: it unwinds to the run that it is part of.
    fn escape(&self, resumption: pct_heap::Handle) -> Throw {
        let run = run_of(resumption.get(&self.heap));
        match self.engine.stacks.iter().any(|stack| Some(stack.run) == run) {
            true => Cause::Resume(resumption).into(),
            false => {
                error!("the continuation was captured in a call from built-in code that has ended")
            }
        }
    }

    /// Runs until the bottom frame returns, catching what is thrown to this run.
    ///
    /// # Safety
    /// `frame` is current.
    unsafe fn run(&mut self, frame: &mut Frame) -> Result<Returned> {
        // SAFETY: whatever throws leaves `frame` at the top of the stack.
        unsafe {
            loop {
                let mut throw = match self.run_until_throw(frame) {
                    Ok(returned) => return Ok(returned),
                    Err(throw) => throw,
                };
                match &mut *throw.0 {
                    Cause::Resume(resumption)
                        if run_of(resumption.get(&self.heap)) == Some(self.engine.stack().run) =>
                    {
                        *frame = self.resume(resumption.get(&self.heap))?;
                    }
                    Cause::Error(error) => {
                        self.extend_backtrace(*frame, &mut error.backtrace);
                        return Err(throw);
                    }
                    _ => return Err(throw),
                }
            }
        }
    }

    unsafe fn run_until_throw(&mut self, frame: &mut Frame) -> Result<Returned> {
        // SAFETY: each step leaves a current frame, and machine code has returned before the next.
        unsafe {
            self.safepoint(frame)?;
            loop {
                let mut fuel = self.engine.tiering.fuel;
                let stop = interpret(self, frame, &mut fuel);
                self.engine.tiering.fuel = fuel;
                if fuel == 0 {
                    self.sample(*frame, matches!(stop, Stop::TiredOfCalls));
                }
                let next = match stop {
                    Stop::Poll | Stop::TiredOfBranches | Stop::TiredOfCalls => Next::Interpret,
                    Stop::Control => self.control(frame)?,
                    Stop::Enter => self.run_natively(frame)?,
                    Stop::Threw => return Err(self.engine.take_thrown()),
                };
                if let Next::Return(returned) = next
                    && !self.return_to_caller(frame, returned)?
                {
                    return Ok(returned);
                }
                if frame.base.addr() > self.heap.poll.load(Relaxed) {
                    self.safepoint(frame)?;
                }
            }
        }
    }

    /// Runs the control op that `frame` is at.
    unsafe fn control(&mut self, frame: &mut Frame) -> Result<Next> {
        // SAFETY: the frame is current, and each arm is for its own op.
        unsafe {
            match frame.instr().op {
                Op::Return => return Ok(Next::Return(Returned::at(*frame))),
                Op::SetLabel => *frame = self.set_label(*frame)?.next(),
                Op::Jump => {
                    let (code, address) = (frame.code(self), frame.read(frame.instr().operands[0]));
                    let target = code.plan.flow.addresses.get(address.wrapping_sub(1) as usize);
                    frame.pc = code.pc(*target.ok_or_else(|| {
                        error!("{} is not an address in this sub", address as i64)
                    })?);
                }
                Op::LoadBytecode => {
                    let name = self.instruction(*frame).1.next().expect("load_bytecode has a name");
                    let name = strings::as_str(name.to_text(self)?).into_owned();
                    self.engine.stack().top.set(*frame);
                    self.load_library(&name)?;
                    *frame = frame.next();
                }
                op => match self.target(*frame)? {
                    Target::Routine(routine) => {
                        let code = self.code(routine)?;
                        // If loading raised the headroom, a safepoint makes room and the call is tried again.
                        if self.has_room(*frame) {
                            *frame = self.enter(*frame, code)?;
                            self.burn_fuel(*frame);
                        }
                    }
                    Target::Method(method) => {
                        let returned = self.run_method(*frame, method)?;
                        if !op.receives_values() {
                            return Ok(Next::Return(returned));
                        }
                        self.deliver(*frame, returned.values(self, frame.base)?)?;
                        *frame = frame.next();
                    }
                    Target::Continuation(resumption) => return Err(self.escape(resumption)),
                },
            }
        }
        Ok(Next::Interpret)
    }

    /// Pops `frame` and gives its results to its caller. Returns false if the run has no caller left.
    unsafe fn return_to_caller(&self, frame: &mut Frame, returned: Returned) -> Result<bool> {
        // SAFETY: the frame has just returned. Its values are read before anything overwrites it.
        unsafe {
            if let Some(caller) = frame
                .caller()
                .filter(|caller| caller.instr().operands[EXPECTS] == returned.status as i32)
            {
                *caller.register(caller.instr().operands[RESULT]) = returned.bits;
                *frame = caller.next();
                return Ok(true);
            } else if frame.caller().is_none() && self.below().is_null() {
                return Ok(false);
            }
            let values = returned.values(self, frame.base)?;
            *frame = frame.caller().map_or_else(|| self.resume(self.below()), Ok)?;
            self.deliver(*frame, values)?;
        }
        *frame = frame.next();
        Ok(true)
    }
}
