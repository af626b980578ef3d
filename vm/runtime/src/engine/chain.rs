//! The call chain, as ops may see it: every frame of every run, on a stack or captured.

use pct_heap::{Value, Word};

use super::frame::Frame;
use super::stack::frames;
use crate::error::{Cause, Result};
use crate::vm::Vm;

/// One call that has not returned.
#[derive(Clone, Copy)]
pub(crate) struct Call<'v> {
    pub(crate) routine: u32,
    /// The instruction that it is at.
    pub(crate) index: u32,
    /// Its CallContext, or null if its routine needs none.
    pub(crate) context: Value<'v>,
}

impl Vm {
    /// The CallContext of the running op's frame, or null. A routine has one if it has lexicals,
    /// an outer sub, or an op whose effect is `Walks`.
    #[inline]
    pub(crate) fn context(&self) -> Value<'_> {
        // SAFETY: the frame is the running op's.
        unsafe { self.context_of(self.engine.frame.get()) }
    }

    /// # Safety
    /// `frame` is on a live stack.
    #[inline]
    unsafe fn context_of(&self, frame: Frame) -> Value<'_> {
        // SAFETY: a context's slot is written on entry and always live, and such a routine is never inlined.
        unsafe {
            frame
                .code(self)
                .plan
                .context
                .map_or(Value::NULL, |slot| Value::from_bits(*frame.base.add(slot as usize)))
        }
    }

    /// The calls that have not returned, from the running op's outward. Machine code keeps no whole
    /// chain, so under it this has the interpreter run the op again.
    pub(crate) fn calls(&self) -> Result<impl Iterator<Item = Call<'_>>> {
        if self.engine.is_native.get() {
            return Err(Cause::Interpret.into());
        }
        let depths = (0..self.engine.stacks.len()).rev();
        Ok(depths.flat_map(|depth| self.calls_of_run(depth)))
    }

    /// The calls of the run at `depth`. The innermost run's top frame must be the engine's.
    pub(super) fn calls_of_run(&self, depth: usize) -> impl Iterator<Item = Call<'_>> {
        let stack = &self.engine.stacks[depth];
        let top = if depth + 1 == self.engine.stacks.len() {
            self.engine.frame.get()
        } else {
            stack.top.get()
        };
        // SAFETY: each is the top frame of its stack, and `below` is a value and a root.
        let (on_stack, below) = unsafe {
            let call = |frame: Frame| Call {
                routine: frame.instr().routine,
                index: frame.code(self).index(frame).unwrap_or(0),
                context: self.context_of(frame),
            };
            (frames(top).map(call), Value::from_bits(stack.below.get()))
        };
        on_stack
            .chain(self.captured_calls(below))
            .filter(|call| Some(call.routine) != self.engine.interruption)
    }

    /// The resumption that the running op's frame returns to, or null if there is none. The stack
    /// is captured first, after which the op runs again.
    pub(crate) fn return_resumption(&self) -> Result<Value<'_>> {
        match self.engine.frame.get().base == self.engine.shared.get() {
            true => Ok(self.below()),
            false => Err(Cause::Capture.into()),
        }
    }
}
