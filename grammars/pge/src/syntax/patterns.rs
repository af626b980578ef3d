//! Reads the body of a rule: alternatives, sequences, quantifiers and captures.

use pct_matcher::{Anchor, CaptureId, CharSet, RuleId, RuleKind};

use super::{Pair, Reader, Rule, child, children, required};
use crate::pattern::{Definition, Pattern, Repeat, WS};

/// The largest count after `**`.
const MAX_COUNT: u32 = 1000;

/// What a pattern takes from the rule or group around it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    rule: &'a str,
    sym: Option<&'a str>,
    has_significant_space: bool,
    /// The number of the next positional capture.
    position: usize,
}

impl<'a> Scope<'a> {
    pub fn new(rule: &'a str, declarator: &str, sym: Option<&'a str>) -> Self {
        Self { rule, sym, has_significant_space: declarator == "rule", position: 0 }
    }

    fn spaced(&self, pattern: Pattern) -> Pattern {
        if self.has_significant_space { pattern.spaced() } else { pattern }
    }
}

fn is_space(piece: &Pair<'_>) -> bool {
    piece.as_rule() == Rule::space
}

/// `body`, with its text captured.
pub(super) fn captured(capture: CaptureId, body: Pattern) -> Pattern {
    Pattern::Capture { rule: RuleId::TEXT, capture, body: Box::new(body) }
}

impl Reader {
    pub(super) fn block(&mut self, block: &Pair<'_>, mut scope: Scope<'_>) -> Pattern {
        self.pattern(&required(block, Rule::pattern), &mut scope)
    }

    fn pattern(&mut self, pair: &Pair<'_>, scope: &mut Scope<'_>) -> Pattern {
        let pieces: Vec<_> = pair.clone().into_inner().collect();
        let is_bar = |piece: &Pair<'_>| matches!(piece.as_rule(), Rule::bar | Rule::first_bar);
        // A bar may stand before the first alternative too.
        let pieces = match pieces.iter().position(|piece| !is_space(piece)) {
            Some(first) if is_bar(&pieces[first]) => &pieces[first + 1..],
            _ => &pieces[..],
        };
        let outer = *scope;
        let mut ordered = vec![];
        for branch in pieces.split(|piece| piece.as_rule() == Rule::first_bar) {
            let mut alternatives = vec![];
            for pieces in branch.split(is_bar) {
                if pieces.iter().all(is_space) {
                    let expected = "something to match; <?> matches nothing";
                    self.complain(
                        pair,
                        "this pattern or one of its alternatives is empty",
                        expected,
                    );
                }
                let mut inner = outer;
                alternatives.push(self.sequence(pieces, &mut inner));
                scope.position = scope.position.max(inner.position);
            }
            ordered.push(Pattern::one_or(alternatives, Pattern::Longest));
        }
        Pattern::one_or(ordered, Pattern::First)
    }

