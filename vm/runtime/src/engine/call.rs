//! Calls and returns in their general form. The inner loop and machine code do the simple ones.

use pct_bytecode::Bank;
use pct_bytecode::{Instruction, Op, Parameter};
use pct_heap::{Handle, Value, Word};

use super::Code;
use super::forms::Form;
use super::frame::{FRAME_BYTES, Frame, Instr, datum};
use super::jit::{Seen, Status};
use super::run::Next;
use crate::binding::{Strictness, Values};
use crate::datum::Datum;
use crate::error::{Cause, Result};
use crate::pmc::control::{context, continuation};
use crate::pmc::{self, Callee, Method, Type, sub};
use crate::vm::Vm;

/// How many PMCs may each stand in for the next, in one call.
const MAX_FORWARDS: usize = 1000;

/// What a routine returned: a status, and its word.
#[derive(Clone, Copy)]
pub(super) struct Returned {
    pub(super) status: Status,
    pub(super) bits: u64,
}

impl Returned {
    /// The values of the `return` or `yield` that `frame` is at, which stay in the frame.
    pub(super) fn at(frame: Frame) -> Self {
        Self { status: Status::Many, bits: frame.pc.expose_provenance() as u64 }
    }

    fn packed<'v>(vm: &'v Vm, values: &Values<'v>) -> Result<Self> {
        Ok(Self { status: Status::Packed, bits: values.pack(vm)?.bits() })
    }

    /// # Safety
    /// This has just come from the frame at `base`, and there has been no collection since.
    pub(super) unsafe fn values(self, vm: &Vm, base: *mut u64) -> Result<Values<'_>> {
        // SAFETY: passed on from the caller.
        unsafe {
            match (self.status, Bank::ALL.get(self.status as usize)) {
                (_, Some(&bank)) => Ok(Values::from_iter([datum(vm, bank, self.bits)])),
                (Status::Many, _) => vm.passed(Frame {
                    base,
                    pc: std::ptr::with_exposed_provenance(self.bits as usize),
                }),
                (Status::Packed, _) => Ok(Values::unpack(Value::from_bits(self.bits))),
                _ => Ok(Values::default()),
            }
        }
    }
}

/// # Safety
/// These need a `frame` that is stopped at a call or a return, with its operands in place.
impl Vm {
    /// The bytecode that `frame` is at, and its operands.
    pub(super) unsafe fn instruction(
        &self,
        frame: Frame,
    ) -> (&Instruction, impl Iterator<Item = Datum<'_>>) {
        // SAFETY: passed on from the caller.
        unsafe {
            let code = frame.code(self);
            let index = code.index(frame).expect("the frame has begun");
            (
                &code.plan.body.code[index as usize],
                code.plan.places(index).map(move |place| frame.datum(self, place)),
            )
        }
    }

    /// What the call instruction names.
    #[inline]
    pub(super) unsafe fn callee(&self, frame: Frame) -> Result<Callee<'_>> {
        // SAFETY: passed on from the caller; a call's first operand is a PMC.
        let (instr, first) =
            unsafe { (frame.instr(), Value::from_bits(frame.read(frame.instr().operands[0]))) };
        instr.seen.set(Seen::ANYTHING.0);
        if !is_method_call(instr.op) {
            return Ok(Callee::Pmc(first));
        }
        // SAFETY: likewise; the site has a method call's second operand.
        let method = unsafe { datum(self, instr.bank(1), frame.read(frame.site().method)) };
        if let Datum::Pmc(sub) = method.plain() {
            return Ok(Callee::Pmc(sub));
        }
        let name = method.to_text(self)?;

