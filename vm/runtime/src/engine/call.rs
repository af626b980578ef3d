//! Calls and returns in their general form. The inner loop and machine code do the simple ones.

use pct_bytecode::{Bank, Instruction, Op, Parameter};
use pct_heap::{Handle, Value, Word};

use super::Code;
use super::forms::Form;
use super::frame::{FRAME_BYTES, Frame, Instr, datum};
use super::jit::{Seen, Status};
use super::plan::Signature;
use crate::binding::{Strictness, Values};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, Method, Type};
use crate::vm::Vm;

/// What a call instruction is about to call.
pub(super) enum Target {
    Routine(u32),
    Method(Method),
    Continuation(Handle),
}

/// What a routine returned: a status, and the bits of its one value or the `pc` of its `return`.
#[derive(Clone, Copy)]
pub(super) struct Returned {
    pub(super) status: Status,
    pub(super) bits: u64,
}

impl Returned {
    const NOTHING: Self = Self { status: Status::Nothing, bits: 0 };

    /// The values of the `return` that `frame` is at, which stay in the frame.
    pub(super) fn at(frame: Frame) -> Self {
        Self { status: Status::Many, bits: frame.pc.expose_provenance() as u64 }
    }

    fn one(value: Datum<'_>) -> Self {
        let (bank, bits) = match value {
            Datum::Int(int) => (Bank::I, int.bits()),
            Datum::Num(num) => (Bank::N, num.get().bits()),
            Datum::Str(text) => (Bank::S, text.bits()),
            Datum::Pmc(value) => (Bank::P, value.bits()),
        };
        Self { status: Status::of(bank), bits }
    }

    /// # Safety
    /// This has just come from the frame at `base`, and there has been no collection since.
    pub(super) unsafe fn values(self, vm: &Vm, base: *mut u64) -> Result<Values<'_>> {
        // SAFETY: passed on from the caller.
        unsafe {
            match Bank::ALL.get(self.status as usize) {
                Some(&bank) => Ok(Values::from_iter([datum(vm, bank, self.bits)])),
                None if self.status == Status::Many => vm.passed(Frame {
                    base,
                    pc: std::ptr::with_exposed_provenance(self.bits as usize),
                }),
                None => Ok(Values::default()),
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

    #[inline]
    pub(super) unsafe fn target(&self, frame: Frame) -> Result<Target> {
        // SAFETY: passed on from the caller; a call's first operand is a PMC.
        let (instr, first) =
            unsafe { (frame.instr(), Value::from_bits(frame.read(frame.instr().operands[0]))) };
        instr.seen.set(Seen::ANYTHING.0);
        if matches!(instr.op, Op::Call | Op::TailCall) {
            return self.invokable(first);
        }
        // SAFETY: likewise.
        let method =
            unsafe { self.instruction(frame) }.1.nth(1).expect("a method call has two operands");
        match method.plain() {
            Datum::Pmc(sub) => self.invokable(sub),
            name => {
                let name = name.to_text(self)?;
                let found = pmc::object::find_method(self, first, name)?;
                let found = found.map(|callee| match callee {
                    pmc::Callee::Native(method) => Ok(Target::Method(method)),
                    pmc::Callee::Pmc(sub) => self.invokable(sub),
                });
                found.transpose()?.ok_or_else(|| match Type::of_value(first) {
                    Some(class) => {
                        error!("Method '{name}' not found for invocant of class '{}'", class.name())
                    }
                    None => error!("Null PMC access in find_method('{name}')"),
                })
            }
        }
    }

    #[inline]
    pub(super) fn invokable(&self, value: Value<'_>) -> Result<Target> {
        if let Some(routine) = pmc::sub::routine_of(value) {
            return Ok(Target::Routine(routine));
        }
        match pmc::resolve(value)
            .filter(|this| Type::of(*this) == Type::Continuation)
            .map(|this| this.field(0))
        {
            Some(resumption) if resumption.is_null() => {
                Err(error!("the continuation has no label to resume at"))
            }
            Some(resumption) => Ok(Target::Continuation(self.heap.hold(resumption))),
            None => Err(pmc::lacks(value, "invoke")),
        }
    }

    /// What the instruction passes, a method's invocant first.
    unsafe fn passed(&self, frame: Frame) -> Result<Values<'_>> {
        // SAFETY: passed on from the caller.
        let (instruction, mut operands) = unsafe { self.instruction(frame) };
        let mut next = || operands.next().expect("each operand has a place");
        let mut values = Values::default();
        for position in 0..instruction.operands.len() {
            let operand = next();
            if position == 0 && instruction.operands.len() == 2 {
                values.positional.push(operand);
            }
        }
        instruction
            .arguments
            .iter()
            .try_for_each(|argument| values.pass(self, next(), &argument.passing, &mut next))?;
        Ok(values)
    }

    /// Makes the frame for a call of `code`, above this one or in its place. The stack must have
    /// its headroom. If the arguments do not fit, nothing has changed.
    #[inline]
    pub(super) unsafe fn enter(&self, frame: Frame, code: &Code) -> Result<Frame> {
        // SAFETY: passed on from the caller. Parameters are staged above the frame, where no
        // argument is, and the headroom has room for them.
        unsafe {
            let (instr, site) = (frame.instr(), frame.site());
            let above = frame.register(instr.operands[FRAME_BYTES]);
            let is_method = matches!(instr.op, Op::CallMethod | Op::TailCallMethod);
            if site.signature.is_some() && site.signature == code.signature && !is_method {
                let arguments = site.arguments[..site.count].iter().enumerate();
                arguments
                    .for_each(|(position, &offset)| *above.add(1 + position) = frame.read(offset));
                if instr.operands[0] < 0 {
                    site.callee.set(code);
                    instr.quicken(known_call(instr.op, site.count));
                }
            } else {
                self.bind_arguments(self.passed(frame)?, code, above)?;
            }
            if instr.op.receives_values() {
                above.cast::<*const Instr>().write(frame.pc);
                return Ok(Frame { base: above, pc: code.entry.get() });
            }
            self.release_shared(frame)?;
            frame.base.add(1).copy_from(above.add(1), code.plan.body.parameters.len());
            Ok(Frame { base: frame.base, pc: code.entry.get() })
        }
    }

    /// # Safety
    /// There is room at `base` for a frame of `code`.
    pub(super) unsafe fn bind_arguments<'v>(
        &'v self,
        values: Values<'v>,
        code: &Code,
        base: *mut u64,
    ) -> Result<()> {
        // SAFETY: passed on from the caller.
        unsafe { self.bind(values, &code.plan.body.parameters, Strictness::Arguments, code, base) }
    }

