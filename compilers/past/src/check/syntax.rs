//! The children that are not expressions: names, texts, types and settings.

use std::sync::Arc;

use super::Checker;
use crate::policy::Site;
use crate::types::{Base, Type};
use crate::{Name, Node, NodeId, Op};

const MAX_DIMENSIONS: u8 = 32;

impl<'a> Checker<'a> {
    pub(super) fn name(&mut self, id: NodeId) -> Option<&'a Name> {
        let Node::Name(name) = self.tree.node(id) else {
            self.error(self.tree.span(id), "this is not a name", "expected a name");
            return None;
        };
        Some(name)
    }

    pub(super) fn text(&mut self, id: NodeId) -> Option<&'a Arc<str>> {
        let Node::Str(text) = self.tree.node(id) else {
            self.error(self.tree.span(id), "this is not a string", "expected text in quotes");
            return None;
        };
        Some(text)
    }

    /// The children of `id`, which must be a list of `op`.
    pub(super) fn parts(&mut self, id: NodeId, op: Op) -> Option<&'a [NodeId]> {
        self.tree.children(id, op).or_else(|| {
            let expected = format!("expected {}", op.usage());
            self.error(self.tree.span(id), "this cannot stand here", expected);
            None
        })
    }

    /// The operator that an `update` names.
    pub(super) fn operator_name(&mut self, id: NodeId) -> Option<Op> {
        use Op::*;
        let op = Op::named(&self.name(id)?.text);
        if let Some(Add | Sub | Mul | Div | FloorDiv | Mod | Pow | Concat)
        | Some(BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) = op
        {
            return op;
        }
        let expected = "expected an arithmetic or a bit op, or `concat`";
        self.error(self.tree.span(id), "this op cannot update a target", expected);
        None
    }

    pub(super) fn is_auto(&self, id: NodeId) -> bool {
        matches!(self.tree.node(id), Node::Name(name) if &*name.text == "auto")
    }

    /// The type that `id` spells, which may be `void`. Where nothing is inferred, `auto` is `any`.
    pub(super) fn result_type(&mut self, id: NodeId) -> Type {
        let (mut inner, mut dimensions) = (id, 0);
        while let Some(&[element]) = self.tree.children(inner, Op::Array) {
            if dimensions == MAX_DIMENSIONS {
                let expected = format!("expected at most {MAX_DIMENSIONS}");
                self.error(self.tree.span(id), "this array has too many dimensions", expected);
                return Type::NEVER;
            }
            (inner, dimensions) = (element, dimensions + 1);
        }
        let base = match self.tree.node(inner) {
            _ if self.is_auto(inner) => Some(Base::Any),
            Node::Name(name) => Base::NAMED.into_iter().find(|base| base.name() == &*name.text),
            _ => None,
        };
        match base {
            Some(base) if base != Base::Void || dimensions == 0 => Type { base, dimensions },
            _ => {
                let expected = "expected int, num, str, any, object or (array TYPE)";
                self.error(self.tree.span(inner), "this is not a type", expected);
                Type::NEVER
            }
        }
    }

    pub(super) fn value_type(&mut self, id: NodeId) -> Type {
        let ty = self.result_type(id);
        if ty == Type::VOID {
            self.error(self.tree.span(id), "`void` has no values", "expected a value's type");
            return Type::NEVER;
        }
        ty
    }

    pub(super) fn setting(&mut self, id: NodeId) {
        let Node::List(op, children) = self.tree.node(id) else { return self.not_a_setting(id) };
        match (op, &**children) {
            (Op::Strict, []) => self.policy.strict = true,
            (Op::Implicit | Op::ImplicitInCalls, &[from, to]) => {
                let (from, to) = (self.value_type(from), self.value_type(to));
                if from.is_array() || to.is_array() {
                    let expected = "expected types that are not arrays";
                    self.error(self.tree.span(id), "arrays cannot be converted", expected);
                }
                let site = if *op == Op::Implicit { Site::Elsewhere } else { Site::Call };
                self.policy.implicit.push((from, to, site));
            }
            (Op::NumberFormat, &[format]) => self.policy.number_format = self.text(format).cloned(),
            (Op::Word, &[ours, theirs]) => {
                let ours = self.name(ours).map(|name| name.text.clone());
                let theirs = self.text(theirs).cloned();
                self.policy.words.extend(ours.zip(theirs));
            }
            _ => self.not_a_setting(id),
        }
    }

    fn not_a_setting(&mut self, id: NodeId) {
        let settings = [Op::Strict, Op::Implicit, Op::ImplicitInCalls, Op::NumberFormat, Op::Word];
        let expected = format!("expected one of {}", settings.map(Op::usage).join(", "));
        self.error(self.tree.span(id), "this is not a setting", expected);
    }
}