    fn sequence(&mut self, pieces: &[Pair<'_>], scope: &mut Scope<'_>) -> Pattern {
        // Each is an item with the space after it, or a `~`.
        let mut items = vec![];
        for (at, piece) in pieces.iter().enumerate().filter(|(_, piece)| !is_space(piece)) {
            items.push(match piece.as_rule() {
                Rule::tilde => Err(piece),
                _ if pieces.get(at + 1).is_some_and(is_space) => {
                    let item = self.item(piece, scope);
                    Ok(scope.spaced(item))
                }
                _ => Ok(self.item(piece, scope)),
            });
        }
        let mut parts = vec![];
        let mut rest = &mut items[..];
        while !rest.is_empty() {
            let take = |part: &mut Pattern| std::mem::replace(part, Pattern::EMPTY);
            rest = match rest {
                [Ok(open), Err(_), Ok(close), Ok(inside), rest @ ..] => {
                    parts.push(Pattern::Goal(Box::new([open, inside, close].map(take))));
                    rest
                }
                [Ok(item), rest @ ..] => {
                    parts.push(take(item));
                    rest
                }
                [Err(tilde), rest @ ..] => {
                    self.complain(tilde, "this '~' lacks a part", "OPENER ~ CLOSER INSIDE");
                    rest
                }
                [] => break,
            };
        }
        Pattern::sequence(parts)
    }

    /// An atom with its alias, quantifier and separator.
    fn item(&mut self, pair: &Pair<'_>, scope: &mut Scope<'_>) -> Pattern {
        let alias = child(pair, Rule::alias).map(|alias| required(&alias, Rule::name).as_str());
        let atom = pair.clone().into_inner().nth(alias.iter().len());
        let atom = atom.expect("an item has an atom");
        // An alias renames a match that is made anyway. Otherwise it captures all the item's text.
        let (mut pattern, alias) = match atom.as_rule() {
            Rule::call => (self.call(&atom, alias, scope), None),
            Rule::capture => (self.group(&atom, alias, scope), None),
            _ => (self.atom(&atom, scope), alias),
        };
        if let Some(quantifier) = child(pair, Rule::quantifier) {
            if child(pair, Rule::space).is_some() {
                pattern = scope.spaced(pattern);
            }
            pattern = self.repeat(pair, &quantifier, pattern, scope);
        }
        match alias {
            Some(alias) => captured(self.capture_id(alias), pattern),
            None => pattern,
        }
    }

    fn repeat(
        &mut self,
        item: &Pair<'_>,
        quantifier: &Pair<'_>,
        body: Pattern,
        scope: &mut Scope<'_>,
    ) -> Pattern {
        let mut counts = children(quantifier, Rule::count);
        let mut count = || counts.next().map(|count| count.as_str().parse().unwrap_or(u32::MAX));
        let (min, max) = match child(quantifier, Rule::repeat).map(|repeat| repeat.as_str()) {
            Some("*") => (0, None),
            Some("+") => (1, None),
            Some(_) => (0, Some(1)),
            None => {
                let min = count().unwrap_or(0);
                (min, count().or(child(quantifier, Rule::unbounded).is_none().then_some(min)))
            }
        };
        if min.max(max.unwrap_or(0)) > MAX_COUNT {
            self.complain(quantifier, "this count is too large", &format!("at most {MAX_COUNT}"));
        } else if max.is_some_and(|max| max < min) {
            self.complain(quantifier, "this range is empty", "the smaller count first");
        }
        let percent = child(item, Rule::separator);
        let separator = percent.as_ref().map(|percent| {
            let separator = self.item(&required(percent, Rule::separating), scope);
            if child(item, Rule::space).is_some() { scope.spaced(separator) } else { separator }
        });
        Pattern::Repeat(Box::new(Repeat {
            body,
            min,
            max,
            is_frugal: child(quantifier, Rule::frugal).is_some(),
            separator,
            allows_trailing: percent.is_some_and(|percent| percent.as_str().starts_with("%%")),
            span: self.span(item),
        }))
    }

    fn call(&mut self, pair: &Pair<'_>, alias: Option<&str>, scope: &Scope<'_>) -> Pattern {
        let names: Vec<_> = children(pair, Rule::name).collect();
        let (name, span) = (names[names.len() - 1].as_str(), self.span(&names[names.len() - 1]));
        let is_captured = names.len() > 1 || child(pair, Rule::silent).is_none();
        let capture = alias.or(is_captured.then(|| names[0].as_str()));
        let capture = capture.map(|capture| self.capture_id(capture));
        match (name, scope.sym, capture) {
            ("sym", Some(sym), Some(capture)) => captured(capture, Pattern::literal(sym)),
            ("sym", Some(sym), None) => Pattern::literal(sym),
            ("sym", None, _) => {
                self.complain(pair, "<sym> stands outside a candidate", "a rule named NAME:sym<…>");
                Pattern::EMPTY
            }
            _ => match self.rule_id(name, span) {
                WS if capture.is_none() => Pattern::Space { splits_words: false },
                rule => Pattern::Call { rule, capture, span },
            },
        }
    }

    fn group(&mut self, pair: &Pair<'_>, alias: Option<&str>, scope: &mut Scope<'_>) -> Pattern {
        let position = scope.position.to_string();
        scope.position += usize::from(alias.is_none());
        let capture = alias.unwrap_or(&position);
        let name = format!("{}/{capture}", scope.rule);
        let body = Box::new(self.block(pair, Scope { rule: &name, position: 0, ..*scope }));
        let never = Pattern::Longest(vec![]);
        let rule = self.anonymous(Definition::new(name, self.span(pair), RuleKind::Group, never));
        Pattern::Capture { rule, capture: self.capture_id(capture), body }
    }

    fn look(&mut self, pair: &Pair<'_>, mut scope: Scope<'_>) -> Pattern {
        let body = match pair.clone().into_inner().nth(1) {
            Some(body) if body.as_rule() == Rule::ahead => self.pattern(&body, &mut scope),
            Some(body) if body.as_rule() == Rule::call => self.call(&body, None, &scope),
            Some(body) => self.class(&body),
            None => Pattern::EMPTY,
        };
        Pattern::Look { negated: pair.as_str().starts_with('!'), body: Box::new(body) }
    }

    fn atom(&mut self, pair: &Pair<'_>, scope: &mut Scope<'_>) -> Pattern {
        match pair.as_rule() {
            Rule::string => Pattern::literal(self.string(pair)),
            Rule::escape => self.escape_atom(pair),
            Rule::class => self.class(pair),
            Rule::any => Pattern::Set(CharSet::any(), "any character".into()),
            Rule::group => self.pattern(&required(pair, Rule::pattern), scope),
            Rule::look => self.look(pair, *scope),
            Rule::words => {
                let words = pair.clone().into_inner().map(|word| Pattern::literal(word.as_str()));
                Pattern::one_or(words.collect(), Pattern::Longest)
            }
            Rule::anchor => Pattern::Anchor(match pair.as_str() {
                "^" => Anchor::Start,
                "$" => Anchor::End,
                "^^" => Anchor::LineStart,
                "$$" => Anchor::LineEnd,
                "<<" | "«" => Anchor::WordStart,
                _ => Anchor::WordEnd,
            }),
            _ => Pattern::literal(pair.as_str()),
        }
    }
}
