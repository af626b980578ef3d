//! Files, streams and the operating system.

pub(crate) mod handle;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            FileHandle: system::handle::FileHandle,
        }
    };
}
pub(super) use types;

/// What an interpreter remembers about the system.
#[derive(Default)]
pub(crate) struct State {}
