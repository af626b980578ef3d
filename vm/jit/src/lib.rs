//! The JIT: bytecode and feedback to machine code, on Cranelift.
//!
//! One pass over a region's blocks keeps an abstract frame that says, for each slot, which SSA
//! value is in it, whether memory has it too, and what has been checked about it. Inlining,
//! lazy loads and stores, and the removal and hoisting of guards all fall out of that, and
//! Cranelift does the rest. The runtime's [`jit`](pct_runtime::jit) module has the contract.

#[allow(unsafe_code)]
mod backend;
mod lower;

use std::sync::mpsc::{Receiver, Sender, channel};

use pct_runtime::jit::{Compiled, Compiler, Request};

use crate::backend::Backend;

/// The lowering of deeply inlined code recurses, and so does Cranelift.
const THREAD_STACK_BYTES: usize = 16 << 20;

/// The compiler to give an interpreter. It costs nothing until some code is hot.
pub struct Jit {
    eager: bool,
    worker: Option<Worker>,
    results: (Sender<Compiled>, Receiver<Compiled>),
}

enum Worker {
    Here(Box<Backend>),
    /// The thread ends when this is dropped.
    Thread(Sender<Request>),
}

impl Jit {
    /// Compiles hot code on a thread of its own, so the program never waits.
    pub fn background() -> Self {
        Self { eager: false, worker: None, results: channel() }
    }

    /// Compiles nearly everything, on the calling thread, and checks its own output. For tests.
    pub fn eager() -> Self {
        Self { eager: true, ..Self::background() }
    }

    /// None if Cranelift does not know this processor, or there are no threads to be had.
    fn start_worker(&self) -> Option<Worker> {
        if self.eager {
            return Backend::new(true).map(|backend| Worker::Here(Box::new(backend)));
        }
        let ((requests, inbox), results) = (channel::<Request>(), self.results.0.clone());
        let work = move || {
            let mut backend = Backend::new(false)?;
            inbox
                .iter()
                .filter_map(|request| backend.compile(&request))
                .try_for_each(|code| results.send(code).ok())
        };
        let thread =
            std::thread::Builder::new().name("jit".to_owned()).stack_size(THREAD_STACK_BYTES);
        thread.spawn(work).ok().map(|_| Worker::Thread(requests))
    }
}

// SAFETY: `lower` keeps the contract, and the tests compare its code with the interpreter.
#[allow(unsafe_code)]
unsafe impl Compiler for Jit {
    fn is_eager(&self) -> bool {
        self.eager
    }

    fn submit(&mut self, request: Request) {
        if self.worker.is_none() {
            self.worker = self.start_worker();
        }
        // Whatever is not compiled stays interpreted.
        let _ = match &mut self.worker {
            Some(Worker::Here(backend)) => {
                backend.compile(&request).and_then(|code| self.results.0.send(code).ok())
            }
            Some(Worker::Thread(requests)) => requests.send(request).ok(),
            None => None,
        };
    }

    fn finished(&mut self) -> Option<Compiled> {
        self.results.1.try_recv().ok()
    }
}
