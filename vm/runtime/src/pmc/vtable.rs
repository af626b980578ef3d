//! What a type of PMC can do.

use pct_bytecode::Bank;
use pct_heap::{Handle, Object, Text, Value};

use super::Type;
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

/// The result of a vtable function, or `None` if the type does not have it.
pub(crate) type Reply<T> = Result<Option<T>>;

/// A method written in Rust. It takes its invocant and then its arguments.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// One with positional arguments and at most one result.
    Leaf(for<'v> fn(&'v Vm, Value<'v>, &[Datum<'v>]) -> Result<Option<Datum<'v>>>),
    /// One with any arguments and results.
    General(for<'v> fn(&'v Vm, Value<'v>, Values<'v>) -> Result<Values<'v>>),
    /// One that calls back into the program too often to use [`Vm::ask`]. It gives its invocant.
    Reentrant(fn(&mut Vm, &Handle, &[Handle]) -> Result<()>),
}

/// Something to call.
#[derive(Clone, Copy)]
pub(crate) enum Callee<'v> {
    Native(Method),
    Pmc(Value<'v>),
}

/// The operators that a type can define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulus,
    Pow,
    Concatenate,
    Repeat,
    Neg,
    Absolute,
    Increment,
    Decrement,
}

impl Operator {
    /// The name of its vtable function in Parrot, without `i_` or a type.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Subtract => "subtract",
            Self::Multiply => "multiply",
            Self::Divide => "divide",
            Self::FloorDivide => "floor_divide",
            Self::Modulus => "modulus",
            Self::Pow => "pow",
            Self::Concatenate => "concatenate",
            Self::Repeat => "repeat",
            Self::Neg => "neg",
            Self::Absolute => "absolute",
            Self::Increment => "increment",
            Self::Decrement => "decrement",
        }
    }
}

/// What two PMCs are compared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Natural,
    Numbers,
    Strings,
}

/// The behaviour of one type. Keys and elements are [`Datum`]s, so one function serves where
/// Parrot has one for each pair of register types.
///
/// Converting a PMC may run an override, after which the whole op runs again: see [`Vm::ask`]. So
/// a function does all its converting before it changes anything.
#[allow(unused_variables)]
pub(crate) trait Vtable: Sync {
    /// A new PMC of type `class`.
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(None)
    }

    /// The built-in type that `class` descends from.
    fn parent(&self, class: Type) -> Option<Type> {
        None
    }

    /// The roles that `does` finds.
    fn roles(&self, class: Type) -> &'static [&'static str] {
        &[]
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[]
    }

    /// Whether `copy` and `morph` may turn it into something else.
    fn can_change(&self) -> bool {
        false
    }

    /// Finishes `new` with an argument.
    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        self.set_value(vm, this, argument)
    }

    /// A copy that can change separately. By default, a record with the same fields.
    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        let fields: Vec<Value<'v>> =
            (0..this.field_count()).map(|index| this.field(index)).collect();
        Ok(Some(vm.heap.record(this.kind(), &fields)?))
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        self.elements(vm, this)
    }

    fn get_number<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<f64> {
        Ok(self.get_integer(vm, this)?.map(|int| int as f64))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(None)
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(None)
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(self.elements(vm, this)? != Some(0)))
    }

    fn defined<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(true))
    }

    /// What `deref` gives.
    fn get_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(None)
    }

    /// What `setref` does.
    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        Ok(None)
    }

    /// Sets a scalar's value, or an array's size. A PMC here comes from `assign`.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    /// The result of an operator, which is unary if there is no `other`.
    fn operate<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn operate_in_place<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<()> {
        Ok(None)
    }

    /// Negative, zero or positive, as this is less than, equal to or greater than `other`.
    fn compare<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<i64> {
        Ok(None)
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        Ok(None)
    }

    fn hash_value<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(None)
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(None)
    }

    /// The element at `key`, which is bound for a register of `want`: the null PMC if there is none.
    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        Ok(None)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(None)
    }

    fn defined_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        Ok(None)
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        Ok(None)
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        Ok(None)
    }

    fn splice<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        from: Value<'v>,
        offset: i64,
        count: i64,
    ) -> Reply<()> {
        Ok(None)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        Ok(None)
    }

    fn get_attribute<'v>(&self, vm: &'v Vm, this: Object<'v>, name: Text<'v>) -> Reply<Value<'v>> {
        Ok(None)
    }

    fn set_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        name: Text<'v>,
        value: Value<'v>,
    ) -> Reply<()> {
        Ok(None)
    }

    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        Ok(None)
    }

    /// What to call in place of this PMC. It may add to the arguments.
    fn invoke<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        arguments: &mut Values<'v>,
    ) -> Reply<Callee<'v>> {
        Ok(None)
    }
}

/// The vtable of objects that only the VM looks into.
pub(crate) struct Opaque;

impl Vtable for Opaque {}

/// The arguments of a method that takes exactly `N`.
pub(crate) fn exactly<'v, const N: usize>(arguments: &[Datum<'v>]) -> Result<[Datum<'v>; N]> {
    arguments
        .try_into()
        .map_err(|_| error!("wrong number of arguments: {} passed, {N} expected", arguments.len()))
}

/// The argument of a method that takes at most one.
pub(crate) fn optional<T>(arguments: &[T]) -> Result<Option<&T>> {
    match arguments.len() {
        0 | 1 => Ok(arguments.first()),
        count => Err(error!("wrong number of arguments: {count} passed, at most 1 expected")),
    }
}
