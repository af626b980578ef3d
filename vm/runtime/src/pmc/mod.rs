//! PMCs: the built-in types, and the vtables that give them their behaviour.
//!
//! An object's `kind` is its [`Type`]. Any scalar, array or hash can change type in place. A
//! scalar is a record of one immutable value, so it needs only a new header; anything larger is
//! made elsewhere and left behind the first word of a [`Type::Moved`] record, which [`resolve`]
//! sees through.

pub(crate) mod array;
mod handle;
pub(crate) mod hash;
mod iterator;
pub(crate) mod namespace;
mod scalar;
mod sort;
pub(crate) mod sub;
mod vtable;

use pct_heap::{Object, Shape, Unpacked, Value};

pub(crate) use self::handle::stream_of;
pub(crate) use self::iterator::iterate;
pub(crate) use self::vtable::{Method, Vtable};
use crate::datum::Datum;
use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

macro_rules! types {
    ($($name:ident: $vtable:expr,)*) => {
        /// The built-in types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub(crate) enum Type { $($name,)* }

        impl Type {
            const ALL: &[Type] = &[$(Type::$name,)*];

            pub(crate) fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }

            fn with_name(name: &[u8]) -> Option<Self> {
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

types! {
    Integer: scalar::Scalar,
    Float: scalar::Scalar,
    String: scalar::Scalar,
    Boolean: scalar::Scalar,
    Undef: scalar::Scalar,
    FixedIntegerArray: array::Array::fixed(Shape::Ints),
    FixedFloatArray: array::Array::fixed(Shape::Nums),
    FixedStringArray: array::Array::fixed(Shape::Texts),
    FixedPMCArray: array::Array::fixed(Shape::Values),
    FixedBooleanArray: array::Array::fixed(Shape::Bits),
    ResizableIntegerArray: array::Array::resizable(Shape::Ints),
    ResizableFloatArray: array::Array::resizable(Shape::Nums),
    ResizableStringArray: array::Array::resizable(Shape::Texts),
    ResizablePMCArray: array::Array::resizable(Shape::Values),
    ResizableBooleanArray: array::Array::resizable(Shape::Bits),
    Hash: hash::HashVtable,
    ArrayIterator: iterator::Iterator,
    HashIterator: iterator::Iterator,
    Sub: sub::SubVtable,
    Continuation: sub::ContinuationVtable,
    FileHandle: handle::FileHandle,
    ParrotInterpreter: handle::ParrotInterpreter,
    Key: vtable::Opaque,
    Moved: vtable::Opaque,
    Internal: vtable::Opaque,
}

impl Type {
    /// The type of a record or a vector.
    #[inline]
    pub(crate) fn of(object: Object<'_>) -> Self {
        match object.shape() {
            Shape::Int | Shape::Num | Shape::Text => Self::Internal,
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
        self as u16 <= Self::Boolean as u16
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

    fn can_change(self) -> bool {
        self as u16 <= Self::Hash as u16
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
        Some(class) => error!("{operation}() not implemented in class '{}'", class.name()),
        None => error!("Null PMC access in {operation}()"),
    }
}

/// Makes `target` take the place of `fresh`, which nothing else may refer to. Gives what the
/// register should hold afterwards: an immutable target cannot change, so it is replaced.
pub(crate) fn turn_into<'v>(vm: &'v Vm, target: Value<'v>, fresh: Value<'v>) -> Result<Value<'v>> {
    let Unpacked::Object(object) = target.unpack() else {
        return if target.is_null() { Err(lacks(target, "morph")) } else { Ok(fresh) };
    };
    if !Type::of_value(target).is_some_and(Type::can_change) {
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

/// The method of `value` that is called `name`.
pub(crate) fn find_method(value: Value<'_>, name: &str) -> Option<Method> {
    Type::of_value(value)?.vtable().method(name)
}
