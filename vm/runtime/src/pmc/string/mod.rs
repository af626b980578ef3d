//! The PMCs that hold and build strings.

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            String: number::scalar::Scalar,
        }
    };
}
pub(super) use types;
