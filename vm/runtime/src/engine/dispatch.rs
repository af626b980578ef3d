//! The interpreter's inner loop.
//!
//! It does only what is quick, so that its whole state stays in machine registers, and returns
//! to the run loop for everything else.
//!
//! Instead of counting, it samples: each taken branch and call burns a unit of fuel, and when the
//! fuel runs out the run loop notes where that happened.

use std::hint::cold_path;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use pct_bytecode::{Bank, Op};
use pct_heap::{Shape, Text, Value, Vector, Word};

use super::forms::{Form, hot_forms};
use super::frame::{EXPECTS, EXPECTS_ANY, FRAME_BYTES, Frame, Instr, RESULT};
use super::jit::{Handled, Seen};
use super::plan::Signature;
use super::rows::{self, EITHER, Row, table};
use crate::vm::Vm;

/// Why the inner loop returned. The frame is at the instruction that is yet to run, or that threw.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// The poll word has been tripped, or the stack is full.
    Poll,
    /// The fuel ran out at a branch.
    TiredOfBranches,
    /// The fuel ran out at a call.
    TiredOfCalls,
    Control,
    Enter,
    Threw,
}

type Step = Result<(), Stop>;

/// The loop's state. Every method is inlined, and needs a current frame whose instruction has the
/// form that the method is for.
struct Machine<'v> {
    vm: &'v Vm,
    frame: Frame,
    fuel: u32,
}

macro_rules! switch {
    (
        $machine:ident $form:ident { $($other:pat => $step:expr,)* }
        pairs { $($pair:ident = $op1:ident $_first:ident $mask1:tt, $op2:ident $_second:ident $mask2:tt;)* }
        $($op:ident: $($hot:ident = $constants:tt),*;)*
    ) => {
        match $form {
            $($other => $step,)*
            $(Form::$pair => match $machine.row::<table::$op1, $mask1>() {
                Ok(()) => $machine.row::<table::$op2, $mask2>(),
                stop => stop,
            },)*
            $($(Form::$hot => $machine.row::<table::$op, $constants>(),)*)*
        }
    };
}

/// Runs from `frame`, which it updates, with at least one unit of `fuel`. The first instruction
/// is interpreted even if it has machine code, which may just have given it up.
///
/// # Safety
/// `frame` is current.
#[inline(never)]
pub(super) unsafe fn interpret(vm: &Vm, frame: &mut Frame, fuel: &mut u32) -> Stop {
    let mut machine = Machine { vm, frame: *frame, fuel: *fuel };
    // SAFETY: each step is given its own form, and leaves a current frame.
    unsafe {
        let mut form = machine.frame.instr().interpreted.get();
        loop {
            let step = hot_forms!(switch machine form {
                Form::Generic => machine.generic(),
                Form::Control => Err(Stop::Control),
                Form::Enter => Err(Stop::Enter),
                Form::Prologue => machine.prologue(),
                Form::Branch => machine.branch(0),
                Form::Call0 => machine.call(0),
                Form::Call1 => machine.call(1),
                Form::Call2 => machine.call(2),
                Form::Call3 => machine.call(3),
                Form::CallMany => machine.call(machine.frame.site().count),
                Form::TailCall => machine.tail_call(),
                Form::ReturnNothing => machine.leave(false),
                Form::ReturnOne => machine.leave(true),
                Form::Observe => machine.observe(),
                Form::GetBit => machine.get::<bool>(),
                Form::GetInt => machine.get::<i64>(),
                Form::GetNum => machine.get::<f64>(),
                Form::GetText => machine.get::<Text<'_>>(),
                Form::GetValue => machine.get::<Value<'_>>(),
                Form::Descend => machine.descend(),
                Form::SetBit => machine.set::<bool>(),
                Form::SetInt => machine.set::<i64>(),
                Form::SetNum => machine.set::<f64>(),
                Form::SetText => machine.set::<Text<'_>>(),
                Form::SetValue => machine.set::<Value<'_>>(),
                Form::GetStatic => machine.copy(machine.static_word(1), machine.frame.register(machine.operand(0))),
                Form::SetRawStatic => machine.copy(&machine.frame.read(machine.operand(1)), machine.static_word(0)),
            });
            if let Err(stop) = step {
                cold_path();
                (*frame, *fuel) = (machine.frame, machine.fuel);
                return stop;
            }
            form = machine.frame.instr().form.get();
        }
    }
}

impl<'v> Machine<'v> {
    #[inline(always)]
    unsafe fn operand(&self, position: usize) -> i32 {
        // SAFETY: the frame is current.
        unsafe { self.frame.instr() }.operands[position]
    }

    #[inline(always)]
    fn advance(&mut self) -> Step {
        self.frame = self.frame.next();
        Ok(())
    }

