//! Rules as trees of patterns: what the syntax produces and every later step reads.
//!
//! Names are numbers by now, significant whitespace is explicit, and protos and precedence tables
//! are ordinary rules whose bodies are choices.

use pct_matcher::{Anchor, CaptureId, CharSet, RuleId, RuleKind};
use pct_source::Span;

/// The rule that significant whitespace calls.
pub const WS: RuleId = RuleId(1);
/// The rule where parsing starts.
pub const TOP: RuleId = RuleId(2);

#[derive(Clone, Debug)]
pub enum Pattern {
    /// With `whole_word`, no word character may follow.
    Literal {
        text: String,
        whole_word: bool,
    },
    /// One character, and the words for it in an error.
    Set(CharSet, String),
    Anchor(Anchor),
    Space {
        splits_words: bool,
    },
    Sequence(Vec<Pattern>),
    /// `|`. With no alternatives, it never matches.
    Longest(Vec<Pattern>),
    /// `||`.
    First(Vec<Pattern>),
    Repeat(Box<Repeat>),
    Call {
        rule: RuleId,
        capture: Option<CaptureId>,
        span: Span,
    },
    /// Captures text if `rule` is [`RuleId::TEXT`], and is a `( … )` group otherwise.
    Capture {
        rule: RuleId,
        capture: CaptureId,
        body: Box<Pattern>,
    },
    Look {
        negated: bool,
        body: Box<Pattern>,
    },
    /// An opening bracket, what is inside, and the closing bracket.
    Goal(Box<[Pattern; 3]>),
    /// Commits to the alternative of the rule's body that it is in.
    Prune,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub body: Pattern,
    pub min: u32,
    pub max: Option<u32>,
    pub is_frugal: bool,
    pub separator: Option<Pattern>,
    pub allows_trailing: bool,
    pub span: Span,
}

impl Repeat {
    /// Whether it takes as many as there are, with nothing between them.
    pub fn is_plain_loop(&self) -> bool {
        self.max.is_none() && !self.is_frugal && self.separator.is_none()
    }
}

impl Pattern {
    pub const EMPTY: Self = Self::Sequence(Vec::new());

    pub fn literal(text: impl Into<String>) -> Self {
        Self::Literal { text: text.into(), whole_word: false }
    }

    /// `parts` one after another, with inner sequences flattened and adjacent literals joined.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match (flat.last_mut(), part) {
                (_, Self::Sequence(inner)) => flat.extend(inner),
                (
                    Some(Self::Literal { text, whole_word: ends_word @ false }),
                    Self::Literal { text: more, whole_word },
                ) => (*text, *ends_word) = (std::mem::take(text) + &more, whole_word),
                (_, part) => flat.push(part),
            }
        }
        Self::one_or(flat, Self::Sequence)
    }

    /// The only part, or else `combine(parts)`.
    pub fn one_or(mut parts: Vec<Self>, combine: fn(Vec<Self>) -> Self) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { combine(parts) }
    }

    /// `self*`.
    pub fn star(self, span: Span) -> Self {
        Self::Repeat(Box::new(Repeat {
            body: self,
            min: 0,
            max: None,
            is_frugal: false,
            separator: None,
            allows_trailing: false,
            span,
        }))
    }

    /// `<!before self>`.
    pub fn refused(self) -> Self {
        Self::Look { negated: true, body: Box::new(self) }
    }

    /// `self`, and then significant whitespace.
    pub fn spaced(mut self) -> Self {
        if self.parts().last().is_some_and(|last| matches!(last, Self::Space { .. })) {
            return self;
        }
        self.end_word();
        Self::sequence([self, Self::Space { splits_words: true }])
    }

    /// Makes keywords of the words that end this pattern. The whitespace after them would fail
    /// within a word anyway, but a keyword fails at its start, where the error belongs.
    fn end_word(&mut self) {
        match self {
            Self::Literal { text, whole_word } => {
                *whole_word = text.ends_with(pct_matcher::is_word)
            }
            Self::Sequence(parts) => parts.last_mut().into_iter().for_each(Self::end_word),
            Self::Longest(parts) | Self::First(parts) => parts.iter_mut().for_each(Self::end_word),
            Self::Capture { body, .. } => body.end_word(),
            _ => {}
        }
    }

    /// The parts of a sequence. Any other pattern is its own only part.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Sequence(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// Calls `visit` on this pattern and on all within it.
    pub fn walk<'p>(&'p self, visit: &mut impl FnMut(&'p Self)) {
        visit(self);
        let children: &[Self] = match self {
            Self::Sequence(parts) | Self::Longest(parts) | Self::First(parts) => parts,
            Self::Goal(parts) => &parts[..],
            Self::Capture { body, .. } | Self::Look { body, .. } => std::slice::from_ref(body),
            Self::Repeat(repeat) => {
                repeat.body.walk(visit);
                repeat.separator.as_slice()
            }
            _ => &[],
        };
        children.iter().for_each(|child| child.walk(visit));
    }

    /// The rule that this very pattern calls.
    pub fn callee(&self) -> Option<RuleId> {
        match *self {
            Self::Call { rule, .. } => Some(rule),
            Self::Space { .. } => Some(WS),
            _ => None,
        }
    }
}

/// One rule.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// Where its name is. Empty if it is built in.
    pub span: Span,
    pub kind: RuleKind,
    pub body: Pattern,
    /// Whether it is a `regex`, or a proto with one among its candidates.
    pub backtracks: bool,
    /// The words for it in an error, if they do not come from its name.
    pub label: Option<String>,
    pub candidates: Vec<RuleId>,
}

impl Definition {
    pub fn new(name: impl Into<String>, span: Span, kind: RuleKind, body: Pattern) -> Self {
        let name = name.into();
        Self { name, span, kind, body, backtracks: false, label: None, candidates: vec![] }
    }
}

/// A grammar in which every rule that is called is defined.
#[derive(Debug)]
pub struct Rules {
    pub name: String,
    /// Indexed by [`RuleId`].
    pub definitions: Vec<Definition>,
    pub capture_names: Vec<String>,
}

impl Rules {
    pub fn ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.definitions.len() as u16).map(RuleId)
    }
}

impl std::ops::Index<RuleId> for Rules {
    type Output = Definition;

    fn index(&self, id: RuleId) -> &Definition {
        &self.definitions[id.index()]
    }
}
