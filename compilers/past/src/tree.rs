//! The tree: atoms and lists, each with the span that it came from.
//!
//! Nodes lie in one vector and name their children by index, so a tree of any depth is dropped
//! without recursion, and a transform can use one subtree in several places without copying it.

use std::fmt;
use std::sync::Arc;

use pct_source::{Diagnostic, Span, error};

use crate::Op;

/// The deepest that a tree may nest.
pub const MAX_DEPTH: u32 = 250_000;

/// The most nodes in a tree, counting a shared subtree each time that it is used.
pub const MAX_NODES: u32 = 100_000_000;

/// Names one node of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// The name of a variable, a function, a label or a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Its spelling.
    pub text: Arc<str>,
    /// Zero in a name that the user wrote. Any other mark keeps a made-up name apart from those.
    pub mark: u32,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self { text: text.into(), mark: 0 }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// One node.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// An `int`.
    Int(i64),
    /// A `num`.
    Num(f64),
    /// A `str`.
    Str(Arc<str>),
    /// A name. Where a value is wanted, it reads a variable.
    Name(Name),
    /// An op and its children.
    List(Op, Box<[NodeId]>),
}

#[derive(Debug)]
struct Entry {
    node: Node,
    span: Span,
    depth: u32,
    size: u32,
}

/// A tree, built from the leaves up: the node added last is the root.
#[derive(Debug, Default)]
pub struct Tree {
    entries: Vec<Entry>,
}

impl Tree {
    /// Adds a node, whose children must be of this tree.
    pub fn add(&mut self, node: Node, span: Span) -> NodeId {
        let (mut depth, mut size) = (1, 1_u32);
        if let Node::List(_, children) = &node {
            for child in children.iter().map(|child| self.entry(*child)) {
                depth = depth.max(child.depth + 1);
                size = size.saturating_add(child.size);
            }
        }
        self.entries.push(Entry { node, span, depth, size });
        NodeId(self.entries.len() as u32 - 1)
    }

    /// Adds a list.
    pub fn list(&mut self, op: Op, children: impl Into<Box<[NodeId]>>, span: Span) -> NodeId {
        self.add(Node::List(op, children.into()), span)
    }

    /// The node `id`.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.entry(id).node
    }

    /// Where `id` came from.
    pub fn span(&self, id: NodeId) -> Span {
        self.entry(id).span
    }

    /// The children of `id`, if it is a list of `op` and has a number of them that `op` takes.
    pub fn children(&self, id: NodeId, op: Op) -> Option<&[NodeId]> {
        match self.node(id) {
            Node::List(head, children) if *head == op && op.takes(children.len()) => Some(children),
            _ => None,
        }
    }

    /// Whether two subtrees are alike, wherever they came from.
    pub fn same(&self, left: NodeId, right: NodeId) -> bool {
        let mut pending = vec![(left, right)];
        while let Some((left, right)) = pending.pop() {
            match (self.node(left), self.node(right)) {
                (left, right) if left == right => {}
                (Node::List(op, ours), Node::List(other, theirs))
                    if op == other && ours.len() == theirs.len() =>
                {
                    pending.extend(ours.iter().copied().zip(theirs.iter().copied()));
                }
                _ => return false,
            }
        }
        true
    }

    /// The root, unless the tree is empty or past a limit.
    pub fn root(&self) -> Result<NodeId, Diagnostic> {
        let Some(root) = self.entries.last() else {
            return Err(Diagnostic::error().with_message("the tree is empty"));
        };
        if root.depth <= MAX_DEPTH && root.size <= MAX_NODES {
            return Ok(NodeId(self.entries.len() as u32 - 1));
        }
        let past_limit = |entry: &&Entry| entry.depth > MAX_DEPTH || entry.size > MAX_NODES;
        let first = self.entries.iter().find(past_limit).unwrap_or(root);
        Err(if first.depth > MAX_DEPTH {
            too_deep(first.span)
        } else {
            error(first.span, "this is too large", format!("expected at most {MAX_NODES} nodes"))
        })
    }

    pub(crate) fn size(&self, id: NodeId) -> u32 {
        self.entry(id).size
    }

    fn entry(&self, id: NodeId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

/// The refusal of something at `span` that nests past [`MAX_DEPTH`].
pub fn too_deep(span: Span) -> Diagnostic {
    error(span, "this is nested too deeply", format!("expected at most {MAX_DEPTH} levels"))
}
