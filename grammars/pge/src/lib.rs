//! Perl 6 rules, compiled to matcher programs.
#![forbid(unsafe_code)]

pub use pct_matcher::{
    Capture, CaptureId, Children, Count, Fixity, Match, Rule, RuleId, RuleKind, Schema, Tree,
};
use pct_source::{Diagnostic, Diagnostics, FileId, Sources};
use serde::{Deserialize, Serialize};

/// A compiled grammar. Serialise it to skip compiling next time.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grammar {
    name: String,
    schema: Schema,
}

fn unbuilt() -> Diagnostics {
    vec![Diagnostic::error().with_message("grammars are not supported yet")]
}

impl Grammar {
    /// Checks and compiles the grammar in `file`.
    pub fn compile(_sources: &Sources, _file: FileId) -> Result<Self, Diagnostics> {
        Err(unbuilt())
    }

    /// The name after `grammar`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules and their captures.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Matches the whole of `file` against `TOP`.
    pub fn parse(&self, _sources: &Sources, _file: FileId) -> Result<Tree, Diagnostics> {
        Err(unbuilt())
    }

    /// Matches the whole of `file` against `rule`.
    pub fn parse_rule(
        &self,
        _sources: &Sources,
        _file: FileId,
        _rule: RuleId,
    ) -> Result<Tree, Diagnostics> {
        Err(unbuilt())
    }

    /// Matches `rule` at byte `offset` of `file`. [`Tree::end`] says how far it got.
    pub fn parse_from(
        &self,
        _sources: &Sources,
        _file: FileId,
        _rule: RuleId,
        _offset: usize,
    ) -> Result<Tree, Diagnostics> {
        Err(unbuilt())
    }
}
