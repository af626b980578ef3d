//! Writes the text form, which [`read`](crate::read) turns back into the same tree.
//!
//! A list that fits stays on one line. Otherwise its short leading children stay beside its op,
//! and each of the others gets a line of its own.

use std::fmt::Write;

use pct_source::Diagnostic;

use crate::literal::quote;
use crate::{Node, NodeId, Op, Tree, descend};

const WIDTH: usize = 100;

/// Indentation stops here, which keeps the text of a deep tree linear in its size.
const MAX_INDENT: usize = 60;

/// The text form of `tree`.
pub fn print(tree: &Tree) -> Result<String, Diagnostic> {
    let mut printer = Printer { tree, out: String::new(), line_start: 0 };
    printer.node(tree.root()?, 0);
    Ok(printer.out + "\n")
}

struct Printer<'a> {
    tree: &'a Tree,
    out: String,
    line_start: usize,
}

impl Printer<'_> {
    fn node(&mut self, id: NodeId, indent: usize) {
        let Node::List(op, children) = self.tree.node(id) else { return self.flat(id) };
        if *op != Op::Unit && self.try_flat("", id) {
            return;
        }
        _ = write!(self.out, "({}", op.name());
        let heading = children.iter().take(op.arity().0.min(children.len().saturating_sub(1)));
        let beside = heading.take(heading_length(*op)).take_while(|&&id| self.try_flat(" ", id));
        let indent = (indent + 2).min(MAX_INDENT);
        for &child in &children[beside.count()..] {
            self.out.push('\n');
            self.line_start = self.out.len();
            self.out.extend(std::iter::repeat_n(' ', indent));
            descend(|| self.node(child, indent));
        }
        self.out.push(')');
    }

    /// Writes `id` on the current line, if it fits there.
    fn try_flat(&mut self, before: &str, id: NodeId) -> bool {
        if self.tree.size(id) as usize > WIDTH / 2 {
            return false;
        }
        let start = self.out.len();
        self.out.push_str(before);
        self.flat(id);
        let fits = self.out.len() - self.line_start <= WIDTH;
        if !fits {
            self.out.truncate(start);
        }
        fits
    }

    fn flat(&mut self, id: NodeId) {
        let out = &mut self.out;
        match self.tree.node(id) {
            Node::Int(value) => _ = write!(out, "{value}"),
            Node::Num(value) if value.is_nan() => out.push_str("+nan"),
            Node::Num(value) if value.is_infinite() => _ = write!(out, "{value:+}"),
            Node::Num(value) => _ = write!(out, "{value:?}"),
            Node::Str(text) => quote(out, text, '"'),
            Node::Name(name) => {
                if is_plain(&name.text) {
                    out.push_str(&name.text);
                } else {
                    quote(out, &name.text, '|');
                }
                if name.mark != 0 {
                    _ = write!(out, "%{}", name.mark);
                }
            }
            Node::List(op, children) => {
                _ = write!(out, "({}", op.name());
                for &child in children {
                    self.out.push(' ');
                    self.flat(child);
                }
                self.out.push(')');
            }
        }
    }
}

/// How many children at most say what a list is about, and so belong beside its op.
fn heading_length(op: Op) -> usize {
    if matches!(op, Op::If | Op::While) { 1 } else { 3 }
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|each| each.is_ascii_alphanumeric() || b"_:".contains(&each))
}
