//! Turns the machine's arena into a tree.
//!
//! The machine appends a node when its match ends, so backtracking is one truncation, and a node's
//! descendants lie just before it. One pass then links children to parents.
//!
//! A precedence table matches a flat run of terms and operators, with no thought of precedence.
//! The same pass folds that run into a tree, by relinking: no node moves.

use crate::tree::{NONE, Node};
use crate::{CaptureId, Failure, Fixity, RuleKind, Schema};

/// Links the nodes of a finished match.
pub(crate) fn link(nodes: &mut [Node], schema: &Schema) -> Result<(), Failure> {
    let is_table: Vec<bool> = schema.rules.iter().map(|r| r.kind == RuleKind::Table).collect();
    let mut folder = Folder { schema, operands: vec![], operators: vec![] };
    // The latest node that has no parent yet. `next` chains these backwards until they get one.
    let mut orphan = NONE;
    for index in 0..nodes.len() {
        let Node { first: first_descendant, rule, capture, .. } = nodes[index];
        let mut first = NONE;
        while orphan != NONE && orphan >= first_descendant {
            let earlier = std::mem::replace(&mut nodes[orphan as usize].next, first);
            (first, orphan) = (orphan, earlier);
        }
        nodes[index].first = first;
        if is_table[rule.index()] {
            let root = folder.fold(nodes, first)?;
            nodes[index] = Node { capture, ..nodes[root as usize] };
        }
        if capture != CaptureId::DISCARD {
            nodes[index].next = std::mem::replace(&mut orphan, index as u32);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Operator {
    node: u32,
    fixity: Fixity,
    level: u16,
}

/// The two stacks of the shunting-yard algorithm.
struct Folder<'s> {
    schema: &'s Schema,
    operands: Vec<u32>,
    operators: Vec<Operator>,
}

impl Folder<'_> {
    /// Folds the siblings from `next` on, where operators are captured as `sym`. Returns the root.
    fn fold(&mut self, nodes: &mut [Node], mut next: u32) -> Result<u32, Failure> {
        while let Some(&Node { rule, capture, next: sibling, .. }) = nodes.get(next as usize) {
            match self.schema.rule(rule).kind {
                RuleKind::Operator { fixity, level } if capture == CaptureId::SYM => {
                    self.shift(nodes, Operator { node: next, fixity, level })?;
                }
                _ => self.operands.push(next),
            }
            next = sibling;
        }
        while let Some(operator) = self.operators.pop() {
            self.apply(nodes, operator);
        }
        Ok(self.operand())
    }

    fn shift(&mut self, nodes: &mut [Node], new: Operator) -> Result<(), Failure> {
        let binds_first = |old: &mut Operator| match new.fixity {
            Fixity::Prefix => false,
            Fixity::Right => old.level < new.level,
            Fixity::Postfix | Fixity::Left | Fixity::Non => old.level <= new.level,
        };
        while let Some(old) = self.operators.pop_if(binds_first) {
            if new.fixity == Fixity::Non && old.level == new.level {
                let range = |node: Node| node.start as usize..node.end as usize;
                let [first, second] = [old, new].map(|it| range(nodes[it.node as usize]));
                return Err(Failure::Chained { first, second });
            }
            self.apply(nodes, old);
        }
        match new.fixity {
            Fixity::Postfix => self.apply(nodes, new),
            _ => self.operators.push(new),
        }
        Ok(())
    }

    fn operand(&mut self) -> u32 {
        self.operands.pop().expect("a table matches an operand for each place of its operators")
    }

    /// Makes the newest operands children of `operator`, which becomes an operand itself.
    fn apply(&mut self, nodes: &mut [Node], Operator { node, fixity, .. }: Operator) {
        match fixity {
            Fixity::Prefix => append(nodes, node, self.operand(), CaptureId::OPERAND),
            Fixity::Postfix => prepend(nodes, node, self.operand(), CaptureId::OPERAND),
            Fixity::Left | Fixity::Right | Fixity::Non => {
                append(nodes, node, self.operand(), CaptureId::RIGHT);
                prepend(nodes, node, self.operand(), CaptureId::LEFT);
            }
        }
        self.operands.push(node);
    }
}

fn prepend(nodes: &mut [Node], parent: u32, child: u32, capture: CaptureId) {
    let next = std::mem::replace(&mut nodes[parent as usize].first, child);
    nodes[child as usize] = Node { capture, next, ..nodes[child as usize] };
    nodes[parent as usize].start = nodes[child as usize].start;
}

/// An operator always has a child already: its symbol.
fn append(nodes: &mut [Node], parent: u32, child: u32, capture: CaptureId) {
    let mut last = nodes[parent as usize].first as usize;
    while nodes[last].next != NONE {
        last = nodes[last].next as usize;
    }
    nodes[last].next = child;
    nodes[child as usize] = Node { capture, next: NONE, ..nodes[child as usize] };
    nodes[parent as usize].end = nodes[child as usize].end;
}
