//! The machine that runs a [`Program`].
//!
//! It never recurses: calls and choices live in vectors, so input may nest as deeply as memory
//! allows. Backtracking may re-enter a rule that has returned, so popping a frame only moves to
//! its parent, and its slot is reused once no choice can lead back to it.
//!
//! A match first runs without noting failures. Only if it fails does it run again, with a
//! [`Trail`], to find out why. Both are one function, specialised by a constant.

use std::sync::Arc;

use crate::link::link;
use crate::program::{word_follows, word_precedes};
use crate::trail::Trail;
use crate::tree::{NONE, Node};
use crate::{Address, CaptureId, Failure, Label, Op, Program, RuleId, Tree};

/// How much of the text a match must cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All, from the starting offset.
    Whole,
    /// As much as the rule takes.
    Prefix,
}

/// A call or a mark, with the machine's state at the time.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub parent: u32,
    pub at: u32,
    pub label: Label,
    capture: CaptureId,
    resume: Address,
    nodes: u32,
    choices: u32,
    trail: u32,
}

/// The latest significant whitespace. A match that ends with it is trimmed.
#[derive(Clone, Copy)]
struct Gap {
    start: u32,
    end: u32,
}

/// A state to go back to on failure.
#[derive(Clone, Copy)]
struct Choice {
    resume: Address,
    at: u32,
    nodes: u32,
    frame: u32,
    /// Frames below this index must survive while the choice does.
    frames_kept: u32,
    gap: Gap,
}

struct Machine<const TRACK: bool> {
    frames: Vec<Frame>,
    /// The index of the newest live frame.
    frame: u32,
    choices: Vec<Choice>,
    nodes: Vec<Node>,
    gap: Gap,
    trail: Trail,
}

impl Program {
    /// Matches `rule` at byte `offset` of `text`.
    ///
    /// # Panics
    /// If `offset` is not a character boundary of `text`, or `text` is 4 GiB or longer.
    pub fn run(
        &self,
        text: &Arc<str>,
        rule: RuleId,
        offset: usize,
        extent: Extent,
    ) -> Result<Tree, Failure> {
        assert!(text.is_char_boundary(offset) && u32::try_from(text.len()).is_ok());
        let entry = self.entries[rule.index()];
        let mut machine = Machine::<false>::new(offset, extent);
        let Some(end) = machine.run(self, text, entry, offset) else {
            drop(machine);
            let mut machine = Machine::<true>::new(offset, extent);
            machine.run(self, text, entry, offset);
            return Err(machine.trail.failure(self, offset));
        };
        link(&mut machine.nodes, &self.schema)?;
        Ok(Tree { schema: self.schema.clone(), text: text.clone(), nodes: machine.nodes, end })
    }
}

impl<const TRACK: bool> Machine<TRACK> {
    fn new(offset: usize, extent: Extent) -> Self {
        let root = Frame {
            parent: 0,
            at: offset as u32,
            label: Label::NONE,
            capture: CaptureId::ROOT,
            resume: match extent {
                Extent::Whole => Program::FINISH_AT_END,
                Extent::Prefix => Program::FINISH,
            },
            nodes: 0,
            choices: 0,
            trail: 0,
        };
        Self {
            frames: vec![root],
            frame: 0,
            choices: vec![],
            nodes: vec![],
            gap: Gap { start: NONE, end: NONE },
            trail: Trail::default(),
        }
    }

    /// The lowest index that no live frame has, on this path or any that a choice leads to.
    #[inline(always)]
    fn free_frame(&self) -> u32 {
        self.choices.last().map_or(0, |choice| choice.frames_kept).max(self.frame + 1)
    }

    #[inline(always)]
    fn push_frame(&mut self, at: usize, resume: Address, capture: CaptureId, label: Label) {
        let frame = Frame {
            parent: self.frame,
            at: at as u32,
            label,
            capture,
            resume,
            nodes: self.nodes.len() as u32,
            choices: self.choices.len() as u32,
            trail: if TRACK { self.trail.mark() } else { 0 },
        };
        self.frame = self.free_frame();
        match self.frames.get_mut(self.frame as usize) {
            Some(slot) => *slot = frame,
            None => self.frames.push(frame),
        }
    }

