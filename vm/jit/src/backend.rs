//! Drives Cranelift, and places its output in executable memory.
//!
//! The code reaches everything by absolute address, so it needs no linking. Each function has a
//! mapping of its own, which is writable or executable but never both, and is freed with it.

use std::sync::Arc;

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use memmap2::{Mmap, MmapMut};
use pct_runtime::jit::{Compiled, Request, Trampoline};

use crate::lower;

/// What a native frame takes beyond the size that Cranelift reports.
const CALL_BYTES: usize = 32;

pub(crate) struct Backend {
    isa: OwnedTargetIsa,
    context: Context,
    /// Whether a failure of Cranelift's is a panic, rather than code left interpreted.
    strict: bool,
    trampoline: Option<Arc<Mmap>>,
}

impl Backend {
    pub(crate) fn new(strict: bool) -> Option<Self> {
        let mut flags = settings::builder();
        let verify = if strict { "true" } else { "false" };
        let chosen = [
            ("opt_level", "speed"),
            ("preserve_frame_pointers", "true"),
            ("unwind_info", "false"),
            ("enable_verifier", verify),
        ];
        chosen.into_iter().try_for_each(|(name, value)| flags.set(name, value)).ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let mut backend = Self { isa, context: Context::new(), strict, trampoline: None };
        lower::trampoline(&mut backend.context.func, backend.isa.default_call_conv());
        backend.trampoline = Some(Arc::new(backend.emit()?.0));
        Some(backend)
    }

    pub(crate) fn compile(&mut self, request: &Request) -> Option<Compiled> {
        self.context.clear();
        let frame_slots =
            lower::region(&mut self.context.func, request, self.isa.default_call_conv());
        let (code, native_bytes) = self.emit()?;
        let trampoline = Arc::clone(self.trampoline.as_ref()?);
        Some(Compiled {
            ticket: request.ticket,
            entry: code.as_ptr().expose_provenance(),
            // SAFETY: `lower::trampoline` has this signature, and `memory` keeps it mapped.
            trampoline: unsafe {
                std::mem::transmute::<*const u8, Trampoline>(trampoline.as_ptr())
            },
            native_bytes,
            frame_bytes: frame_slots as usize * size_of::<u64>(),
            memory: Box::new((code, trampoline)),
        })
    }

    /// The machine code of the context's function, and the native stack that it takes.
    fn emit(&mut self) -> Option<(Mmap, usize)> {
        let compiled = self.context.compile(&*self.isa, &mut ControlPlane::default());
        let buffer = &compiled
            .inspect_err(|error| assert!(!self.strict, "{:?}\n{}", error.inner, error.func))
            .ok()?
            .buffer;
        // Only a processor that lacks a float instruction needs a library call.
        if !buffer.relocs().is_empty() {
            return None;
        }
        let mut memory = MmapMut::map_anon(buffer.data().len()).ok()?;
        memory.copy_from_slice(buffer.data());
        Some((
            memory.make_exec().ok()?,
            buffer.frame_layout()?.frame_to_fp_offset as usize + CALL_BYTES,
        ))
    }
}
