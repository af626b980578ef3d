//! Conversions: those that a program asks for, and those that its policy allows unasked.

use super::Checker;
use crate::Op;
use crate::policy::Site;
use crate::typed::{ExprId, Kind};
use crate::types::Type;

impl Checker<'_> {
    /// Converts `value` to `to`, if the policy allows that at `site`.
    pub(super) fn coerce(&mut self, value: ExprId, to: Type, site: Site) -> ExprId {
        // Inferring an element's type must not forbid what its declared type allows.
        let container = self.program.operands_of(value, Op::Index).map(|parts| self.ty(parts[0]));
        let declared = container.filter(|ty| ty.is_dynamic() && to.is_scalar());
        if self.policy.allows(declared.unwrap_or(self.ty(value)), to, site) {
            self.cast(value, to)
        } else {
            self.mismatch(value, &format!("`{}`", self.policy.spell(to)))
        }
    }

    /// Converts `value` to `to`, if that has any meaning.
    pub(super) fn cast(&mut self, value: ExprId, to: Type) -> ExprId {
        let (from, span) = (self.ty(value), self.program[value].span);
        if from == to {
            return value;
        }
        if to == Type::NEVER {
            return self.never([value], span);
        }
        let unrelated = |array: Type, other: Type| {
            array.is_array() && !other.is_dynamic() && other != Type::NEVER
        };
        if unrelated(from, to) || unrelated(to, from) {
            return self.mismatch(value, &format!("`{}`", self.policy.spell(to)));
        }
        // An element whose type is not known is read straight as the type that is wanted.
        if let Some(&[container, key]) = self.untyped_element(value)
            && to.is_scalar()
        {
            return self.program.add(Kind::Op(Op::Index), [container, key], to, span);
        }
        self.apply(Op::Cast, &[value], to, span)
    }

    /// The container and the key of `value`, if it reads an `object` element.
    pub(super) fn untyped_element(&self, value: ExprId) -> Option<&[ExprId]> {
        self.program.operands_of(value, Op::Index).filter(|_| self.ty(value) == Type::OBJECT)
    }

    /// The type that can hold the values of both `first` and `second`.
    pub(super) fn join(&self, first: Type, second: Type) -> Option<Type> {
        let fits = |from, to| self.policy.allows(from, to, Site::Elsewhere);
        match (first, second) {
            (Type::NEVER, other) | (other, Type::NEVER) => Some(other),
            (Type::VOID, _) | (_, Type::VOID) => Some(Type::VOID),
            _ if first == second => Some(first),
            _ if !self.policy.strict => Some(Type::ANY),
            _ if first.is_number() && second.is_number() => Some(Type::NUM),
            _ if first.is_dynamic() && fits(second, first) => Some(first),
            _ if second.is_dynamic() && fits(first, second) => Some(second),
            _ => None,
        }
    }

    /// Reports that `value` is not what was `expected`.
    pub(super) fn mismatch(&mut self, value: ExprId, expected: &str) -> ExprId {
        let found = self.policy.spell(self.ty(value));
        let message = format!("type mismatch: expected {expected}, found `{found}`");
        self.error(self.program[value].span, message, format!("expected {expected}"))
    }
}
