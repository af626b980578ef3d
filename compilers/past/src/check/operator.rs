//! The types of operators and of elements.
//!
//! Operands of known types meet at the wider one. If either is dynamic, so is the operation: the
//! VM then looks at the values, and nothing is converted in a way that could lose part of one.

use pct_source::Span;

use super::Checker;
use crate::emit::class_type;
use crate::policy::Site;
use crate::typed::{Constant, ExprId, Kind};
use crate::types::Type;
use crate::{Node, NodeId, Op};

impl Checker<'_> {
    pub(super) fn operator(&mut self, op: Op, operands: &[ExprId], span: Span) -> ExprId {
        use Op::*;
        if operands.iter().any(|&operand| self.ty(operand) == Type::NEVER) {
            return self.never(operands, span);
        }
        let (operands, ty) = match (op, operands) {
            (Concat, _) => return self.concat(operands, span),
            (Print, _) => return self.print(operands, span),
            (Nil, _) => (Vec::new(), Type::ANY),
            (Fail, _) => (operands.to_vec(), Type::NEVER),
            (And | Or | Not, _) => (operands.to_vec(), Type::INT),
            (IsNil, &[value]) if self.ty(value).is_scalar() => {
                (vec![self.cast(value, Type::ANY)], Type::INT)
            }
            (IsNil, _) => (operands.to_vec(), Type::INT),
            (Length, &[value]) if self.ty(value).is_number() => {
                return self.mismatch(value, "a string or an array");
            }
            (Length, _) => (operands.to_vec(), Type::INT),
            (Index, &[container, key]) => match self.element(container, key) {
                Some((container, key, ty)) => (vec![container, key], ty),
                None => return self.never([], span),
            },
            (Eq | Ne | Lt | Le | Gt | Ge, &[left, right]) => {
                (self.comparands(op, left, right).into(), Type::INT)
            }
            (BitAnd | BitOr | BitXor | BitNot | ShiftLeft | ShiftRight, _) => {
                (operands.iter().map(|&each| self.integer(each)).collect(), Type::INT)
            }
            (Neg, &[value]) => {
                let value = self.number(value);
                let value = self.or_zero(value);
                (vec![value], self.ty(value))
            }
            _ => {
                let (left, right) = (self.number(operands[0]), self.number(operands[1]));
                let mut pair = self.balance(left, right);
                if op == Pow && self.ty(pair[0]) == Type::INT {
                    pair = pair.map(|each| self.cast(each, Type::NUM));
                }
                (pair.into(), self.ty(pair[0]))
            }
        };
        if operands.iter().any(|&operand| self.ty(operand) == Type::NEVER) {
            return self.never(operands, span);
        }
        self.apply(op, &operands, ty, span)
    }

    fn number(&mut self, value: ExprId) -> ExprId {
        match self.ty(value) {
            ty if ty.is_number() || ty.is_dynamic() => value,
            _ if !self.policy.strict => self.cast(value, Type::ANY),
            ty if self.policy.allows(ty, Type::NUM, Site::Elsewhere) => self.cast(value, Type::NUM),
            _ => self.mismatch(value, "a number"),
        }
    }

    /// An index, a size or a pattern of bits. In a strict language no `num` is truncated for one.
    fn integer(&mut self, value: ExprId) -> ExprId {
        if self.policy.strict && self.ty(value) == Type::NUM {
            return self.mismatch(value, &format!("`{}`", self.policy.spell(Type::INT)));
        }
        self.coerce(value, Type::INT, Site::Elsewhere)
    }

    /// Brings two operands to one type, or makes the left one dynamic.
    fn balance(&mut self, left: ExprId, right: ExprId) -> [ExprId; 2] {
        let lossless = |element, other: Type| {
            matches!(other, Type::NUM | Type::STR) && self.untyped_element(element).is_some()
        };
        let ty = match (self.ty(left), self.ty(right)) {
            (Type::INT, Type::NUM) | (Type::NUM, Type::INT) => Type::NUM,
            (Type::NEVER, _) | (_, Type::NEVER) => return [left, right],
            (ty, _) if lossless(right, ty) => ty,
            (_, ty) if lossless(left, ty) => ty,
            (ty, other) if ty == other || ty.is_dynamic() => {
                return [left, right].map(|each| self.or_zero(each));
            }
            (_, other) => {
                // An immutable value serves as the operand, and costs no allocation.
                let operand = self.cast(left, Type::ANY);
                let ty = if other.is_dynamic() { other } else { Type::ANY };
                return [self.cast(operand, ty), self.or_zero(right)];
            }
        };
        [left, right].map(|each| self.cast(each, ty))
    }

    /// An `object`'s element as an operand. A missing one is zero, as it is when read as a number.
    fn or_zero(&mut self, value: ExprId) -> ExprId {
        if self.untyped_element(value).is_none() {
            return value;
        }
        let span = self.program[value].span;
        let zero = self.constant(Constant::Int(0), span);
        self.program.add(Kind::OrElse, [value, zero], Type::OBJECT, span)
    }

    fn comparands(&mut self, op: Op, left: ExprId, right: ExprId) -> [ExprId; 2] {
        let (first, second) = (self.ty(left), self.ty(right));
        let comparable = first.is_dynamic()
            || second.is_dynamic()
            || (first.is_number() && second.is_number())
            || (first == second && (first == Type::STR || matches!(op, Op::Eq | Op::Ne)));
        if comparable || !self.policy.strict {
            self.balance(left, right)
        } else if first.is_array() && !matches!(op, Op::Eq | Op::Ne) {
            [self.mismatch(left, "a number or a string"), right]
        } else if first.is_number() {
            [left, self.mismatch(right, "a number")]
        } else {
            [left, self.mismatch(right, &format!("`{}`", self.policy.spell(first)))]
        }
    }

    fn concat(&mut self, parts: &[ExprId], span: Span) -> ExprId {
        let mut joined = None;
        for &part in parts {
            let part = self.cast(part, Type::STR);
            joined = Some(match joined {
                Some(before) => self.apply(Op::Concat, &[before, part], Type::STR, span),
                None => part,
            });
        }
        joined.unwrap_or_else(|| self.constant(Constant::Str("".into()), span))
    }

    fn print(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let prints: Vec<_> = (values.iter())
            .map(|&value| {
                let as_it_is = self.ty(value) == Type::INT || self.ty(value).is_dynamic();
                let text = if as_it_is { value } else { self.cast(value, Type::STR) };
                self.program.add(Kind::Op(Op::Print), [text], Type::VOID, span)
            })
            .collect();
        self.void(prints, span)
    }

    /// The container, the key and the type of an element.
    pub(super) fn element(
        &mut self,
        container: ExprId,
        key: ExprId,
    ) -> Option<(ExprId, ExprId, Type)> {
        let ty = self.container_type(container);
        match ty.element() {
            Some(element) => {
                let key = self.integer(key);
                Some((container, self.cast(key, Type::INT), element))
            }
            None if ty == Type::NEVER || self.ty(key) == Type::NEVER => None,
            None if ty.is_dynamic() => Some((container, key, ty)),
            None if !self.policy.strict => Some((self.cast(container, Type::ANY), key, Type::ANY)),
            None => {
                self.mismatch(container, "an array");
                None
            }
        }
    }

    pub(super) fn new_object(&mut self, children: &[NodeId], span: Span) -> Option<ExprId> {
        let mut size = children.get(1).map(|&size| self.value(size));
        let (class, ty) = match self.tree.node(children[0]) {
            Node::Str(class) => (Some(class.clone()), class_type(class)),
            _ => (None, self.value_type(children[0])),
        };
        if ty.is_array() {
            size = size.map(|size| self.integer(size));
        } else if class.is_none() && ty != Type::NEVER {
            let expected = "expected an array type, or a class's name in quotes";
            return Some(self.error(self.tree.span(children[0]), "this cannot be made", expected));
        }
        if ty == Type::NEVER || size.is_some_and(|size| self.ty(size) == Type::NEVER) {
            return Some(self.never(size.as_slice(), span));
        }
        Some(self.program.add(Kind::New(class), size.as_slice(), ty, span))
    }
}
