//! Scopes and modules.
//!
//! Each name has a stack of its bindings, so a look-up costs the same at any depth. A module is
//! not a scope: it puts its name before what it declares, and tries that prefix when looking up.

use foldhash::HashMap;
use pct_source::{Span, error, note_at};

use super::function::CalleeId;
use super::{Checker, Use};
use crate::typed::{Constant, ExprId, Kind, VariableId};
use crate::types::Type;
use crate::{Name, Node, NodeId, Op, descend, did_you_mean};

/// Each suggestion reads every name in scope, so only the first few errors get one.
pub(super) const MAX_SUGGESTIONS: usize = 20;

const MAX_MODULE_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Variable(VariableId),
    Constant(Constant),
    Overloads(Vec<CalleeId>),
}

#[derive(Debug)]
pub(super) struct Binding {
    pub meaning: Meaning,
    pub span: Span,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Scopes {
    bindings: HashMap<Name, Vec<Binding>>,
    /// The names that each open scope binds.
    open: Vec<Vec<Name>>,
    /// Each open module's full name, and the depth of the scope that holds it.
    modules: Vec<(Name, usize)>,
}

impl Scopes {
    pub fn enter(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn leave(&mut self) {
        for name in self.open.pop().into_iter().flatten() {
            self.bindings.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub fn at_top(&self) -> bool {
        self.open.len() == 1
    }

    /// The name under which a declaration of `name` here is bound.
    pub fn full_name(&self, name: &Name) -> Name {
        match self.modules.last() {
            Some((module, depth)) if *depth == self.open.len() => qualify(module, name),
            _ => name.clone(),
        }
    }

    /// The current scope's own binding of `full_name`.
    pub fn own(&mut self, full_name: &Name) -> Option<&mut Binding> {
        let binding = self.bindings.get_mut(full_name)?.last_mut()?;
        (binding.depth == self.open.len()).then_some(binding)
    }

    pub fn find(&self, name: &Name) -> Option<&Binding> {
        let innermost = |name: &Name| self.bindings.get(name)?.last();
        let members = self.modules.iter().map(|(module, _)| innermost(&qualify(module, name)));
        // Of equals the last wins, which is the innermost module's member.
        std::iter::once(innermost(name)).chain(members).flatten().max_by_key(|each| each.depth)
    }
}

fn qualify(module: &Name, member: &Name) -> Name {
    Name { text: [&*module.text, "::", &member.text].concat().into(), mark: member.mark }
}

impl Checker<'_> {
    /// Binds `full_name` in the current scope, unless it is bound there already.
    pub(super) fn bind(&mut self, full_name: Name, meaning: Meaning, span: Span) {
        if let Some(other) = self.scopes.own(&full_name) {
            // Functions are bound ahead of their place, so the earlier binding may come later.
            let (mut first, mut second) = (other.span, span);
            if first.file == second.file && first.start > second.start {
                std::mem::swap(&mut first, &mut second);
            }
            let message = format!("`{full_name}` is already declared in this scope");
            let error = error(second, message, "expected a new name");
            return self.errors.push(error.with_label(note_at(first, "declared here")));
        }
        let Scopes { bindings, open, .. } = &mut self.scopes;
        let binding = Binding { meaning, span, depth: open.len() };
        bindings.entry(full_name.clone()).or_default().push(binding);
        open.last_mut().expect("the unit's scope is open").push(full_name);
    }

    /// What `name` means here, and where it was declared. `wanted` is for the error if nothing.
    pub(super) fn resolve(
        &mut self,
        name: &Name,
        span: Span,
        wanted: &str,
    ) -> Option<(Meaning, Span)> {
        if let Some(binding) = self.scopes.find(name) {
            return Some((binding.meaning.clone(), binding.span));
        }
        let mut hint = String::new();
        if let Some(left) = self.suggestions_left.checked_sub(1) {
            self.suggestions_left = left;
            let bound = self.scopes.bindings.iter().filter(|(_, stack)| !stack.is_empty());
            let mut names = bound.filter(|(name, _)| name.mark == 0).map(|(name, _)| &*name.text);
            hint = did_you_mean(&name.text, names.clone());
            if let (Some((module, _)), "") = (name.text.rsplit_once("::"), &*hint) {
                let (word, prefix) = (self.policy.word("module"), [module, "::"].concat());
                hint = match names.any(|name| name.starts_with(&prefix)) {
                    true => format!(" that the {word} `{module}` declares"),
                    false => format!("; is the {word} `{module}` loaded?"),
                };
            }
        }
        let expected = format!("expected a {}{hint}", self.policy.word(wanted));
        self.error(span, format!("`{name}` is not declared"), expected);
        None
    }

    pub(super) fn block(&mut self, statements: &[NodeId], used: Use, span: Span) -> ExprId {
        self.scopes.enter();
        self.hoist(statements);
        let sequence = self.sequence(statements, used, span);
        self.scopes.leave();
        sequence
    }

    pub(super) fn sequence(&mut self, statements: &[NodeId], used: Use, span: Span) -> ExprId {
        let Some((&last, before)) = statements.split_last() else { return self.void([], span) };
        let mut steps: Vec<_> = before.iter().map(|&each| self.statement(each)).collect();
        let last = self.expression(last, used);
        if steps.is_empty() {
            return last;
        }
        steps.push(last);
        let ty = if used == Use::Value { self.ty(last) } else { Type::VOID };
        self.program.add(Kind::Op(Op::Do), steps, ty, span)
    }

    /// Declares the functions among a scope's statements, so that any of them can call any other.
    pub(super) fn hoist(&mut self, statements: &[NodeId]) {
        for &id in statements {
            let Node::List(op, children) = self.tree.node(id) else { continue };
            match op {
                _ if !op.takes(children.len()) => {}
                Op::Do => descend(|| self.hoist(children)),
                Op::Label => descend(|| self.hoist(&children[1..])),
                Op::Module => _ = self.in_module(children[0], |this| this.hoist(&children[1..])),
                Op::Function | Op::Primitive => {
                    let callee = self.declare_function(*op, children);
                    self.hoisted.extend(callee.map(|callee| (id, callee)));
                }
                _ => {}
            }
        }
    }

    pub(super) fn module(&mut self, children: &[NodeId], span: Span) -> Option<ExprId> {
        let members = |this: &mut Self| this.sequence(&children[1..], Use::Effect, span);
        let members = self.in_module(children[0], members)?;
        Some(self.void([members], span))
    }

    fn in_module<R>(&mut self, name: NodeId, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.scopes.modules.len() == MAX_MODULE_DEPTH {
            let expected = format!("expected at most {MAX_MODULE_DEPTH} levels");
            self.error(self.tree.span(name), "modules are nested too deeply", expected);
            return None;
        }
        let name = self.name(name)?;
        self.scopes.modules.push((self.scopes.full_name(name), self.scopes.open.len()));
        let result = work(self);
        self.scopes.modules.pop();
        Some(result)
    }
}
