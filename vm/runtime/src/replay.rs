//! How an op calls guest code without a nested run loop.
//!
//! An op that needs a sub's result *asks* for it, which unwinds the op like an error. The run loop
//! pushes a frame for the sub, and when that returns, runs the op again from its start. This time
//! the same question is answered from a log. So an override can throw, yield or recurse as any sub
//! can, and no Rust code is ever suspended holding values.
//!
//! The price is one rule: an op changes nothing until it has asked all that it will, or else does
//! so inside [`Vm::once`].

use std::cell::{Cell, RefCell};

use pct_heap::{Handle, Shape, Value, Vector};

use crate::binding::Values;
use crate::datum::Datum;
use crate::error::{Cause, Result};
use crate::pmc::Type;
use crate::vm::{Vm, vector};

/// A log holds a mark and then a result for each entry. The mark is one of these, or else the
/// invocant of a question that was asked along with others, and so may turn out not to be needed.
const ANSWER: u32 = 0;
const ONCE: u32 = 1;

/// The log of the op that is running.
#[derive(Default)]
pub(crate) struct Replay {
    log: RefCell<Option<Handle>>,
    /// Whether there is a log. Every op tests this as it ends.
    active: Cell<bool>,
    /// How much of the log has been used.
    used: Cell<usize>,
    /// Whether an earlier question of this op is still to be answered.
    waiting: Cell<bool>,
}

/// A call that an op wants made.
#[derive(Debug)]
pub(crate) struct Question {
    pub(crate) callee: Handle,
    /// The [packed](Values::pack) arguments.
    pub(crate) arguments: Handle,
    /// What goes in the log before the answer.
    pub(crate) mark: Handle,
}

/// Work that an op cannot do itself, because it loads or runs code.
pub(crate) struct Service(Box<Work>);

type Work = dyn FnOnce(&mut Vm) -> Result<Handle>;

impl std::fmt::Debug for Service {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Service")
    }
}

impl Replay {
    /// Forgets the log, because the op is over.
    #[inline]
    pub(crate) fn finish(&self) {
        if self.active.get() {
            self.set_log(None);
        }
    }

    /// Goes back to the start of the log, for the op to run again.
    pub(crate) fn rewind(&self) {
        self.used.set(0);
    }

    #[inline(never)]
    pub(crate) fn set_log(&self, log: Option<Handle>) -> Option<Handle> {
        self.active.set(log.is_some());
        self.used.set(0);
        self.log.replace(log)
    }
}

impl Vm {
    /// What `callee` returns, as one PMC, which is null if it returns nothing. It may be anything
    /// invokable.
    pub(crate) fn ask<'v>(
        &'v self,
        callee: Value<'v>,
        arguments: Values<'v>,
    ) -> Result<Values<'v>> {
        let invocant = if let Some(&Datum::Pmc(first)) = arguments.positional.first() {
            first
        } else {
            callee
        };
        if let Some(answer) =
            self.recall(|mark| mark == Value::small(ANSWER) || mark == invocant)?
        {
            return Ok(Values::from_iter([answer.into()]));
        }
        let mark = if self.replay.waiting.get() { invocant } else { Value::small(ANSWER) };
        let [callee, arguments, mark] =
            [callee, arguments.pack(self)?, mark].map(|part| self.heap.hold(part));
        Err(Cause::Ask { questions: vec![Question { callee, arguments, mark }], undelivered: None }
            .into())
    }

    /// What `work` gives. It runs only the first time, however often the op does. It must not ask.
    pub(crate) fn once<'v>(
        &'v self,
        work: impl FnOnce() -> Result<Value<'v>>,
    ) -> Result<Value<'v>> {
        if let Some(result) = self.recall(|mark| mark == Value::small(ONCE))? {
            return Ok(result);
        } else if self.replay.waiting.get() {
            return Err(Cause::Ask { questions: Vec::new(), undelivered: None }.into());
        }
        let (result, log) = (work()?, self.log()?);
        log.push(&self.heap, Value::small(ONCE))?;
        log.push(&self.heap, result)?;
        self.replay.used.set(log.len());
        Ok(result)
    }

    /// What `work` gives, which the run loop does once, with the whole VM.
    pub(crate) fn request(
        &self,
        work: impl FnOnce(&mut Vm) -> Result<Handle> + 'static,
    ) -> Result<Value<'_>> {
        self.recall(|mark| mark == Value::small(ONCE))?
            .ok_or_else(|| Cause::Serve(Service(Box::new(work))).into())
    }

    /// Does what an op has requested, and logs the result for it.
    pub(crate) fn serve(&mut self, Service(work): Service) -> Result<()> {
        let result = work(self)?;
        self.log()?.push(&self.heap, Value::small(ONCE))?;
        self.log()?.push(&self.heap, result.get(&self.heap))?;
        Ok(())
    }

    /// Maps `items` through `work`, asking all their questions together. Asking one at a time
    /// would run the op once for each item.
    pub(crate) fn each<T, U>(
        &self,
        items: impl Iterator<Item = T>,
        mut work: impl FnMut(T) -> Result<U>,
    ) -> Result<Vec<U>> {
        let (mut results, mut all) = (Vec::new(), Vec::new());
        let was_waiting = self.replay.waiting.get();
        let mut failure = None;
        for item in items {
            match work(item) {
                Ok(result) => results.push(result),
                Err(mut throw) => match &mut *throw.0 {
                    Cause::Ask { questions, .. } if !questions.is_empty() => {
                        all.append(questions);
                        self.replay.waiting.set(true);
                    }
                    _ => {
                        failure = Some(throw);
                        break;
                    }
                },
            }
        }
        self.replay.waiting.set(was_waiting);
        match failure {
            // What failed will fail again, after the calls that come before it have been made.
            _ if !all.is_empty() => Err(Cause::Ask { questions: all, undelivered: None }.into()),
            Some(throw) => Err(throw),
            None => Ok(results),
        }
    }

    /// The running op's log, made if it has none.
    pub(crate) fn log(&self) -> Result<Vector<'_>> {
        if let Some(log) = &*self.replay.log.borrow() {
            return Ok(vector(log.get(&self.heap)));
        }
        let log = Vector::new(&self.heap, Shape::Values, Type::Internal as u16)?;
        self.replay.set_log(Some(self.heap.hold(log.object().into())));
        Ok(log)
    }

    /// The next result in the log, if its mark `fits`. If the op has taken another course this
    /// time, the rest of the log is of no use.
    fn recall<'v>(&'v self, fits: impl Fn(Value<'v>) -> bool) -> Result<Option<Value<'v>>> {
        if !self.replay.active.get() {
            return Ok(None);
        }
        let (log, used) = (self.log()?, self.replay.used.get());
        if log.get(used).is_some_and(fits) {
            self.replay.used.set(used + 2);
            return Ok(log.get(used + 1));
        }
        log.resize(&self.heap, used)?;
        Ok(None)
    }
}