    /// Gives `values` to the call that `frame` waits at.
    pub(super) unsafe fn deliver<'v>(&'v self, frame: Frame, values: Values<'v>) -> Result<()> {
        // SAFETY: passed on from the caller.
        unsafe {
            self.bind(
                values,
                &self.instruction(frame).0.results,
                Strictness::Results,
                frame.code(self),
                frame.base,
            )
        }
    }

    unsafe fn bind<'v>(
        &'v self,
        values: Values<'v>,
        to: &[Parameter],
        strictness: Strictness,
        code: &Code,
        base: *mut u64,
    ) -> Result<()> {
        // SAFETY: the caller gives a frame of `code`, and the bits suit the register.
        values.bind(self, to, strictness, |parameter, bits| unsafe {
            *base.add(code.plan.slot(parameter.register) as usize) = bits
        })
    }

    /// Runs a method that is written in Rust. The frame must be current, and stays where it is.
    pub(super) unsafe fn run_method(&mut self, frame: Frame, method: Method) -> Result<Returned> {
        // SAFETY: passed on from the caller.
        let passed = unsafe { self.passed(frame) }?.into_positional()?;
        match method {
            Method::Leaf(function) => Ok(function(self, passed[0].to_pmc(self)?, &passed[1..])?
                .map_or(Returned::NOTHING, Returned::one)),
            Method::General(_) => {
                Err(error!(Unimplemented: "general methods are not supported yet"))
            }
            Method::Reentrant(function) => {
                let held: Vec<Handle> = passed
                    .into_iter()
                    .map(|each| Ok(self.heap.hold(each.to_immutable(self)?)))
                    .collect::<Result<_>>()?;
                self.engine.stack().top.set(frame);
                function(self, &held[0], &held[1..])?;
                Ok(Returned::one(held[0].get(&self.heap).into()))
            }
        }
    }
}

fn known_call(op: Op, count: usize) -> Form {
    debug_assert!(count <= Signature::MAX);
    match op {
        Op::Call => [Form::Call0, Form::Call1, Form::Call2, Form::Call3]
            .get(count)
            .copied()
            .unwrap_or(Form::CallMany),
        _ => Form::TailCall,
    }
}
