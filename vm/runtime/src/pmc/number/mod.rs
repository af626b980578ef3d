//! Scalars and numbers.
//!
//! Every one of these PMCs is a cell: a record whose only field is an immutable value. So any of
//! them becomes any other in place, as an Integer must when it overflows.

mod complex;
mod elementary;
mod exact;
mod methods;
pub(crate) mod order;
pub(crate) mod random;
mod ratio;
pub(crate) mod scalar;
pub(crate) mod tower;

pub(super) use self::complex::ComplexCell;
pub(super) use self::exact::ExactCell;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Integer: number::scalar::INTEGER,
            Float: number::scalar::FLOAT,
            Boolean: number::scalar::SCALAR,
            Undef: number::scalar::SCALAR,
            scalar: number::scalar::SCALAR,
            BigInt: number::ExactCell,
            BigNum: number::ExactCell,
            Rational: number::ExactCell,
            Complex: number::ComplexCell,
        }
    };
}
pub(super) use types;

/// What an interpreter remembers about numbers.
#[derive(Default)]
pub(crate) struct State {
    pub(crate) random: random::Generator,
}

/// The vtable functions that all cells share.
macro_rules! cell_behaviour {
    () => {
        fn can_change(&self) -> bool {
            true
        }

        fn operate<'v>(
            &self,
            vm: &'v Vm,
            this: Object<'v>,
            operator: $crate::pmc::vtable::Operator,
            other: Option<Datum<'v>>,
        ) -> Reply<Datum<'v>> {
            tower::operate(vm, this.into(), operator, other).map(Some)
        }

        fn operate_in_place<'v>(
            &self,
            vm: &'v Vm,
            this: Object<'v>,
            operator: $crate::pmc::vtable::Operator,
            other: Option<Datum<'v>>,
        ) -> Reply<()> {
            tower::operate_in_place(vm, this, operator, other).map(Some)
        }

        fn compare<'v>(
            &self,
            vm: &'v Vm,
            this: Object<'v>,
            other: Datum<'v>,
            how: $crate::pmc::vtable::Comparison,
        ) -> Reply<i64> {
            let order =
                $crate::pmc::number::order::partial(vm, Value::from(this).into(), other, how)?;
            Ok(Some(order.map_or(0, |order| order as i64)))
        }

        fn is_equal<'v>(
            &self,
            vm: &'v Vm,
            this: Object<'v>,
            other: Datum<'v>,
            how: $crate::pmc::vtable::Comparison,
        ) -> Reply<bool> {
            $crate::pmc::number::order::equal(vm, this.into(), other, how).map(Some)
        }
    };
}
use cell_behaviour;
