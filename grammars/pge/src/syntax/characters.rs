//! Reads quoted strings, backslash escapes and character classes.

use pct_matcher::CharSet;

use super::{Pair, Reader, Rule, child};
use crate::builtins::escape_class;
use crate::pattern::Pattern;
use crate::report::quoted;

/// What a character or an escape stands for.
enum Member {
    One(char),
    Class(CharSet, String),
}

fn control_character(letter: char) -> Option<char> {
    let at = "ntref0".find(letter)?;
    Some(['\n', '\t', '\r', '\x1b', '\x0c', '\0'][at])
}

/// The class of `\letter`. A capital is the opposite of its small letter.
fn letter_class(letter: char) -> Option<Member> {
    let small = letter.to_ascii_lowercase();
    let control = control_character(small).map(|it| (CharSet::single(it), quoted(&it.to_string())));
    let (set, words) = control.or(escape_class(small).map(|(set, words)| (set, words.into())))?;
    Some(match letter == small {
        true => Member::Class(set, words),
        false => Member::Class(set.complement(), format!("anything but {words}")),
    })
}

impl Reader {
    fn member(&mut self, pair: &Pair<'_>) -> Member {
        let last = pair.as_str().chars().next_back().unwrap_or_default();
        let member = match child(pair, Rule::hex) {
            Some(hex) => {
                u32::from_str_radix(hex.as_str(), 16).ok().and_then(char::from_u32).map(Member::One)
            }
            None if pair.as_rule() == Rule::escape && last.is_alphanumeric() => {
                control_character(last).map(Member::One).or_else(|| letter_class(last))
            }
            None => Some(Member::One(last)),
        };
        member.unwrap_or_else(|| {
            let expected = r"one of \d \w \s \h \v \n \t \r \e \f \0, or \x and a code point";
            self.complain(
                pair,
                &format!("the escape {} is not supported", pair.as_str()),
                expected,
            );
            Member::One(last)
        })
    }

    fn character(&mut self, pair: &Pair<'_>) -> char {
        let Member::One(character) = self.member(pair) else {
            self.complain(pair, "this escape is a class of characters", "a single character");
            return '\0';
        };
        character
    }

    pub(super) fn string(&mut self, pair: &Pair<'_>) -> String {
        pair.clone().into_inner().map(|part| self.character(&part)).collect()
    }

    pub(super) fn escape_atom(&mut self, pair: &Pair<'_>) -> Pattern {
        match self.member(pair) {
            Member::One(character) => Pattern::literal(character),
            Member::Class(set, words) => Pattern::Set(set, words),
        }
    }

    /// The characters between one pair of brackets.
    fn members(&mut self, pair: &Pair<'_>) -> CharSet {
        let sets = pair.clone().into_inner().map(|span| {
            let ends: Vec<_> = span.clone().into_inner().collect();
            if let [low, high] = &ends[..] {
                let range = self.character(low)..=self.character(high);
                if range.is_empty() {
                    self.complain(&span, "this range is empty", "the lower character first");
                }
                return CharSet::range(range);
            }
            match self.member(&ends[0]) {
                Member::One(character) => CharSet::single(character),
                Member::Class(set, _) => set,
            }
        });
        sets.collect()
    }

    /// A class of brackets alone is a set. One that names rules is a choice among the terms that it
    /// adds, each refusing those that are taken away later.
    pub(super) fn class(&mut self, pair: &Pair<'_>) -> Pattern {
        let words = format!("a character in <{}>", pair.as_str());
        // Each term, and whether it is taken away.
        let mut terms = vec![];
        if pair.as_str().starts_with('-') {
            terms.push((Pattern::Set(CharSet::any(), words.clone()), false));
        }
        let mut subtracts = false;
        for term in pair.clone().into_inner() {
            match term.as_rule() {
                Rule::sign => subtracts = term.as_str() == "-",
                Rule::members => {
                    terms.push((Pattern::Set(self.members(&term), words.clone()), subtracts));
                }
                _ => {
                    let span = self.span(&term);
                    let rule = self.rule_id(term.as_str(), span);
                    terms.push((Pattern::Call { rule, capture: None, span }, subtracts));
                }
            }
        }
        let set = terms.iter().try_fold(CharSet::default(), |all, term| match term {
            (Pattern::Set(set, _), true) => Some(all.minus(set)),
            (Pattern::Set(set, _), false) => Some(all.union(set)),
            _ => None,
        });
        if let Some(set) = set {
            return Pattern::Set(set, words);
        }
        let (mut choices, mut refusals) = (vec![], vec![]);
        for (term, subtracts) in terms.into_iter().rev() {
            if subtracts {
                refusals.push(term.refused());
            } else {
                choices.push(Pattern::sequence(refusals.iter().cloned().chain([term])));
            }
        }
        choices.reverse();
        Pattern::Longest(choices)
    }
}
