//! How an op calls guest code without a nested run loop.
//!
//! An op that needs a sub's result *asks* for it, which unwinds the op like an error. The run loop
//! pushes a frame for the sub, and when that returns, runs the op again from its start. This time
//! the same question is answered from a log. So an override can throw, yield or recurse as any sub
//! can, and no Rust code is ever suspended holding values.
//!
//! The price is one rule: an op changes nothing until it has asked all that it will, or else does
//! so inside [`Vm::once`].

use pct_heap::Value;

use crate::binding::Values;
use crate::error::Result;
use crate::vm::Vm;

impl Vm {
    /// The positional results of calling `callee`, which may be anything invokable.
    pub(crate) fn ask<'v>(
        &'v self,
        callee: Value<'v>,
        arguments: Values<'v>,
    ) -> Result<Values<'v>> {
        let _ = (callee, arguments);
        Err(error!(Unimplemented: "calling a sub from an op is not supported yet"))
    }

    /// What `work` gives. It runs only the first time, however often the op does. It must not ask.
    pub(crate) fn once<'v>(
        &'v self,
        work: impl FnOnce() -> Result<Value<'v>>,
    ) -> Result<Value<'v>> {
        work()
    }

    /// Maps `items` through `work`, asking all their questions together. Asking one at a time
    /// would run the op once for each item.
    pub(crate) fn each<T, U>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl FnMut(T) -> Result<U>,
    ) -> Result<Vec<U>> {
        items.map(work).collect()
    }
}
