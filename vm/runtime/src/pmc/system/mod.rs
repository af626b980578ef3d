//! Files, streams, the operating system, and services that any PMC can use.

pub(crate) mod collector;
pub(crate) mod configuration;
pub(crate) mod environment;
pub(crate) mod file_handle;
pub(crate) mod file_system;
pub(crate) mod gzip_handle;
pub(crate) mod handle;
pub(crate) mod host;
pub(crate) mod library;
pub(crate) mod mapped_bytes;
pub(crate) mod property;
pub(crate) mod read_only;
pub(crate) mod standard;
pub(crate) mod string_handle;

use std::cell::{Cell, OnceCell, RefCell};

use foldhash::HashMap;
use pct_heap::{Handle, Object, Value};

pub(crate) use self::configuration::config;
use super::Type;
use super::vtable::Reply;
use crate::vm::Vm;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            Handle: system::handle::Handle,
            FileHandle: system::file_handle::FileHandle,
            StringHandle: system::string_handle::StringHandle,
            GzipHandle: system::gzip_handle::GzipHandle,
            MappedByteArray: system::mapped_bytes::MappedByteArray,
            OS: system::file_system::OS,
            File: system::file_system::FILE,
            Env: system::environment::Env,
            ParrotLibrary: system::library::ParrotLibrary,
        }
    };
}
pub(super) use types;

/// What an interpreter remembers about the system.
#[derive(Default)]
pub(crate) struct State {
    configuration: OnceCell<Handle>,
    collector: collector::Requests,
    standard: standard::Handles,
    environment: RefCell<Option<environment::Variables>>,
    /// The instances of the types that have only one, by type.
    singletons: RefCell<HashMap<u16, Handle>>,
    /// The system's number for the last call that failed.
    pub(crate) error_code: Cell<i32>,
}

/// The one instance of `class`.
fn singleton(vm: &Vm, class: Type) -> Reply<Object<'_>> {
    let mut singletons = vm.system.singletons.borrow_mut();
    if let Some(known) = singletons.get(&(class as u16)) {
        return Ok(known.get(&vm.heap).object());
    }
    let made = vm.heap.record(class as u16, &[Value::NULL])?;
    singletons.insert(class as u16, vm.heap.hold(made.into()));
    Ok(Some(made))
}
