//! String: a mutable cell that holds one immutable string.
//!
//! [`Datum::plain`] opens the cell, so most ops never come here. The exception is a cell that
//! holds the null string, as a new one does.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::{as_characters, character, iterator, methods, text_in};
use crate::datum::Datum;
use crate::ops::string;
use crate::pmc::number::{order, tower};
use crate::pmc::vtable::{Comparison, Operator, Reply};
use crate::pmc::{Method, Type, Vtable};
use crate::strings::number;
use crate::vm::Vm;

pub(super) const TEXT: usize = 0;

pub(crate) struct StringCell;

impl Vtable for StringCell {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(vm.heap.record(class as u16, &[Value::NULL])?))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["scalar", "string"]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        methods::METHODS
    }

    fn parent(&self, _: Type) -> Option<Type> {
        Some(Type::scalar)
    }

    fn can_change(&self) -> bool {
        true
    }

    fn get_integer<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        number::parse_int(text_in(this, TEXT)).map(Some)
    }

    fn get_number<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<f64> {
        Ok(Some(number::parse_num(text_in(this, TEXT))))
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(Some(text_in(this, TEXT)))
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        self.get_string(vm, this)
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Datum::Str(text_in(this, TEXT)).to_bool(vm).map(Some)
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        self.set_value(vm, this, value.into())
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        this.set_field(&vm.heap, TEXT, value.to_text(vm)?.into());
        Ok(Some(()))
    }

    fn operate<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<Datum<'v>> {
        tower::operate(vm, this.into(), operator, other).map(Some)
    }

    fn operate_in_place<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<()> {
        tower::operate_in_place(vm, this, operator, other).map(Some)
    }

    fn compare<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<i64> {
        Ok(Some(
            order::partial(vm, Datum::Pmc(this.into()), other, how)?
                .map_or(0, |order| order as i64),
        ))
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        order::equal(vm, this.into(), other, how).map(Some)
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(string::length(text_in(this, TEXT))))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        character(vm, text_in(this, TEXT), key.to_int(vm)?, want).map(Some)
    }

    /// Writes over as many characters as `value` has.
    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let (position, new) = (key.to_int(vm)?, as_characters(vm, value)?);
        let changed = string::replace(vm, text_in(this, TEXT), position, string::length(new), new)?;
        self.set_value(vm, this, changed.into())
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        let length = string::length(text_in(this, TEXT));
        Ok(Some((-length..length).contains(&key.to_int(vm)?)))
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        iterator::over(vm, text_in(this, TEXT).into()).map(Some)
    }
}