        pmc::object::find_method(self, first, name)?
            .ok_or_else(|| crate::ops::class::no_method(first, name))
    }

    /// What the instruction passes, a method's invocant first.
    pub(super) unsafe fn passed(&self, frame: Frame) -> Result<Values<'_>> {
        // SAFETY: passed on from the caller.
        let (instruction, mut operands) = unsafe { self.instruction(frame) };
        let mut next = || operands.next().expect("each operand has a place");
        let mut values = Values::default();
        for position in 0..instruction.operands.len() {
            let operand = next();
            if position == 0 && is_method_call(instruction.op) {
                values.positional.push(operand);
            }
        }
        instruction
            .arguments
            .iter()
            .try_for_each(|argument| values.pass(self, next(), &argument.passing, &mut next))?;
        Ok(values)
    }

    /// The code of `callee`, if it is a plain sub.
    #[inline]
    pub(super) fn plain_code(&self, callee: Callee<'_>) -> Result<Option<&Code>> {
        let Callee::Pmc(value) = callee else { return Ok(None) };
        let plain = value.object().filter(|sub| sub.kind() == Type::Sub as u16);
        plain.and_then(|_| sub::routine_of(value)).map(|routine| self.code(routine)).transpose()
    }

    /// Makes the call that `frame` is at, with the instruction's own arguments or else with `given`.
    /// No machine code may be running, since the stack can move.
    pub(super) unsafe fn invoke<'v>(
        &'v self,
        frame: &mut Frame,
        mut callee: Callee<'v>,
        mut given: Option<Values<'v>>,
    ) -> Result<Next> {
        // SAFETY: passed on from the caller.
        unsafe {
            for _ in 0..MAX_FORWARDS {
                let value = match callee {
                    Callee::Pmc(value) => value,
                    Callee::Native(method) => {
                        let values = given.map_or_else(|| self.passed(*frame), Ok)?;
                        return self.run_method(frame, method, values);
                    }
                };
                if let Some(routine) = sub::routine_of(value).filter(|_| !sub::is_under_way(value))
                {
                    let code = self.code(routine)?;
                    self.make_room(frame)?;
                    *frame = self.enter(*frame, value, code, given)?;
                    return Ok(Next::Begin);
                }
                let mut values = given.take().map_or_else(|| self.passed(*frame), Ok)?;
                if let Some(suspended) = sub::take_suspension(self, value)? {
                    *frame = self.resume_coroutine(*frame, suspended)?;
                    return self.arrive(frame, suspended, values).map(|()| Next::Interpret);
                } else if sub::is_under_way(value) {
                    return Err(error!("Cannot resume dead coroutine"));
                } else if let Some(resumption) = continuation::resumption_of(value)? {
                    return Err(self.escape(resumption, &values)?);
                }
                // A coroutine that has just been reset is called afresh.
                if sub::routine_of(value).is_none() {
                    callee = pmc::send(value, "invoke", |vtable, this| {
                        vtable.invoke(self, this, &mut values)
                    })?;
                }
                given = Some(values);
            }
        }
        Err(error!("the PMC stands in for itself when it is invoked"))
    }

    /// Makes the frame for a call of `sub`, whose code is `code`, above this one or in its place.
    /// The stack must have its headroom. If the arguments do not fit, nothing has changed.
    #[inline]
    pub(super) unsafe fn enter<'v>(
        &'v self,
        frame: Frame,
        sub: Value<'v>,
        code: &Code,
        given: Option<Values<'v>>,
    ) -> Result<Frame> {
        // SAFETY: passed on from the caller. Parameters are staged above the frame, where no
        // argument is, and the headroom has room for them.
        unsafe {
            let (instr, site) = (frame.instr(), frame.site());
            let above = frame.register(instr.operands[FRAME_BYTES]);
            if given.is_none() && site.signature.is_some() && site.signature == code.signature {
                let arguments = site.arguments[..site.count].iter().enumerate();
                arguments
                    .for_each(|(position, &offset)| *above.add(1 + position) = frame.read(offset));
                let is_constant =
                    instr.operands[0] < 0 && frame.read(instr.operands[0]) == sub.bits();
                if let Some(form) = known_call(instr.op, site.count)
                    .filter(|_| is_constant && code.plan.context.is_none())
                {
                    site.callee.set(code);
                    instr.quicken(form);
                }
            } else {
                self.bind_arguments(given.map_or_else(|| self.passed(frame), Ok)?, code, above)?;
            }
            let base = if instr.op.receives_values() && instr.op != Op::Invoke {
                above.cast::<*const Instr>().write(frame.pc);
                above
            } else {
                let base = self.vacate(frame)?;
                base.add(1).copy_from(above.add(1), code.plan.body.parameters.len());
                base
            };
            self.give_context(sub, code, base)?;
            Ok(Frame { base, pc: code.entry.get() })
        }
    }

    /// Ends `frame` for a call that does not come back to it, and gives the base of its successor.
    unsafe fn vacate(&self, frame: Frame) -> Result<*mut u64> {
        // SAFETY: passed on from the caller; `invoke` has a PMC as its second operand.
        unsafe {
            if frame.instr().op != Op::Invoke {
                return self.release_shared(frame).map(|()| frame.base);
            }
            let next = Value::from_bits(frame.read(frame.site().method));
            let resumption = continuation::resumption_of(next)?;
            self.abandon_for(
                resumption.ok_or_else(|| error!("a sub can return only to a continuation"))?,
            )
        }
    }

    /// # Safety
    /// There is room at `base` for a frame of `code`.
    #[inline]
    pub(super) unsafe fn give_context<'v>(
        &'v self,
        sub: Value<'v>,
        code: &Code,
        base: *mut u64,
    ) -> Result<()> {
        if let Some(slot) = code.plan.context {
            // SAFETY: passed on from the caller.
            unsafe { *base.add(slot as usize) = context::open(self, sub)?.bits() };
        }
        Ok(())
    }

    /// # Safety
    /// There is room at `base` for a frame of `code`.
    pub(super) unsafe fn bind_arguments<'v>(
        &'v self,
        values: Values<'v>,
        code: &Code,
        base: *mut u64,
    ) -> Result<()> {
        pmc::object::language::receiving(self, code.plan.routine, || {
            // SAFETY: passed on from the caller.
            unsafe {
                self.bind(values, &code.plan.body.parameters, Strictness::Arguments, code, base)
            }
        })
    }

    /// Gives `values` to the instruction that `frame` waits at.
    pub(super) unsafe fn deliver<'v>(&'v self, frame: Frame, values: Values<'v>) -> Result<()> {
        // SAFETY: passed on from the caller.
        let (code, results) = unsafe { (frame.code(self), &self.instruction(frame).0.results) };
        if results.is_empty() {
            return Ok(());
        }
        // SAFETY: likewise.
        let mut bound =
            unsafe { self.bind(values.clone(), results, Strictness::Results, code, frame.base) };
        if let Err(throw) = &mut bound
            && let Cause::Ask { undelivered, .. } = &mut *throw.0
        {
            *undelivered = Some(self.heap.hold(values.pack(self)?));
        }
        bound
    }

    unsafe fn bind<'v>(
        &'v self,
        values: Values<'v>,
        to: &[Parameter],
        strictness: Strictness,
        code: &Code,
        base: *mut u64,
    ) -> Result<()> {
        values.bind(self, to, strictness, |parameter, bits| {
            // SAFETY: the caller gives a frame of `code`, and the bits suit the register.
            unsafe { *base.add(code.plan.slot(parameter.register) as usize) = bits }
        })
    }

    /// Runs a method that is written in Rust, and goes on after the call. One that calls back is
    /// left to the run loop.
    pub(super) unsafe fn run_method<'v>(
        &'v self,
        frame: &mut Frame,
        method: Method,
        mut values: Values<'v>,
    ) -> Result<Next> {
        if values.positional.is_empty() {
            return Err(error!("too few positional arguments: 0 passed, 1 (or more) expected"));
        }
        let this = values.positional.remove(0).to_pmc(self)?;
        let results = match method {
            Method::General(function) => function(self, this, values)?,
            Method::Leaf(function) => {
                function(self, this, values.only_positional()?)?.into_iter().collect()
            }
            Method::Reentrant(function) => {
                let held = values
                    .only_positional()?
                    .iter()
                    .map(|each| Ok(self.heap.hold(each.to_immutable(self)?)));
                return Ok(Next::CallBack(
                    function,
                    self.heap.hold(this),
                    held.collect::<Result<Vec<Handle>>>()?,
                ));
            }
        };
        // SAFETY: passed on from the caller.
        unsafe { self.finish_method(frame, results) }
    }

    /// Gives the results of a method written in Rust to its call, or returns them if that is a tail call.
    pub(super) unsafe fn finish_method<'v>(
        &'v self,
        frame: &mut Frame,
        results: Values<'v>,
    ) -> Result<Next> {
        self.replay.finish();
        // SAFETY: passed on from the caller.
        unsafe {
            if !frame.instr().op.receives_values() {
                return Returned::packed(self, &results).map(Next::Return);
            }
            self.deliver(*frame, results)?;
        }
        *frame = frame.next();
        Ok(Next::Interpret)
    }
}

pub(super) fn is_method_call(op: Op) -> bool {
    matches!(op, Op::CallMethod | Op::TailCallMethod)
}

fn known_call(op: Op, count: usize) -> Option<Form> {
    match op {
        Op::Call => Some(
            [Form::Call0, Form::Call1, Form::Call2, Form::Call3]
                .get(count)
                .copied()
                .unwrap_or(Form::CallMany),
        ),
        Op::TailCall => Some(Form::TailCall),
        _ => None,
    }
}
