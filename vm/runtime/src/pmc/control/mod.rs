//! Subs, continuations, contexts, exceptions and the interpreter.

pub(crate) mod interpreter;
pub(crate) mod sub;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Sub: sub::SubVtable,
            Continuation: sub::ContinuationVtable,
            ParrotInterpreter: control::interpreter::ParrotInterpreter,
        }
    };
}
pub(super) use types;
