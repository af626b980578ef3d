//! Compiles expressions, conditions and steps.

use pct_past::{Op, did_you_mean, unescape, wrong_arity};
use pct_pge::Count;
use pct_source::Span;

use super::coverage::Demand;
use super::{Compiler, Shape, place};
use crate::program::{Builtin, Complaint, Expr, Link, PAST, Step};
use crate::syntax::{Pair, Rule, next, parts};

impl<'a> Compiler<'a> {
    /// Compiles an expression whose matches will be turned into PAST.
    pub(super) fn node(&mut self, pair: Pair<'a>) -> Expr {
        self.forced(pair).0
    }

    fn forced(&mut self, pair: Pair<'a>) -> (Expr, Shape) {
        let span = self.span(&pair);
        let (expr, shape) = self.expression(pair);
        self.demands.push(Demand { attribute: PAST, rules: shape.rules, span });
        (expr, Shape { rules: Vec::new(), ..shape })
    }

    pub(super) fn expression(&mut self, pair: Pair<'a>) -> (Expr, Shape) {
        let (rule, span, text) = (pair.as_rule(), self.span(&pair), pair.as_str());
        let mut parts = parts(pair).peekable();
        let expr = match rule {
            Rule::expression => return self.fallback(parts),
            Rule::path => return self.path(parts, span),
            Rule::body => return self.body(parts),
            Rule::list => self.list(parts, span),
            Rule::text => {
                let (path, shape) = self.expression(next(&mut parts));
                self.require_match(&shape, span);
                let text = Expr::Text(path.into());
                return (text, Shape { rules: Vec::new(), ..shape });
            }
            Rule::each => {
                let (variable, (list, shape)) =
                    (next(&mut parts), self.expression(next(&mut parts)));
                self.locals.push((variable.as_str(), Shape { many: false, ..shape }));
                let body = self.node(next(&mut parts));
                self.locals.pop();
                return (
                    Expr::For(list.into(), body.into()),
                    Shape { many: true, ..Shape::default() },
                );
            }
            Rule::choice => {
                let mut arms = Vec::new();
                while parts.peek().is_some() {
                    let condition = parts.next_if(|part| part.as_rule() == Rule::condition);
                    let condition = condition.map_or(Expr::Bool(true), |it| self.expression(it).0);
                    arms.push((condition, self.node(next(&mut parts))));
                }
                Expr::Choice(arms)
            }
            Rule::condition | Rule::conjunction => {
                let mut tests: Vec<_> = parts.map(|test| self.expression(test).0).collect();
                match rule {
                    _ if tests.len() == 1 => tests.remove(0),
                    Rule::condition => Expr::Any(tests),
                    _ => Expr::All(tests),
                }
            }
            Rule::negation => Expr::Not(self.expression(next(&mut parts)).0.into()),
            Rule::test => self.test(parts),
            _ => self.atom(rule, text, span),
        };
        (expr, Shape::default())
    }

    fn atom(&mut self, rule: Rule, text: &str, span: Span) -> Expr {
        let atom = match rule {
            Rule::string => unescape(&text[1..text.len() - 1]).ok().map(|it| Expr::Str(it.into())),
            Rule::int => text.parse().ok().map(Expr::Int),
            Rule::num => text.parse().ok().map(Expr::Num),
            Rule::boolean => Some(Expr::Bool(text == "true")),
            Rule::fresh => Some(Expr::Fresh(text[1..].into())),
            _ => Some(Expr::Name(text.into())),
        };
        atom.unwrap_or_else(|| {
            if rule == Rule::string {
                self.error(span, "unknown escape", r"expected one such as \n, \x1b or \u{263a}");
            } else {
                self.error(span, "this number is too large", "expected 64 bits");
            }
            Expr::Nothing
        })
    }

    fn fallback(&mut self, terms: impl Iterator<Item = Pair<'a>>) -> (Expr, Shape) {
        let (mut exprs, mut shape) = (Vec::new(), Shape::default());
        for term in terms {
            let (expr, Shape { rules, many, broken }) = self.expression(term);
            exprs.push(expr);
            shape.rules.extend(rules);
            shape.many |= many;
            shape.broken |= broken;
        }
        (if exprs.len() == 1 { exprs.remove(0) } else { Expr::Fallback(exprs) }, shape)
    }

