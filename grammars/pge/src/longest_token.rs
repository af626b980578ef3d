//! Builds the automaton that orders the alternatives of a `|` or a proto.
//!
//! Each alternative's *token*, its leading part that is a regular language, becomes a
//! nondeterministic automaton, and the subset construction joins them. A joined state also holds
//! the ranking so far, so the matcher has nothing to sort. A state in which one alternative is
//! sure to be best gets no edges, so most choices stop after a character or two.
//!
//! A token accepts every text that its alternative can begin with, and perhaps more. The
//! alternatives that a ranking leaves out are therefore sure to fail.

use std::collections::{HashMap, VecDeque};

use pct_matcher::{Automaton, CharSet, Edge, RuleId};

use crate::analysis::Analysis;
use crate::pattern::{Pattern, Repeat};

/// The most states of one joined automaton, and the most alternatives.
pub const MAX_STATES: usize = 20_000;

/// A token ends after this many steps of its construction.
const MAX_TOKEN_STEPS: usize = 20_000;

/// A token ends where patterns and calls nest this deep.
const MAX_TOKEN_DEPTH: usize = 200;

#[derive(Default)]
struct State {
    alternative: u16,
    accepts: bool,
    /// The states that follow with no input.
    free: Vec<usize>,
    /// The characters that it reads, and the state after them.
    step: Option<(CharSet, usize)>,
}

struct Tokens<'a> {
    analysis: &'a Analysis<'a>,
    states: Vec<State>,
    alternative: u16,
    steps: usize,
    calls: Vec<RuleId>,
}

impl Tokens<'_> {
    /// A new state that follows each of `sources`.
    fn after(&mut self, sources: &[usize]) -> usize {
        let new = self.states.len();
        self.states.push(State { alternative: self.alternative, ..State::default() });
        sources.iter().for_each(|&source| self.states[source].free.push(new));
        new
    }

    fn join(&mut self, ends: &[usize]) -> Option<usize> {
        (!ends.is_empty()).then(|| self.after(ends))
    }

    fn read(&mut self, from: usize, set: CharSet) -> usize {
        let (reader, to) = (self.after(&[from]), self.after(&[]));
        self.states[reader].step = Some((set, to));
        to
    }

    /// Ends the token at `from`.
    fn stop(&mut self, from: usize) -> Option<usize> {
        self.states[from].accepts = true;
        None
    }

    /// Adds `pattern` after `from`. Returns the state at its end, unless the token ends within it.
    fn add(&mut self, pattern: &Pattern, from: usize, depth: usize) -> Option<usize> {
        self.steps += 1;
        if self.steps > MAX_TOKEN_STEPS || depth > MAX_TOKEN_DEPTH {
            return self.stop(from);
        }
        if let Some(set) = self.analysis.as_set(pattern) {
            return Some(self.read(from, set));
        }
        let depth = depth + 1;
        match pattern {
            Pattern::Literal { text, .. } => {
                Some(text.chars().fold(from, |at, it| self.read(at, CharSet::single(it))))
            }
            Pattern::Set(set, _) => Some(self.read(from, set.clone())),
            Pattern::Anchor(_) | Pattern::Look { .. } | Pattern::Prune => Some(from),
            Pattern::Space { .. } => self.stop(from),
            Pattern::Sequence(parts) => {
                parts.iter().try_fold(from, |at, it| self.add(it, at, depth))
            }
            Pattern::Goal(parts) => parts.iter().try_fold(from, |at, it| self.add(it, at, depth)),
            Pattern::Capture { body, .. } => self.add(body, from, depth),
            Pattern::Longest(parts) => {
                let ends: Vec<_> =
                    parts.iter().filter_map(|it| self.add(it, from, depth)).collect();
                self.join(&ends)
            }
            Pattern::First(parts) => {
                self.stop(from);
                let end = self.add(parts.first()?, from, depth)?;
                self.stop(end)
            }
            Pattern::Call { rule, .. } if self.calls.contains(rule) => self.stop(from),
            Pattern::Call { rule, .. } => {
                self.calls.push(*rule);
                let end = self.add(&self.analysis.rules[*rule].body, from, depth);
                self.calls.pop();
                end
            }
            Pattern::Repeat(repeat) if repeat.is_frugal => self.stop(from),
            Pattern::Repeat(repeat) => self.repeat(repeat, from, depth),
        }
    }

    fn repeat(&mut self, repeat: &Repeat, from: usize, depth: usize) -> Option<usize> {
        let mut ends = if repeat.min == 0 { vec![from] } else { vec![] };
        let copies = repeat.max.unwrap_or(repeat.min.max(1));
        let mut next = Some(from);
        for copy in 1..=copies {
            let Some(start) = next.map(|next| self.after(&[next])) else { break };
            let Some(end) = self.add(&repeat.body, start, depth) else { break };
            next = repeat.separator.as_ref().map_or(Some(end), |it| self.add(it, end, depth));
            if copy >= repeat.min {
                ends.push(end);
                ends.extend(next.filter(|_| repeat.allows_trailing));
            }
            if let Some(next) = next.filter(|_| repeat.max.is_none() && copy == copies) {
                self.states[next].free.push(start);
            }
        }
        self.join(&ends)
    }

    /// The states that read or accept, among `seeds` and all that follow them with no input.
    fn closure(&self, mut seeds: Vec<usize>) -> Vec<usize> {
        let mut found = std::collections::BTreeSet::new();
        while let Some(state) = seeds.pop() {
            if found.insert(state) {
                seeds.extend(&self.states[state].free);
            }
        }
        let matters =
            |&state: &usize| self.states[state].accepts || self.states[state].step.is_some();
        found.into_iter().filter(matters).collect()
    }

    /// How many fixed characters every text of the token at `start` begins with.
    fn literal_length(&self, start: usize) -> usize {
        let mut seen = std::collections::HashSet::new();
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((seed, length)) = queue.pop_front() {
            for state in self.closure(vec![seed]).into_iter().filter(|&state| seen.insert(state)) {
                match &self.states[state] {
                    State { accepts: false, step: Some((set, to)), .. } if matches!(set.symbols(), [(low, high)] if low == high) =>
                    {
                        queue.push_back((*to, length + 1));
                    }
                    _ => return length,
                }
            }
        }
        0
    }
}

