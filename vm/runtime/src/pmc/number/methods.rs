//! The methods of Integer and Float.

use dashu_int::IBig;
use pct_heap::Value;

use super::ratio;
use crate::datum::Datum;
use crate::ops::num;
use crate::pmc::Method;
use crate::pmc::vtable::{Reply, exactly};
use crate::strings;
use crate::vm::Vm;

pub(super) const INTEGER: &[(&str, Method)] =
    &[("get_as_base", Method::Leaf(get_as_base)), ("set_random", Method::Leaf(set_random))];

macro_rules! functions {
    ($($name:literal $function:path,)*) => {
        &[("atan2", Method::Leaf(atan2)), $(($name, Method::Leaf(|vm, this, arguments| {
            let [] = exactly(arguments)?;
            Ok(Some($function(Datum::Pmc(this).to_num(vm)?).into()))
        })),)*]
    };
}

pub(super) const FLOAT: &[(&str, Method)] = functions! {
    "acos" f64::acos, "acot" num::acot, "asec" num::asec, "asin" f64::asin, "atan" f64::atan,
    "cos" f64::cos, "cosh" f64::cosh, "cot" num::cot, "coth" num::coth, "csc" num::csc,
    "exp" f64::exp, "ln" f64::ln, "log10" f64::log10, "log2" f64::log2, "sec" num::sec,
    "sech" num::sech, "sin" f64::sin, "sinh" f64::sinh, "sqrt" f64::sqrt, "tan" f64::tan,
    "tanh" f64::tanh,
};

fn atan2<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [x] = exactly(arguments)?;
    Ok(Some(Datum::Pmc(this).to_num(vm)?.atan2(x.to_num(vm)?).into()))
}

fn get_as_base<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let [base] = exactly(arguments)?;
    let (int, base) = (Datum::Pmc(this).to_int(vm)?, ratio::base(base.to_int(vm)?)?);
    Ok(Some(strings::ascii(vm, &IBig::from(int).in_radix(base).to_string())?.into()))
}

/// `set_random(from?, to?)`: a lone bound has 0 for the other. With none, or just 0, any integer.
fn set_random<'v>(vm: &'v Vm, this: Value<'v>, arguments: &[Datum<'v>]) -> Reply<Datum<'v>> {
    let (from, to) = match arguments {
        [] => (i64::MIN, i64::MAX),
        [bound] => match bound.to_int(vm)? {
            0 => (i64::MIN, i64::MAX),
            bound => (0, bound),
        },
        _ => {
            let [from, to] = exactly(arguments)?;
            (from.to_int(vm)?, to.to_int(vm)?)
        }
    };
    let drawn = vm.once(|| Datum::Int(vm.numbers.random.between(from, to)).to_immutable(vm))?;
    crate::ops::pmc::set_value(vm, this, Datum::Pmc(drawn).plain()).map(|_| None)
}
