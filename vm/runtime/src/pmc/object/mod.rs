//! Classes, objects, roles, namespaces and multiple dispatch.

pub(crate) mod namespace;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
        }
    };
}
pub(super) use types;

use pct_heap::{Text, Value};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{Callee, Type};
use crate::vm::Vm;

/// The method of `value` that is called `name`.
pub(crate) fn find_method<'v>(
    _: &'v Vm,
    value: Value<'v>,
    name: Text<'v>,
) -> Result<Option<Callee<'v>>> {
    Ok(Type::of_value(value)
        .and_then(|class| class.method(&crate::strings::as_str(name)))
        .map(Callee::Native))
}

/// A number or a string in the type that the running sub's language maps its box to, if it does.
#[inline]
pub(crate) fn mapped_box<'v>(_: &'v Vm, _: Datum<'v>) -> Result<Option<Value<'v>>> {
    Ok(None)
}

/// What an interpreter remembers about objects.
#[derive(Default)]
pub(crate) struct State {}
