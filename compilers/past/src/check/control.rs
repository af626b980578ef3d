//! Conditionals, loops and labels. Every jump becomes a `Goto` to a numbered label.

use foldhash::HashMap;
use pct_source::{Span, error, note_at};

use super::{Checker, Use};
use crate::typed::{ExprId, FunctionId, Kind, LabelId, LoopLabels};
use crate::types::Type;
use crate::{Name, NodeId, Op};

/// What belongs to the function being checked. No jump leaves it.
#[derive(Default)]
pub(super) struct Frame {
    pub function: FunctionId,
    label_count: usize,
    labels: HashMap<Name, Place>,
    innermost_loop: Option<LoopLabels>,
    /// The enclosing loops that have names.
    named_loops: HashMap<Name, LoopLabels>,
}

/// What is known of a named label.
struct Place {
    id: LabelId,
    /// Where it is defined, and whether it names a loop there.
    definitions: Vec<(Span, bool)>,
    gotos: Vec<Span>,
}

impl Frame {
    pub fn of(function: FunctionId) -> Self {
        Self { function, ..Self::default() }
    }

    fn label(&mut self) -> LabelId {
        self.label_count += 1;
        self.label_count - 1
    }

    fn place(&mut self, name: &Name) -> &mut Place {
        let id = self.label();
        let unseen = Place { id, definitions: Vec::new(), gotos: Vec::new() };
        self.labels.entry(name.clone()).or_insert(unseen)
    }
}

impl Checker<'_> {
    pub(super) fn conditional(&mut self, children: &[NodeId], used: Use, span: Span) -> ExprId {
        let test = self.value(children[0]);
        let mut then = self.expression(children[1], used);
        let mut otherwise = match children.get(2) {
            Some(&otherwise) => self.expression(otherwise, used),
            None => self.void([], span),
        };
        let ty = match self.join(self.ty(then), self.ty(otherwise)) {
            _ if used == Use::Effect => Type::VOID,
            Some(ty) => ty,
            None => {
                let expected = format!("`{}`", self.policy.spell(self.ty(then)));
                return self.mismatch(otherwise, &expected);
            }
        };
        if ty != Type::VOID {
            [then, otherwise] = [then, otherwise].map(|branch| self.cast(branch, ty));
        }
        self.program.add(Kind::Op(Op::If), [test, then, otherwise], ty, span)
    }

    pub(super) fn while_loop(
        &mut self,
        name: Option<&Name>,
        children: &[NodeId],
        span: Span,
    ) -> ExprId {
        let [redo, next, last] = [(); 3].map(|()| self.frame.label());
        let labels = LoopLabels { redo, next, last };
        let test = self.value(children[0]);
        let outer = self.frame.innermost_loop.replace(labels);
        let shadowed = name.and_then(|name| self.frame.named_loops.insert(name.clone(), labels));
        let body = self.statement(children[1]);
        let step = self.sequence(&children[2..], Use::Effect, span);
        self.frame.innermost_loop = outer;
        if let Some(name) = name {
            self.frame.named_loops.remove(name);
            self.frame.named_loops.extend(shadowed.map(|labels| (name.clone(), labels)));
        }
        self.program.add(Kind::Loop(labels), [test, body, step], Type::VOID, span)
    }

    pub(super) fn loop_jump(&mut self, op: Op, name: Option<NodeId>, span: Span) -> Option<ExprId> {
        let labels = if let Some(id) = name {
            let name = self.name(id)?;
            let Some(&labels) = self.frame.named_loops.get(name) else {
                let message = format!("no enclosing loop is labelled `{name}`");
                return Some(self.error(self.tree.span(id), message, "expected a loop's label"));
            };
            labels
        } else if let Some(labels) = self.frame.innermost_loop {
            labels
        } else {
            let message = format!("`{}` is outside any loop", self.policy.word(op.name()));
            return Some(self.error(span, message, "expected inside a loop"));
        };
        let target = match op {
            Op::Redo => labels.redo,
            Op::Next => labels.next,
            _ => labels.last,
        };
        Some(self.program.add(Kind::Goto(target), [], Type::NEVER, span))
    }

    pub(super) fn label(&mut self, children: &[NodeId], span: Span) -> Option<ExprId> {
        let name = self.name(children[0])?;
        let statement = children.get(1).copied();
        let looping = statement.and_then(|id| Some((id, self.tree.children(id, Op::While)?)));
        let place = self.frame.place(name);
        place.definitions.push((self.tree.span(children[0]), looping.is_some()));
        let label = self.program.add(Kind::Label(place.id), [], Type::VOID, span);
        let statement = match looping {
            Some((id, parts)) => self.while_loop(Some(name), parts, self.tree.span(id)),
            None => self.sequence(&children[1..], Use::Effect, span),
        };
        Some(self.void([label, statement], span))
    }

    pub(super) fn goto(&mut self, label: NodeId, span: Span) -> Option<ExprId> {
        let name = self.name(label)?;
        let place = self.frame.place(name);
        place.gotos.push(self.tree.span(label));
        Some(self.program.add(Kind::Goto(place.id), [], Type::NEVER, span))
    }

    /// Records the current function's body, now that all its labels are known.
    pub(super) fn finish_function(&mut self, function: FunctionId, body: ExprId) {
        let frame = std::mem::take(&mut self.frame);
        self.program.functions[function].body = Some(body);
        self.program.functions[function].labels = frame.label_count;
        for (name, Place { definitions, gotos, .. }) in frame.labels {
            // Several loops may share a name, so long as no `goto` has to choose among them.
            let only_loops = gotos.is_empty() && definitions.iter().all(|&(_, is_loop)| is_loop);
            match definitions[..] {
                [] => self.errors.extend(gotos.into_iter().map(|span| {
                    let function = self.policy.word("function");
                    let expected = format!("expected a label of the same {function}");
                    error(span, format!("there is no label `{name}`"), expected)
                })),
                [(first, _), (second, _), ..] if !only_loops => {
                    let message = format!("the label `{name}` is defined twice");
                    let error = error(second, message, "expected a new name");
                    self.errors.push(error.with_label(note_at(first, "first defined here")));
                }
                _ => {}
            }
        }
    }
}
