//! Turns checked rules into a matcher program.
//!
//! Ratcheting code leaves no choice behind, so a loop or an ordered choice can commit by popping
//! the one that it pushed. The few patterns that do leave some are fenced by a mark and a cut.
//! Code in a `regex` leaves all its choices on the stack.

mod loops;
mod pools;

use std::collections::HashMap;

use pct_matcher::{
    Address, Anchor, CaptureId, CharSet, Class, Label, Op, Program, RuleId, RuleKind, Schema, Space,
};
use pct_source::{Diagnostic, error};

use self::pools::Pools;
use crate::analysis::Analysis;
use crate::longest_token::{MAX_STATES, automaton};
use crate::pattern::{Pattern, TOP, WS};
use crate::report::{anchor_words, pattern_words, quoted, rule_words};

/// The most patterns in a grammar, once its counted repetitions are written out.
const MAX_PATTERNS: usize = 1_000_000;

/// Stands for an address that is not known yet.
const LATER: Address = Address::MAX;

/// A limit that the grammar has gone past, in words.
struct Overflow(String);

type Emitted = Result<(), Overflow>;

struct Emitter<'a> {
    analysis: &'a Analysis<'a>,
    program: Program,
    pools: Pools,
    /// The automaton of each choice, which may be emitted more than once.
    automata: HashMap<*const Pattern, u32>,
    /// Instructions that are to go to a rule's entry.
    calls: Vec<(Address, RuleId)>,
    patterns: usize,
    /// Whether the current rule commits to what it has matched.
    ratchets: bool,
    /// Whether the current rule is one token to the user.
    is_lexical: bool,
}

pub fn program(analysis: &Analysis<'_>, schema: Schema) -> Result<Program, Diagnostic> {
    let program = Program::new(schema);
    let mut emitter = Emitter {
        analysis,
        pools: Pools::new(&program),
        program,
        automata: HashMap::new(),
        calls: vec![],
        patterns: 0,
        ratchets: true,
        is_lexical: false,
    };
    let mut entries = vec![];
    for id in analysis.rules.ids() {
        entries.push(emitter.here());
        emitter.rule(id).map_err(|Overflow(limit)| {
            let message = format!("this rule takes the grammar past its limit of {limit}");
            error(analysis.rules[id].span, message, "expected a simpler pattern")
        })?;
    }
    emitter.space();
    for (call, rule) in std::mem::take(&mut emitter.calls) {
        emitter.aim(call, entries[rule.index()]);
    }
    for id in analysis.rules.ids() {
        if !matches!(analysis.rules[id].kind, RuleKind::Text | RuleKind::Group | RuleKind::Part) {
            emitter.program.entries[id.index()] = entries[id.index()];
        }
    }
    shorten_jumps(&mut emitter.program);
    Ok(emitter.program)
}

impl<'a> Emitter<'a> {
    fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    fn push(&mut self, op: Op) -> Address {
        self.program.code.push(op);
        self.here() - 1
    }

    /// Makes the instruction at `from` go to `target`.
    fn aim(&mut self, from: Address, target: Address) {
        match &mut self.program.code[from as usize] {
            Op::Jump(to)
            | Op::Choice(to)
            | Op::Guard(_, to)
            | Op::Commit(to)
            | Op::Call(to, ..) => {
                *to = target;
            }
            op => unreachable!("{op:?} goes nowhere"),
        }
    }

    /// Makes each instruction of `from` go to the next one emitted.
    fn land(&mut self, from: impl IntoIterator<Item = Address>) {
        from.into_iter().for_each(|from| self.aim(from, self.here()));
    }

    /// Pushes a choice, to be aimed later, ahead of code that begins with `pattern`.
    fn choice_before(&mut self, pattern: &Pattern) -> Address {
        let start = self.analysis.start(pattern);
        let op = match start.may_be_empty {
            true => Op::Choice(LATER),
            false => Op::Guard(self.class(&start.first), LATER),
        };
        self.push(op)
    }

    /// Ends a branch that [`Self::choice_before`] began.
    fn end_branch(&mut self, to: Address) -> Address {
        self.push(if self.ratchets { Op::Commit(to) } else { Op::Jump(to) })
    }