    fn test(&mut self, mut parts: impl Iterator<Item = Pair<'a>>) -> Expr {
        let left = next(&mut parts);
        let Some(second) = parts.next() else { return self.expression(left).0 };
        if second.as_rule() == Rule::rule_name {
            let span = self.span(&left);
            let (left, shape) = self.expression(left);
            self.require_match(&shape, span);
            return Expr::Is(left.into(), self.rules_named(&second));
        }
        let equal = Expr::Equal(self.node(left).into(), self.node(next(&mut parts)).into());
        if second.as_str() == "==" { equal } else { Expr::Not(equal.into()) }
    }

    fn path(&mut self, parts: impl Iterator<Item = Pair<'a>>, span: Span) -> (Expr, Shape) {
        let mut parts = parts.peekable();
        let named = |part: &Pair| !matches!(part.as_rule(), Rule::capture | Rule::position);
        let (start, mut shape) = match parts.next_if(named) {
            Some(start) if start.as_rule() != Rule::current => self.variable(&start),
            _ => (Expr::Current, Shape { rules: self.current.clone(), ..Shape::default() }),
        };
        let mut links = Vec::new();
        for part in parts {
            self.require_match(&shape, span);
            if shape.rules.is_empty() {
                return (Expr::Nothing, Shape { broken: true, ..Shape::default() });
            }
            if let Some(name) = part.as_str().strip_prefix('.') {
                let (attribute, rules) = (self.attribute(name), std::mem::take(&mut shape.rules));
                self.demands.push(Demand { attribute, rules, span });
                links.push(Link::Attribute(attribute));
            } else {
                links.extend(self.capture(
                    part.as_str().trim_matches(['<', '>']),
                    &mut shape,
                    span,
                ));
            }
        }
        (if links.is_empty() { start } else { Expr::Path(start.into(), links) }, shape)
    }

    /// Steps from matches of `shape` to their capture `name`.
    fn capture(&mut self, name: &str, shape: &mut Shape, span: Span) -> Option<Link> {
        let schema = self.schema;
        let rules = std::mem::take(&mut shape.rules);
        let all = || rules.iter().flat_map(|&rule| &schema.rule(rule).captures);
        let found: Vec<_> = all().filter(|each| schema.capture_name(each.id) == name).collect();
        let Some(first) = found.first() else {
            let mut names: Vec<_> = all().map(|each| schema.capture_name(each.id)).collect();
            names.sort_unstable();
            names.dedup();
            let owner = match rules[..] {
                [only] => format!("the rule `{}` has no", schema.rule(only).name),
                _ => "none of these rules has a".to_owned(),
            };
            let expected = match names[..] {
                [] => "expected `$/`, as nothing is captured".to_owned(),
                _ => format!("expected `{}`", names.join("` or `")),
            };
            self.error(span, format!("{owner} capture `{name}`"), expected);
            shape.broken = true;
            return None;
        };
        let called: Vec<_> = found.iter().flat_map(|each| each.rules.clone()).collect();
        shape.rules = schema.concrete(&called);
        let many = found.iter().any(|each| each.count == Count::List);
        shape.many |= many;
        Some(if many { Link::All(first.id) } else { Link::One(first.id) })
    }

    fn require_match(&mut self, shape: &Shape, span: Span) {
        if shape.rules.is_empty() && !shape.broken {
            self.error(span, "this is not a match", "expected a capture or `$/`, in a transform");
        }
    }

    fn variable(&mut self, variable: &Pair) -> (Expr, Shape) {
        let name = variable.as_str();
        if let Some(slot) = self.locals.iter().rposition(|(local, _)| *local == name) {
            return (Expr::Local(slot), self.locals[slot].1.clone());
        }
        match self.context(variable) {
            Some(index) => (Expr::Inherited(index), Shape::default()),
            None => (Expr::Nothing, Shape { broken: true, ..Shape::default() }),
        }
    }

