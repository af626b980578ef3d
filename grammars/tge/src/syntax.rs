//! Parses a `.tg` file, and words its syntax errors.

use pct_source::{Diagnostic, FileId, Span, error};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

/// A transform is written by hand, so its own nesting is bounded and may be walked recursively.
const MAX_NESTING: usize = 64;

#[derive(pest_derive::Parser)]
#[grammar = "syntax.pest"]
struct Syntax;

pub(crate) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// The declarations in `text`.
pub(crate) fn parse(text: &str, file: FileId) -> Result<Vec<Pair<'_>>, Diagnostic> {
    let at = |offset: usize| Span::new(file, offset..text.ceil_char_boundary(offset + 1));
    if let Some(offset) = first_too_deep(text) {
        let expected = format!("expected at most {MAX_NESTING} levels");
        return Err(error(at(offset), "this is nested too deeply", expected));
    }
    match Syntax::parse(Rule::file, text) {
        Ok(pairs) => Ok(pairs.filter(|pair| pair.as_rule() != Rule::EOI).collect()),
        Err(fault) => {
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = fault.location;
            let mut wanted = Vec::new();
            if let ErrorVariant::ParsingError { positives, .. } = fault.variant {
                wanted.extend(positives.into_iter().filter_map(describe));
            }
            wanted.sort_unstable();
            wanted.dedup();
            let wanted = if wanted.is_empty() { "a keyword".into() } else { wanted.join(" or ") };
            Err(error(at(offset), "syntax error in the transform", format!("expected {wanted}")))
        }
    }
}

/// The parts of `pair`, without its punctuation.
pub(crate) fn parts(pair: Pair<'_>) -> impl DoubleEndedIterator<Item = Pair<'_>> {
    use Rule::*;
    pair.into_inner().filter(|part| {
        let rule = part.as_rule();
        !matches!(rule, open_brace | close_brace | open_paren | close_paren | equals | semicolon)
    })
}

/// The next part, which the syntax guarantees.
pub(crate) fn next<'a>(parts: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    parts.next().expect("the syntax requires this part")
}

/// Where the parser would first recurse too far: by brackets, or by `if` and `for`, which nest
/// in each other's headings until their bodies open.
fn first_too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut headings, mut at) = (0_usize, 0_usize, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let past = |from: usize, end: char| {
            rest[from..].find(end).map_or(rest.len(), |found| from + found + end.len_utf8())
        };
        let length = match first {
            '#' => past(1, '\n'),
            ':' if rest.starts_with(":sym<") => past(1, '>'),
            '«' => past(0, '»'),
            '"' => string_length(rest),
            'a'..='z' => rest.find(|each: char| !each.is_ascii_lowercase()).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        match &rest[..length] {
            "(" => depth += 1,
            "{" => (depth, headings) = (depth + 1, headings.saturating_sub(1)),
            ")" | "}" => depth = depth.saturating_sub(1),
            ";" => headings = headings.saturating_sub(1),
            "if" | "for"
                if !text[..at].trim_end().ends_with('(') && is_word_at(text, at, length) =>
            {
                headings += 1;
            }
            _ => {}
        }
        if depth + headings > MAX_NESTING {
            return Some(at);
        }
        at += length;
    }
    None
}

fn is_word_at(text: &str, at: usize, length: usize) -> bool {
    let joins = |each: char| each.is_ascii_alphanumeric() || "_$*%<.".contains(each);
    !text[..at].ends_with(joins) && !text[at + length..].starts_with('_')
}

fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closes = |each: char| {
        let closes = !escaped && each == '"';
        escaped = !escaped && each == '\\';
        closes
    };
    text.find(closes).map_or(text.len(), |quote| quote + 1)
}

fn describe(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        EOI | file | policy | context | def | transform => {
            "`transform`, `def`, `context` or `policy`"
        }
        open_brace | body => "`{`",
        close_brace => "`}`",
        open_paren | selectors => "`(`",
        close_paren => "`)`",
        equals => "`=`",
        semicolon => "`;`",
        rule_name => "a rule's name",
        word => "a name",
        variable => "a `$variable`",
        inherited => "a `$*variable`",
        condition | conjunction | test => "a condition",
        expression | list | path | string | name => "a value",
        _ => return None,
    })
}
