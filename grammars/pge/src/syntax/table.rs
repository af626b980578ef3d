//! Reads a precedence table into ordinary rules.
//!
//! ```text
//! TABLE    = OPERAND TAIL*
//! OPERAND  = prefix OPERAND | term
//! TAIL     = infix OPERAND | postfix
//! ```
//!
//! These match a flat run of terms and operators, which the matcher folds by level afterwards. So
//! an expression costs the same however many levels the table has. Once an operator has matched
//! no shorter one is tried in its place, or a wrong `a -- (b -- (…` would take exponential time.

use pct_matcher::{CaptureId, Fixity, RuleId, RuleKind};

use super::patterns::{Scope, captured};
use super::{Pair, Reader, Rule, child, children};
use crate::pattern::{Definition, Pattern};
use crate::report::described;

fn fixity(level: &Pair<'_>) -> Fixity {
    let word = child(level, Rule::associativity).or_else(|| child(level, Rule::unary));
    match word.map(|word| word.as_str()) {
        Some("left") => Fixity::Left,
        Some("right") => Fixity::Right,
        Some("non") => Fixity::Non,
        Some("prefix") => Fixity::Prefix,
        _ => Fixity::Postfix,
    }
}

impl Reader {
    pub(super) fn table(&mut self, pair: Pair<'_>) {
        let names: Vec<_> = children(&pair, Rule::name).collect();
        let (name, span) = (names[0].as_str(), self.span(&names[0]));
        let call = |rule, capture| Pattern::Call { rule, capture, span };
        let part = |suffix, label, alternatives| {
            let body = Pattern::Longest(alternatives);
            let part = Definition::new(format!("{name}/{suffix}"), span, RuleKind::Part, body);
            Definition { label: Some(label), ..part }
        };
        let term = self.rule_id(names[1].as_str(), self.span(&names[1]));
        let operand = self.anonymous(part("operand", described(name), vec![]));
        let (mut candidates, mut operands, mut tails) = (vec![term], vec![], vec![]);
        for (level, line) in children(&pair, Rule::level).enumerate() {
            let fixity = fixity(&line);
            let category = line.as_str().split(|it: char| !it.is_alphabetic()).next().unwrap_or("");
            for operator in children(&line, Rule::operator).chain(children(&line, Rule::brackets)) {
                let kind = RuleKind::Operator { fixity, level: level as u16 };
                let id = self.operator(&operator, category, kind);
                candidates.push(id);
                let operator = call(id, Some(CaptureId::SYM));
                let and_operand = |it| Pattern::sequence([it, Pattern::Prune, call(operand, None)]);
                match fixity {
                    Fixity::Prefix => operands.push(and_operand(operator)),
                    Fixity::Postfix => tails.push(operator),
                    _ => tails.push(and_operand(operator)),
                }
            }
        }
        operands.push(call(term, Some(CaptureId::OPERAND)).spaced());
        self.slots[operand.index()].definition = Some(part("operand", described(name), operands));
        let tail = self.anonymous(part("tail", "an operator".into(), tails));
        let body = Pattern::sequence([call(operand, None), call(tail, None).star(span)]);
        self.define(Definition {
            candidates,
            ..Definition::new(name, span, RuleKind::Table, body)
        });
    }

    fn operator(&mut self, pair: &Pair<'_>, category: &str, kind: RuleKind) -> RuleId {
        let strings: Vec<_> = children(pair, Rule::string).collect();
        let symbols: Vec<_> = strings.iter().map(|string| self.string(string)).collect();
        if symbols[0].is_empty() {
            self.complain(&strings[0], "this operator has no symbol", "at least one character");
        }
        let name = format!("{category}:sym<{}>", symbols.join(" "));
        let pattern = child(pair, Rule::block)
            .map_or(Pattern::EMPTY, |block| self.block(&block, Scope::new(&name, "rule", None)));
        let symbol = captured(CaptureId::SYM, Pattern::literal(&symbols[0]));
        // A lookahead at the start of the pattern sees what touches the symbol.
        let open = match pattern.parts().first() {
            Some(Pattern::Look { .. }) => symbol,
            _ => symbol.spaced(),
        };
        let body = match symbols.get(1).map(|close| Pattern::literal(close).spaced()) {
            Some(close) => Pattern::Goal(Box::new([open, pattern.spaced(), close])),
            None => Pattern::sequence([open, pattern]).spaced(),
        };
        self.define(Definition::new(name, self.span(&strings[0]), kind, body))
    }
}
