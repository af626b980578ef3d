//! Hashes whose keys are not strings, or whose values are not PMCs.
//!
//! Typed keys and values are stored as immutable values. Hashing and comparing a PMC key may run
//! overrides, so finding an entry comes before any change.

use pct_bytecode::Bank;
use pct_heap::{Value, Word};

use super::{Hash, LAYOUT, hash_of, hash_of_ints};
use crate::datum::Datum;
use crate::error::Result;
use crate::ops;
use crate::pmc::aggregate::{check_depth, converted, number, set_number};
use crate::pmc::{self, Type};
use crate::vm::Vm;

/// What a hash converts its keys and values to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    /// A number from `hash_key_type.pasm`.
    pub(super) keys: u8,
    /// A number from `datatypes.pasm`.
    pub(super) values: u8,
}

/// How keys are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    Ints,
    Strings,
    Pmcs,
    Addresses,
}

const KEYS: [Keys; 7] = {
    use Keys::*;
    [Ints, Strings, Strings, Pmcs, Addresses, Addresses, Strings]
};
const VALUES: [Bank; 4] = [Bank::I, Bank::N, Bank::S, Bank::P];

impl Layout {
    pub(super) const DEFAULT: Self = Self { keys: 2, values: 4 };
    pub(super) const COUNTS_BY_ADDRESS: Self = Self { keys: 5, values: 1 };

    pub(crate) fn bits(self) -> u8 {
        self.keys << 4 | self.values
    }

    pub(crate) fn from_bits(bits: u8) -> Result<Self> {
        Self::DEFAULT.with_keys((bits >> 4).into())?.with_values((bits & 15).into())
    }

    pub(super) fn with_keys(self, keys: i64) -> Result<Self> {
        match u8::try_from(keys) {
            Ok(keys) if usize::from(keys) < KEYS.len() => Ok(Self { keys, ..self }),
            _ => Err(error!(Unimplemented: "Hash: Unknown key type")),
        }
    }

    pub(super) fn with_values(self, values: i64) -> Result<Self> {
        match values {
            1..=4 => Ok(Self { values: values as u8, ..self }),
            _ => Err(error!(Unimplemented: "Hash: unsupported entry_type {values}")),
        }
    }

    #[inline]
    fn key_kind(self) -> Keys {
        KEYS[usize::from(self.keys)]
    }

    /// Whether keys are told apart by what is in them.
    pub(crate) fn hashes_pmcs(self) -> bool {
        self.key_kind() == Keys::Pmcs
    }

    /// Whether the values are PMCs.
    #[inline]
    pub(crate) fn holds_pmcs(self) -> bool {
        self.values == Self::DEFAULT.values
    }

    /// A stored key as a program sees it.
    #[inline]
    pub(crate) fn key(self, stored: Value<'_>) -> Datum<'_> {
        match self.key_kind() {
            Keys::Ints | Keys::Strings => Datum::Pmc(stored).plain(),
            Keys::Pmcs | Keys::Addresses => stored.into(),
        }
    }

    /// A stored value as a program sees it.
    #[inline]
    pub(crate) fn value(self, stored: Value<'_>) -> Datum<'_> {
        if self.holds_pmcs() { stored.into() } else { Datum::Pmc(stored).plain() }
    }

    /// `value` as it is stored.
    #[inline]
    pub(crate) fn store<'v>(self, vm: &'v Vm, value: Datum<'v>) -> Result<Value<'v>> {
        if self.holds_pmcs() {
            return value.to_pmc(vm);
        }
        converted(vm, value, VALUES[usize::from(self.values) - 1])?.to_immutable(vm)
    }
}

/// A key that has been converted and hashed.
#[derive(Clone, Copy)]
pub(crate) struct Hashed<'v> {
    key: Value<'v>,
    hash: u32,
}

fn hash_of_pmc<'v>(vm: &'v Vm, key: Value<'v>) -> Result<u32> {
    let int = match (Datum::Pmc(key).plain(), pmc::resolve(key)) {
        (Datum::Str(text), _) => return Ok(hash_of(text)),
        (Datum::Int(int), _) => Some(int),
        // Adding zero makes the two zeros one.
        (Datum::Num(num), _) => Some((num.get() + 0.0).to_bits() as i64),
        (_, Some(this)) => Type::of(this).vtable().hash_value(vm, this)?,
        (_, None) => None,
    };
    Ok(hash_of_ints([int.unwrap_or(key.bits() as i64)]))
}