    fn rule(&mut self, id: RuleId) -> Emitted {
        let definition = &self.analysis.rules[id];
        self.ratchets = !definition.backtracks;
        self.is_lexical = id != TOP && !self.analysis.facts(id).has_space;
        match (definition.kind, &definition.body) {
            (RuleKind::Text | RuleKind::Group, _) => return Ok(()),
            // A candidate takes over its proto's frame, and so returns its own match in its place.
            (RuleKind::Proto, Pattern::Longest(calls)) => {
                let automaton = self.automaton(calls)?;
                self.push(Op::Dispatch(automaton, self.program.targets.len() as u32));
                for &candidate in &definition.candidates {
                    let jump = self.push(Op::Jump(LATER));
                    self.program.targets.push(jump);
                    self.calls.push((jump, candidate));
                }
                return Ok(());
            }
            // Returning drops the choices, so they need no fence.
            (_, Pattern::Longest(alternatives)) if self.analysis.facts(id).set.is_none() => {
                self.dispatch(alternatives)?;
            }
            (_, body) => self.pattern(body)?,
        }
        self.push(match definition.kind {
            RuleKind::Part => Op::Leave,
            _ if self.ratchets => Op::Return { rule: id, is_lexical: self.is_lexical },
            _ => Op::Suspend(id),
        });
        Ok(())
    }

    /// The body of `ws`, less any `<!ww>` at its start.
    fn space_proper(&self) -> (&'a [Pattern], bool) {
        let rules = self.analysis.rules;
        let is_within_word = |pattern: &Pattern| {
            let pattern = pattern.callee().map_or(pattern, |rule| &rules[rule].body);
            matches!(pattern, Pattern::Anchor(Anchor::WithinWord))
        };
        match rules[WS].body.parts() {
            [Pattern::Look { negated: true, body }, rest @ ..] if is_within_word(body) => {
                (rest, true)
            }
            parts => (parts, false),
        }
    }

    fn space(&mut self) {
        let entry = self.push(Op::Call(LATER, None, Label::NONE));
        self.calls.push((entry, WS));
        self.push(Op::EndSpace);
        let shortcut = match self.space_proper().0 {
            [Pattern::Repeat(repeat)] if repeat.is_plain_loop() && repeat.min == 0 => {
                let blank = self.analysis.plain_characters(&repeat.body);
                let more = self.analysis.start(&repeat.body).first.minus(&blank);
                Some((Class::from(&blank), Class::from(&more)))
            }
            _ => None,
        };
        self.program.space = Space { entry, shortcut };
    }

    /// Emits `pattern`. In a ratcheting rule it leaves no choices.
    fn settled(&mut self, pattern: &Pattern) -> Emitted {
        let mut is_frugal = false;
        pattern.walk(&mut |it| is_frugal |= matches!(it, Pattern::Repeat(it) if it.is_frugal));
        self.fenced(is_frugal, |this| this.pattern(pattern))
    }

    fn fenced(&mut self, leaves_choices: bool, emit: impl FnOnce(&mut Self) -> Emitted) -> Emitted {
        if !(self.ratchets && leaves_choices) {
            return emit(self);
        }
        self.push(Op::Mark);
        emit(self)?;
        self.push(Op::Cut);
        Ok(())
    }

    /// The characters of a pattern that can be one instruction. Outside a token a choice among
    /// characters stays a choice, so that an error lists each.
    fn as_set(&self, pattern: &Pattern) -> Option<CharSet> {
        let is_choice = matches!(pattern, Pattern::Longest(_) | Pattern::First(_));
        self.analysis.as_set(pattern).filter(|_| self.is_lexical || !is_choice)
    }

    fn pattern(&mut self, pattern: &Pattern) -> Emitted {
        self.patterns += 1;
        if self.patterns > MAX_PATTERNS {
            return Err(Overflow(format!("{MAX_PATTERNS} patterns, with repetitions written out")));
        }
        let op = match pattern {
            Pattern::Literal { text, whole_word } => {
                let label = self.label(quoted(text))?;
                match text.as_bytes() {
                    _ if *whole_word => Op::Word(self.literal(text), label),
                    &[byte] => Op::Byte(byte, label),
                    _ => Op::Literal(self.literal(text), label),
                }
            }
            Pattern::Set(set, words) => Op::Class(self.class(set), self.label(words.clone())?),
            _ if let Some(set) = self.as_set(pattern) => {
                Op::Class(self.class(&set), self.label(pattern_words(self.analysis, pattern))?)
            }
            Pattern::Anchor(anchor) => Op::Assert(*anchor, self.test_label(anchor_words(*anchor))?),
            Pattern::Space { splits_words } => {
                Op::Space { splits_words: *splits_words || self.space_proper().1 }
            }
            Pattern::Prune => Op::Prune,
            Pattern::Capture { rule, capture, body } => {
                self.push(Op::Mark);
                self.pattern(body)?;
                Op::Close(*rule, *capture)
            }
            Pattern::Sequence(parts) => return parts.iter().try_for_each(|it| self.pattern(it)),
            Pattern::Longest(alternatives) => return self.longest(alternatives),
            Pattern::First(alternatives) => return self.first(alternatives),
            Pattern::Repeat(repeat) => return self.repeat(repeat),
            Pattern::Call { rule, capture, .. } => return self.call(*rule, *capture),
            Pattern::Look { negated, body } => return self.look(*negated, body),
            Pattern::Goal(parts) => return self.goal(parts),
        };
        self.push(op);
        Ok(())
    }

