//! Loop headers.
//!
//! A header is lowered before its back edges are, so it states what it wants of them: which slots
//! come in machine registers, which are in memory, and which are known to be vectors. Every edge
//! then loads, stores and checks whatever it must to comply. Any such wish is correct; looking at
//! the loop first only makes it a cheap one. A check that no back edge has to repeat is hoisted.

use std::collections::{BTreeMap, BTreeSet};

use cranelift_codegen::ir::{Block, InstBuilder};
use pct_heap::Shape;
use pct_runtime::jit::Boldness;

use super::exits::Exit;
use super::frame::{Carried, Edge, Frame};
use super::{Activation, Lowering, Site};

/// What a header wants.
pub(super) struct Header {
    block: Block,
    /// The slots that come as the block's parameters. All others are in memory.
    carried: Vec<Carried>,
}

/// What a loop does.
#[derive(Default)]
struct Survey {
    read: BTreeSet<u32>,
    written: BTreeSet<u32>,
    vectors: BTreeMap<u32, Shape>,
    /// Whether it makes a call, after which nothing is in a machine register.
    calls: bool,
    /// Whether it may resize a vector or change its type.
    reshapes: bool,
}

impl<'a> Lowering<'a> {
    /// Starts the loop that `block` heads.
    pub(super) fn open_loop(&mut self, activation: &Activation<'a, '_>, block: u32) -> Header {
        let Activation { plan, offset, .. } = *activation;
        let survey = self.survey(activation, block);
        let hoists = self.request.boldness == Boldness::Hoisting && !survey.reshapes;
        let live: BTreeSet<u32> = plan
            .flow
            .live_in(block as usize)
            .map(|number| offset + plan.slot_of_number(number))
            .collect();
        let carried = live.into_iter().filter_map(|slot| {
            let is_invariant = !survey.written.contains(&slot);
            let vector = survey.vectors.get(&slot).copied().filter(|_| hoists && is_invariant);
            let is_wanted = !is_invariant || (survey.read.contains(&slot) && !survey.calls);
            is_wanted.then(|| Carried {
                slot,
                bank: plan.bank(slot - offset),
                stored: is_invariant,
                vector,
            })
        });
        let header = Header { carried: carried.collect(), block: self.new_block() };
        let start = Site { activation, index: plan.flow.blocks[block as usize].code.start };
        self.enter_loop(&header, start);

        let frame: Frame = header
            .carried
            .iter()
            .map(|&each| (each.slot, self.receive(header.block, each)))
            .collect();
        self.follow(Edge { block: header.block, frame });
        self.poll(Exit::at(start));
        header
    }

    /// Ends the current block with an edge to the header whose first instruction is `start`.
    pub(super) fn enter_loop(&mut self, header: &Header, start: Site<'a, '_>) {
        let mut arguments = Vec::new();
        let mut failed = None;
        for &carried in &header.carried {
            if let Some(shape) = carried.vector {
                self.view(carried.slot, shape, |this| {
                    *failed.get_or_insert_with(|| this.exit_block(this.missed(start, true)))
                });
            }
            arguments.extend(self.carry(carried));
        }
        let only_carried: BTreeSet<u32> =
            header.carried.iter().filter(|each| !each.stored).map(|each| each.slot).collect();
        let others: Vec<u32> =
            self.frame.keys().copied().filter(|slot| !only_carried.contains(slot)).collect();
        others.into_iter().for_each(|slot| self.store(slot));
        self.cursor.ins().jump(header.block, &arguments);
    }

    fn survey(&self, activation: &Activation<'a, '_>, header: u32) -> Survey {
        let Activation { plan, offset, .. } = *activation;
        let mut survey = Survey::default();
        for block in plan.loops().blocks(Some(header)) {
            for index in plan.flow.blocks[block as usize].code.clone() {
                let site = Site { activation, index };
                survey.read.extend(
                    site.instruction().reads().map(|register| offset + plan.slot(register)),
                );
                survey.written.extend(
                    site.instruction().writes().map(|register| offset + plan.slot(register)),
                );
                survey.vectors.extend(self.steady_vector(site));
                self.survey_effects(site, &mut survey);
            }
        }
        survey
    }

    fn survey_effects(&self, site: Site<'a, '_>, survey: &mut Survey) {
        let op = site.instruction().op;
        if !super::ops::is_call(op) {
            survey.reshapes |= self.may_reshape(site);
        } else if let Some(plan) = self.callee_to_inline(site).filter(|plan| {
            !plan
                .flow
                .blocks
                .iter()
                .enumerate()
                .any(|(block, _)| plan.loops().is_header(block as u32))
        }) {
            let activation =
                &Activation { plan, offset: 0, caller: None, inlined_by: Some(site.activation) };
            (0..plan.body.code.len() as u32)
                .for_each(|index| self.survey_effects(Site { activation, index }, survey));
        } else if !self.is_unreached(site) {
            survey.calls = true;
        }
    }
}
