//! A value of any of the four register types, and the conversions between them.
//!
//! Ops, vtables and calls pass these, so each piece of behaviour is written once rather than once
//! for each type.

use pct_bytecode::Bank;
use pct_heap::{Text, Unpacked, Value, Word};

use crate::error::Result;
use crate::pmc::{self, Type};
use crate::strings::{self, number};
use crate::vm::Vm;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Datum<'v> {
    Int(i64),
    Num(Float),
    Str(Text<'v>),
    Pmc(Value<'v>),
}

/// A float as its bits. With only integers and pointers in it, a [`Datum`] travels in two machine
/// registers rather than through memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Float(u64);

impl Float {
    #[inline]
    pub(crate) fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(num: f64) -> Self {
        Self(num.to_bits())
    }
}

impl<'v> Datum<'v> {
    /// What a register of `bank` holds before it is written.
    pub(crate) fn zero(bank: Bank) -> Self {
        [Self::Int(0), 0.0.into(), Self::Str(Text::NULL), Self::Pmc(Value::NULL)][bank as usize]
    }

    pub(crate) fn bank(self) -> Bank {
        match self {
            Self::Int(_) => Bank::I,
            Self::Num(_) => Bank::N,
            Self::Str(_) => Bank::S,
            Self::Pmc(_) => Bank::P,
        }
    }

    /// This as a record's field, from which [`Self::from_field`] gets it back exactly.
    #[inline]
    pub(crate) fn to_field(self, vm: &'v Vm) -> Result<Value<'v>> {
        if let Self::Str(text) = self { Ok(text.into()) } else { self.to_immutable(vm) }
    }

    /// The value of `bank` that `field` holds. A null field is zero.
    #[inline]
    pub(crate) fn from_field(bank: Bank, field: Value<'v>) -> Self {
        match (bank, field.unpack()) {
            (Bank::P, _) => Self::Pmc(field),
            (Bank::I, Unpacked::Int(int)) => Self::Int(int),
            (Bank::N, Unpacked::Num(num)) => num.into(),
            (Bank::S, Unpacked::Text(text)) => Self::Str(text),
            _ => Self::zero(bank),
        }
    }

    /// The number or string that an immutable value or a scalar PMC stands for. Anything else is
    /// left as it is.
    #[inline]
    pub(crate) fn plain(self) -> Self {
        let Self::Pmc(value) = self else { return self };
        let inner = value
            .object()
            .filter(|object| Type::of(*object).holds_scalar())
            .map(|cell| cell.field(0));
        match inner.unwrap_or(value).unpack() {
            Unpacked::Int(int) => Self::Int(int),
            Unpacked::Num(num) => num.into(),
            Unpacked::Text(text) => Self::Str(text),
            Unpacked::Null | Unpacked::Object(_) => self,
        }
    }

    #[inline]
    pub(crate) fn to_int(self, vm: &'v Vm) -> Result<i64> {
        if let Self::Int(int) = self.plain() { Ok(int) } else { self.convert_to_int(vm) }
    }

    fn convert_to_int(self, vm: &'v Vm) -> Result<i64> {
        match self.plain() {
            Self::Int(int) => Ok(int),
            Self::Num(num) => Ok(number::truncate(num.get())),
            Self::Str(text) => number::parse_int(text),
            Self::Pmc(value) => {
                pmc::send(value, "get_integer", |vtable, this| vtable.get_integer(vm, this))
            }
        }
    }

    #[inline]
    pub(crate) fn to_num(self, vm: &'v Vm) -> Result<f64> {
        match self.plain() {
            Self::Num(num) => Ok(num.get()),
            Self::Str(text) => Ok(number::parse_num(text)),
            Self::Int(int) => Ok(int as f64),
            Self::Pmc(value) => {
                pmc::send(value, "get_number", |vtable, this| vtable.get_number(vm, this))
            }
        }
    }

    #[inline]
    pub(crate) fn to_text(self, vm: &'v Vm) -> Result<Text<'v>> {
        if let Self::Str(text) = self { Ok(text) } else { self.convert_to_text(vm) }
    }

    fn convert_to_text(self, vm: &'v Vm) -> Result<Text<'v>> {
        match self.plain() {
            Self::Int(int) => strings::ascii(vm, itoa::Buffer::new().format(int)),
            Self::Num(num) => strings::ascii(vm, &number::format_num(num.get())),
            Self::Str(text) => Ok(text),
            Self::Pmc(value) => {
                pmc::send(value, "get_string", |vtable, this| vtable.get_string(vm, this))
            }
        }
    }

    /// Zero, the empty string and `"0"` are false.
    pub(crate) fn to_bool(self, vm: &'v Vm) -> Result<bool> {
        match self.plain() {
            Self::Int(int) => Ok(int != 0),
            Self::Num(num) => Ok(num.get() != 0.0),
            Self::Str(text) => {
                Ok(text.len() > 1 || text.chars().get(0).is_some_and(|only| only != '0'))
            }
            Self::Pmc(value) => {
                pmc::send(value, "get_bool", |vtable, this| vtable.get_bool(vm, this))
            }
        }
    }

    /// A number or a string as an immutable value.
    #[inline]
    pub(crate) fn to_immutable(self, vm: &'v Vm) -> Result<Value<'v>> {
        Ok(match self {
            Self::Int(int) => Value::int(&vm.heap, int)?,
            Self::Num(num) => Value::num(&vm.heap, num.get())?,
            Self::Str(text) if text.is_null() => strings::ascii(vm, "")?.into(),
            Self::Str(text) => text.into(),
            Self::Pmc(value) => value,
        })
    }

    /// A number or a string in a new Integer, Float or String.
    #[inline]
    pub(crate) fn to_pmc(self, vm: &'v Vm) -> Result<Value<'v>> {
        match self {
            Self::Pmc(value) => Ok(value),
            _ if let Some(mapped) = pmc::object::mapped_box(vm, self)? => Ok(mapped),
            _ => Ok(vm.heap.record(Type::holding(self) as u16, &[self.to_immutable(vm)?])?.into()),
        }
    }

    /// Converts this to a value of `bank`.
    pub(crate) fn to_bank(self, vm: &'v Vm, bank: Bank) -> Result<Self> {
        Ok(match bank {
            Bank::I => self.to_int(vm)?.into(),
            Bank::N => self.to_num(vm)?.into(),
            Bank::S => self.to_text(vm)?.into(),
            Bank::P => self.to_pmc(vm)?.into(),
        })
    }

    /// The bits for a register of `bank`.
    #[inline]
    pub(crate) fn to_bits(self, vm: &'v Vm, bank: Bank) -> Result<u64> {
        Ok(match bank {
            Bank::I => self.to_int(vm)?.bits(),
            Bank::N => self.to_num(vm)?.bits(),
            Bank::S => self.to_text(vm)?.bits(),
            Bank::P => self.to_pmc(vm)?.bits(),
        })
    }
}

macro_rules! datum_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl<'v> From<$type> for Datum<'v> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

datum_from!(bool => Int, i64 => Int, f64 => Num, Text<'v> => Str, Value<'v> => Pmc);