    fn context(&mut self, variable: &Pair) -> Option<usize> {
        let name = variable.as_str();
        self.contexts.iter().position(|context| *context == name).or_else(|| {
            let known = self.locals.iter().map(|(local, _)| *local).chain(self.contexts.clone());
            let by = if name.starts_with("$*") { "`context`" } else { "`let`, `for` or `def`" };
            let expected =
                format!("expected a name from an earlier {by}{}", did_you_mean(name, known));
            self.error(self.span(variable), format!("`{name}` is not declared"), expected);
            None
        })
    }

    fn list(&mut self, parts: impl Iterator<Item = Pair<'a>>, span: Span) -> Expr {
        let mut parts = parts.peekable();
        let (head, mut items, mut spliced) = (next(&mut parts), Vec::new(), 0);
        while let Some(item) = parts.next() {
            let item_span = self.span(&item);
            let (item, shape) = self.forced(item);
            items.push(item);
            if parts.next_if(|part| part.as_rule() == Rule::splice).is_some() {
                spliced += 1;
            } else if shape.many && !self.defs.iter().any(|&(def, _)| def == head.as_str()) {
                self.error(item_span, "this is a list", "expected `...` after it");
            }
        }
        let (name, count) = (head.as_str(), items.len());
        if let Some(op) = Op::named(name) {
            let (fewest, most) = op.arity();
            if count - spliced > most || (spliced == 0 && count < fewest) {
                self.errors.push(wrong_arity(op, span));
            }
            return Expr::List(op, items, place(span));
        }
        let wrong_count = format!("`{name}` is given the wrong number of arguments");
        if let Some(def) = self.defs.iter().position(|&(def, _)| def == name) {
            if self.defs[def].1 != count {
                self.error(span, wrong_count, format!("expected {}", self.defs[def].1));
            }
            return Expr::Def(def, items);
        }
        if let Some(&(builtin, _, shape, most)) = Builtin::ALL.iter().find(|row| row.1 == name) {
            if !(1..=most).contains(&count) {
                self.error(span, wrong_count, format!("expected ({name} {shape})"));
            }
            return Expr::Builtin(builtin, items, place(span));
        }
        let hint = did_you_mean(name, Op::ALL.iter().map(|op| op.name()).chain(self.heads()));
        let expected = format!("expected a PAST op, a built-in or an earlier `def`{hint}");
        self.error(self.span(&head), format!("PAST has no op named `{name}`"), expected);
        Expr::Nothing
    }

    fn body(&mut self, parts: impl Iterator<Item = Pair<'a>>) -> (Expr, Shape) {
        let outer_locals = self.locals.len();
        let (mut steps, mut result) = (Vec::new(), (Expr::Nothing, Shape::default()));
        for part in parts {
            match part.as_rule() {
                Rule::expression => result = self.forced(part),
                _ => steps.extend(self.step(part)),
            }
        }
        self.locals.truncate(outer_locals);
        if steps.is_empty() { result } else { (Expr::Body(steps, result.0.into()), result.1) }
    }

    fn step(&mut self, step: Pair<'a>) -> Option<Step> {
        let (rule, span) = (step.as_rule(), self.span(&step));
        let mut rest = parts(step);
        let first = next(&mut rest);
        if rule == Rule::let_step {
            let (value, shape) = self.expression(next(&mut rest));
            self.locals.push((first.as_str(), shape));
            return Some(Step::Let(value));
        }
        if rule == Rule::with_step {
            let value = self.node(next(&mut rest));
            return Some(Step::With(self.context(&first)?, value));
        }
        let mut complaint = Complaint {
            condition: Expr::Bool(true),
            message: self.node(first),
            label: Expr::Nothing,
            at: Expr::Current,
            place: place(span),
        };
        for clause in rest {
            let (rule, inner) = (clause.as_rule(), next(&mut parts(clause)));
            match rule {
                Rule::label => complaint.label = self.node(inner),
                Rule::place => complaint.at = self.expression(inner).0,
                Rule::provided => complaint.condition = self.expression(inner).0,
                _ => complaint.condition = Expr::Not(self.expression(inner).0.into()),
            }
        }
        Some(Step::Error(complaint.into()))
    }
}
