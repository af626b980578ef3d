//! Functions and primitives: their signatures, their bodies, and the choice among overloads.

use std::sync::Arc;

use pct_source::{Span, error, note_at};

use super::control::Frame;
use super::scope::Meaning;
use super::{Checker, Use};
use crate::emit::{VmOp, vm_op};
use crate::policy::Site;
use crate::typed::{ExprId, Function, FunctionId, Kind, MAIN};
use crate::types::Type;
use crate::{Name, NodeId, Op};

/// Every call weighs each overload, so their number is bounded.
const MAX_OVERLOADS: usize = 256;

/// An index into [`Checker::callees`].
pub(super) type CalleeId = usize;

/// Something that can be called.
pub(super) struct Callee {
    span: Span,
    parameters: Vec<Type>,
    result: Type,
    target: Target,
}

#[derive(Clone)]
enum Target {
    Function(FunctionId),
    Primitive(Arc<str>, VmOp),
}

impl Checker<'_> {
    /// Binds the name of a `function` or a `primitive`.
    pub(super) fn declare_function(&mut self, op: Op, children: &[NodeId]) -> Option<CalleeId> {
        let (name, span) = (self.name(children[0])?, self.tree.span(children[0]));
        let name = self.scopes.full_name(name);
        let result = self.result_type(children[1]);
        let mut parameters = Vec::new();
        for &parameter in self.parts(children[2], Op::Params)? {
            let ty = self.parts(parameter, Op::Param)?[1];
            parameters.push(self.value_type(ty));
        }
        let target = if op == Op::Primitive {
            let text = self.text(children[3])?.clone();
            let form = self.vm_form(&text, result, &parameters, self.tree.span(children[3]));
            Target::Primitive(text, form.unwrap_or(VmOp::Gives))
        } else {
            let (name, parameters) = (name.text.clone(), Vec::new());
            let function = Function { name, span, result, parameters, body: None, labels: 0 };
            self.program.functions.push(function);
            Target::Function(self.program.functions.len() - 1)
        };
        self.callees.push(Callee { span, parameters, result, target });
        self.overload(name, self.callees.len() - 1);
        Some(self.callees.len() - 1)
    }

    fn overload(&mut self, name: Name, id: CalleeId) {
        let new = &self.callees[id];
        let meaning = self.scopes.own(&name).map(|binding| &mut binding.meaning);
        let Some(Meaning::Overloads(overloads)) = meaning else {
            return self.bind(name, Meaning::Overloads(vec![id]), new.span);
        };
        let mut others = overloads.iter().map(|&other| &self.callees[other]);
        let is_void = |callee: &Callee| callee.result == Type::VOID;
        if let Some(other) = others
            .find(|other| other.parameters == new.parameters && is_void(other) == is_void(new))
        {
            let message = format!("`{name}` is already defined for these parameter types");
            let error = error(new.span, message, "expected a new name or other types");
            self.errors.push(error.with_label(note_at(other.span, "defined here")));
        } else if overloads.len() == MAX_OVERLOADS {
            let expected = format!("expected at most {MAX_OVERLOADS}");
            self.error(new.span, format!("`{name}` has too many overloads"), expected);
        } else {
            overloads.push(id);
        }
    }

    pub(super) fn definition(&mut self, id: NodeId, op: Op, children: &[NodeId]) -> Option<ExprId> {
        let span = self.tree.span(id);
        let callee = self.hoisted.remove(&id).or_else(|| self.declare_function(op, children))?;
        if let Target::Function(function) = self.callees[callee].target {
            let parameters = self.parts(children[2], Op::Params)?;
            let outer = std::mem::replace(&mut self.frame, Frame::of(function));
            self.scopes.enter();
            for (&parameter, ty) in parameters.iter().zip(self.callees[callee].parameters.clone()) {
                self.parameter(parameter, ty);
            }
            self.hoist(&children[3..]);
            let body = self.sequence(&children[3..], Use::Effect, span);
            self.scopes.leave();
            self.finish_function(function, body);
            self.frame = outer;
        }
        Some(self.void([], span))
    }

    fn parameter(&mut self, parameter: NodeId, ty: Type) -> Option<()> {
        let id = self.parts(parameter, Op::Param)?[0];
        let name = self.name(id)?;
        let variable = self.variable(name, ty);
        self.program.functions[self.frame.function].parameters.push(variable);
        self.bind(name.clone(), Meaning::Variable(variable), self.tree.span(id));
        Some(())
    }

    pub(super) fn return_from(&mut self, value: Option<NodeId>, span: Span) -> ExprId {
        let value = value.map(|value| self.value(value));
        let Function { ref name, result, .. } = self.program.functions[self.frame.function];
        let value = match (value, result) {
            _ if self.frame.function == MAIN => {
                let function = self.policy.word("function");
                let message = format!("`{}` is outside any {function}", self.policy.word("return"));
                return self.error(span, message, format!("expected inside a {function}"));
            }
            (None, Type::VOID | Type::NEVER) => None,
            (None, Type::ANY) => Some(self.operator(Op::Nil, &[], span)),
            (None, _) => {
                let expected = format!("expected a value of type `{}`", self.policy.spell(result));
                return self.error(span, format!("`{name}` must return a value"), expected);
            }
            (Some(value), Type::VOID) => {
                let message = format!("`{name}` has no result type");
                return self.error(self.program[value].span, message, "expected no value");
            }
            (Some(value), _) => Some(self.coerce(value, result, Site::Call)),
        };
        self.program.add(Kind::Op(Op::Return), value.as_slice(), Type::NEVER, span)
    }

    pub(super) fn call(
        &mut self,
        callee: NodeId,
        arguments: &[NodeId],
        used: Use,
        span: Span,
    ) -> Option<ExprId> {
        let mut arguments = self.values(arguments);
        let (name, name_span) = (self.name(callee)?, self.tree.span(callee));
        let (meaning, declared) = self.resolve(name, name_span, "function")?;
        let Meaning::Overloads(overloads) = meaning else {
            let function = self.policy.word("function");
            let message = format!("`{name}` is not a {function}");
            let error = error(name_span, message, format!("expected a {function}"));
            self.errors.push(error.with_label(note_at(declared, "declared here")));
            return None;
        };
        let chosen = self.choose(name, &overloads, &arguments, used, span)?;
        for (at, argument) in arguments.iter_mut().enumerate() {
            *argument = self.coerce(*argument, self.callees[chosen].parameters[at], Site::Call);
        }
        let result = self.callees[chosen].result;
        Some(match self.callees[chosen].target.clone() {
            Target::Function(function) => {
                self.program.add(Kind::Call(function), arguments, result, span)
            }
            Target::Primitive(name, form) => self.run_vm(name, form, arguments, result, span),
        })
    }

    /// The overload that fits best. A lone one of the right arity is chosen even if it does not
    /// fit, so that the error is at the argument.
    fn choose(
        &mut self,
        name: &Name,
        overloads: &[CalleeId],
        arguments: &[ExprId],
        used: Use,
        span: Span,
    ) -> Option<CalleeId> {
        let mut candidates = overloads.to_vec();
        candidates.retain(|&id| self.callees[id].parameters.len() == arguments.len());
        if let [only] = candidates[..] {
            return Some(only);
        }
        let cost = |id: CalleeId| {
            let Callee { parameters, result, .. } = &self.callees[id];
            let pairs = arguments.iter().zip(parameters);
            let cost: Option<u32> =
                pairs.map(|(&argument, &ty)| self.policy.cost(self.ty(argument), ty)).sum();
            Some((cost?, (*result == Type::VOID) != (used == Use::Effect)))
        };
        let mut ranked: Vec<_> =
            candidates.iter().filter_map(|&id| Some((cost(id)?, id))).collect();
        ranked.sort_unstable();
        let given = || self.signature(arguments.iter().map(|&argument| self.ty(argument)));
        let message = match ranked[..] {
            _ if arguments.iter().any(|&argument| self.ty(argument) == Type::NEVER) => return None,
            [(best, _), (second, _), ..] if best == second => {
                format!("several forms of `{name}` fit {} equally well", given())
            }
            [(_, best), ..] => return Some(best),
            [] if candidates.is_empty() => {
                let plural = if arguments.len() == 1 { "" } else { "s" };
                format!("`{name}` does not take {} argument{plural}", arguments.len())
            }
            [] => format!("`{name}` does not take {}", given()),
        };
        let forms = overloads.iter().map(|&id| self.signature(self.callees[id].parameters.clone()));
        let mut forms: Vec<_> = forms.collect();
        forms.dedup();
        self.error(span, message, format!("expected {}", forms.join(" or ")));
        None
    }

    fn signature(&self, types: impl IntoIterator<Item = Type>) -> String {
        let types: Vec<_> = types.into_iter().map(|ty| self.policy.spell(ty)).collect();
        format!("({})", types.join(", "))
    }

    pub(super) fn vm(&mut self, children: &[NodeId], span: Span) -> Option<ExprId> {
        let arguments = self.values(&children[2..]);
        let (name, result) = (self.text(children[0])?.clone(), self.result_type(children[1]));
        let types: Vec<_> = arguments.iter().map(|&argument| self.ty(argument)).collect();
        if types.contains(&Type::NEVER) {
            return Some(self.never(arguments, span));
        }
        let form = self.vm_form(&name, result, &types, self.tree.span(children[0]))?;
        Some(self.run_vm(name, form, arguments, result, span))
    }

    fn vm_form(&mut self, name: &str, result: Type, inputs: &[Type], span: Span) -> Option<VmOp> {
        if result == Type::NEVER || inputs.contains(&Type::NEVER) {
            return None;
        }
        let form = vm_op(name, result, inputs);
        form.map_err(|(message, label)| self.error(span, message, label)).ok()
    }

    fn run_vm(
        &mut self,
        name: Arc<str>,
        form: VmOp,
        arguments: Vec<ExprId>,
        result: Type,
        span: Span,
    ) -> ExprId {
        if form == VmOp::Gives {
            return self.program.add(Kind::Vm { name, in_place: false }, arguments, result, span);
        }
        let first = arguments[0];
        let kind = Kind::Vm { name, in_place: true };
        let changed = self.program.add(kind, arguments, self.ty(first), span);
        let set = self.write_back(first, changed, span);
        self.void([set], span)
    }
}
