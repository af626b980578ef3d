//! Files, streams and the operating system.

pub(crate) mod collector;
pub(crate) mod configuration;
pub(crate) mod handle;
pub(crate) mod property;

use std::cell::OnceCell;

use pct_heap::Handle;

pub(crate) use self::configuration::config;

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
pub(crate) struct State {
    configuration: OnceCell<Handle>,
    collector: collector::Requests,
}
