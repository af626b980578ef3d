//! When to compile what, and running the result.
//!
//! A *region* is a whole routine or one of its loops. Samples heat the innermost region that they
//! fall in. A loop's code ends where the loop does, so an inner loop is compiled first and then
//! again as part of what surrounds it, if that too turns out hot.
//!
//! Code is never wrong, only unlucky: when a guess fails it leaves, and the interpreter both runs
//! the instruction and learns from it. After enough of that the region is compiled again.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Code;
use super::call::Returned;
use super::forms::Form;
use super::frame::Frame;
use super::jit::{
    Addresses, Boldness, Compiled, Compiler, Feedback, Profile, Request, Seen, Status, Trampoline,
};
use super::run::Next;
use crate::error::Result;
use crate::vm::Vm;

/// The branches and calls between samples. It varies, so as not to keep step with a loop.
const FUEL: std::ops::Range<u32> = 32..96;
/// The samples that make a region hot.
const HOT: u32 = 16;
/// The failed guesses after which a region is first compiled again. It doubles each time.
const MISSES: u32 = 16;
/// After so many compilations, a region stops guessing.
const BOLD_ATTEMPTS: u32 = 8;
/// The most instructions in a region. Of anything longer, only the loops are compiled.
const REGION_LENGTH: usize = 5_000;
/// The most instructions in a callee whose feedback goes with a request, and the most such callees.
const CALLEE_LENGTH: usize = 120;
const CALLEES: usize = 48;

pub(super) struct Tiering {
    compiler: RefCell<Option<Box<dyn Compiler>>>,
    eager: bool,
    pub(super) fuel: u32,
    random: fastrand::Rng,
    /// The routine and region of each request.
    tickets: RefCell<Vec<(u32, Option<u32>)>>,
    trampoline: Option<Trampoline>,
    /// Machine code takes at most 2 to this power bytes of native stack for a byte of the VM's.
    pub(super) native_ratio_log: u32,
}

#[derive(Default)]
pub(super) struct Region {
    heat: u32,
    misses: u32,
    attempts: u32,
    boldness: Boldness,
    /// The ticket of the latest request, until it has been installed.
    awaited: Option<u32>,
    compiled: Option<Compiled>,
}

impl Tiering {
    pub(super) fn new(compiler: Option<Box<dyn Compiler>>) -> Self {
        Self {
            eager: compiler.as_ref().is_some_and(|compiler| compiler.is_eager()),
            compiler: RefCell::new(compiler),
            fuel: 1,
            random: fastrand::Rng::with_seed(0),
            tickets: RefCell::default(),
            trampoline: None,
            native_ratio_log: 0,
        }
    }
}

impl Vm {
    /// Counts a call that did not go through the inner loop.
    ///
    /// # Safety
    /// `frame` is current.
    pub(super) unsafe fn burn_fuel(&mut self, frame: Frame) {
        self.engine.tiering.fuel -= 1;
        if self.engine.tiering.fuel == 0 {
            // SAFETY: passed on from the caller.
            unsafe { self.sample(frame, true) };
        }
    }

    /// Refuels, heats the region that `frame` is in, and installs any code that is ready.
    ///
    /// # Safety
    /// `frame` is current.
    pub(super) unsafe fn sample(&mut self, frame: Frame, is_call: bool) {
        let tiering = &mut self.engine.tiering;
        if tiering.compiler.get_mut().is_none() {
            tiering.fuel = u32::from(u16::MAX);
            return;
        }
        tiering.fuel = if tiering.eager { 1 } else { tiering.random.u32(FUEL) };
        let hot = if tiering.eager { 2 } else { HOT };

        // SAFETY: passed on from the caller.
        let code = unsafe { frame.code(self) };
        let block = code
            .index(frame)
            .filter(|_| !is_call)
            .map(|index| code.plan.flow.block_at(index) as u32);
        let header = block.and_then(|block| enterable_loop(code, block));
        if is_call || header.is_some() {
            let mut regions = code.regions.borrow_mut();
            let region = regions.entry(header).or_default();
            region.heat = region.heat.saturating_add(1);
            if region.heat == hot {
                self.submit(code, header, region);
            }
        }
        self.install_finished();
    }