    #[inline(always)]
    fn poll(&self) -> Step {
        if self.frame.base.addr() > self.vm.heap.poll.load(Relaxed) {
            Err(Stop::Poll)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn burn(&mut self, stop: Stop) -> Step {
        self.fuel -= 1;
        if self.fuel == 0 { Err(stop) } else { Ok(()) }
    }

    #[inline(always)]
    unsafe fn branch(&mut self, label: usize) -> Step {
        // SAFETY: the verifier has checked the label.
        self.frame.pc = unsafe { self.frame.pc.byte_offset(self.operand(label) as isize) };
        self.burn(Stop::TiredOfBranches)
    }

    #[inline(always)]
    unsafe fn row<R: Row, const CONSTANTS: u8>(&mut self) -> Step {
        // SAFETY: the form was chosen for this op and these constants.
        match unsafe { R::run::<CONSTANTS>(self.vm, self.frame) } {
            Ok(false) => self.advance(),
            // SAFETY: an op that branches has a label.
            Ok(true) => unsafe { self.branch(R::LABEL) },
            Err(throw) => {
                cold_path();
                self.vm.engine.hold_thrown(throw);
                Err(Stop::Threw)
            }
        }
    }

    /// Only these ops allocate, so this is where a collection can become due.
    #[inline(always)]
    unsafe fn generic(&mut self) -> Step {
        // SAFETY: an op takes this form only if it has a handler.
        unsafe {
            let op = self.frame.instr().op;
            let vm = std::ptr::from_ref(self.vm).cast_mut().cast();
            match rows::handler(op).unwrap_unchecked()(vm, self.frame.base, self.frame.pc.cast()) {
                Handled::Next => self.advance().and_then(|()| self.poll()),
                Handled::Branch => self.branch(op.info().inputs.len()).and_then(|()| self.poll()),
                Handled::Threw => Err(Stop::Threw),
            }
        }
    }

    #[inline(always)]
    unsafe fn prologue(&mut self) -> Step {
        // SAFETY: the slots are the routine's own.
        unsafe {
            self.frame
                .code(self.vm)
                .plan
                .zeroed
                .iter()
                .for_each(|&slot| *self.frame.base.add(slot as usize) = 0)
        };
        self.advance()
    }

    #[inline(always)]
    unsafe fn call(&mut self, count: usize) -> Step {
        // SAFETY: the site has its callee, whose parameters these arguments fit. The stack's
        // headroom holds the new frame.
        unsafe {
            let site = self.frame.site();
            let base = self.frame.register(self.operand(FRAME_BYTES));
            for (position, &offset) in site.arguments.get_unchecked(..count).iter().enumerate() {
                base.add(1 + position).write_volatile(self.frame.read(offset));
            }
            base.cast::<*const Instr>().write(self.frame.pc);
            self.frame = Frame { base, pc: (*site.callee.get()).entry.get() };
        }
        self.poll().and_then(|()| self.burn(Stop::TiredOfCalls))
    }

    #[inline(always)]
    unsafe fn tail_call(&mut self) -> Step {
        // SAFETY: as for `call`. The arguments are all read before any parameter is written.
        unsafe {
            if self.frame.base == self.vm.engine.shared.get() {
                return Err(Stop::Control);
            }
            let site = self.frame.site();
            let mut arguments = [MaybeUninit::<u64>::uninit(); Signature::MAX];
            for (position, &offset) in site.arguments.get_unchecked(..site.count).iter().enumerate()
            {
                arguments
                    .get_unchecked_mut(position)
                    .as_mut_ptr()
                    .write_volatile(self.frame.read(offset));
            }
            for position in 0..site.count {
                self.frame
                    .base
                    .add(1 + position)
                    .write_volatile(arguments.get_unchecked(position).assume_init());
            }
            self.frame.pc = (*site.callee.get()).entry.get();
        }
        self.burn(Stop::TiredOfCalls)
    }

    #[inline(always)]
    unsafe fn leave(&mut self, with_value: bool) -> Step {
        // SAFETY: the link is a call, which expects a bank only if it has a register of that bank.
        // The link of a bottom frame expects nothing that could match.
        unsafe {
            let call = &*self.frame.link();
            let base = self.frame.base.wrapping_byte_sub(call.operands[FRAME_BYTES] as usize);
            let caller = Frame { base, pc: self.frame.link() };
            if with_value && call.operands[EXPECTS] == i32::from(self.frame.instr().banks) {
                *caller.register(call.operands[RESULT]) = self.frame.read(self.operand(0));
            } else if call.operands[EXPECTS] != EXPECTS_ANY {
                return Err(Stop::Control);
            }
            self.frame = caller;
        }
        self.advance()
    }

    /// The aggregate at operand `position` if it is a vector of `T`, and the key after it.
    #[inline(always)]
    unsafe fn element<T: Word<'v>>(&self, position: usize) -> Option<(Vector<'v>, usize)> {
        // SAFETY: the form was chosen for a P register and an integer key.
        unsafe {
            let vector = Value::from_bits(*self.frame.register(self.operand(position)))
                .object()?
                .vector_of::<T>()?;
            Some((vector, self.frame.read(self.operand(position + 1)) as usize))
        }
    }

    #[inline(always)]
    unsafe fn get<T: Word<'v>>(&mut self) -> Step {
        // SAFETY: the form was chosen for a register that can hold a `T`.
        unsafe {
            let Some(element) =
                self.element::<T>(1).and_then(|(vector, index)| vector.get::<T>(index))
            else {
                cold_path();
                return self.observe();
            };
            *self.frame.register(self.operand(0)) = element.bits();
        }
        self.advance()
    }

