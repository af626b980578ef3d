//! The classes behind backslashes, and the rules that every grammar has.

use pct_matcher::Category::{Blank, Break, Caseless, Lower, Numeral, Upper};
use pct_matcher::{Anchor, CharSet, RuleKind};
use pct_source::Span;

use crate::pattern::{Definition, Pattern};

/// The built-in rules.
pub const NAMES: [&str; 12] = [
    "ws", "ident", "alpha", "alnum", "digit", "xdigit", "upper", "lower", "space", "blank", "ww",
    "wb",
];

/// The class of `\letter`, for a small letter, and the words for one of its characters.
pub fn escape_class(letter: char) -> Option<(CharSet, &'static str)> {
    Some(match letter {
        'd' => (CharSet::range('0'..='9'), "a digit"),
        'w' => (alpha().union(&CharSet::categories(&[Numeral])), "a letter or digit"),
        's' => (CharSet::categories(&[Blank, Break]), "whitespace"),
        'h' => (CharSet::categories(&[Blank]), "a space"),
        'v' => (CharSet::categories(&[Break]), "a line break"),
        _ => return None,
    })
}

fn alpha() -> CharSet {
    CharSet::categories(&[Upper, Lower, Caseless]).union(&CharSet::single('_'))
}

fn class(name: &str) -> Option<Pattern> {
    let (set, words) = match name {
        "alpha" => (alpha(), "a letter"),
        "alnum" => escape_class('w')?,
        "digit" => escape_class('d')?,
        "space" => escape_class('s')?,
        "blank" => escape_class('h')?,
        "upper" => (CharSet::categories(&[Upper]), "a capital letter"),
        "lower" => (CharSet::categories(&[Lower]), "a small letter"),
        "xdigit" => {
            let letters = CharSet::range('a'..='f').union(&CharSet::range('A'..='F'));
            (letters.union(&CharSet::range('0'..='9')), "a hexadecimal digit")
        }
        _ => return None,
    };
    Some(Pattern::Set(set, words.into()))
}

/// The built-in rule called `name`.
pub fn rule(name: &str, span: Span) -> Option<Definition> {
    let within_word = Pattern::Anchor(Anchor::WithinWord);
    let (body, label) = match name {
        "ws" => (Pattern::sequence([within_word.refused(), class("space")?.star(span)]), "a space"),
        "ident" => {
            (Pattern::sequence([class("alpha")?, class("alnum")?.star(span)]), "an identifier")
        }
        "ww" => (within_word, "more of the word"),
        "wb" => {
            let edges = [Anchor::WordStart, Anchor::WordEnd].map(Pattern::Anchor);
            (Pattern::First(edges.into()), "the edge of a word")
        }
        _ => return Some(Definition::new(name, span, RuleKind::Pattern, class(name)?)),
    };
    let label = Some(label.into());
    Some(Definition { label, ..Definition::new(name, span, RuleKind::Pattern, body) })
}