    #[inline(always)]
    fn pop_frame(&mut self) -> Frame {
        let frame = self.frames[self.frame as usize];
        self.frame = frame.parent;
        frame
    }

    /// Pops a frame, and drops the choices made since it was pushed.
    #[inline(always)]
    fn cut(&mut self) -> Frame {
        let frame = self.pop_frame();
        self.choices.truncate(frame.choices as usize);
        frame
    }

    #[inline(always)]
    fn push_choice(&mut self, at: usize, resume: Address) {
        self.choices.push(Choice {
            resume,
            at: at as u32,
            nodes: self.nodes.len() as u32,
            frame: self.frame,
            frames_kept: self.free_frame(),
            gap: self.gap,
        });
    }

    /// Undoes what has been matched since `choice`, and returns its position.
    #[inline(always)]
    fn restore(&mut self, choice: &Choice) -> usize {
        self.nodes.truncate(choice.nodes as usize);
        self.gap = choice.gap;
        choice.at as usize
    }

    /// Records a match from `start` to `at`, whose descendants are the nodes from `first`.
    #[inline(always)]
    fn push_node(&mut self, rule: RuleId, capture: CaptureId, start: u32, at: usize, first: u32) {
        let end = if self.gap.end == at as u32 { self.gap.start.max(start) } else { at as u32 };
        self.nodes.push(Node { rule, capture, start, end, first, next: NONE });
    }

    #[inline(always)]
    fn note_gap(&mut self, start: usize, end: usize) {
        if start < end {
            let start = if self.gap.end == start as u32 { self.gap.start } else { start as u32 };
            self.gap = Gap { start, end: end as u32 };
        }
    }

