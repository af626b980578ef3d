//! The run loop, which does what the inner loop and machine code stop for, and the one way into it.

use std::sync::atomic::Ordering::Relaxed;

use pct_bytecode::Op;
use pct_heap::{Handle, Value};

use super::Engine;
use super::call::Returned;
use super::continuation::run_of;
use super::dispatch::{Stop, interpret};
use super::frame::{EXPECTS, Frame, RESULT};
use super::jit::Handled;
use super::stack::{Stack, native_address};
use crate::binding::Values;
use crate::error::{Cause, Result, Throw};
use crate::pmc::control::{continuation, handler};
use crate::pmc::{self, Callee, sub};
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
    /// The same, in a frame that a call has just made.
    Begin,
    /// Run the frame's instruction through its general path.
    Retry,
    /// The frame has returned this.
    Return(Returned),
    /// Run a method that calls back, with this invocant and these arguments.
    CallBack(fn(&mut Vm, &Handle, &[Handle]) -> Result<()>, Handle, Vec<Handle>),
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
        let (outer, log) = (self.engine.frame.get(), self.replay.set_log(None));
        let mut stack = self.engine.spare.pop().unwrap_or_else(Stack::new);
        let mut frame = self.start(&stack, prepare)?;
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
        self.engine.frame.set(outer);
        self.replay.set_log(log);
        // The limit was this stack's.
        self.heap.poll.store(0, Relaxed);
        result
    }

    fn start(
        &self,
        stack: &Stack,
        prepare: impl for<'v> FnOnce(&'v Vm) -> Result<(Value<'v>, Values<'v>)>,
    ) -> Result<Frame> {
        let (mut callee, mut arguments) = prepare(self)?;
        if let Some(resumption) = continuation::resumption_of(callee)? {
            return Err(self.escape(resumption, &arguments)?);
        } else if sub::routine_of(callee).is_none()
            && let Callee::Pmc(chosen) = pmc::send(callee, "invoke", |vtable, this| {
                vtable.invoke(self, this, &mut arguments)
            })?
        {
            callee = chosen;
        }
        let code = self.code(
            sub::routine_of(callee)
                .ok_or_else(|| error!("built-in code can call back only to a sub"))?,
        )?;
        stack.grow(self.engine.headroom.get())?;
        stack.home.set(0);
        stack.below.set(0);
        let frame = stack.restart(code.entry.get());
        // SAFETY: the headroom holds any frame.
        unsafe {
            self.bind_arguments(arguments, code, frame.base)?;
            self.give_context(callee, code, frame.base)?;
        }
        Ok(frame)
    }

    /// What to throw to reach `resumption` with `values`.
    pub(super) fn escape<'v>(
        &'v self,
        resumption: Value<'v>,
        values: &Values<'v>,
    ) -> Result<Throw> {
        Ok(Cause::Resume {
            resumption: self.heap.hold(resumption),
            values: self.heap.hold(values.pack(self)?),
        }
        .into())
    }

    /// Runs until the bottom frame returns, catching what is thrown to this run.
    ///
    /// # Safety
    /// `frame` is current.
    unsafe fn run(&mut self, frame: &mut Frame) -> Result<Returned> {
        // SAFETY: each step leaves a current frame, or throws with `frame` at the top of the stack.
        unsafe {
            let mut next = self.safepoint(frame).map(|()| Next::Interpret);
            loop {
                next = match next {
                    Ok(Next::Interpret) => self.interpret(frame),
                    Ok(Next::Begin) => {
                        self.burn_fuel(*frame);
                        self.interpret(frame)
                    }
                    Ok(Next::Retry) => self.step(frame),
                    Ok(Next::Return(returned))
                        if frame.caller().is_none() && self.below().is_null() =>
                    {
                        return Ok(returned);
                    }
                    Ok(Next::Return(returned)) => {
                        self.return_to_caller(frame, returned).map(|()| Next::Interpret)
                    }
                    Ok(Next::CallBack(method, this, arguments)) => {
                        self.engine.stack().top.set(*frame);
                        let called = method(self, &this, &arguments);
                        called.and_then(|()| {
                            self.finish_method(
                                frame,
                                Values::from_iter([this.get(&self.heap).into()]),
                            )
                        })
                    }
                    Err(throw) => self.catch(frame, throw)?,
                };
            }
        }
    }

    /// Runs the inner loop, and then whatever it stopped for.
    #[inline]
    unsafe fn interpret(&mut self, frame: &mut Frame) -> Result<Next> {
        self.replay.finish();
        // SAFETY: the frame is current, and machine code has returned.
        unsafe {
            if frame.base.addr() > self.heap.poll.load(Relaxed) {
                self.safepoint(frame)?;
            }
            let mut fuel = self.engine.tiering.fuel;
            let stop = interpret(self, frame, &mut fuel);
            self.engine.tiering.fuel = fuel;
            if fuel == 0 {
                self.sample(*frame, matches!(stop, Stop::TiredOfCalls));
            }
            match stop {
                Stop::Poll | Stop::TiredOfBranches | Stop::TiredOfCalls => Ok(Next::Interpret),
                Stop::Control => self.control(frame),
                Stop::Enter => self.run_natively(frame),
                Stop::Threw => Err(self.engine.take_thrown()),
            }
        }
    }

    /// Runs one instruction, whatever form it has taken.
    unsafe fn step(&mut self, frame: &mut Frame) -> Result<Next> {
        self.replay.rewind();
        // SAFETY: the frame is current, and an op that branches has a label after its inputs.
        unsafe {
            let instr = frame.instr();
            let Some(handler) = super::rows::handler(instr.op) else { return self.control(frame) };
            match handler(std::ptr::from_mut(self).cast(), frame.base, frame.pc.cast()) {
                Handled::Next => *frame = frame.next(),
                Handled::Branch => {
                    frame.pc =
                        frame.pc.byte_offset(instr.operands[instr.op.info().inputs.len()] as isize)
                }
                Handled::Threw => return Err(self.engine.take_thrown()),
            }
        }
        Ok(Next::Interpret)
    }

    /// Runs the control op that `frame` is at.
    unsafe fn control(&mut self, frame: &mut Frame) -> Result<Next> {
        self.engine.frame.set(*frame);
        // SAFETY: the frame is current, and each arm is for its own op.
        unsafe {
            match frame.instr().op {
                _ if Some(frame.instr().routine) == self.engine.interruption => {
                    return self.carry_on(frame);
                }
                Op::Call | Op::CallMethod | Op::TailCall | Op::TailCallMethod | Op::Invoke => {
                    return self.invoke(frame, self.callee(*frame)?, None);
                }
                Op::Return => return Ok(Next::Return(Returned::at(*frame))),
                Op::Yield => {
                    self.suspend_coroutine(frame)?;
                    return Ok(Next::Return(Returned::at(*frame)));
                }
                Op::GetResults => {
                    let packed = self.engine.arrived.take().map(|packed| packed.get(&self.heap));
                    self.deliver(*frame, Values::unpack(packed.unwrap_or_default()))?;
                }
                Op::SetLabel => {
                    let target = self
                        .instruction(*frame)
                        .1
                        .next()
                        .expect("set_label has a PMC")
                        .to_pmc(self)?;
                    let continuation = continuation::underlying(target)
                        .ok_or_else(|| pmc::lacks(target, "set_pointer"))?;
                    continuation::aim(self, continuation, self.label_resumption(frame)?);
                }
                Op::PushHandlerAt => {
                    let resumption = self.label_resumption(frame)?;
                    handler::push(self, handler::at(self, resumption)?)?;
                }
                Op::Jump => {
                    let (code, address) = (frame.code(self), frame.read(frame.instr().operands[0]));
                    let target = code.plan.flow.addresses.get(address.wrapping_sub(1) as usize);
                    frame.pc = code.pc(*target.ok_or_else(|| {
                        error!("{} is not an address in this sub", address as i64)
                    })?);
                    return Ok(Next::Interpret);
                }
                Op::LoadBytecode => {
                    let name = self.instruction(*frame).1.next().expect("load_bytecode has a name");
                    let name = strings::as_str(name.to_text(self)?).into_owned();
                    self.engine.stack().top.set(*frame);
                    self.load_library(&name, crate::program::Purpose::Library)?;
                }
                op => return Err(error!("`{}` is for the VM's own use", op.info().name)),
            }
        }
        *frame = frame.next();
        Ok(Next::Interpret)
    }

    /// Pops `frame` and gives its results to its caller, which it must have.
    unsafe fn return_to_caller(&self, frame: &mut Frame, returned: Returned) -> Result<()> {
        // SAFETY: the frame has just returned. Its values are read before anything overwrites it.
        unsafe {
            let Some(caller) = frame.caller() else {
                let (values, below) = (returned.values(self, frame.base)?, self.below());
                *frame = self.resume(below)?;
                return self.arrive(frame, below, values);
            };
            if caller.instr().operands[EXPECTS] == returned.status as i32 {
                *caller.register(caller.instr().operands[RESULT]) = returned.bits;
            } else {
                let values = returned.values(self, frame.base)?;
                *frame = caller;
                self.deliver(caller, values)?;
            }
            *frame = caller.next();
        }
        Ok(())
    }

    /// Deals with `throw`, and gives how to go on. Fails if it is for a run further out, or for no one.
    unsafe fn catch(&mut self, frame: &mut Frame, throw: Throw) -> Result<Result<Next>> {
        self.engine.frame.set(*frame);
        // SAFETY: `frame` is at the top of the stack, and no machine code is running.
        unsafe {
            Ok(match *throw.0 {
                Cause::Interpret => Ok(Next::Retry),
                Cause::Capture => self.share(frame).map(|_| Next::Retry),
                Cause::Ask { questions, undelivered } => {
                    self.interrupt(frame, &questions, undelivered.as_ref())
                }
                Cause::Serve(service) => {
                    self.engine.stack().top.set(*frame);
                    self.serve(service).map(|()| Next::Retry)
                }
                Cause::Resume { resumption, values } => {
                    let (run, stacks) = (run_of(resumption.get(&self.heap)), &self.engine.stacks);
                    if stacks[..stacks.len() - 1].iter().any(|outer| Some(outer.run) == run) {
                        return Err(Cause::Resume { resumption, values }.into());
                    }
                    self.replay.finish();
                    *frame = self.resume(resumption.get(&self.heap))?;
                    self.arrive(
                        frame,
                        resumption.get(&self.heap),
                        Values::unpack(values.get(&self.heap)),
                    )
                    .map(|()| Next::Interpret)
                }
                Cause::Error(error) => {
                    Err(handler::raise_error(self, error).unwrap_or_else(|asked| asked))
                }
                Cause::Raise { exception, again } => {
                    let resumes = frame.instr().op.info().outcome == pct_bytecode::Outcome::Nothing;
                    let resumption =
                        if resumes && !again { self.share(frame)? } else { Value::NULL };
                    handler::raise(self, exception.get(&self.heap), resumption, again).and_then(
                        |()| {
                            *frame = frame.next();
                            if resumes { Ok(Next::Interpret) } else { Err(Cause::Exit(0).into()) }
                        },
                    )
                }
                cause @ (Cause::Exit(_) | Cause::Uncaught(_)) => return Err(cause.into()),
            })
        }
    }
}
