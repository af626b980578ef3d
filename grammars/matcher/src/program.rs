//! The matcher program: instructions and the tables that they index.
//!
//! The machine has a position, a stack of *choices* to go back to when something fails, a stack
//! of *frames* for calls and marks, and the arena of matches. A program is plain data, in a few
//! flat vectors, so that a stored one loads quickly. Any regex syntax can be compiled to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Automaton, CaptureId, Class, RuleId, Schema, is_word};

/// An index into [`Program::code`].
pub type Address = u32;

/// An index into [`Program::classes`].
pub type ClassId = u32;

/// An index into [`Program::labels`]: what to say was expected when something fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label(pub u16);

impl Label {
    /// No words of its own. Such a failure is reported as that of the rule around it.
    pub const NONE: Self = Self(0);
    /// The end of the text.
    pub const END: Self = Self(1);
    /// Whitespace between two words.
    pub const SPACE: Self = Self(2);
}

/// A test of the position that consumes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// The start of the text.
    Start,
    /// The end of the text.
    End,
    /// The start of a line. There is no line after a final newline.
    LineStart,
    /// The end of a line.
    LineEnd,
    /// Before the first character of a word.
    WordStart,
    /// After the last character of a word.
    WordEnd,
    /// Between two word characters.
    WithinWord,
}

#[inline(always)]
pub(crate) fn word_follows(text: &str, at: usize) -> bool {
    match text.as_bytes().get(at) {
        Some(&byte @ ..0x80) => is_word(char::from(byte)),
        _ => text[at..].starts_with(is_word),
    }
}

#[inline(always)]
pub(crate) fn word_precedes(text: &str, at: usize) -> bool {
    match text.as_bytes().get(at.wrapping_sub(1)) {
        Some(&byte @ ..0x80) => is_word(char::from(byte)),
        _ => text[..at].ends_with(is_word),
    }
}

impl Anchor {
    pub(crate) fn holds(self, text: &str, at: usize) -> bool {
        let after_newline = || text[..at].ends_with('\n');
        match self {
            Self::Start => at == 0,
            Self::End => at == text.len(),
            Self::LineStart => at == 0 || (after_newline() && at < text.len()),
            Self::LineEnd => text[at..].starts_with('\n') || (at == text.len() && !after_newline()),
            Self::WordStart => word_follows(text, at) && !word_precedes(text, at),
            Self::WordEnd => !word_follows(text, at) && word_precedes(text, at),
            Self::WithinWord => word_follows(text, at) && word_precedes(text, at),
        }
    }
}

/// One instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    /// Matches one ASCII character.
    Byte(u8, Label),
    /// Matches one of [`Program::literals`].
    Literal(u32, Label),
    /// Matches one of [`Program::literals`], unless a word character follows it.
    Word(u32, Label),
    /// Matches one character of a class.
    Class(ClassId, Label),
    /// Matches all the characters of a class that follow, perhaps none.
    Span(ClassId),
    /// Matches all the characters of a class that follow, at least one.
    Run(ClassId, Label),
    /// Fails unless the anchor holds.
    Assert(Anchor, Label),
    /// Matches significant whitespace, as [`Program::space`] says.
    Space {
        /// Whether to fail within a word.
        splits_words: bool,
    },
    /// Ends the call that [`Op::Space`] made.
    EndSpace,
    /// Goes to an address.
    Jump(Address),
    /// Pushes a choice that resumes at an address.
    Choice(Address),
    /// A [`Op::Choice`] before code that must begin with a character of the class. If the next
    /// one is not, it goes to the address at once.
    Guard(ClassId, Address),
    /// Drops the newest choice and goes to an address.
    Commit(Address),
    /// Tries alternatives in the order that one of [`Program::automata`] gives, pushing a choice
    /// for all but the first. Their addresses are in [`Program::targets`], from the given index.
    Dispatch(u32, u32),
    /// Drops the choices made since the newest frame was pushed.
    Prune,
    /// Fails.
    Fail(Label),
    /// Fails, with nothing to add to the error.
    Backtrack,
    /// Pushes a frame and goes to a rule, whose match is to be captured under the given name. If
    /// it fails where it starts, the label speaks for everything inside it.
    Call(Address, Option<CaptureId>, Label),
    /// Drops the rule's choices, records its match and returns.
    Return {
        /// The rule that matched.
        rule: RuleId,
        /// Whether it is one token to the user, so that what failed inside it is forgotten.
        is_lexical: bool,
    },
    /// Records the rule's match and returns, keeping its choices for backtracking.
    Suspend(RuleId),
    /// Drops the rule's choices and returns, leaving its captures to the caller.
    Leave,
    /// Pushes a frame that remembers the machine's state, for one of the instructions below to pop.
    Mark,
    /// Pops a mark.
    Unmark,
    /// Pops a mark, and drops the choices made since.
    Cut,
    /// Pops a mark, and captures the text since. Unless the rule is [`RuleId::TEXT`], the matches
    /// since become the new one's children.
    Close(RuleId, CaptureId),
    /// Ends a lookahead that matched: pops a mark, and undoes all since the choice that followed it.
    Rewind,
    /// Ends a lookahead that did not match: pops a mark, and forgets what failed since.
    Forget,
    /// Fails, noting that the bracket at the newest mark was not closed.
    Unclosed,
    /// Ends the match in success.
    Accept,
}

/// How [`Op::Space`] matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Space {
    /// Code that matches whitespace and ends in [`Op::EndSpace`].
    pub entry: Address,
    /// Spares most calls of that code: characters of the first class are skipped, and the code
    /// runs only if one of the second class follows, as at the start of a comment.
    pub shortcut: Option<(Class, Class)>,
}

/// A compiled set of rules. The machine trusts it: an index out of range is a panic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The rules and their captures.
    pub schema: Arc<Schema>,
    /// Where each rule starts, indexed by [`RuleId`].
    pub entries: Vec<Address>,
    /// The instructions.
    pub code: Vec<Op>,
    /// The texts of [`Op::Literal`] and [`Op::Word`].
    pub literals: Vec<String>,
    /// The character classes.
    pub classes: Vec<Class>,
    /// The automata of [`Op::Dispatch`].
    pub automata: Vec<Automaton>,
    /// The alternatives of [`Op::Dispatch`].
    pub targets: Vec<Address>,
    /// The words for each [`Label`], such as `';'` or `an operator`.
    pub labels: Vec<String>,
    /// Significant whitespace.
    pub space: Space,
}

impl Program {
    /// Where the first rule returns to if it must match all of the text.
    pub(crate) const FINISH_AT_END: Address = 0;
    /// Where it returns to otherwise.
    pub(crate) const FINISH: Address = 1;
    /// An address at which matching fails.
    pub const DEAD_END: Address = 2;

    /// A program in which every rule fails, for a compiler to add to.
    pub fn new(schema: Schema) -> Self {
        Self {
            entries: vec![Self::DEAD_END; schema.rules.len()],
            schema: Arc::new(schema),
            code: vec![Op::Assert(Anchor::End, Label::END), Op::Accept, Op::Backtrack],
            literals: vec![],
            classes: vec![],
            automata: vec![],
            targets: vec![],
            labels: ["", "the end of the text", "a space"].map(String::from).into(),
            space: Space { entry: Self::DEAD_END, shortcut: None },
        }
    }
}
