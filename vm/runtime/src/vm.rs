//! The state of one interpreter.

use std::cell::Cell;

use pct_heap::{Handle, Heap, Shape, Value, Vector};

use crate::engine::Engine;
use crate::error::Result;
use crate::ops;
use crate::pmc::{self, Type};
use crate::program::Program;
use crate::streams::Console;

/// Everything that a running program can reach.
///
/// Values borrow it. An op has `&Vm`, so it can allocate but cannot collect or run other code;
/// whatever can do those has `&mut Vm`, and so holds no value but through a [`Handle`].
pub(crate) struct Vm {
    pub(crate) heap: Heap,
    pub(crate) engine: Engine,
    pub(crate) program: Program,
    pub(crate) console: Console,
    /// The deepest that calls may nest, if the program has said.
    pub(crate) recursion_limit: Cell<Option<usize>>,
    pub(crate) roots: Roots,
    pub(crate) replay: crate::replay::Replay,
    pub(crate) control: pmc::control::State,
    pub(crate) numbers: pmc::number::State,
    pub(crate) objects: pmc::object::State,
    pub(crate) system: pmc::system::State,
    pub(crate) stacks: ops::stack::State,
}

/// The objects that live as long as the interpreter.
pub(crate) struct Roots {
    /// The values that code refers to.
    constants: Handle,
    /// The strings of one character below 256, by encoding and then character, each made when
    /// first wanted. Taking a string apart therefore allocates nothing.
    characters: Handle,
    /// The ParrotInterpreter.
    pub(crate) interpreter: Handle,
}

impl Roots {
    pub(crate) fn new(heap: &Heap) -> Result<Self> {
        let characters = Vector::new(heap, Shape::Texts, Type::Internal as u16)?;
        characters.resize(heap, 256 * pct_bytecode::Encoding::ALL.len())?;
        let interpreter = heap.record(Type::ParrotInterpreter as u16, &[Value::NULL])?;
        Ok(Self {
            constants: heap
                .hold(Vector::new(heap, Shape::Values, Type::Internal as u16)?.object().into()),
            characters: heap.hold(characters.object().into()),
            interpreter: heap.hold(interpreter.into()),
        })
    }
}

impl Vm {
    /// Keeps `value` alive for good.
    pub(crate) fn keep<'v>(&'v self, value: Value<'v>) -> Result<Value<'v>> {
        vector(self.roots.constants.get(&self.heap)).push(&self.heap, value)?;
        Ok(value)
    }

    #[inline]
    pub(crate) fn characters(&self) -> Vector<'_> {
        vector(self.roots.characters.get(&self.heap))
    }
}

/// A vector that the VM made for itself, and that no program can reach to change its type.
#[inline]
pub(crate) fn vector(value: Value<'_>) -> Vector<'_> {
    value.object().and_then(|object| object.vector()).expect("an internal vector")
}