    /// The same for a PMC, which must not be null.
    #[inline(always)]
    unsafe fn descend(&mut self) -> Step {
        // SAFETY: the form was chosen for a P register and an integer key.
        unsafe {
            let found = self
                .element::<Value<'v>>(1)
                .and_then(|(vector, index)| vector.get::<Value<'v>>(index));
            if found.is_some_and(Value::is_null) {
                let seen = &self.frame.instr().seen;
                seen.set(Seen(seen.get()).with(None, false).0);
                return self.generic();
            }
            self.get::<Value<'v>>()
        }
    }

    #[inline(always)]
    unsafe fn set<T: Word<'v>>(&mut self) -> Step {
        // SAFETY: the form was chosen for an operand that is a `T`.
        unsafe {
            let element = T::from_bits(self.frame.read(self.operand(2)));
            if !self
                .element::<T>(0)
                .is_some_and(|(vector, index)| vector.set(&self.vm.heap, index, element))
            {
                cold_path();
                return self.observe();
            }
        }
        self.advance()
    }

    #[inline(always)]
    unsafe fn observe(&mut self) -> Step {
        // SAFETY: the frame is current, and these ops have handlers.
        unsafe {
            observe(self.frame);
            self.generic()
        }
    }

    /// The word of the static at operand `position`.
    #[inline(always)]
    unsafe fn static_word(&self, position: usize) -> *mut u64 {
        // SAFETY: a static is a constant that points to a vector of one word.
        unsafe {
            let cell = *self.frame.constant(self.operand(position)).cast::<*const u8>();
            *cell.offset(pct_heap::layout::VECTOR_DATA as isize).cast()
        }
    }

    #[inline(always)]
    unsafe fn copy(&mut self, from: *const u64, to: *mut u64) -> Step {
        // SAFETY: both words are of one bank, and the write needs no barrier.
        unsafe { *to = *from };
        self.advance()
    }
}

/// Notes what the instruction's aggregate is, for the JIT, and quickens the instruction for it.
///
/// # Safety
/// `frame` is current, and its instruction started in [`Form::Observe`].
#[inline(never)]
unsafe fn observe(frame: Frame) {
    // SAFETY: passed on from the caller.
    let instr = unsafe { frame.instr() };
    if instr.op == Op::SetStatic {
        return instr.quicken(if instr.bank(1).holds_references() {
            Form::Generic
        } else {
            Form::SetRawStatic
        });
    }
    let (aggregate, element) =
        if matches!(instr.op, Op::SetKeyed | Op::Push) { (0, 2) } else { (1, 0) };
    let keyed = matches!(instr.op, Op::GetKeyed | Op::SetKeyed | Op::Descend);
    let plain = instr.operands[aggregate] > 0 && (!keyed || instr.bank(aggregate + 1) == Bank::I);
    // SAFETY: these operands are live, and the first is a PMC.
    let (value, key) = unsafe {
        let key = if keyed { frame.read(instr.operands[aggregate + 1]) } else { 0 };
        (Value::from_bits(frame.read(instr.operands[aggregate])), key)
    };
    let vector = value.object().and_then(|object| object.vector()).filter(|_| plain);
    let in_range = vector.is_some_and(|vector| !keyed || key < vector.len() as u64);
    instr.seen.set(Seen(instr.seen.get()).with(vector.map(Vector::shape), in_range).0);
    let [get, set] = match (vector.map(Vector::shape), instr.bank(element)) {
        (Some(Shape::Values), _) if instr.op == Op::Descend => [Form::Descend; 2],
        _ if !keyed => [Form::Generic; 2],
        (Some(Shape::Bits), Bank::I) => [Form::GetBit, Form::SetBit],
        (Some(Shape::Ints), Bank::I) => [Form::GetInt, Form::SetInt],
        (Some(Shape::Nums), Bank::N) => [Form::GetNum, Form::SetNum],
        (Some(Shape::Texts), Bank::S) => [Form::GetText, Form::SetText],
        (Some(Shape::Values), Bank::P) => [Form::GetValue, Form::SetValue],
        _ => [Form::Generic; 2],
    };
    let form = if instr.op == Op::SetKeyed { set } else { get };
    // The generic form observes no more, so the JIT must not rely on what has been seen.
    if form == Form::Generic {
        instr.seen.set(Seen(instr.seen.get()).with(None, false).0);
    }
    instr.quicken(form);
}