impl<'v> Hash<'v> {
    #[inline]
    pub(crate) fn layout(self) -> Layout {
        let bits = number(self.0, LAYOUT) as u8;
        Layout { keys: bits >> 4, values: bits & 15 }
    }

    /// Empties the hash, and gives it another layout.
    pub(super) fn reset(self, vm: &'v Vm, layout: Layout) -> Result<()> {
        self.numbers().for_each(|entry| self.blank(vm, entry));
        set_number(vm, self.0, LAYOUT, layout.bits().into());
        self.rebuild(vm)
    }

    #[inline]
    pub(crate) fn hashed(self, vm: &'v Vm, key: Datum<'v>) -> Result<Hashed<'v>> {
        let (key, hash) = match self.layout().key_kind() {
            Keys::Ints => {
                let int = key.to_int(vm)?;
                (Value::int(&vm.heap, int)?, hash_of_ints([int]))
            }
            Keys::Strings => key.to_text(vm).map(|text| (text.into(), hash_of(text)))?,
            Keys::Pmcs => key.to_pmc(vm).and_then(|key| Ok((key, hash_of_pmc(vm, key)?)))?,
            Keys::Addresses => {
                key.to_pmc(vm).map(|key| (key, hash_of_ints([key.bits() as i64])))?
            }
        };
        if key.is_null() {
            return Err(error!(UnexpectedNull: "hash: can't use null as key"));
        }
        Ok(Hashed { key, hash })
    }

    /// The number of the entry for `key`.
    #[inline]
    pub(crate) fn locate(
        self,
        vm: &'v Vm,
        Hashed { key, hash }: Hashed<'v>,
    ) -> Result<Option<usize>> {
        let kind = self.layout().key_kind();
        let mut outcome = Ok(true);
        let found = self.probe(hash, |entry| {
            let other = self.key_at(entry);
            if other == key || other.is_null() || kind == Keys::Addresses {
                return other == key;
            }
            outcome = match (Datum::Pmc(key).plain(), Datum::Pmc(other).plain()) {
                (Datum::Str(left), Datum::Str(right)) => Ok(left == right),
                (Datum::Int(left), Datum::Int(right)) => Ok(left == right),
                _ if Type::of_value(key) != Type::of_value(other) => Ok(false),
                _ => check_depth().and_then(|()| ops::compare::pmc_eq(vm, key, other.into())),
            };
            !matches!(outcome, Ok(false))
        });
        outcome.map(|_| found.ok())
    }

    #[inline]
    pub(super) fn entry(self, vm: &'v Vm, key: Datum<'v>) -> Result<Option<usize>> {
        self.locate(vm, self.hashed(vm, key)?)
    }

    /// The value for a key of any type.
    #[inline]
    pub(crate) fn read(self, vm: &'v Vm, key: Datum<'v>) -> Result<Option<Datum<'v>>> {
        match key {
            Datum::Str(text) if self.layout() == Layout::DEFAULT && !text.is_null() => {
                Ok(self.get(text).map(Datum::Pmc))
            }
            _ => Ok(self.entry(vm, key)?.map(|entry| self.layout().value(self.value_at(entry)))),
        }
    }

    /// Stores a value of any type for a key of any type.
    #[inline]
    pub(crate) fn write(self, vm: &'v Vm, key: Datum<'v>, value: Datum<'v>) -> Result<()> {
        match key {
            Datum::Str(text) if self.layout() == Layout::DEFAULT && !text.is_null() => {
                self.insert(vm, text, value.to_pmc(vm)?)
            }
            _ => self.put(vm, self.hashed(vm, key)?, self.layout().store(vm, value)?),
        }
    }

    /// Stores a value that already has the hash's type.
    fn put(self, vm: &'v Vm, key: Hashed<'v>, value: Value<'v>) -> Result<()> {
        match self.locate(vm, key)? {
            Some(entry) => self.set_value_at(vm, entry, value),
            None => self.add(vm, key.hash, key.key, value)?,
        }
        Ok(())
    }

    /// Stores a value for a key that was missing, and runs no override. Only a key that has been
    /// converted to a number or a string can have become the same as another meanwhile.
    pub(crate) fn put_unasked(self, vm: &'v Vm, key: Hashed<'v>, value: Value<'v>) -> Result<()> {
        match self.layout().key_kind() {
            Keys::Pmcs => self.add(vm, key.hash, key.key, value),
            _ => self.put(vm, key, value),
        }
    }
}
