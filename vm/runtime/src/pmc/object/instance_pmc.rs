//! The vtable of objects. Each function looks for the override that Parrot names for the types at
//! hand, and otherwise leaves the work to the object's delegate.

use pct_bytecode::Bank;
use pct_heap::{Object, Text, Value};

use super::overrides::{self, Slot, Slot::*};
use super::{Instance, instance, multi};
use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::ops;
use crate::pmc::vtable::{Comparison, Operator, Reply};
use crate::pmc::{self, Callee, Type, Vtable};
use crate::vm::Vm;

pub(crate) struct InstanceVtable;

/// Slots for a key that is a PMC, an integer and a string.
type Keyed = [Slot; 3];

const GET: [Keyed; 4] = [
    [get_integer_keyed, get_integer_keyed_int, get_integer_keyed_str],
    [get_number_keyed, get_number_keyed_int, get_number_keyed_str],
    [get_string_keyed, get_string_keyed_int, get_string_keyed_str],
    [get_pmc_keyed, get_pmc_keyed_int, get_pmc_keyed_str],
];
const SET: [Keyed; 4] = [
    [set_integer_keyed, set_integer_keyed_int, set_integer_keyed_str],
    [set_number_keyed, set_number_keyed_int, set_number_keyed_str],
    [set_string_keyed, set_string_keyed_int, set_string_keyed_str],
    [set_pmc_keyed, set_pmc_keyed_int, set_pmc_keyed_str],
];

fn bank_of(value: Datum<'_>) -> usize {
    (match value {
        Datum::Int(_) => Bank::I,
        Datum::Num(_) => Bank::N,
        Datum::Str(_) => Bank::S,
        Datum::Pmc(_) => Bank::P,
    }) as usize
}

/// The slot that is meant for `key`, and the one that will do in its place.
fn keyed([any, int, string]: Keyed, key: Datum<'_>) -> [Slot; 2] {
    match key {
        Datum::Int(_) => [int, any],
        Datum::Str(_) => [any, string],
        _ => [any, any],
    }
}

/// An operator's slots for each bank of its right operand: to give a result, and to work in place.
fn operator_slots(operator: Operator) -> Option<[[Slot; 4]; 2]> {
    let numeric = |[int, float, any]: [Slot; 3]| [int, float, any, any];
    Some(match operator {
        Operator::Add => [[add_int, add_float, add], [i_add_int, i_add_float, i_add]].map(numeric),
        Operator::Subtract => [
            [subtract_int, subtract_float, subtract],
            [i_subtract_int, i_subtract_float, i_subtract],
        ]
        .map(numeric),
        Operator::Multiply => [
            [multiply_int, multiply_float, multiply],
            [i_multiply_int, i_multiply_float, i_multiply],
        ]
        .map(numeric),
        Operator::Divide => {
            [[divide_int, divide_float, divide], [i_divide_int, i_divide_float, i_divide]]
                .map(numeric)
        }
        Operator::FloorDivide => [
            [floor_divide_int, floor_divide_float, floor_divide],
            [i_floor_divide_int, i_floor_divide_float, i_floor_divide],
        ]
        .map(numeric),
        Operator::Modulus => {
            [[modulus_int, modulus_float, modulus], [i_modulus_int, i_modulus_float, i_modulus]]
                .map(numeric)
        }
        Operator::Repeat => {
            [[repeat_int, repeat, repeat], [i_repeat_int, i_repeat, i_repeat]].map(numeric)
        }
        Operator::Concatenate => [
            [concatenate, concatenate, concatenate_str, concatenate],
            [i_concatenate, i_concatenate, i_concatenate_str, i_concatenate],
        ],
        Operator::Neg => [[neg; 4], [i_neg; 4]],
        Operator::Absolute => [[absolute; 4], [i_absolute; 4]],
        Operator::Increment => [[increment; 4]; 2],
        Operator::Decrement => [[decrement; 4]; 2],
        Operator::Pow => return None,
    })
}

/// One vtable function of one object.
struct Message<'v, 'a> {
    vm: &'v Vm,
    this: Object<'v>,
    /// The slot that is meant, and one that will do if the object has no delegate.
    slots: [Slot; 2],
    arguments: &'a [Datum<'v>],
}

