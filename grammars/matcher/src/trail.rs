//! Why a match failed: what was expected at the farthest place reached.
//!
//! Two rules keep the answer in the grammar's words. A failure where a labelled rule starts is
//! that rule's, so the user reads "an expression" and not ten ways to begin one. And once a token
//! has matched, what failed inside it is forgotten, so a number is not blamed for having no more
//! digits.

use std::ops::Range;

use crate::machine::Frame;
use crate::{Label, Program};

/// Failures short of the farthest are dropped when this many have gathered.
const MAX_STALE: usize = 4096;

/// How many enclosing frames are searched for a label, which bounds the cost of one failure.
const MAX_ANCESTORS: usize = 64;

/// Why there is no match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The text departs from the grammar.
    Unexpected {
        /// The farthest byte reached.
        at: usize,
        /// What could have come there, without repeats.
        expected: Vec<String>,
        /// The start of a bracket that could have been closed there.
        opener: Option<usize>,
        /// The label and start of the labelled rule that was under way, if there was just one.
        within: Option<(String, usize)>,
    },
    /// Two non-associative operators of one level share an operand.
    Chained {
        /// The first operator.
        first: Range<usize>,
        /// The second.
        second: Range<usize>,
    },
}

struct Miss {
    at: u32,
    label: Label,
    opener: Option<u32>,
    within: Option<(Label, u32)>,
}

/// Each failure that was at least as far as all before it.
#[derive(Default)]
pub(crate) struct Trail {
    misses: Vec<Miss>,
    /// How many have been dropped from the front.
    dropped: u32,
}

impl Trail {
    fn farthest(&self) -> u32 {
        self.misses.last().map_or(0, |miss| miss.at)
    }

    /// Names the present, for [`Self::forget`].
    pub fn mark(&self) -> u32 {
        self.dropped.saturating_add(self.misses.len() as u32)
    }

    /// Forgets the failures since `mark`.
    pub fn forget(&mut self, mark: u32) {
        self.misses.truncate(mark.saturating_sub(self.dropped) as usize);
    }

    /// Forgets the failures since `mark`, unless they got past `end`, as an unclosed comment does.
    pub fn forget_up_to(&mut self, mark: u32, end: usize) {
        if self.farthest() as usize <= end {
            self.forget(mark);
        }
    }

    /// Notes that the latest failure, if it was at `at`, left the bracket at `opener` open.
    pub fn unclosed(&mut self, at: usize, opener: u32) {
        if let Some(miss) = self.misses.last_mut().filter(|miss| miss.at as usize == at) {
            miss.opener.get_or_insert(opener);
        }
    }

    /// Notes a failure at `at`, inside `frames[frame]`.
    pub fn record(&mut self, at: usize, label: Label, frames: &[Frame], frame: u32) {
        let mut miss = Miss { at: at as u32, label, opener: None, within: None };
        if miss.at < self.farthest() {
            return;
        }
        let parent = |&index: &u32| (index > 0).then(|| frames[index as usize].parent);
        let ancestors = std::iter::successors(Some(frame), parent).take(MAX_ANCESTORS);
        for frame in ancestors.map(|index| &frames[index as usize]) {
            if frame.label == Label::NONE {
                continue;
            }
            if frame.at < miss.at && miss.label != Label::NONE {
                miss.within = Some((frame.label, frame.at));
                break;
            }
            (miss.at, miss.label) = (frame.at, frame.label);
        }
        let mut here = self.misses.iter().rev().take_while(|known| known.at == miss.at);
        if miss.at < self.farthest() || here.any(|known| known.label == miss.label) {
            return;
        }
        if miss.at > self.farthest() && self.misses.len() >= MAX_STALE {
            self.misses.drain(..MAX_STALE / 2);
            self.dropped = self.dropped.saturating_add(MAX_STALE as u32 / 2);
        }
        self.misses.push(miss);
    }

    /// The verdict on a match that began at `offset`.
    pub fn failure(&self, program: &Program, offset: usize) -> Failure {
        let words = |label: Label| program.labels[usize::from(label.0)].clone();
        let here = self.misses.iter().filter(|miss| miss.at == self.farthest());
        let labels = here.clone().map(|miss| miss.label).filter(|&label| label != Label::NONE);
        let within = here.clone().find_map(|miss| miss.within);
        let within = within.filter(|_| here.clone().all(|miss| miss.within == within));
        Failure::Unexpected {
            at: offset.max(self.farthest() as usize),
            expected: labels.map(words).collect(),
            opener: here.clone().find_map(|miss| miss.opener).map(|at| at as usize),
            within: within.map(|(label, at)| (words(label), at as usize)),
        }
    }
}
