//! The shape of the trees that a program builds: its rules, and what each captures.
//!
//! Matches name rules and captures by number. A client looks the numbers up here once, and can
//! check its own expectations against the grammar before any input is read.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Numbers a rule of one [`Schema`], densely from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RuleId(pub u16);

impl RuleId {
    /// The rule of a match that is only text, such as `<sym>` or `$<sign>=['+' | '-']`.
    pub const TEXT: Self = Self(0);

    /// The rule's place in [`Schema::rules`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Numbers a capture name. One name has one number in every rule of a [`Schema`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CaptureId(pub u16);

impl CaptureId {
    /// What the root of a tree is captured as. Its name is empty.
    pub const ROOT: Self = Self(0);
    /// The left operand of an infix operator.
    pub const LEFT: Self = Self(1);
    /// The right operand of an infix operator.
    pub const RIGHT: Self = Self(2);
    /// The operand of any other operator.
    pub const OPERAND: Self = Self(3);
    /// The symbol of an operator or of a proto's candidate.
    pub const SYM: Self = Self(4);
    /// The names of the constants above, with which [`Schema::capture_names`] begins.
    pub const RESERVED: [&str; 5] = ["", "left", "right", "operand", "sym"];
    /// Marks a match that nothing captures.
    pub(crate) const DISCARD: Self = Self(u16::MAX);
}

/// Where an operator stands, and how a run of operators of one level groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fixity {
    /// Before its operand.
    Prefix,
    /// After its operand. A postcircumfix is a postfix with more inside it.
    Postfix,
    /// Between operands; `a - b - c` is `(a - b) - c`.
    Left,
    /// Between operands; `a ** b ** c` is `a ** (b ** c)`.
    Right,
    /// Between operands; `a < b < c` is an error.
    Non,
}

/// What sort of thing a [`RuleId`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleKind {
    /// [`RuleId::TEXT`].
    Text,
    /// A `token`, `rule` or `regex`, or a candidate of a proto.
    Pattern,
    /// A `( … )` group, which has captures of its own. It is named `RULE/CAPTURE`.
    Group,
    /// A proto. No match has this rule: the winning candidate's match stands in its place.
    Proto,
    /// A precedence table. No match has this rule: an operator's or a term's stands in its place.
    Table,
    /// A part of a precedence table's own code. No match has this rule.
    Part,
    /// An operator of a precedence table.
    Operator {
        /// Where it stands.
        fixity: Fixity,
        /// Its line in the table. Level 0 binds tightest.
        level: u16,
    },
}

/// How many matches a capture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Count {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    List,
}

/// One capture of one rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    /// Its name. Positional captures are named `0`, `1` and so on.
    pub id: CaptureId,
    /// How many matches it holds.
    pub count: Count,
    /// The rules that it calls. [`Schema::concrete`] sees through protos and tables.
    pub rules: Vec<RuleId>,
}

/// What is known of a rule before it runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// Such as `block`, `statement:sym<while>` or `infix:sym<+>`.
    pub name: String,
    /// What sort of rule it is.
    pub kind: RuleKind,
    /// What its matches capture.
    pub captures: Vec<Capture>,
    /// A proto's candidates, or a table's term and then its operators. Otherwise empty.
    pub candidates: Vec<RuleId>,
    /// Whether captures lead to it from `TOP`. A rule called only as `<.name>` is not reachable.
    pub reachable: bool,
    /// The bytes of its name in the grammar's source. Empty for a built-in rule.
    pub declared: Range<u32>,
}

impl Rule {
    /// The rule's capture `id`, if it has one.
    pub fn capture(&self, id: CaptureId) -> Option<&Capture> {
        self.captures.iter().find(|capture| capture.id == id)
    }
}

/// Every rule and capture name of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schema {
    /// The rules, indexed by [`RuleId`].
    pub rules: Vec<Rule>,
    /// The capture names, indexed by [`CaptureId`].
    pub capture_names: Vec<String>,
}

impl Schema {
    /// Every rule's number.
    pub fn ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.rules.len() as u16).map(RuleId)
    }

    /// The rule numbered `id`.
    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.index()]
    }

    /// The number of the rule called `name`.
    pub fn rule_id(&self, name: &str) -> Option<RuleId> {
        self.ids().find(|&id| self.rule(id).name == name)
    }

    /// The name of capture `id`.
    pub fn capture_name(&self, id: CaptureId) -> &str {
        &self.capture_names[usize::from(id.0)]
    }

    /// The number of the capture name `name`, if any rule uses it.
    pub fn capture_id(&self, name: &str) -> Option<CaptureId> {
        self.capture_names.iter().position(|known| known == name).map(|at| CaptureId(at as u16))
    }

    /// The rules that a match can have where one of `rules` was called: protos and tables are
    /// replaced by what stands in for them. Sorted, without repeats.
    pub fn concrete(&self, rules: &[RuleId]) -> Vec<RuleId> {
        let mut seen = vec![false; self.rules.len()];
        let mut pending = rules.to_vec();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut seen[id.index()], true) {
                pending.extend(&self.rule(id).candidates);
            }
        }
        let is_concrete = |id| !matches!(self.rule(id).kind, RuleKind::Proto | RuleKind::Table);
        self.ids().filter(|&id| seen[id.index()] && is_concrete(id)).collect()
    }
}
