//! PMCs: the built-in types, and the vtables that give them their behaviour.
//!
//! An object's `kind` is its [`Type`]. Any scalar, array or hash can change type in place. A
//! scalar is a record of one immutable value, so it needs only a new header; anything larger is
//! made elsewhere and left behind the first word of a [`Type::Moved`] record, which [`resolve`]
//! sees through.

pub(crate) mod aggregate;
pub(crate) mod control;
pub(crate) mod number;
pub(crate) mod object;
pub(crate) mod string;
pub(crate) mod system;
pub(crate) mod vtable;

use pct_heap::{Object, Unpacked, Value};

pub(crate) use self::aggregate::{array, hash};
pub(crate) use self::control::sub;
pub(crate) use self::object::namespace;
pub(crate) use self::vtable::{Callee, Method, Vtable};
use crate::datum::Datum;
use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

/// Each family's `types` macro adds its own types, and hands the list to the next family.
macro_rules! define_types {
    ([] $($name:ident: $vtable:expr,)*) => {
        /// The built-in types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        #[allow(non_camel_case_types, reason = "a variant is spelt as programs name the type")]
        pub(crate) enum Type { $($name,)* }

        impl Type {
            pub(crate) const ALL: &[Type] = &[$(Type::$name,)*];

            pub(crate) fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }

            pub(crate) fn with_name(name: &[u8]) -> Option<Self> {
                $(if name == stringify!($name).as_bytes() { return Some(Self::$name); })*
                None
            }

            #[inline]
            pub(crate) fn vtable(self) -> &'static dyn Vtable {
                const VTABLES: &[&dyn Vtable] = &[$(&$vtable,)*];
                VTABLES[self as usize]
            }
        }
    };
}

mod last {
    pub(super) use define_types as types;
}

number::types! {
    [string aggregate object control system last]
    Moved: vtable::Opaque,
    Internal: vtable::Opaque,
}

impl Type {
    /// The type of a record or a vector.
    #[inline]
    pub(crate) fn of(object: Object<'_>) -> Self {
        match object.shape() {
            pct_heap::Shape::Int | pct_heap::Shape::Num | pct_heap::Shape::Text => Self::Internal,
            _ => Self::ALL[usize::from(object.kind())],
        }
    }

    /// The type that `value` acts as. An immutable value acts as the scalar that could hold it.
    pub(crate) fn of_value(value: Value<'_>) -> Option<Self> {
        match value.unpack() {
            Unpacked::Null => None,
            Unpacked::Object(_) => resolve(value).map(Self::of),
            _ => Some(Self::holding(Datum::Pmc(value).plain())),
        }
    }

    /// The scalar type for a number or a string.
    #[inline]
    pub(crate) fn holding(plain: Datum<'_>) -> Self {
        match plain {
            Datum::Int(_) => Self::Integer,
            Datum::Num(_) => Self::Float,
            Datum::Str(_) => Self::String,
            Datum::Pmc(_) => Self::Undef,
        }
    }

    /// Whether the first field of such an object is the immutable value that it stands for.
    #[inline]
    pub(crate) fn holds_scalar(self) -> bool {
        matches!(self, Self::Integer | Self::Float | Self::Boolean | Self::String)
    }

    /// The type that a string, or a path of one string, names.
    #[inline]
    pub(crate) fn named(name: Datum<'_>) -> Option<Self> {
        let name = match name {
            Datum::Pmc(path) => path
                .object()
                .filter(|key| Self::of(*key) == Self::Key && key.field_count() == 1)
                .map_or(name, |key| key.field(0).into()),
            _ => name,
        };
        let Datum::Str(text) = name.plain() else { return None };
        Self::with_name(&strings::bytes(text))
    }

    /// This type, and then the built-in types that it descends from.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.vtable().parent(*class))
    }
}

/// The record or vector that does the work of `value`.
#[inline]
pub(crate) fn resolve(value: Value<'_>) -> Option<Object<'_>> {
    let Unpacked::Object(object) = value.unpack() else { return None };
    if object.kind() == Type::Moved as u16 { object.field(0).object() } else { Some(object) }
}

/// Hands `value` and its vtable to `operation`, which is called `name` in errors. The operation
/// gives `None` if the type does not have it.
#[inline]
pub(crate) fn send<'v, T>(
    value: Value<'v>,
    name: &str,
    operation: impl FnOnce(&'static dyn Vtable, Object<'v>) -> Result<Option<T>>,
) -> Result<T> {
    match resolve(value) {
        Some(this) => operation(Type::of(this).vtable(), this)?,
        None => None,
    }
    .ok_or_else(|| lacks(value, name))
}

/// The error for an operation that `value` does not have.
#[cold]
pub(crate) fn lacks(value: Value<'_>, operation: &str) -> crate::error::Throw {
    match Type::of_value(value) {
        Some(class) => {
            error!(IllInherit: "{operation}() not implemented in class '{}'", class.name())
        }
        None => error!(NullRegAccess: "Null PMC access in {operation}()"),
    }
}

/// Makes `target` take the place of `fresh`, which nothing else may refer to. Gives what the
/// register should hold afterwards: an immutable target cannot change, so it is replaced.
pub(crate) fn turn_into<'v>(vm: &'v Vm, target: Value<'v>, fresh: Value<'v>) -> Result<Value<'v>> {
    let Unpacked::Object(object) = target.unpack() else {
        return if target.is_null() { Err(lacks(target, "morph")) } else { Ok(fresh) };
    };
    system::read_only::check(target, "morph")?;
    if !Type::of_value(target).is_some_and(|class| class.vtable().can_change()) {
        return Err(lacks(target, "morph"));
    }
    match (Type::of_value(fresh), resolve(fresh)) {
        (None, _) => return Err(lacks(fresh, "morph")),
        (Some(class), None) => object.turn_into(&vm.heap, class as u16, fresh),
        (Some(class), Some(cell)) if class.holds_scalar() || class == Type::Undef => {
            object.turn_into(&vm.heap, class as u16, cell.field(0));
        }
        (Some(_), Some(larger)) => object.turn_into(&vm.heap, Type::Moved as u16, larger.into()),
    }
    Ok(target)
}