    /// The label of a test that consumes nothing. Inside a token, the token takes the blame.
    fn test_label(&mut self, words: impl Into<String>) -> Result<Label, Overflow> {
        if self.is_lexical { Ok(Label::NONE) } else { self.label(words.into()) }
    }

    fn call(&mut self, rule: RuleId, capture: Option<CaptureId>) -> Emitted {
        let label = self.label(rule_words(self.analysis, rule).unwrap_or_default())?;
        self.fenced(self.analysis.rules[rule].backtracks, |this| {
            let call = this.push(Op::Call(LATER, capture, label));
            this.calls.push((call, rule));
            Ok(())
        })
    }

    fn automaton(&mut self, alternatives: &[Pattern]) -> Result<u32, Overflow> {
        if let Some(&index) = self.automata.get(&alternatives.as_ptr()) {
            return Ok(index);
        }
        let overflow = || Overflow(format!("{MAX_STATES} states for one longest-token choice"));
        let index = self.program.automata.len() as u32;
        self.program.automata.push(automaton(self.analysis, alternatives).ok_or_else(overflow)?);
        self.automata.insert(alternatives.as_ptr(), index);
        Ok(index)
    }

    fn longest(&mut self, alternatives: &[Pattern]) -> Emitted {
        if alternatives.is_empty() {
            self.push(Op::Fail(Label::NONE));
            return Ok(());
        }
        let automaton = self.automaton(alternatives)?;
        let is_ambiguous = self.program.automata[automaton as usize].is_ambiguous();
        self.fenced(is_ambiguous, |this| this.dispatch(alternatives))
    }

    fn dispatch(&mut self, alternatives: &[Pattern]) -> Emitted {
        let (automaton, targets) = (self.automaton(alternatives)?, self.program.targets.len());
        self.program.targets.resize(targets + alternatives.len(), LATER);
        self.push(Op::Dispatch(automaton, targets as u32));
        let mut exits = vec![];
        for (nth, alternative) in alternatives.iter().enumerate() {
            self.program.targets[targets + nth] = self.here();
            self.settled(alternative)?;
            exits.push(self.push(Op::Jump(LATER)));
        }
        self.land(exits);
        Ok(())
    }

    fn first(&mut self, alternatives: &[Pattern]) -> Emitted {
        let mut exits = vec![];
        for (nth, alternative) in alternatives.iter().enumerate() {
            let choice = (nth + 1 < alternatives.len()).then(|| self.choice_before(alternative));
            self.settled(alternative)?;
            exits.extend(choice.map(|_| self.end_branch(LATER)));
            self.land(choice);
        }
        self.land(exits);
        Ok(())
    }

    fn look(&mut self, negated: bool, body: &Pattern) -> Emitted {
        self.push(Op::Mark);
        let choice = self.choice_before(body);
        self.pattern(body)?;
        self.push(Op::Rewind);
        if negated {
            let words = format!("something other than {}", pattern_words(self.analysis, body));
            let label = self.test_label(words)?;
            self.push(Op::Fail(label));
            self.land([choice]);
            self.push(Op::Forget);
        } else {
            self.aim(choice, Program::DEAD_END);
        }
        Ok(())
    }

    fn goal(&mut self, [open, inside, close]: &[Pattern; 3]) -> Emitted {
        self.push(Op::Mark);
        self.pattern(open)?;
        self.pattern(inside)?;
        let choice = self.choice_before(close);
        self.settled(close)?;
        let closed = self.end_branch(LATER);
        self.land([choice]);
        self.push(Op::Unclosed);
        self.land([closed]);
        self.push(Op::Unmark);
        Ok(())
    }
}

/// Replaces each jump to a jump or a return by what it leads to.
fn shorten_jumps(program: &mut Program) {
    let code = &mut program.code;
    // Jumps to jumps go forward, so one backward pass straightens whole chains.
    for at in (0..code.len()).rev() {
        if let Op::Jump(to) = code[at]
            && let next @ (Op::Jump(_) | Op::Return { .. } | Op::Leave) = code[to as usize]
        {
            code[at] = next;
        }
    }
    for target in &mut program.targets {
        if let Op::Jump(to) = code[*target as usize] {
            *target = to;
        }
    }
}
