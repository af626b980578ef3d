//! Scalars and numbers.

pub(crate) mod scalar;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Integer: number::scalar::Scalar,
            Float: number::scalar::Scalar,
            Boolean: number::scalar::Scalar,
            Undef: number::scalar::Scalar,
        }
    };
}
pub(super) use types;

/// What an interpreter remembers about numbers.
#[derive(Default)]
pub(crate) struct State {}