fn message<'v, 'a>(
    vm: &'v Vm,
    this: Object<'v>,
    slot: Slot,
    arguments: &'a [Datum<'v>],
) -> Message<'v, 'a> {
    Message { vm, this, slots: [slot; 2], arguments }
}

impl<'v> Message<'v, '_> {
    /// The `converted` result of an override, or what `otherwise` makes of the delegate.
    fn try_send<T>(
        &self,
        converted: impl FnOnce(Datum<'v>) -> Result<T>,
        otherwise: impl FnOnce(Value<'v>) -> Reply<T>,
    ) -> Reply<T> {
        let call = |slot| overrides::call(self.vm, self.this.into(), slot, self.arguments);
        match (call(self.slots[0])?, Instance(self.this).delegate()) {
            (Some(result), _) => converted(result).map(Some),
            (None, Some(part)) => otherwise(part),
            (None, None) => call(self.slots[1])?.map(converted).transpose(),
        }
    }

    /// The same, where it is an error to have neither.
    fn send<T>(
        &self,
        converted: impl FnOnce(Datum<'v>) -> Result<T>,
        otherwise: impl FnOnce(Value<'v>) -> Result<T>,
    ) -> Reply<T> {
        let reply = self.try_send(converted, |part| otherwise(part).map(Some))?;
        reply.map(Some).ok_or_else(|| {
            let (slot, class) = (self.slots[0].name(), Instance(self.this).class().full_name());
            error!(IllInherit: "{slot}() not implemented in class '{class}'")
        })
    }

    /// The same, where the delegate's vtable does the work.
    fn forward<T>(
        &self,
        converted: impl FnOnce(Datum<'v>) -> Result<T>,
        otherwise: impl FnOnce(&'static dyn Vtable, Object<'v>) -> Reply<T>,
    ) -> Reply<T> {
        self.send(converted, |part| pmc::send(part, self.slots[0].name(), otherwise))
    }

    fn int(&self) -> impl FnOnce(Datum<'v>) -> Result<i64> {
        let vm = self.vm;
        move |result| if ops::compare::is_null(result) { Ok(0) } else { result.to_int(vm) }
    }

    fn truth(&self) -> impl FnOnce(Datum<'v>) -> Result<bool> {
        let int = self.int();
        move |result| Ok(int(result)? != 0)
    }
}

fn ignored(_: Datum<'_>) -> Result<()> {
    Ok(())
}

/// What the vtable of `part` replies.
fn relay<'v, T>(
    part: Value<'v>,
    function: impl FnOnce(&'static dyn Vtable, Object<'v>) -> Reply<T>,
) -> Reply<T> {
    pmc::resolve(part).map_or(Ok(None), |part| function(Type::of(part).vtable(), part))
}

/// An operand as a delegate should see it.
fn unwrapped(operand: Datum<'_>) -> Datum<'_> {
    if let Datum::Pmc(value) = operand { super::delegate(value).into() } else { operand }
}

fn no_candidate(operator: &str) -> crate::error::Throw {
    error!(MethodNotFound: "Multiple Dispatch: No suitable candidate found for '{operator}', with signature 'PPP->P'")
}

/// The result of the override or the multi for an operator, if there is one.
fn user_operator<'v>(
    vm: &'v Vm,
    this: Object<'v>,
    slots: [Slot; 4],
    other: Option<Datum<'v>>,
    result: Option<Datum<'v>>,
) -> Reply<Datum<'v>> {
    let arguments: smallvec::SmallVec<[_; 2]> = other.into_iter().chain(result).collect();
    let (slot, any) = (slots[other.map_or(0, bank_of)], slots[Bank::P as usize]);
    let sent = Message { vm, this, slots: [slot, any], arguments: &arguments };
    match sent.try_send(Ok, |_| Ok(None))? {
        None if other.is_some() => multi::operate(vm, Instance(this), any.name(), &arguments),
        result => Ok(result),
    }
}

impl Vtable for InstanceVtable {
    fn instantiate<'v>(&self, _: &'v Vm, _: Type) -> Reply<Object<'v>> {
        Err(error!("Object must be created by a class"))
    }

    fn can_change(&self) -> bool {
        true
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        match overrides::call(vm, this.into(), clone, &[])? {
            Some(copy) => Ok(pmc::resolve(copy.to_pmc(vm)?)),
            None => pmc::aggregate::cloning::deep_copy(vm, this).map(Some),
        }
    }

    fn get_integer<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let sent = message(vm, this, get_integer, &[]);
        sent.send(sent.int(), |part| Datum::Pmc(part).to_int(vm))
    }

    fn get_number<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<f64> {
        message(vm, this, get_number, &[])
            .send(|result| result.to_num(vm), |part| Datum::Pmc(part).to_num(vm))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        message(vm, this, get_string, &[])
            .send(|result| result.to_text(vm), |part| Datum::Pmc(part).to_text(vm))
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        message(vm, this, get_repr, &[])
            .send(|result| result.to_text(vm), |part| ops::pmc::get_repr(vm, part))
    }

    fn get_bool<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        let sent = message(vm, this, get_bool, &[]);
        sent.send(sent.truth(), |part| Datum::Pmc(part).to_bool(vm))
    }

    fn defined<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<bool> {
        let sent = message(vm, this, defined, &[]);
        Ok(sent
            .try_send(sent.truth(), |part| ops::pmc::defined(vm, part).map(Some))?
            .or(Some(true)))
    }

    fn get_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        let reply = message(vm, this, get_pmc, &[]).try_send(
            |result| result.to_pmc(vm),
            |part| relay(part, |vtable, part| vtable.get_pmc(vm, part)),
        )?;
        Ok(reply.or(Some(this.into())))
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Value<'v>) -> Reply<()> {
        message(vm, this, set_pmc, &[value.into()])
            .forward(ignored, |vtable, part| vtable.set_pmc(vm, part, super::delegate(value)))
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let slots = [
            [set_integer_native; 2],
            [set_number_native; 2],
            [set_string_native, assign_string_native],
            [assign_pmc, set_pmc],
        ][bank_of(value)];
        Message { vm, this, slots, arguments: &[value] }
            .send(ignored, |part| ops::pmc::set_value(vm, part, unwrapped(value)).map(drop))
    }

    /// What the delegate works out is given the object's class, if it has the delegate's type.
    fn operate<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<Datum<'v>> {
        if let Some([slots, _]) = operator_slots(operator) {
            let destination = ops::pmc::new_builtin(vm, Type::Undef, None)?;
            if let Some(result) = user_operator(vm, this, slots, other, Some(destination.into()))? {
                return Ok(Some(result));
            }
        }
        let part = Instance(this).delegate().ok_or_else(|| no_candidate(operator.name()))?;
        match relay(part, |vtable, part| vtable.operate(vm, part, operator, other.map(unwrapped)))?
        {
            Some(result) if Type::of_value(part) == Some(Type::holding(result.plain())) => {
                Ok(Some(instance::holding(vm, Instance(this).class(), result.plain())?.into()))
            }
            result => Ok(result),
        }
    }

    fn operate_in_place<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        operator: Operator,
        other: Option<Datum<'v>>,
    ) -> Reply<()> {
        if let Some([_, slots]) = operator_slots(operator)
            && user_operator(vm, this, slots, other, None)?.is_some()
        {
            return Ok(Some(()));
        }
        let part = Instance(this).delegate().ok_or_else(|| no_candidate(operator.name()))?;
        relay(part, |vtable, part| {
            vtable.operate_in_place(vm, part, operator, other.map(unwrapped))
        })
    }

    fn compare<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<i64> {
        let arguments = [other];
        let sent = message(vm, this, [cmp, cmp_num, cmp_string][how as usize], &arguments);
        let order = sent.try_send(sent.int(), |part| {
            relay(part, |vtable, part| vtable.compare(vm, part, unwrapped(other), how))
        })?;
        let is_itself = matches!(other, Datum::Pmc(other) if pmc::resolve(other) == Some(this));
        Ok(order.or(is_itself.then_some(0)))
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        let (slot, arguments) = ([is_equal, is_equal_num, is_equal_string][how as usize], [other]);
        let sent = message(vm, this, slot, &arguments);
        sent.try_send(sent.truth(), |part| {
            relay(part, |vtable, part| vtable.is_equal(vm, part, unwrapped(other), how))
        })
    }

    fn hash_value<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let sent = message(vm, this, hashvalue, &[]);
        sent.try_send(sent.int(), |part| relay(part, |vtable, part| vtable.hash_value(vm, part)))
    }

    fn elements<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let sent = message(vm, this, elements, &[]);
        sent.forward(sent.int(), |vtable, part| vtable.elements(vm, part))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        Message { vm, this, slots: keyed(GET[want as usize], key), arguments: &[key] }
            .send(Ok, |part| {
                Ok(ops::aggregate::get(vm, part, key, want)?.unwrap_or(Value::NULL.into()))
            })
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        Message { vm, this, slots: keyed(SET[bank_of(value)], key), arguments: &[key, value] }
            .send(ignored, |part| ops::aggregate::set(vm, part, key, value))
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        let slots = keyed([exists_keyed, exists_keyed_int, exists_keyed_str], key);
        let sent = Message { vm, this, slots, arguments: &[key] };
        sent.send(sent.truth(), |part| ops::aggregate::exists(vm, part, key))
    }

    fn defined_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        let slots = keyed([defined_keyed, defined_keyed_int, defined_keyed_str], key);
        let sent = Message { vm, this, slots, arguments: &[key] };
        sent.send(sent.truth(), |part| ops::aggregate::defined(vm, part, key))
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let slots = keyed([delete_keyed, delete_keyed_int, delete_keyed_str], key);
        Message { vm, this, slots, arguments: &[key] }
            .send(ignored, |part| ops::aggregate::delete(vm, part, key))
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let slot = [push_integer, push_float, push_string, push_pmc][bank_of(value)];
        message(vm, this, slot, &[value])
            .forward(ignored, |vtable, part| vtable.push(vm, part, value))
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        let slot = [pop_integer, pop_float, pop_string, pop_pmc][want as usize];
        message(vm, this, slot, &[]).forward(Ok, |vtable, part| vtable.pop(vm, part, want))
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let slot = [unshift_integer, unshift_float, unshift_string, unshift_pmc][bank_of(value)];
        message(vm, this, slot, &[value])
            .forward(ignored, |vtable, part| vtable.unshift(vm, part, value))
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        let slot = [shift_integer, shift_float, shift_string, shift_pmc][want as usize];
        message(vm, this, slot, &[]).forward(Ok, |vtable, part| vtable.shift(vm, part, want))
    }

    fn splice<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        from: Value<'v>,
        offset: i64,
        count: i64,
    ) -> Reply<()> {
        message(vm, this, splice, &[from.into(), offset.into(), count.into()])
            .forward(ignored, |vtable, part| {
                vtable.splice(vm, part, super::delegate(from), offset, count)
            })
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        message(vm, this, get_iter, &[])
            .send(|result| result.to_pmc(vm), |part| ops::aggregate::iter(vm, part))
    }

    fn get_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        attribute: Text<'v>,
    ) -> Reply<Value<'v>> {
        Instance(this).attribute(vm, attribute).map(Some)
    }

    fn set_attribute<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        attribute: Text<'v>,
        value: Value<'v>,
    ) -> Reply<()> {
        Instance(this).set_attribute(vm, attribute, value).map(Some)
    }

    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        let slot = if what.is_some() { inspect_str } else { inspect };
        message(vm, this, slot, what.map(Datum::Str).as_slice()).try_send(
            |result| result.to_pmc(vm),
            |part| relay(part, |vtable, part| vtable.inspect(vm, part, what)),
        )
    }

    fn invoke<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        arguments: &mut Values<'v>,
    ) -> Reply<Callee<'v>> {
        match Instance(this).class().find_override(vm, invoke)? {
            // An object as its own override would be asked again and again, with no frame pushed.
            Some(sub) if Instance::of(sub).is_some() => {
                Err(error!("the override of invoke() is not a sub"))
            }
            Some(sub) => {
                arguments.positional.insert(0, Value::from(this).into());
                Ok(Some(Callee::Pmc(sub)))
            }
            None => message(vm, this, invoke, &[])
                .send(|_| unreachable!(), |part| Ok(Callee::Pmc(part))),
        }
    }
}
