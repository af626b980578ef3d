//! What can be known of each rule before it runs, and the checks that follow from it.
//!
//! Facts flow from callees to callers. So rules are visited in that order, and a group of
//! mutually recursive rules is visited until nothing changes. No step recurses from rule to rule.

use pct_matcher::{CharSet, RuleId, RuleKind};
use pct_source::{Diagnostics, Span, error};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::pattern::{Pattern, Repeat, Rules, WS};

/// How a match of a pattern can begin. It may allow too much, never too little.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub first: CharSet,
    pub may_be_empty: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub start: Start,
    /// Whether it leads to significant whitespace. If not, it is one token to the user.
    pub has_space: bool,
    /// Its characters, if it matches exactly one and captures nothing.
    pub set: Option<CharSet>,
}

pub struct Analysis<'r> {
    pub rules: &'r Rules,
    facts: Vec<Facts>,
}

/// An edge for each call, weighted with its place.
type Calls = DiGraph<(), Span, u32>;

fn call_graph(rules: &Rules, calls_in: impl Fn(&Pattern, &mut dyn FnMut(&Pattern))) -> Calls {
    let mut graph = Calls::new();
    let nodes: Vec<_> = rules.ids().map(|_| graph.add_node(())).collect();
    for (definition, &caller) in rules.definitions.iter().zip(&nodes) {
        calls_in(&definition.body, &mut |pattern| {
            let span =
                if let Pattern::Call { span, .. } = *pattern { span } else { definition.span };
            if let Some(callee) = pattern.callee() {
                graph.add_edge(caller, nodes[callee.index()], span);
            }
        });
    }
    graph
}

impl<'r> Analysis<'r> {
    pub fn of(rules: &'r Rules) -> Self {
        let mut analysis = Self { rules, facts: vec![Facts::default(); rules.definitions.len()] };
        let graph = call_graph(rules, |body, mut visit| body.walk(&mut visit));
        let mut is_pending = vec![false; graph.node_count()];
        for mut pending in kosaraju_scc(&graph) {
            pending.iter().for_each(|node| is_pending[node.index()] = true);
            let group: std::collections::HashSet<_> = pending.iter().copied().collect();
            while let Some(node) = pending.pop() {
                is_pending[node.index()] = false;
                let facts = analysis.deduce(&rules.definitions[node.index()].body);
                if facts != analysis.facts[node.index()] {
                    analysis.facts[node.index()] = facts;
                    let callers = graph.neighbors_directed(node, petgraph::Incoming);
                    pending.extend(callers.filter(|caller| {
                        group.contains(caller)
                            && !std::mem::replace(&mut is_pending[caller.index()], true)
                    }));
                }
            }
        }
        analysis
    }

    fn deduce(&self, body: &Pattern) -> Facts {
        let mut has_space = false;
        body.walk(&mut |pattern| match *pattern {
            Pattern::Space { .. } => has_space = true,
            Pattern::Call { rule, .. } => has_space |= self.facts(rule).has_space,
            _ => {}
        });
        Facts { start: self.start(body), has_space, set: self.as_set(body) }
    }

    pub fn facts(&self, rule: RuleId) -> &Facts {
        &self.facts[rule.index()]
    }

    pub fn start(&self, pattern: &Pattern) -> Start {
        let solid = |first| Start { first, may_be_empty: false };
        let in_order = |parts: &mut dyn Iterator<Item = &Pattern>| {
            let mut first = CharSet::default();
            for start in parts.map(|part| self.start(part)) {
                first = first.union(&start.first);
                if !start.may_be_empty {
                    return solid(first);
                }
            }
            Start { first, may_be_empty: true }
        };
        match pattern {
            Pattern::Literal { text, .. } => Start {
                first: text.chars().take(1).map(CharSet::single).collect(),
                may_be_empty: text.is_empty(),
            },
            Pattern::Set(set, _) => solid(set.clone()),
            Pattern::Anchor(_) | Pattern::Look { .. } | Pattern::Prune => {
                Start { first: CharSet::default(), may_be_empty: true }
            }
            Pattern::Space { .. } => self.facts(WS).start.clone(),
            Pattern::Call { rule, .. } => self.facts(*rule).start.clone(),
            Pattern::Capture { body, .. } => self.start(body),
            Pattern::Sequence(parts) => in_order(&mut parts.iter()),
            Pattern::Goal(parts) => in_order(&mut parts.iter()),
            Pattern::Longest(parts) | Pattern::First(parts) => {
                let starts: Vec<_> = parts.iter().map(|part| self.start(part)).collect();
                let may_be_empty = starts.iter().any(|start| start.may_be_empty);
                Start { first: starts.into_iter().map(|start| start.first).collect(), may_be_empty }
            }
            Pattern::Repeat(repeat) => {
                let Start { mut first, may_be_empty } = self.start(&repeat.body);
                if let Some(separator) = repeat.separator.as_ref().filter(|_| may_be_empty) {
                    first = first.union(&self.start(separator).first);
                }
                Start { first, may_be_empty: may_be_empty || repeat.min == 0 }
            }
        }
    }