    fn submit(&self, code: &Code, header: Option<u32>, region: &mut Region) {
        let blocks = code.plan.loops().blocks(header);
        let indices =
            blocks.iter().flat_map(|&block| code.plan.flow.blocks[block as usize].code.clone());
        if indices.clone().count() > REGION_LENGTH {
            return;
        }
        let mut callees = Vec::new();
        let mut profiles =
            HashMap::from([(code.plan.routine, profile(code, indices, &mut callees))]);
        let mut searched = 0;
        while let Some(&callee) = callees.get(searched).filter(|_| profiles.len() <= CALLEES) {
            searched += 1;
            let length = callee.plan.body.code.len();
            let is_partial = header.is_some() && callee.plan.routine == code.plan.routine;
            let is_new = !profiles.contains_key(&callee.plan.routine)
                || is_partial
                    && !callees[..searched - 1].iter().any(|&seen| std::ptr::eq(seen, callee));
            if length <= CALLEE_LENGTH && is_new {
                profiles
                    .insert(callee.plan.routine, profile(callee, 0..length as u32, &mut callees));
            }
        }

        let mut tickets = self.engine.tiering.tickets.borrow_mut();
        let ticket = tickets.len() as u32;
        tickets.push((code.plan.routine, header));
        region.attempts += 1;
        region.awaited = Some(ticket);
        let request = Request {
            ticket,
            plan: Arc::clone(&code.plan),
            header,
            keep_all: header.is_some() && code.captured.get(),
            boldness: if region.attempts > BOLD_ATTEMPTS {
                Boldness::Cautious
            } else {
                region.boldness
            },
            profiles,
            addresses: Addresses {
                vm: std::ptr::from_ref(self).expose_provenance(),
                poll: self.heap.poll.as_ptr().expose_provenance(),
                left: self.engine.left.as_ptr().expose_provenance(),
                characters: self.characters().address_of(0),
            },
        };
        self.engine
            .tiering
            .compiler
            .borrow_mut()
            .iter_mut()
            .zip([request])
            .for_each(|(compiler, request)| compiler.submit(request));
    }

    /// The code and region that `ticket` was issued for.
    fn ticketed(&self, ticket: u32) -> (&Code, Option<u32>) {
        let (routine, header) = self.engine.tiering.tickets.borrow()[ticket as usize];
        (self.program.code(routine), header)
    }

    fn install_finished(&mut self) {
        while let Some(compiled) =
            self.engine.tiering.compiler.get_mut().as_mut().and_then(|compiler| compiler.finished())
        {
            self.require_headroom(compiled.frame_bytes);
            self.engine.tiering.trampoline = Some(compiled.trampoline);
            let (code, header) = self.ticketed(compiled.ticket);
            let ratio =
                compiled.native_bytes.div_ceil(code.plan.frame_slots() as usize * size_of::<u64>());
            let mut regions = code.regions.borrow_mut();
            let Some(region) =
                regions.get_mut(&header).filter(|region| region.awaited == Some(compiled.ticket))
            else {
                continue;
            };
            match header {
                Some(header) => code
                    .instr(code.plan.flow.blocks[header as usize].code.start)
                    .form
                    .set(Form::Enter),
                None => {
                    code.plan.native.store(compiled.entry, Relaxed);
                    code.start_natively();
                }
            }
            (region.awaited, region.misses) = (None, 0);
            region.compiled = Some(compiled);
            drop(regions);
            let tiering = &mut self.engine.tiering;
            tiering.native_ratio_log =
                tiering.native_ratio_log.max(ratio.next_power_of_two().ilog2());
        }
    }

    /// Notes that a frame of `code` may now be shared, which its loops' machine code did not allow for.
    pub(super) fn note_capture(&self, code: &Code) {
        if code.captured.replace(true) {
            return;
        }
        for (header, _) in code.regions.borrow_mut().extract_if(|header, _| header.is_some()) {
            let start =
                header.map(|header| code.instr(code.plan.flow.blocks[header as usize].code.start));
            start.inspect(|start| start.form.set(start.interpreted.get()));
        }
    }

