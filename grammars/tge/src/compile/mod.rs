//! Compiles a `.tg` file against its grammar's schema.
//!
//! Each expression is given a [`Shape`]: the rules whose matches it can stand for. That is enough
//! to check every capture, and to learn which transforms each rule will be asked for.

mod coverage;
mod expression;

use pct_past::{Op, did_you_mean};
use pct_pge::{RuleId, Schema};
use pct_source::{Diagnostics, FileId, Sources, Span, error};

use self::coverage::Demand;
use crate::program::{Attribute, Builtin, Case, Expr, PAST, Place, Transform};
use crate::syntax::{Pair, Rule, next, parse, parts};

impl Transform {
    /// Checks and compiles the transform in `file`, for the grammar that has `schema`.
    pub fn compile(sources: &Sources, file: FileId, schema: &Schema) -> Result<Self, Diagnostics> {
        let declarations = parse(sources.text(file), file).map_err(|error| vec![error])?;
        let mut compiler = Compiler {
            schema,
            file,
            transform: Transform::default(),
            errors: Vec::new(),
            contexts: Vec::new(),
            defs: Vec::new(),
            locals: Vec::new(),
            current: Vec::new(),
            demands: Vec::new(),
        };
        compiler.attribute("past");
        if let Some(top) = schema.rule_id("TOP") {
            let (rules, span) = (schema.concrete(&[top]), Span::new(file, 0..0));
            compiler.demands.push(Demand { attribute: PAST, rules, span });
        }
        declarations.into_iter().for_each(|declaration| compiler.declaration(declaration));
        compiler.transform.attributes.iter_mut().for_each(|attribute| attribute.cases.sort());
        compiler.check_coverage();
        if compiler.errors.is_empty() { Ok(compiler.transform) } else { Err(compiler.errors) }
    }
}

struct Compiler<'a> {
    schema: &'a Schema,
    file: FileId,
    transform: Transform,
    errors: Diagnostics,
    contexts: Vec<&'a str>,
    /// Each def so far, with its number of parameters. None can call itself or a later one.
    defs: Vec<(&'a str, usize)>,
    locals: Vec<(&'a str, Shape)>,
    /// The rules that `$/` can have.
    current: Vec<RuleId>,
    demands: Vec<Demand>,
}

/// What is known of a value before any program is seen.
#[derive(Clone, Default)]
struct Shape {
    /// The rules of the matches that it may be. Empty if it is no match.
    rules: Vec<RuleId>,
    /// Whether it is certainly a list.
    many: bool,
    /// Whether it comes from an error that is already reported.
    broken: bool,
}

impl<'a> Compiler<'a> {
    fn declaration(&mut self, declaration: Pair<'a>) {
        let (rule, span) = (declaration.as_rule(), self.span(&declaration));
        let mut parts = parts(declaration);
        self.current.clear();
        self.locals.clear();
        match rule {
            Rule::policy => {
                let settings = parts.map(|setting| self.node(setting)).collect();
                let policy = Expr::List(Op::Policy, settings, place(span));
                if self.transform.policy.replace(policy).is_some() {
                    self.error(span, "there is already a policy", "expected just one");
                }
            }
            Rule::context => {
                let name = next(&mut parts);
                let initial = self.node(next(&mut parts));
                if self.contexts.contains(&name.as_str()) {
                    self.duplicate(&name);
                }
                self.contexts.push(name.as_str());
                self.transform.contexts.push(initial);
            }
            Rule::def => {
                let (name, body) = (next(&mut parts), next(&mut parts.by_ref().rev()));
                self.locals.extend(parts.map(|parameter| (parameter.as_str(), Shape::default())));
                let body = self.node(body);
                if Op::named(name.as_str()).is_some()
                    || self.heads().any(|head| head == name.as_str())
                {
                    self.duplicate(&name);
                }
                self.defs.push((name.as_str(), self.locals.len()));
                self.transform.defs.push(body);
            }
            _ => {
                let attribute = self.attribute(next(&mut parts).as_str());
                let selectors = crate::syntax::parts(next(&mut parts));
                let rules: Vec<_> = selectors.flat_map(|name| self.rules_named(&name)).collect();
                if rules.is_empty() {
                    return;
                }
                self.current = self.schema.concrete(&rules);
                let body = self.node(next(&mut parts.by_ref().rev()));
                let guard = parts.next().map(|condition| self.expression(condition).0);
                self.add_case(attribute, Case { guard, body }, span);
            }
        }
    }

    fn add_case(&mut self, attribute: usize, case: Case, span: Span) {
        let Transform { attributes, cases, .. } = &mut self.transform;
        let known = &mut attributes[attribute].cases;
        let settled = |rule: &RuleId| {
            known
                .iter()
                .any(|&(other, case)| other == *rule && cases[case as usize].guard.is_none())
        };
        if self.current.iter().all(settled) {
            let span = Span { end: span.start + "transform".len() as u32, ..span };
            let expected = "expected before the one that has no `when`";
            return self.error(span, "an earlier transform always wins over this one", expected);
        }
        known.extend(self.current.iter().map(|&rule| (rule, cases.len() as u32)));
        cases.push(case);
    }

    /// The number of the attribute called `name`.
    fn attribute(&mut self, name: &str) -> usize {
        let attributes = &mut self.transform.attributes;
        attributes.iter().position(|known| known.name == name).unwrap_or_else(|| {
            attributes.push(Attribute { name: name.to_owned(), cases: Vec::new() });
            attributes.len() - 1
        })
    }

    /// The rules that matches can have where the rule `name` is called.
    fn rules_named(&mut self, name: &Pair) -> Vec<RuleId> {
        let plain = |name: &str| name.replacen(":sym«", ":sym<", 1).replace('»', ">");
        let wanted = plain(name.as_str());
        let named = self.schema.ids().filter(|&id| plain(&self.schema.rule(id).name) == wanted);
        let rules = self.schema.concrete(&named.collect::<Vec<_>>());
        if rules.is_empty() {
            let hint = did_you_mean(&wanted, self.schema.rules.iter().map(|rule| &*rule.name));
            let message = format!("the grammar has no rule `{}`", name.as_str());
            self.error(self.span(name), message, format!("expected a rule's name{hint}"));
        }
        rules
    }

    /// What may start a list besides PAST's ops.
    fn heads(&self) -> impl Iterator<Item = &str> {
        Builtin::ALL.iter().map(|row| row.1).chain(self.defs.iter().map(|&(name, _)| name))
    }

    fn span(&self, pair: &Pair) -> Span {
        let start = pair.as_span().start();
        Span::new(self.file, start..start + pair.as_str().trim_end().len())
    }

    fn duplicate(&mut self, name: &Pair) {
        let message = format!("`{}` already has a meaning", name.as_str());
        self.error(self.span(name), message, "expected a new name");
    }

    fn error(&mut self, span: Span, message: impl Into<String>, label: impl Into<String>) {
        self.errors.push(error(span, message.into(), label.into()));
    }
}

fn place(span: Span) -> Place {
    span.start..span.end
}
