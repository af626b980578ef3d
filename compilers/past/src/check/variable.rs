//! Variables and constants: declaring, reading and assigning, and what is inferred on the way.

use pct_source::{Span, error, note_at};

use super::scope::Meaning;
use super::{Checker, Use};
use crate::policy::Site;
use crate::typed::{Constant, ExprId, FunctionId, Kind, MAIN, Variable, VariableId};
use crate::types::{Base, Type};
use crate::{Name, Node, NodeId, Op};

/// What the checker knows of a variable besides its type.
pub(super) struct Facts {
    owner: FunctionId,
    in_top_scope: bool,
    constant: bool,
    /// Its declaration, if its type is a guess that assignments must bear out.
    guessed_by: Option<NodeId>,
    /// For an `object`, the type of every reference assigned to it so far.
    holds: Option<Type>,
}

/// The operator of an `update` or a `post_update`.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub op: Op,
    pub gives_old: bool,
}

impl Checker<'_> {
    /// A new variable of the current function, bound to no name.
    pub(super) fn variable(&mut self, name: &Name, ty: Type) -> VariableId {
        self.program.variables.push(Variable { name: name.text.clone(), ty, shared: false });
        self.variables.push(Facts {
            owner: self.frame.function,
            in_top_scope: self.scopes.at_top(),
            constant: false,
            guessed_by: None,
            holds: None,
        });
        self.variables.len() - 1
    }

    pub(super) fn declare(&mut self, id: NodeId, op: Op, children: &[NodeId]) -> Option<ExprId> {
        let ty = (!self.is_auto(children[1])).then(|| self.value_type(children[1]));
        self.introduce(id, children[0], ty, children.get(2).copied(), op == Op::Const)
    }

    pub(super) fn let_block(
        &mut self,
        id: NodeId,
        children: &[NodeId],
        used: Use,
    ) -> Option<ExprId> {
        let span = self.tree.span(id);
        self.scopes.enter();
        let declaration = self.introduce(id, children[0], None, Some(children[1]), false);
        self.hoist(&children[2..]);
        let body = self.sequence(&children[2..], used, span);
        self.scopes.leave();
        Some(self.program.add(Kind::Op(Op::Do), [declaration?, body], self.ty(body), span))
    }

    fn introduce(
        &mut self,
        declaration: NodeId,
        name: NodeId,
        declared: Option<Type>,
        value: Option<NodeId>,
        constant: bool,
    ) -> Option<ExprId> {
        let (span, name_span) = (self.tree.span(declaration), self.tree.span(name));
        let name = self.name(name)?;
        let name = self.scopes.full_name(name);
        let may_guess = self.infers && !self.widened.contains(&declaration);
        let given = value.map(|value| self.value(value));
        let guess = given.filter(|_| may_guess || constant).map(|given| self.ty(given));
        let ty = declared.or(guess).unwrap_or(Type::ANY);
        let value = match given {
            Some(given) if declared.is_some() => self.coerce(given, ty, Site::Elsewhere),
            Some(given) => self.cast(given, ty),
            None => self.zero(ty, span),
        };
        if constant && let Some(constant) = self.program.constant(value) {
            self.bind(name, Meaning::Constant(constant.clone()), name_span);
            return Some(self.void([], span));
        }
        let variable = self.variable(&name, ty);
        self.bind(name, Meaning::Variable(variable), name_span);
        self.variables[variable].constant = constant;
        if may_guess && (ty == Type::OBJECT || (declared.is_none() && ty != Type::ANY)) {
            self.variables[variable].guessed_by = Some(declaration);
            self.variables[variable].holds = given.map(|given| self.ty(given));
        }
        let set = self.program.add(Kind::Set(variable), [value], ty, span);
        Some(self.void([set], span))
    }

    fn zero(&mut self, ty: Type, span: Span) -> ExprId {
        match ty {
            Type::INT => self.constant(Constant::Int(0), span),
            Type::NUM => self.constant(Constant::Num(0.0), span),
            Type::STR => self.constant(Constant::Str("".into()), span),
            _ if ty.is_array() => self.program.add(Kind::New(None), [], ty, span),
            _ => self.program.add(Kind::Op(Op::Nil), [], ty, span),
        }
    }

    pub(super) fn read(&mut self, name: &Name, span: Span) -> Option<ExprId> {
        match self.resolve(name, span, "variable")? {
            (Meaning::Constant(constant), _) => Some(self.constant(constant, span)),
            (Meaning::Variable(variable), declared) => {
                self.reach(variable, span, declared)?;
                Some(self.get(variable, span))
            }
            (Meaning::Overloads(_), _) => {
                let function = self.policy.word("function");
                let message =
                    format!("using the {function} `{name}` as a value is not supported yet");
                Some(self.error(span, message, "expected a variable or a call"))
            }
        }
    }

    fn get(&mut self, variable: VariableId, span: Span) -> ExprId {
        self.program.add(Kind::Get(variable), [], self.program.variables[variable].ty, span)
    }

    /// Makes `variable` usable from the current function.
    fn reach(&mut self, variable: VariableId, span: Span, declared: Span) -> Option<()> {
        let Facts { owner, in_top_scope, .. } = self.variables[variable];
        if owner != self.frame.function {
            if !in_top_scope {
                let name = &self.program.variables[variable].name;
                let message = format!("capturing the local variable `{name}` is not supported yet");
                let error = error(span, message, "expected a parameter or a top-level variable");
                self.errors.push(error.with_label(note_at(declared, "declared here")));
                return None;
            }
            self.program.variables[variable].shared = true;
        }
        Some(())
    }

    /// The program's arguments are the one parameter of its main function.
    pub(super) fn arguments(&mut self, span: Span) -> ExprId {
        if self.program.functions[MAIN].parameters.is_empty() {
            let variable = self.variable(&"arguments".into(), Type::vector(Base::Str));
            self.program.functions[MAIN].parameters.push(variable);
        }
        let variable = self.program.functions[MAIN].parameters[0];
        self.program.variables[variable].shared |= self.frame.function != MAIN;
        self.get(variable, span)
    }

    /// The type as which `container` is indexed. An `object` variable that is only ever given
    /// one type of numeric array is indexed as that array.
    pub(super) fn container_type(&self, container: ExprId) -> Type {
        let Kind::Get(variable) = self.program[container].kind else { return self.ty(container) };
        let numeric = |ty: &Type| ty.element().is_some_and(Type::is_number);
        self.variables[variable].holds.filter(numeric).unwrap_or(self.ty(container))
    }

    /// Notes that `variable` is given a `ty`, which may overturn a guess.
    fn note_assignment(&mut self, variable: VariableId, ty: Type) {
        let facts = &mut self.variables[variable];
        if let Some(declaration) = facts.guessed_by
            && ty != Type::NEVER
            && *facts.holds.get_or_insert(ty) != ty
        {
            self.widened.insert(declaration);
        }
    }

    /// Sets the variable that `read` reads, if it reads one that may change; otherwise just runs
    /// `value`.
    pub(super) fn write_back(&mut self, read: ExprId, value: ExprId, span: Span) -> ExprId {
        match self.program[read].kind {
            Kind::Get(variable) if !self.variables[variable].constant => {
                self.note_assignment(variable, self.ty(value));
                self.program.add(Kind::Set(variable), [value], self.ty(value), span)
            }
            _ => value,
        }
    }

    pub(super) fn assign(
        &mut self,
        target: NodeId,
        update: Option<Update>,
        value: NodeId,
        span: Span,
    ) -> Option<ExprId> {
        let target_span = self.tree.span(target);
        let mut old = None;
        let assignment = if let Some(parts) = self.tree.children(target, Op::Index) {
            let (parts, value) = (self.values(parts), self.value(value));
            let (container, key, ty) = self.element(parts[0], parts[1])?;
            let value = self.updated(update, value, &mut old, span, |this| {
                let again = [container, key]
                    .map(|part| this.program.add(Kind::Again(part), [], this.ty(part), span));
                this.program.add(Kind::Op(Op::Index), again, ty, target_span)
            });
            // A container of dynamic elements takes each value as the type that it is.
            let takes_any =
                ty.is_dynamic() || !(self.ty(container).is_array() || self.ty(value).is_number());
            let as_it_is = takes_any && self.ty(value) != Type::NEVER;
            let value = if as_it_is { value } else { self.coerce(value, ty, Site::Elsewhere) };
            self.program.add(Kind::Store, [container, key, value], self.ty(value), span)
        } else {
            let (variable, value) = (self.assignable(target), self.value(value));
            let variable = variable?;
            let current = |this: &mut Self| this.get(variable, target_span);
            let value = self.updated(update, value, &mut old, span, current);
            self.set(variable, value, span)
        };
        let Some(old) = old else { return Some(assignment) };
        let old = self.get(old, span);
        Some(self.program.add(Kind::Op(Op::Do), [assignment, old], self.ty(old), span))
    }

    /// What an assignment of `value` writes. If it must give the target's `current` value, that is
    /// kept in the new variable `old`.
    fn updated(
        &mut self,
        update: Option<Update>,
        value: ExprId,
        old: &mut Option<VariableId>,
        span: Span,
        current: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let Some(Update { op, gives_old }) = update else { return value };
        let mut current = current(self);
        if gives_old {
            let ty = self.ty(current);
            let keeper = *old.insert(self.variable(&"old".into(), ty));
            current =
                self.program.add(Kind::Set(keeper), [current], ty, self.program[current].span);
        }
        self.operator(op, &[current, value], span)
    }

    fn set(&mut self, variable: VariableId, value: ExprId, span: Span) -> ExprId {
        let ty = self.program.variables[variable].ty;
        let value = if ty == Type::OBJECT
            && self.ty(value).is_scalar()
            && self.policy.allows(self.ty(value), ty, Site::Elsewhere)
        {
            let object = self.get(variable, span);
            self.program.add(Kind::Fill, [object, value], ty, span)
        } else {
            self.note_assignment(variable, self.ty(value));
            if ty == Type::ANY {
                self.cast(value, ty)
            } else {
                self.coerce(value, ty, Site::Elsewhere)
            }
        };
        self.program.add(Kind::Set(variable), [value], ty, span)
    }

    fn assignable(&mut self, target: NodeId) -> Option<VariableId> {
        let span = self.tree.span(target);
        let expected = "expected a variable or an element";
        let Node::Name(name) = self.tree.node(target) else {
            self.error(span, "this cannot be assigned to", expected);
            return None;
        };
        let (meaning, declared) = self.resolve(name, span, "variable")?;
        let what = match meaning {
            Meaning::Variable(variable) if !self.variables[variable].constant => {
                return self.reach(variable, span, declared).map(|()| variable);
            }
            Meaning::Overloads(_) => self.policy.word("function"),
            _ => "constant",
        };
        let error = error(span, format!("cannot assign to the {what} `{name}`"), expected);
        self.errors.push(error.with_label(note_at(declared, "declared here")));
        None
    }
}