    /// Runs from `pc`. Returns where the match ended, with its nodes left in the arena.
    fn run(&mut self, program: &Program, text: &str, mut pc: u32, mut at: usize) -> Option<usize> {
        let (code, classes, bytes) = (&program.code[..], &program.classes[..], text.as_bytes());
        let after_literal = |index: u32, at: usize| {
            let literal = program.literals[index as usize].as_bytes();
            let found = bytes.get(at..at + literal.len())?;
            // Literals are short, and most differ in the first byte: a loop beats `memcmp`.
            found.iter().zip(literal).all(|(a, b)| a == b).then_some(at + literal.len())
        };
        loop {
            let failed = loop {
                let op = &code[pc as usize];
                pc += 1;
                match *op {
                    Op::Byte(byte, _) if bytes.get(at) == Some(&byte) => at += 1,
                    Op::Byte(_, label) | Op::Fail(label) => break Some(label),
                    Op::Literal(index, label) => match after_literal(index, at) {
                        Some(end) => at = end,
                        None => break Some(label),
                    },
                    Op::Word(index, label) => match after_literal(index, at) {
                        Some(end) if !word_follows(text, end) => at = end,
                        _ => break Some(label),
                    },
                    Op::Class(class, label) => match classes[class as usize].step(text, at) {
                        Some(end) => at = end,
                        None => break Some(label),
                    },
                    Op::Span(class) => at = classes[class as usize].span(text, at),
                    Op::Run(class, label) => match classes[class as usize].span(text, at) {
                        end if end > at => at = end,
                        _ => break Some(label),
                    },
                    Op::Assert(anchor, _) if anchor.holds(text, at) => {}
                    Op::Assert(_, label) => break Some(label),
                    Op::Space { splits_words } => {
                        if splits_words && word_follows(text, at) && word_precedes(text, at) {
                            break Some(Label::SPACE);
                        }
                        if let Some((blank, more)) = &program.space.shortcut {
                            let start = at;
                            at = blank.span(text, at);
                            self.note_gap(start, at);
                            if more.step(text, at).is_none() {
                                continue;
                            }
                        }
                        self.push_frame(at, pc, CaptureId::DISCARD, Label::NONE);
                        pc = program.space.entry;
                    }
                    Op::EndSpace => {
                        let frame = self.cut();
                        self.note_gap(frame.at as usize, at);
                        if TRACK {
                            self.trail.forget_up_to(frame.trail, at);
                        }
                        pc = frame.resume;
                    }
                    Op::Jump(to) => pc = to,
                    Op::Choice(to) => self.push_choice(at, to),
                    // When tracking, what is bound to fail runs anyway, to say what it expected.
                    Op::Guard(class, to) => {
                        if TRACK || classes[class as usize].step(text, at).is_some() {
                            self.push_choice(at, to);
                        } else {
                            pc = to;
                        }
                    }
                    Op::Commit(to) => {
                        self.choices.pop();
                        pc = to;
                    }
                    Op::Dispatch(automaton, targets) => {
                        let automaton = &program.automata[automaton as usize];
                        let target = |nth: u16| program.targets[targets as usize + nth as usize];
                        let ranking = automaton.rank(text, at);
                        if !TRACK && let [only] = *ranking {
                            pc = target(only);
                            continue;
                        }
                        for &nth in ranking.iter().rev() {
                            self.push_choice(at, target(nth));
                        }
                        if TRACK {
                            let all = automaton.alternatives().rev();
                            for nth in all.filter(|nth| !ranking.contains(nth)) {
                                self.push_choice(at, target(nth));
                            }
                        }
                        break None;
                    }
                    Op::Prune => {
                        self.choices.truncate(self.frames[self.frame as usize].choices as usize);
                    }
                    Op::Backtrack => break None,
                    Op::Call(to, capture, label) => {
                        self.push_frame(at, pc, capture.unwrap_or(CaptureId::DISCARD), label);
                        pc = to;
                    }
                    Op::Return { rule, is_lexical } => {
                        let frame = self.cut();
                        if frame.capture == CaptureId::DISCARD {
                            self.nodes.truncate(frame.nodes as usize);
                        } else {
                            self.push_node(rule, frame.capture, frame.at, at, frame.nodes);
                        }
                        if TRACK && is_lexical && at > frame.at as usize {
                            self.trail.forget_up_to(frame.trail, at);
                        }
                        pc = frame.resume;
                    }
                    Op::Suspend(rule) => {
                        let frame = self.pop_frame();
                        self.push_node(rule, frame.capture, frame.at, at, frame.nodes);
                        pc = frame.resume;
                    }
                    Op::Leave => pc = self.cut().resume,
                    Op::Mark => self.push_frame(at, pc, CaptureId::DISCARD, Label::NONE),
                    Op::Unmark => _ = self.pop_frame(),
                    Op::Cut => _ = self.cut(),
                    Op::Close(rule, capture) => {
                        let frame = self.pop_frame();
                        let is_leaf = rule == RuleId::TEXT;
                        let first = if is_leaf { self.nodes.len() as u32 } else { frame.nodes };
                        self.push_node(rule, capture, frame.at, at, first);
                    }
                    Op::Rewind => {
                        let mark = self.frames[self.frame as usize];
                        let choice = self.choices[mark.choices as usize];
                        at = self.restore(&choice);
                        self.cut();
                        if TRACK {
                            self.trail.forget(mark.trail);
                        }
                    }
                    Op::Forget => {
                        let mark = self.pop_frame();
                        if TRACK {
                            self.trail.forget(mark.trail);
                        }
                    }
                    Op::Unclosed => {
                        if TRACK {
                            self.trail.unclosed(at, self.frames[self.frame as usize].at);
                        }
                        break None;
                    }
                    Op::Accept => return Some(at),
                }
            };
            if TRACK && let Some(label) = failed {
                self.trail.record(at, label, &self.frames, self.frame);
            }
            let choice = self.choices.pop()?;
            at = self.restore(&choice);
            self.frame = choice.frame;
            pc = choice.resume;
        }
    }
}
