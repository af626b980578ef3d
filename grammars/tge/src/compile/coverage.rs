//! Proves that every match which is asked for an attribute has a transform to give it.

use foldhash::HashSet;
use pct_pge::{Capture, CaptureId, Count, RuleId};
use pct_source::Span;

use super::Compiler;

/// At `span`, a match of one of `rules` is asked for `attribute`.
pub(super) struct Demand {
    pub attribute: usize,
    pub rules: Vec<RuleId>,
    pub span: Span,
}

impl Compiler<'_> {
    pub(super) fn check_coverage(&mut self) {
        let mut seen = HashSet::default();
        for Demand { attribute, mut rules, span } in std::mem::take(&mut self.demands) {
            rules.reverse();
            while let Some(rule) = rules.pop() {
                let known = &self.transform.attributes[attribute];
                let unguarded = |case: usize| self.transform.cases[case].guard.is_none();
                if !seen.insert((attribute, rule)) || known.cases_for(rule).any(unguarded) {
                    continue;
                }
                match self.lone_children(rule) {
                    Some(children) => rules.extend(children),
                    None => self.uncovered(attribute, rule, span),
                }
            }
        }
    }

    /// The rules of the one child that stands for a match of `rule`, if there can be just one.
    fn lone_children(&self, rule: RuleId) -> Option<Vec<RuleId>> {
        let rule = self.schema.rule(rule);
        let captures: Vec<&Capture> =
            rule.captures.iter().filter(|capture| capture.id != CaptureId::SYM).collect();
        let lone = match captures[..] {
            // Passing an operand through would silently drop its operator.
            _ if matches!(rule.kind, pct_pge::RuleKind::Operator { .. }) => false,
            [] => false,
            [only] => only.count == Count::One,
            _ => captures.iter().all(|capture| capture.count == Count::Optional),
        };
        let called: Vec<_> = captures.iter().flat_map(|capture| capture.rules.clone()).collect();
        (lone && !called.contains(&RuleId::TEXT)).then(|| self.schema.concrete(&called))
    }

    fn uncovered(&mut self, attribute: usize, rule: RuleId, span: Span) {
        if rule == RuleId::TEXT {
            return self.error(span, "this capture is only text", "expected `~` before it");
        }
        let (known, name) = (&self.transform.attributes[attribute], &self.schema.rule(rule).name);
        let mut expected = format!("expected `transform {} ({name})`", known.name);
        if known.cases_for(rule).next().is_some() {
            expected += " without `when`";
        }
        self.error(span, format!("the rule `{name}` has no `{}` transform", known.name), expected);
    }
}
