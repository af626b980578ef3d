//! The Match tree: nodes in one flat arena, and copyable handles on them.
//!
//! Nodes refer to each other by index, so a tree of any depth is dropped in one step.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{CaptureId, RuleId, Schema};

/// The index of no node.
pub(crate) const NONE: u32 = u32::MAX;

/// Deeper lines of a dump give their depth as a number, which keeps its size linear.
const MAX_INDENT: usize = 40;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub rule: RuleId,
    pub capture: CaptureId,
    pub start: u32,
    pub end: u32,
    /// The first child. Until the tree is linked, the first descendant in the arena.
    pub first: u32,
    /// The next sibling.
    pub next: u32,
}

/// The result of a successful match. It displays as an indented outline.
#[derive(Debug)]
pub struct Tree {
    pub(crate) schema: Arc<Schema>,
    pub(crate) text: Arc<str>,
    /// The root is last.
    pub(crate) nodes: Vec<Node>,
    pub(crate) end: usize,
}

impl Tree {
    /// The match of the rule that was started.
    pub fn root(&self) -> Match<'_> {
        Match { tree: self, index: self.nodes.len() as u32 - 1 }
    }

    /// Where matching stopped, past any trailing whitespace: the offset to go on from.
    pub fn end(&self) -> usize {
        self.end
    }

    /// One more than the greatest [`Match::index`], to size a table with an entry for each match.
    pub fn index_bound(&self) -> usize {
        self.nodes.len()
    }

    /// The match whose [`Match::index`] is `index`.
    pub fn at(&self, index: usize) -> Match<'_> {
        Match { tree: self, index: index as u32 }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(out)
    }
}

/// One node of a [`Tree`]. It displays as an indented outline.
#[derive(Clone, Copy)]
pub struct Match<'t> {
    tree: &'t Tree,
    index: u32,
}

impl<'t> Match<'t> {
    #[inline]
    fn node(self) -> &'t Node {
        &self.tree.nodes[self.index as usize]
    }

    /// A number that no other match of this tree has.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The rule that matched: never a proto or a table, but the candidate or operator.
    #[inline]
    pub fn rule(self) -> RuleId {
        self.node().rule
    }

    /// The name of [`Self::rule`], such as `statement:sym<while>`.
    pub fn rule_name(self) -> &'t str {
        &self.tree.schema.rule(self.rule()).name
    }

    /// The capture under which its parent holds it.
    #[inline]
    pub fn captured_as(self) -> CaptureId {
        self.node().capture
    }

    /// The bytes matched, less any significant whitespace at the end.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.node().start as usize..self.node().end as usize
    }

    /// The text of [`Self::range`].
    #[inline]
    pub fn text(self) -> &'t str {
        &self.tree.text[self.range()]
    }

    /// Everything that it captured, in the order in which the captures ended.
    #[inline]
    pub fn children(self) -> Children<'t> {
        Children { tree: self.tree, next: self.node().first }
    }

    /// The matches of capture `id`, in order.
    #[inline]
    pub fn captures(self, id: CaptureId) -> impl Iterator<Item = Match<'t>> + Clone {
        self.children().filter(move |child| child.captured_as() == id)
    }

    /// The first match of capture `id`.
    #[inline]
    pub fn capture(self, id: CaptureId) -> Option<Match<'t>> {
        self.captures(id).next()
    }

    /// The matches of `$<name>`. This looks the name up; [`Self::captures`] is faster.
    pub fn all_named(self, name: &str) -> impl Iterator<Item = Match<'t>> + use<'t> {
        let id = self.tree.schema.capture_id(name);
        self.children().filter(move |child| Some(child.captured_as()) == id)
    }

    /// The first match of `$<name>`.
    pub fn named(self, name: &str) -> Option<Match<'t>> {
        self.all_named(name).next()
    }

    /// The matches of the positional capture `$number`.
    pub fn positional(self, number: usize) -> impl Iterator<Item = Match<'t>> {
        self.all_named(&number.to_string())
    }

    /// One line of the outline, without its indentation.
    fn write_line(self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (capture, rule) = (self.tree.schema.capture_name(self.captured_as()), self.rule_name());
        let is_implied = rule.split(':').next() == Some(capture) || capture.is_empty();
        match rule {
            "" => write!(out, "{capture}")?,
            _ if is_implied => write!(out, "{rule}")?,
            _ => write!(out, "{capture} = {rule}")?,
        }
        match self.node().first {
            NONE => writeln!(out, " {:?}", self.text()),
            _ => writeln!(out),
        }
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}@{:?}", self.rule_name(), self.range())
    }
}

impl fmt::Display for Match<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_line(out)?;
        let mut open = vec![self.children()];
        while let Some(siblings) = open.last_mut() {
            let Some(child) = siblings.next() else {
                open.pop();
                continue;
            };
            write!(out, "{:1$}", "", 2 * open.len().min(MAX_INDENT))?;
            if open.len() > MAX_INDENT {
                write!(out, "[{}] ", open.len())?;
            }
            child.write_line(out)?;
            open.push(child.children());
        }
        Ok(())
    }
}

/// The children of a [`Match`].
#[derive(Clone)]
pub struct Children<'t> {
    tree: &'t Tree,
    next: u32,
}

impl<'t> Iterator for Children<'t> {
    type Item = Match<'t>;

    #[inline]
    fn next(&mut self) -> Option<Match<'t>> {
        let index = self.next;
        self.next = self.tree.nodes.get(index as usize)?.next;
        Some(Match { tree: self.tree, index })
    }
}