    /// The characters of a pattern that matches exactly one and captures nothing.
    pub fn as_set(&self, pattern: &Pattern) -> Option<CharSet> {
        match pattern {
            Pattern::Set(set, _) => Some(set.clone()),
            Pattern::Literal { text, whole_word: false } => text.parse().ok().map(CharSet::single),
            Pattern::Call { rule, capture: None, .. } => self.facts(*rule).set.clone(),
            Pattern::Longest(parts) | Pattern::First(parts) if !parts.is_empty() => {
                parts.iter().map(|part| self.as_set(part)).collect()
            }
            Pattern::Sequence(parts) => {
                let (last, refusals) = parts.split_last()?;
                refusals.iter().try_fold(self.as_set(last)?, |set, refusal| match refusal {
                    Pattern::Look { negated: true, body } => Some(set.minus(&self.as_set(body)?)),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    /// Characters that a ratcheting `body*` takes with nothing to decide, such as the plain ones
    /// of a string: an alternative matches them singly or in runs, and no other starts with them.
    pub fn plain_characters(&self, body: &Pattern) -> CharSet {
        let alternatives = match body {
            Pattern::Longest(parts) | Pattern::First(parts) => parts,
            _ => std::slice::from_ref(body),
        };
        let (mut plain, mut others) = (vec![], vec![]);
        for alternative in alternatives {
            let single = match alternative {
                Pattern::Repeat(run) if run.is_plain_loop() && run.min == 1 => &run.body,
                _ => alternative,
            };
            match self.as_set(single) {
                Some(set) => plain.push(set),
                None => others.push(self.start(alternative).first),
            }
        }
        let (plain, others) = (CharSet::from_iter(plain), CharSet::from_iter(others));
        if plain.minus(&others) == plain { plain } else { CharSet::default() }
    }

    /// Visits the patterns that can run before `pattern` has consumed anything.
    fn walk_left_edge(&self, pattern: &Pattern, visit: &mut dyn FnMut(&Pattern)) {
        visit(pattern);
        let mut in_order = |parts: &mut dyn Iterator<Item = &Pattern>| {
            for part in parts {
                self.walk_left_edge(part, visit);
                if !self.start(part).may_be_empty {
                    break;
                }
            }
        };
        match pattern {
            Pattern::Sequence(parts) => in_order(&mut parts.iter()),
            Pattern::Goal(parts) => in_order(&mut parts.iter()),
            Pattern::Repeat(it) => in_order(&mut [&it.body].into_iter().chain(&it.separator)),
            Pattern::Longest(parts) | Pattern::First(parts) => {
                parts.iter().for_each(|part| self.walk_left_edge(part, visit));
            }
            Pattern::Capture { body, .. } | Pattern::Look { body, .. } => {
                self.walk_left_edge(body, visit);
            }
            _ => {}
        }
    }

    fn is_endless(&self, repeat: &Repeat) -> bool {
        let mut parts = [&repeat.body].into_iter().chain(&repeat.separator);
        repeat.max.is_none() && parts.all(|part| self.start(part).may_be_empty)
    }

    /// Finds what would run for ever: loops that can match nothing, and left recursion.
    pub fn check(&self) -> Diagnostics {
        let mut errors = vec![];
        for definition in &self.rules.definitions {
            definition.body.walk(&mut |pattern| match pattern {
                Pattern::Repeat(repeat) if self.is_endless(repeat) => errors.push(error(
                    repeat.span,
                    "this loop can match nothing, so it would never end",
                    "expected what is repeated to take at least one character",
                )),
                _ => {}
            });
        }
        let graph = call_graph(self.rules, |body, visit| self.walk_left_edge(body, visit));
        let definition = |node: NodeIndex| &self.rules.definitions[node.index()];
        for mut cycle in kosaraju_scc(&graph) {
            cycle.sort_by_key(|&node| definition(node).span.start);
            let Some(call) = cycle.iter().rev().find_map(|&node| graph.find_edge(node, cycle[0]))
            else {
                continue;
            };
            let named = cycle.iter().map(|&node| definition(node));
            let named = named.filter(|rule| rule.kind != RuleKind::Part);
            let names: Vec<_> = named.map(|rule| format!("'{}'", rule.name)).collect();
            errors.push(error(
                graph[call],
                format!("left recursion, through {}, is not supported yet", names.join(", ")),
                "expected some text to be matched first; use a loop or a precedence table",
            ));
        }
        errors
    }
}
