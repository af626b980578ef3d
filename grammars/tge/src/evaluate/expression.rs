//! Evaluates expressions and steps.
//!
//! The rarer kinds have functions of their own, which keeps the frames of the recursion small.

use pct_past::{Name, Node, NodeId, Op, descend, wrong_arity};
use pct_source::{Span, error};

use super::{Evaluator, Frame, Outcome, Value};
use crate::program::{Complaint, Expr, Link, PAST, Place, Step};

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, expr: &Expr, frame: &Frame) -> Outcome {
        match expr {
            Expr::List(op, items, place) => descend(|| self.list(*op, items, place, frame)),
            Expr::Path(start, links) => self.path(start, links, frame),
            Expr::Body(steps, result) => descend(|| self.body(steps, result, frame)),
            Expr::Def(def, arguments) => descend(|| self.def(*def, arguments, frame)),
            _ => descend(|| self.other(expr, frame)),
        }
    }

    #[inline(never)]
    fn other(&mut self, expr: &Expr, frame: &Frame) -> Outcome {
        let mut atom = |node| Value::Node(self.tree.add(node, frame.span()));
        Ok(match expr {
            Expr::Bool(value) => Value::Bool(*value),
            Expr::Int(value) => atom(Node::Int(*value)),
            Expr::Num(value) => atom(Node::Num(*value)),
            Expr::Str(text) => atom(Node::Str(text.clone())),
            Expr::Name(text) => atom(Node::Name(Name { text: text.clone(), mark: 0 })),
            Expr::Fresh(text) => atom(Node::Name(Name { text: text.clone(), mark: frame.mark })),
            Expr::Current => Value::Match(frame.current.index()),
            Expr::Local(slot) => self.locals[frame.base + slot].clone(),
            Expr::Inherited(index) => self.context.values[*index].clone(),
            Expr::Text(of) => {
                let matches = self.evaluate(of, frame)?;
                self.for_matches(matches, |this, index| {
                    let found = frame.matches.at(index);
                    let span = Span::new(frame.file, found.range());
                    Ok(Value::Node(this.tree.add(Node::Str(found.text().into()), span)))
                })?
            }
            Expr::Builtin(builtin, arguments, place) => {
                let arguments = self.nodes(arguments, place, frame)?;
                self.builtin(*builtin, &arguments, place, frame)?
            }
            Expr::Fallback(choices) => {
                let mut values = choices.iter().map(|choice| self.evaluate(choice, frame));
                let present =
                    values.find(|value| !value.as_ref().is_ok_and(|it| it.items().is_empty()));
                present.unwrap_or(Ok(Value::Nothing))?
            }
            Expr::Choice(arms) => {
                for (condition, body) in arms {
                    if self.holds(condition, frame)? {
                        return self.forced(body, frame);
                    }
                }
                Value::Nothing
            }
            Expr::For(list, body) => {
                let mut results = Vec::new();
                for item in self.evaluate(list, frame)?.items() {
                    self.locals.push(item.clone());
                    results.extend_from_slice(self.forced(body, frame)?.items());
                    self.locals.pop();
                }
                Value::List(results)
            }
            Expr::Any(tests) | Expr::All(tests) => {
                let decisive = matches!(expr, Expr::Any(_));
                for test in tests {
                    if self.holds(test, frame)? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                }
                Value::Bool(!decisive)
            }
            Expr::Not(test) => Value::Bool(!self.holds(test, frame)?),
            Expr::Equal(left, right) => {
                let (left, right) = (self.forced(left, frame)?, self.forced(right, frame)?);
                Value::Bool(self.equal(&left, &right))
            }
            Expr::Is(of, rules) => Value::Bool(match self.evaluate(of, frame)? {
                Value::Match(index) => rules.contains(&frame.matches.at(index).rule()),
                _ => false,
            }),
            Expr::Nothing => Value::Nothing,
            Expr::List(..) | Expr::Path(..) | Expr::Body(..) | Expr::Def(..) => {
                self.evaluate(expr, frame)?
            }
        })
    }

    pub(super) fn holds(&mut self, condition: &Expr, frame: &Frame) -> Outcome<bool> {
        Ok(self.evaluate(condition, frame)?.is_true())
    }

    /// Evaluates `expr`, and turns the matches that it gives into PAST.
    pub(super) fn forced(&mut self, expr: &Expr, frame: &Frame) -> Outcome {
        let value = self.evaluate(expr, frame)?;
        self.for_matches(value, |this, index| this.attribute(PAST, index, frame))
    }

    /// Replaces `value` if it is a match, and each match in it if it is a list.
    fn for_matches(
        &mut self,
        value: Value,
        mut change: impl FnMut(&mut Self, usize) -> Outcome,
    ) -> Outcome {
        match value {
            Value::Match(index) => change(self, index),
            Value::List(items) => {
                let mut changed = Vec::with_capacity(items.len());
                for item in items {
                    match item {
                        Value::Match(index) => {
                            changed.extend_from_slice(change(self, index)?.items())
                        }
                        other => changed.push(other),
                    }
                }
                Ok(Value::List(changed))
            }
            other => Ok(other),
        }
    }

    #[inline(never)]
    fn path(&mut self, start: &Expr, links: &[Link], frame: &Frame) -> Outcome {
        let mut value = match start {
            Expr::Current => Value::Match(frame.current.index()),
            _ => self.evaluate(start, frame)?,
        };
        for &link in links {
            value = self.for_matches(value, |this, index| {
                let (found, handle) =
                    (frame.matches.at(index), |it: pct_pge::Match| Value::Match(it.index()));
                match link {
                    Link::One(id) => Ok(found.capture(id).map_or(Value::Nothing, handle)),
                    Link::All(id) => Ok(Value::List(found.captures(id).map(handle).collect())),
                    Link::Attribute(attribute) => this.attribute(attribute, index, frame),
                }
            })?;
        }
        Ok(value)
    }

    fn list(&mut self, op: Op, items: &[Expr], place: &Place, frame: &Frame) -> Outcome {
        let children = self.nodes(items, place, frame)?;
        if !op.takes(children.len()) {
            self.fault(frame, place, |span| wrong_arity(op, span));
        }
        Ok(Value::Node(self.tree.list(op, children, frame.span())))
    }

    fn nodes(&mut self, items: &[Expr], place: &Place, frame: &Frame) -> Outcome<Vec<NodeId>> {
        let mut nodes = Vec::with_capacity(items.len());
        for item in items {
            let value = self.forced(item, frame)?;
            self.append(&mut nodes, &value, frame, place);
        }
        Ok(nodes)
    }

    pub(super) fn append(
        &mut self,
        nodes: &mut Vec<NodeId>,
        value: &Value,
        frame: &Frame,
        place: &Place,
    ) {
        for item in value.items() {
            if let Value::Node(node) = item {
                nodes.push(*node);
            } else {
                let message = "`true` and `false` are not PAST";
                self.fault(frame, place, |span| error(span, message, "expected nodes"));
            }
        }
    }

    #[inline(never)]
    fn def(&mut self, def: usize, arguments: &[Expr], frame: &Frame) -> Outcome {
        let values: Outcome<Vec<_>> = arguments.iter().map(|it| self.forced(it, frame)).collect();
        let inner = Frame { base: self.locals.len(), mark: self.next_serial(), ..*frame };
        self.locals.extend(values?);
        let value = self.forced(&self.transform.defs[def], &inner);
        self.locals.truncate(inner.base);
        value
    }

    #[inline(never)]
    fn body(&mut self, steps: &[Step], result: &Expr, frame: &Frame) -> Outcome {
        let (locals, serial, mut shadowed) = (self.locals.len(), self.context.serial, Vec::new());
        for step in steps {
            match step {
                Step::Let(value) => {
                    let value = self.evaluate(value, frame)?;
                    self.locals.push(value);
                }
                Step::With(index, value) => {
                    let value = self.forced(value, frame)?;
                    shadowed
                        .push((*index, std::mem::replace(&mut self.context.values[*index], value)));
                    self.context.serial = self.next_serial();
                }
                Step::Error(complaint) => self.complain(complaint, frame)?,
            }
        }
        let value = self.forced(result, frame)?;
        shadowed.into_iter().rev().for_each(|(index, value)| self.context.values[index] = value);
        self.context.serial = serial;
        self.locals.truncate(locals);
        Ok(value)
    }

    #[inline(never)]
    fn complain(&mut self, complaint: &Complaint, frame: &Frame) -> Outcome<()> {
        if !self.holds(&complaint.condition, frame)? {
            return Ok(());
        }
        let span = match self.evaluate(&complaint.at, frame)?.items().first() {
            Some(Value::Match(index)) => Span::new(frame.file, frame.matches.at(*index).range()),
            Some(Value::Node(node)) => self.tree.span(*node),
            _ => frame.span(),
        };
        let mut text = |expr| {
            let nodes = self.nodes(std::slice::from_ref(expr), &complaint.place, frame)?;
            Ok(self.joined(&nodes, &complaint.place, frame))
        };
        let (message, label) = (text(&complaint.message)?, text(&complaint.label)?);
        self.errors.push(error(span, message, label));
        Ok(())
    }

    /// Whether two values are the same atoms or trees, wherever they came from.
    fn equal(&self, left: &Value, right: &Value) -> bool {
        let same = |pair: (&Value, &Value)| match pair {
            (Value::Bool(left), Value::Bool(right)) => left == right,
            (Value::Node(left), Value::Node(right)) => self.tree.same(*left, *right),
            _ => false,
        };
        left.items().len() == right.items().len()
            && left.items().iter().zip(right.items()).all(same)
    }
}
