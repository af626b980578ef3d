//! Subs, continuations, contexts, exceptions and the interpreter.

pub(crate) mod checks;
pub(crate) mod context;
pub(crate) mod continuation;
pub(crate) mod exception;
pub(crate) mod handler;
pub(crate) mod interpreter;
pub(crate) mod lexpad;
pub(crate) mod trace;
pub(crate) mod unit;

use std::cell::{Cell, OnceCell, RefCell};

use pct_heap::{Handle, Object, Value};

use crate::pmc::{self, Type};
pub(crate) mod sub;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Sub: sub::SubVtable,
            Coroutine: sub::SubVtable,
            Continuation: control::continuation::Continuation,
            CallContext: control::context::CallContext,
            IMCCompiler: control::unit::Compiler,
            PackfileView: control::unit::PackfileView,
            LexPad: control::lexpad::LexPad,
            LexInfo: control::lexpad::LexInfo,
            Exception: control::exception::Exception,
            ExceptionHandler: control::handler::ExceptionHandler,
            ParrotInterpreter: control::interpreter::ParrotInterpreter,
        }
    };
}
pub(super) use types;

/// What an interpreter remembers about control.
#[derive(Default)]
pub(crate) struct State {
    /// The hash that `compreg` reads and writes.
    compilers: OnceCell<Handle>,
    /// The PackfileView of each unit that has been looked at.
    views: RefCell<foldhash::HashMap<usize, Handle>>,
    /// The program's arguments.
    pub(crate) argv: Option<Handle>,
    /// Whether any call has turned a check or a warning on or off.
    has_checks: Cell<bool>,
    /// Whether a call's results must match what receives them.
    pub(crate) counts_results: Cell<bool>,
    /// Whether a call's arguments need not.
    pub(crate) ignores_argument_counts: Cell<bool>,
}

/// The record of `value` if it is of type `class`, or is an instance of a subclass of that.
fn built_in(value: Value<'_>, class: Type) -> Option<Object<'_>> {
    pmc::resolve(pmc::object::instance::delegate(value)).filter(|this| Type::of(*this) == class)
}
