//! Perl 6 rules, compiled to matcher programs.
//!
//! A grammar's text is read into patterns (`syntax`), checked (`analysis`), described for those
//! who will walk its trees (`shape`), and turned into a program for `pct-matcher` (`emit`).
//!
//! ```
//! use pct_pge::Grammar;
//! use pct_source::Sources;
//!
//! let mut sources = Sources::default();
//! let rules = sources.add("list.pg", r"grammar List { rule TOP { <item=ident>+ % ',' } }");
//! let input = sources.add("input", "tea, milk");
//!
//! let grammar = Grammar::compile(&sources, rules).unwrap();
//! let tree = grammar.parse(&sources, input).unwrap();
//! let items: Vec<_> = tree.root().all_named("item").map(|item| item.text()).collect();
//! assert_eq!(items, ["tea", "milk"]);
//! ```
#![forbid(unsafe_code)]

mod analysis;
mod builtins;
mod emit;
mod longest_token;
mod pattern;
mod report;
mod shape;
mod syntax;

pub use pct_matcher::{
    Capture, CaptureId, Children, Count, Fixity, Match, Rule, RuleId, RuleKind, Schema, Tree,
};
use pct_matcher::{Extent, Program};
use pct_source::{Diagnostics, FileId, Sources};
use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;

/// A compiled grammar. Serialise it to skip compiling next time.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grammar {
    name: String,
    program: Program,
}

impl Grammar {
    /// Checks and compiles the grammar in `file`.
    pub fn compile(sources: &Sources, file: FileId) -> Result<Self, Diagnostics> {
        let rules = syntax::read(file, sources.text(file))?;
        let analysis = Analysis::of(&rules);
        let errors = analysis.check();
        if !errors.is_empty() {
            return Err(errors);
        }
        let program = emit::program(&analysis, shape::schema(&rules)?).map_err(|it| vec![it])?;
        Ok(Self { name: rules.name, program })
    }

    /// The name after `grammar`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules and their captures.
    pub fn schema(&self) -> &Schema {
        &self.program.schema
    }

    /// Matches the whole of `file` against `TOP`.
    pub fn parse(&self, sources: &Sources, file: FileId) -> Result<Tree, Diagnostics> {
        self.parse_rule(sources, file, pattern::TOP)
    }

    /// Matches the whole of `file` against `rule`.
    pub fn parse_rule(
        &self,
        sources: &Sources,
        file: FileId,
        rule: RuleId,
    ) -> Result<Tree, Diagnostics> {
        self.run(sources, file, rule, 0, Extent::Whole)
    }

    /// Matches `rule` at byte `offset` of `file`. [`Tree::end`] says how far it got.
    ///
    /// # Panics
    /// If `offset` is not a character boundary of the file.
    pub fn parse_from(
        &self,
        sources: &Sources,
        file: FileId,
        rule: RuleId,
        offset: usize,
    ) -> Result<Tree, Diagnostics> {
        self.run(sources, file, rule, offset, Extent::Prefix)
    }

    fn run(
        &self,
        sources: &Sources,
        file: FileId,
        rule: RuleId,
        offset: usize,
        extent: Extent,
    ) -> Result<Tree, Diagnostics> {
        let text = sources.text(file);
        let result = self.program.run(text, rule, offset, extent);
        result.map_err(|failure| vec![report::diagnostic(file, text, failure)])
    }
}
