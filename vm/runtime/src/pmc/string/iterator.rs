//! StringIterator: a cursor between the characters that a string had when it was made.
//!
//! `shift` takes the character after the cursor and `pop` the one before it.

use pct_bytecode::Bank;
use pct_heap::{Object, Value};

use super::{character, count_in, set_count, text_in};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::pmc::vtable::Reply;
use crate::pmc::{Type, Vtable};
use crate::vm::Vm;

const TEXT: usize = 0;
const CURSOR: usize = 1;
/// 1 if it was started from the end.
const BACKWARD: usize = 2;

/// The arguments of `set` that restart an iterator, as `iterator.pasm` names them.
const FROM_START: i64 = 0;
const FROM_END: i64 = 4;

/// An iterator over the characters of `string`.
pub(crate) fn over<'v>(vm: &'v Vm, string: Datum<'v>) -> Result<Value<'v>> {
    let fields = [string.to_text(vm)?.into(), Value::small(0), Value::small(0)];
    Ok(vm.heap.record(Type::StringIterator as u16, &fields)?.into())
}

/// The character at `offset` from the cursor.
#[inline]
fn peek<'v>(vm: &'v Vm, this: Object<'v>, offset: i64, want: Bank) -> Result<Datum<'v>> {
    let text = text_in(this, TEXT);
    let place = count_in(this, CURSOR)
        .checked_add_signed(offset as isize)
        .filter(|&place| place < text.len());
    character(vm, text, place.ok_or_else(finished)? as i64, want)
}

/// How many characters are ahead, in the direction that it was started in.
#[inline]
fn remaining(this: Object<'_>) -> usize {
    let cursor = count_in(this, CURSOR);
    if count_in(this, BACKWARD) == 1 { cursor } else { text_in(this, TEXT).len() - cursor }
}

/// Moves over one character. An iterator that has finished does not turn back.
#[inline]
fn step<'v>(vm: &'v Vm, this: Object<'v>, forward: bool, want: Bank) -> Reply<Datum<'v>> {
    if remaining(this) == 0 {
        return Err(finished());
    }
    let (next, cursor) =
        (peek(vm, this, if forward { 0 } else { -1 }, want)?, count_in(this, CURSOR));
    set_count(vm, this, CURSOR, if forward { cursor + 1 } else { cursor - 1 }).map(|()| Some(next))
}

#[cold]
fn finished() -> Throw {
    error!(OutOfBounds: "StopIteration")
}

pub(crate) struct Characters;

impl Vtable for Characters {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Ok(over(vm, Datum::zero(Bank::S))?.object())
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::Iterator)
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["iterator"]
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        this.set_field(&vm.heap, TEXT, argument.to_text(vm)?.into());
        Ok(Some(()))
    }

    fn get_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Datum::Str(text_in(this, TEXT)).to_pmc(vm).map(Some)
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let (cursor, backward) = match value.to_int(vm)? {
            FROM_START => (0, 0),
            FROM_END => (text_in(this, TEXT).len(), 1),
            _ => return Err(error!("Wrong direction for StringIterator")),
        };
        set_count(vm, this, BACKWARD, backward)?;
        set_count(vm, this, CURSOR, cursor).map(Some)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(remaining(this) as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        peek(vm, this, key.to_int(vm)?, want).map(Some)
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        step(vm, this, true, want)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        step(vm, this, false, want)
    }

    fn get_iter<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(Some(this.into()))
    }
}
