//! The built-in operators as subs: methods of every scalar, and the first candidates of the
//! `MULTI` namespace. Each takes two operands and a destination, and gives a new PMC.

use pct_heap::Value;

use super::parts::gives;
use crate::datum::Datum;
use crate::ops::arithmetic::{Add, Divide, Fixed, FloorDivide, Modulus, Multiply, Subtract};
use crate::pmc::Method;
use crate::pmc::number::tower;
use crate::pmc::vtable::{Reply, exactly};
use crate::vm::Vm;

pub(super) const METHODS: &[(&str, Method)] = &[
    ("add", Method::Leaf(apply::<Add>)),
    ("subtract", Method::Leaf(apply::<Subtract>)),
    ("multiply", Method::Leaf(apply::<Multiply>)),
    ("divide", Method::Leaf(apply::<Divide>)),
    ("floor_divide", Method::Leaf(apply::<FloorDivide>)),
    ("modulus", Method::Leaf(apply::<Modulus>)),
];

/// An object counts as its number, so its class can use one of these as its operator.
fn apply<'v, O: Fixed>(vm: &'v Vm, left: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [right, _destination] = exactly(arguments)?;
    let number = |operand: Datum<'v>| match operand {
        Datum::Pmc(value) if super::Instance::of(value).is_some() => {
            operand.to_num(vm).map(Datum::from)
        }
        _ => Ok(operand),
    };
    let (left, right) = (number(left.into())?.to_immutable(vm)?, number(right)?);
    gives(tower::operate(vm, left, O::OPERATOR, Some(right))?.to_pmc(vm)?)
}