/// A state of the joined automaton.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Joined {
    /// The states that can read on.
    readers: Vec<usize>,
    ranking: Vec<u16>,
}

struct Joiner<'a> {
    tokens: Tokens<'a>,
    literal_lengths: Vec<usize>,
}

impl Joiner<'_> {
    /// The state made of `seeds`, reached from one that ranked alternatives as `earlier`.
    fn state(&self, seeds: Vec<usize>, earlier: &[u16]) -> Joined {
        let states = &self.tokens.states;
        let mut readers = self.tokens.closure(seeds);
        let accepting = readers.iter().filter(|&&state| states[state].accepts);
        let mut ranking: Vec<_> = accepting.map(|&state| states[state].alternative).collect();
        ranking.dedup();
        let shorter: Vec<_> =
            earlier.iter().filter(|it| ranking.binary_search(it).is_err()).collect();
        ranking.sort_by_key(|&nth| std::cmp::Reverse(self.literal_lengths[usize::from(nth)]));
        ranking.extend(shorter);
        readers.retain(|&state| states[state].step.is_some());
        // If the last one left matches at all, it matches more than any that has ended.
        if let Some(last) = readers.first().map(|&state| states[state].alternative)
            && readers.iter().all(|&state| states[state].alternative == last)
            && !ranking.iter().skip(1).any(|&nth| nth == last)
        {
            readers.clear();
            if ranking.first() != Some(&last) {
                ranking.insert(0, last);
            }
        }
        Joined { readers, ranking }
    }

    /// Each range of symbols that `state` can read, with the state that follows.
    fn moves(&self, state: &Joined) -> Vec<(u32, u32, Joined)> {
        let steps = state.readers.iter().filter_map(|&it| self.tokens.states[it].step.as_ref());
        let ranges = steps.clone().flat_map(|(set, _)| set.symbols());
        let mut bounds: Vec<_> = ranges.flat_map(|&(low, high)| [low, high + 1]).collect();
        bounds.sort_unstable();
        bounds.dedup();
        let moves = bounds.windows(2).filter_map(|pair| {
            let taken = steps.clone().filter(|(set, _)| set.has_symbol(pair[0]));
            let seeds: Vec<_> = taken.map(|&(_, to)| to).collect();
            (!seeds.is_empty()).then(|| (pair[0], pair[1] - 1, self.state(seeds, &state.ranking)))
        });
        moves.collect()
    }
}

/// The automaton for a choice, unless it would need more than [`MAX_STATES`] states.
pub fn automaton(analysis: &Analysis<'_>, alternatives: &[Pattern]) -> Option<Automaton> {
    if alternatives.len() > MAX_STATES {
        return None;
    }
    let mut tokens = Tokens { analysis, states: vec![], alternative: 0, steps: 0, calls: vec![] };
    let mut starts = vec![];
    for (nth, alternative) in (0..).zip(alternatives) {
        (tokens.alternative, tokens.steps) = (nth, 0);
        let start = tokens.after(&[]);
        starts.push(start);
        if let Some(end) = tokens.add(alternative, start, 0) {
            tokens.stop(end);
        }
    }
    let literal_lengths = starts.iter().map(|&start| tokens.literal_length(start)).collect();
    let joiner = Joiner { tokens, literal_lengths };
    let mut automaton = Automaton::new(alternatives.len() as u16);
    // The start has no entry in `numbers`, because no edge may lead back to it.
    let mut pending = VecDeque::from([joiner.state(starts, &[])]);
    let mut numbers = HashMap::new();
    while let Some(state) = pending.pop_front() {
        let mut edges: Vec<Edge> = vec![];
        for (low, high, next) in joiner.moves(&state) {
            let fresh = numbers.len() + 1;
            if fresh > MAX_STATES {
                return None;
            }
            let to = *numbers.entry(next).or_insert_with_key(|next| {
                pending.push_back(next.clone());
                fresh as u16
            });
            match edges.last_mut() {
                Some(last) if last.to == to && last.high + 1 == low => last.high = high,
                _ => edges.push(Edge { low, high, to }),
            }
        }
        automaton.push_state(&edges, &state.ranking);
    }
    Some(automaton)
}
