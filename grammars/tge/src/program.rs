//! A compiled transform: plain data, in which every name has become a number.

use std::ops::Range;
use std::sync::Arc;

use pct_past::Op;
use pct_pge::{CaptureId, RuleId};
use serde::{Deserialize, Serialize};

/// Bytes of the `.tg` file, for errors that are the transform's fault.
pub(crate) type Place = Range<u32>;

/// The attribute `past`, which is what a match stands for where a node is wanted.
pub(crate) const PAST: usize = 0;

/// A checked transform for one grammar. Serialise it to skip compiling next time.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Transform {
    /// The `(policy …)` that every unit starts with.
    pub(crate) policy: Option<Expr>,
    /// The value of each `$*variable` at the top of a file.
    pub(crate) contexts: Vec<Expr>,
    pub(crate) defs: Vec<Expr>,
    pub(crate) cases: Vec<Case>,
    pub(crate) attributes: Vec<Attribute>,
}

/// All the transforms of one name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Attribute {
    pub name: String,
    /// Each rule with an index into [`Transform::cases`], sorted, so in the order of the file.
    pub cases: Vec<(RuleId, u32)>,
}

impl Attribute {
    pub fn cases_for(&self, rule: RuleId) -> impl Iterator<Item = usize> {
        let first = self.cases.partition_point(|&(other, _)| other < rule);
        let own = self.cases[first..].iter().take_while(move |&&(other, _)| other == rule);
        own.map(|&(_, case)| case as usize)
    }
}

/// One `transform` declaration.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Expr {
    Nothing,
    Bool(bool),
    Int(i64),
    Num(f64),
    Str(Arc<str>),
    Name(Arc<str>),
    /// `%name`: a name that is new in each run of its transform or def.
    Fresh(Arc<str>),
    /// `$/`.
    Current,
    /// A `$variable`, by its place among those in scope.
    Local(usize),
    Inherited(usize),
    /// Captures and attributes, taken in turn from a match.
    Path(Box<Expr>, Vec<Link>),
    Text(Box<Expr>),
    List(Op, Vec<Expr>, Place),
    Def(usize, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>, Place),
    /// `a // b`: the first that is something.
    Fallback(Vec<Expr>),
    /// The body after the first condition that holds.
    Choice(Vec<(Expr, Expr)>),
    For(Box<Expr>, Box<Expr>),
    Body(Vec<Step>, Box<Expr>),
    Any(Vec<Expr>),
    All(Vec<Expr>),
    Not(Box<Expr>),
    Equal(Box<Expr>, Box<Expr>),
    Is(Box<Expr>, Vec<RuleId>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Link {
    One(CaptureId),
    All(CaptureId),
    Attribute(usize),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Step {
    Let(Expr),
    With(usize, Expr),
    Error(Box<Complaint>),
}

/// An `error` step.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Complaint {
    pub condition: Expr,
    pub message: Expr,
    pub label: Expr,
    pub at: Expr,
    pub place: Place,
}

/// What a transform can do to text, and ask of its driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Builtin {
    ToName,
    ToInt,
    ToNum,
    Unescape,
    Join,
    Import,
}

impl Builtin {
    /// Each with its name, how it is written, and the most arguments that it takes.
    pub const ALL: [(Self, &str, &str, usize); 6] = [
        (Self::ToName, "to_name", "TEXT", 1),
        (Self::ToInt, "to_int", "TEXT [RADIX]", 2),
        (Self::ToNum, "to_num", "TEXT", 1),
        (Self::Unescape, "unescape", "TEXT", 1),
        (Self::Join, "join", "TEXT...", usize::MAX),
        (Self::Import, "import", "TEXT", 1),
    ];
}
