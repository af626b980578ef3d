//! The automaton that orders the alternatives of a longest-token choice.
//!
//! It reads ahead until it has no edge to follow, and the state where it stops lists the
//! alternatives worth trying, best first. Most choices are settled by one table look-up on the
//! first byte.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::class::symbol_at;

/// A move from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    /// The lowest symbol that it reads, as in [`crate::CharSet::symbols`].
    pub low: u32,
    /// The highest.
    pub high: u32,
    /// The state that it leads to. Never state 0, the start.
    pub to: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct State {
    edges: Range<u32>,
    ranking: Range<u32>,
}

/// A deterministic automaton over characters, whose states rank alternatives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Automaton {
    alternatives: u16,
    /// The state after each ASCII first character, or 0 if it has no edge.
    first: Vec<u16>,
    states: Vec<State>,
    edges: Vec<Edge>,
    rankings: Vec<u16>,
}

fn append<T: Clone>(pool: &mut Vec<T>, items: &[T]) -> Range<u32> {
    pool.extend_from_slice(items);
    (pool.len() - items.len()) as u32..pool.len() as u32
}

#[inline]
fn slice<'a, T>(pool: &'a [T], range: &Range<u32>) -> &'a [T] {
    &pool[range.start as usize..range.end as usize]
}

#[inline]
fn follow(edges: &[Edge], symbol: u32) -> Option<u16> {
    edges.iter().find(|edge| symbol <= edge.high).filter(|edge| edge.low <= symbol).map(|e| e.to)
}

impl Automaton {
    /// An automaton with no states yet, for a choice among so many alternatives.
    pub fn new(alternatives: u16) -> Self {
        Self { alternatives, first: vec![], states: vec![], edges: vec![], rankings: vec![] }
    }

    /// Adds the next state. Its edges are sorted and do not overlap.
    pub fn push_state(&mut self, edges: &[Edge], ranking: &[u16]) {
        if self.states.is_empty() {
            self.first = (0..0x80).map(|ascii| follow(edges, ascii).unwrap_or(0)).collect();
        }
        let edges = append(&mut self.edges, edges);
        self.states.push(State { edges, ranking: append(&mut self.rankings, ranking) });
    }

    /// Whether some text leaves more than one alternative to try.
    pub fn is_ambiguous(&self) -> bool {
        self.states.iter().any(|state| state.ranking.len() > 1)
    }

    pub(crate) fn alternatives(&self) -> Range<u16> {
        0..self.alternatives
    }

    /// The alternatives that may match at `at`, best first. The others cannot match.
    #[inline(always)]
    pub(crate) fn rank(&self, text: &str, mut at: usize) -> &[u16] {
        let first = text.as_bytes().get(at).and_then(|&byte| self.first.get(usize::from(byte)));
        let mut state = &self.states[usize::from(*first.unwrap_or(&0))];
        at += usize::from(first.is_some());
        while first != Some(&0)
            && !state.edges.is_empty()
            && let Some((symbol, length)) = symbol_at(text, at)
            && let Some(to) = follow(slice(&self.edges, &state.edges), symbol)
        {
            state = &self.states[usize::from(to)];
            at += length;
        }
        slice(&self.rankings, &state.ranking)
    }
}
