//! Why execution stopped, inside the VM and as its host sees it.

use std::sync::Arc;

use pct_heap::{Handle, OutOfMemory};

use crate::Fault;
use crate::replay::{Question, Service};

pub(crate) type Result<T, E = Throw> = std::result::Result<T, E>;

/// Makes a [`Throw`] of an error with a formatted message, after its [`Fault`] and a colon unless
/// it is an invalid operation.
macro_rules! error {
    ($fault:ident: $($message:tt)*) => { $crate::error::Throw::error($crate::Fault::$fault, format_args!($($message)*)) };
    ($($message:tt)*) => { error!(InvalidOperation: $($message)*) };
}

/// What unwinds the stack. It is one word, so that an op's result comes back in registers.
#[derive(Debug)]
pub(crate) struct Throw(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    /// An error of the VM's, which no handler has been offered yet.
    Error(RunError),
    /// An exception object. With `again`, the search goes on from the handler that last had it.
    Raise { exception: Handle, again: bool },
    /// An error that no handler took.
    Uncaught(RunError),
    /// The program is ending, with this status.
    Exit(i32),
    /// A continuation was invoked, with these packed values.
    Resume { resumption: Handle, values: Handle },
    /// The op wants these calls made, and then to run again. If it was converting the packed
    /// results of a call, only that is done again.
    Ask { questions: Vec<Question>, undelivered: Option<Handle> },
    /// The op wants this done, which takes the whole VM, and then to run again.
    Serve(Service),
    /// The op wants to be run again by the interpreter.
    Interpret,
    /// The op wants the stack captured, and then to run again.
    Capture,
}

impl Throw {
    #[cold]
    #[inline(never)]
    pub(crate) fn error(fault: Fault, message: std::fmt::Arguments<'_>) -> Self {
        Cause::Error(RunError {
            fault,
            message: message.to_string(),
            backtrace: Backtrace::default(),
        })
        .into()
    }
}

impl From<Cause> for Throw {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<OutOfMemory> for Throw {
    #[cold]
    fn from(_: OutOfMemory) -> Self {
        error!(AllocationError: "out of memory")
    }
}

/// An error that nothing caught.
#[derive(Clone, Debug)]
pub struct RunError {
    /// Its type.
    pub fault: Fault,
    /// What went wrong.
    pub message: String,
    /// The calls that led to it.
    pub backtrace: Backtrace,
}

impl std::fmt::Display for RunError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for RunError {}

/// A chain of calls, innermost first.
#[derive(Clone, Debug, Default)]
pub struct Backtrace {
    /// The innermost calls.
    pub activations: Vec<Activation>,
    /// How many more there were.
    pub omitted: usize,
}

/// One place in a [`Backtrace`].
#[derive(Clone, Debug)]
pub struct Activation {
    /// The name of the sub.
    pub sub: String,
    /// The instruction's place in the sub.
    pub instruction: u32,
    /// The name of its source file; empty if the position is not known.
    pub file: String,
    /// The text of that file, if the bytecode has it.
    pub source: Option<Arc<str>>,
    /// The line, from 1; 0 if it is not known.
    pub line: u32,
    /// The column, from 1; 0 if it is not known.
    pub column: u32,
    /// How many frames in a row were at this place.
    pub count: usize,
}