    /// Runs the machine code that starts at `frame`, and updates it to where that stopped.
    ///
    /// # Safety
    /// `frame` is current, and at [`Form::Enter`].
    pub(super) unsafe fn run_natively(&mut self, frame: &mut Frame) -> Result<Next> {
        // SAFETY: the compiler vouches for the code, and it leaves a current frame behind. Only
        // the run loop replaces code, and that never runs on top of machine code.
        unsafe {
            self.arm(*frame);
            if frame.base.addr() > self.heap.poll.load(Relaxed) {
                self.safepoint(frame)?;
            }
            let code = frame.code(self);
            let entry = match code.index(*frame) {
                None => code.plan.native.load(Relaxed),
                Some(index) => {
                    code.regions.borrow()[&Some(code.plan.flow.block_at(index) as u32)]
                        .compiled
                        .as_ref()
                        .expect("an entry has code")
                        .entry
                }
            };
            let trampoline = self.engine.tiering.trampoline.expect("some code has been installed");
            let mut bits = 0;
            // The code reaches the VM through its address, so the borrow must be seen to escape.
            std::hint::black_box(std::ptr::from_mut(self).expose_provenance());
            self.engine.is_native.set(true);
            let status = trampoline(entry, frame.base, &raw mut bits);
            self.engine.is_native.set(false);
            if !matches!(status, Status::Left | Status::Threw) {
                return Ok(Next::Return(Returned { status, bits }));
            }
            *frame = self.engine.left.get();
            if status == Status::Threw {
                return Err(self.engine.take_thrown());
            } else if let Some(ticket) = (bits >> 1).checked_sub(1) {
                self.count_miss(ticket as u32, bits & 1 == 1);
            }
        }
        Ok(Next::Interpret)
    }

    fn count_miss(&mut self, ticket: u32, was_hoisted: bool) {
        let (code, header) = self.ticketed(ticket);
        if let Some(region) =
            code.regions.borrow_mut().get_mut(&header).filter(|region| region.awaited.is_none())
        {
            region.misses = region.misses.saturating_add(1);
            let patience = if self.engine.tiering.eager { 1 } else { MISSES };
            if region.attempts <= BOLD_ATTEMPTS
                && region.misses > patience << region.attempts.saturating_sub(1)
            {
                region.boldness = region.boldness.min(if was_hoisted {
                    Boldness::Plain
                } else {
                    Boldness::Hoisting
                });
                self.submit(code, header, region);
            }
        }
        self.install_finished();
    }
}

/// The header of the innermost loop around `block`, if it has an instruction to enter at.
fn enterable_loop(code: &Code, block: u32) -> Option<u32> {
    code.plan
        .loops()
        .innermost(block)
        .filter(|&header| !code.plan.flow.blocks[header as usize].code.is_empty())
}

/// The feedback of the instructions at `indices`. Their known callees are added to `callees`.
fn profile<'c>(
    code: &'c Code,
    indices: impl Iterator<Item = u32>,
    callees: &mut Vec<&'c Code>,
) -> Profile {
    let have_run =
        indices.map(|index| (index, code.instr(index))).filter(|(_, instr)| instr.seen.get() != 0);
    let feedback = have_run.map(|(index, instr)| {
        let call = Frame { pc: code.pc(index), ..Frame::NONE };
        // SAFETY: of the ops that pass values, only calls are seen, and a site's callee is loaded code.
        let callee = instr
            .op
            .passes_values()
            .then(|| unsafe { call.site().callee.get().as_ref() })
            .flatten();
        callees.extend(callee);
        (
            index,
            callee.map_or(Feedback::Aggregate(Seen(instr.seen.get())), |callee| {
                Feedback::Calls(Arc::clone(&callee.plan))
            }),
        )
    });
    feedback.collect()
}
