//! The engine: frames, calls, dispatch, and the way in and out of machine code.
//!
//! Frames live on the VM's own stack, and are laid out the same way whether the interpreter or
//! machine code runs them. The native stack only caches return addresses: machine code can drop it
//! at any time by returning a status, and the interpreter carries on from the frames alone.
//!
//! Throughout this module, a [`Frame`](frame::Frame) is *current* if it is the top frame of the
//! running stack, its `pc` is an instruction of its routine, and its live registers hold values of
//! their banks. The verifier and the liveness analysis together keep that true from one
//! instruction to the next.

mod call;
mod chain;
mod code;
mod continuation;
mod dispatch;
mod forms;
mod frame;
mod interruption;
pub mod jit;
mod plan;
mod rows;
mod run;
mod stack;
mod tiering;

use std::cell::Cell;

use pct_heap::Heap;

pub(crate) use self::chain::Call;
pub(crate) use self::code::Code;
use self::frame::Frame;
use self::stack::Stack;
use self::tiering::Tiering;
use crate::Options;
use crate::error::{Result, Throw};
use crate::program::Program;
use crate::streams::Console;
use crate::vm::{Roots, Vm};

pub(crate) struct Engine {
    /// The stack of each run that has not ended, the running one last.
    stacks: Vec<Stack>,
    /// Stacks to use again.
    spare: Vec<Stack>,
    /// How many runs there have been.
    runs: i64,
    stack_bytes: usize,
    /// The bytes that a stack keeps above a running frame's base: room for the largest frame,
    /// with all that is inlined in it, and for the frame of whatever it calls.
    headroom: Cell<usize>,
    /// The native stack may not grow below this address.
    native_floor: usize,
    /// The base of the running stack's bottom frame if a continuation shares it, otherwise null.
    shared: Cell<*mut u64>,
    /// The frame of the op that is running.
    frame: Cell<Frame>,
    /// The packed values that a continuation brought, until a `get_results` takes them.
    arrived: Cell<Option<pct_heap::Handle>>,
    /// Whether machine code is running.
    is_native: Cell<bool>,
    /// The routine that answers an op's questions, once one has asked.
    interruption: Option<u32>,
    /// Where machine code stopped when it last returned to the interpreter.
    left: Cell<Frame>,
    /// What an op threw, until the run loop takes it.
    thrown: Cell<Option<Throw>>,
    tiering: Tiering,
}

impl Engine {
    /// The routine of the op that is running, or the first routine if none is.
    #[inline]
    pub(crate) fn current_routine(&self) -> u32 {
        // SAFETY: a `pc` is null or in loaded code, which lives as long as the VM.
        unsafe { self.frame.get().pc.as_ref() }.map_or(0, |instr| instr.routine)
    }

    fn stack(&self) -> &Stack {
        self.stacks.last().expect("a run is under way")
    }
}

impl Vm {
    pub(crate) fn new(options: Options) -> Result<Box<Self>> {
        // SAFETY: no value or handle ever leaves the VM that owns this heap.
        let mut heap = unsafe { Heap::new() };
        if let Some(period) = options.gc_stress {
            heap.stress(period);
        }
        let engine = Engine {
            stacks: Vec::new(),
            spare: Vec::new(),
            runs: 0,
            stack_bytes: options.stack_bytes,
            headroom: Cell::new(0),
            native_floor: 0,
            shared: Cell::new(std::ptr::null_mut()),
            frame: Cell::new(Frame::NONE),
            arrived: Cell::new(None),
            is_native: Cell::new(false),
            interruption: None,
            left: Cell::new(Frame::NONE),
            thrown: Cell::new(None),
            tiering: Tiering::new(options.jit),
        };
        Ok(Box::new(Self {
            roots: Roots::new(&heap)?,
            heap,
            engine,
            program: Program::new(options.library_paths, options.loader),
            console: Console::new(options.streams),
            recursion_limit: Cell::new(None),
            replay: Default::default(),
            control: Default::default(),
            numbers: Default::default(),
            objects: Default::default(),
            system: Default::default(),
            stacks: Default::default(),
        }))
    }
}
