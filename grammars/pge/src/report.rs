//! The words of syntax errors: for what a grammar expects, and for what was found instead.

use pct_matcher::{Anchor, Failure, RuleId, RuleKind, is_word};
use pct_source::{Diagnostic, FileId, Span, error, note_at};

use crate::analysis::Analysis;
use crate::pattern::{Pattern, TOP};

/// A longer word is cut short in a message.
const MAX_WORD_CHARACTERS: usize = 40;

/// Words for fixed text.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '\'' | '"' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    });
    match escaped.collect::<String>() {
        _ if text == "\n" => "the end of the line".into(),
        escaped if text.contains('\'') => format!("\"{escaped}\""),
        escaped => format!("'{escaped}'"),
    }
}

/// Words for a rule, from its name: `type_name` is "a type name".
pub fn described(name: &str) -> String {
    let words = name.replace(['_', '-'], " ");
    let words = words.trim();
    let has_vowel = words.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O'])
        && !["una", "uni", "us"].iter().any(|start| words.starts_with(start));
    format!("{} {words}", if has_vowel { "an" } else { "a" })
}

/// Words for an anchor.
pub fn anchor_words(anchor: Anchor) -> &'static str {
    match anchor {
        Anchor::Start => "the start of the text",
        Anchor::End => "the end of the text",
        Anchor::LineStart => "the start of a line",
        Anchor::LineEnd => "the end of the line",
        Anchor::WordStart => "the start of a word",
        Anchor::WordEnd => "the end of the word",
        Anchor::WithinWord => "more of the word",
    }
}

/// The words that stand for all of a rule's insides when it fails at its start. Tokens and choices
/// have them. A rule that is a sequence has none: its first part says more than its name would.
pub fn rule_words(analysis: &Analysis<'_>, rule: RuleId) -> Option<String> {
    let definition = &analysis.rules[rule];
    let is_choice = matches!(definition.body, Pattern::Longest(_) | Pattern::First(_));
    let is_test = |part: &Pattern| matches!(part, Pattern::Look { .. } | Pattern::Anchor(_));
    match (definition.kind, definition.body.parts()) {
        _ if definition.label.is_some() => definition.label.clone(),
        (RuleKind::Operator { .. }, _) => None,
        (RuleKind::Table, _) => Some(described(&definition.name)),
        (_, [Pattern::Set(_, words)]) if definition.span.range().is_empty() => Some(words.clone()),
        (_, [Pattern::Literal { text, .. }, rest @ ..]) if rest.iter().all(is_test) => {
            Some(quoted(text))
        }
        _ if rule == TOP || (analysis.facts(rule).has_space && !is_choice) => None,
        _ => Some(described(&definition.name)),
    }
}

/// Words for the text that `pattern` begins with.
pub fn pattern_words(analysis: &Analysis<'_>, pattern: &Pattern) -> String {
    match pattern {
        Pattern::Literal { text, .. } => quoted(text),
        Pattern::Set(_, words) => words.clone(),
        Pattern::Anchor(anchor) => anchor_words(*anchor).into(),
        Pattern::Call { rule, .. } => {
            rule_words(analysis, *rule).unwrap_or_else(|| described(&analysis.rules[*rule].name))
        }
        Pattern::Capture { body, .. } => pattern_words(analysis, body),
        Pattern::Repeat(repeat) => pattern_words(analysis, &repeat.body),
        Pattern::Longest(parts) | Pattern::First(parts) => {
            let mut words: Vec<_> = parts.iter().map(|it| pattern_words(analysis, it)).collect();
            words.dedup();
            one_of(&words)
        }
        Pattern::Sequence(parts) => {
            let first = parts.iter().find(|part| !matches!(part, Pattern::Look { .. }));
            first.map_or("this".into(), |first| pattern_words(analysis, first))
        }
        _ => "this".into(),
    }
}

fn one_of(words: &[String]) -> String {
    match words {
        [] => "something else".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

/// The word or character at `at`, and a message that it was not expected.
pub fn unexpected(file: FileId, text: &str, at: usize) -> (Span, String) {
    let rest = &text[at..];
    let word = rest.chars().take(MAX_WORD_CHARACTERS).take_while(|&it| is_word(it));
    let first = rest.chars().next().map_or(0, char::len_utf8);
    let found = &rest[..first.max(word.map(char::len_utf8).sum())];
    let message = match found {
        "" => "unexpected end of file".into(),
        "\n" => "unexpected end of line".into(),
        _ => format!("unexpected {}", quoted(found)),
    };
    (Span::new(file, at..at + found.len()), message)
}

/// The error for a failed parse of `text`.
pub fn diagnostic(file: FileId, text: &str, failure: Failure) -> Diagnostic {
    match failure {
        Failure::Unexpected { at, mut expected, opener, within } => {
            expected.sort_by_key(|words| !words.starts_with(['\'', '"']));
            let (span, message) = unexpected(file, text, at);
            let diagnostic = error(span, message, format!("expected {}", one_of(&expected)));
            let note = |start, words| note_at(unexpected(file, text, start).0, words);
            match (opener, within) {
                (Some(start), _) => diagnostic.with_label(note(start, "opened here".into())),
                (None, Some((words, start))) if text[start..at].contains('\n') => {
                    diagnostic.with_label(note(start, format!("in {words} that starts here")))
                }
                _ => diagnostic,
            }
        }
        Failure::Chained { first, second } => {
            let names = [&first, &second].map(|range| quoted(&text[range.clone()]));
            let message = format!("{} cannot follow {}: they do not chain", names[1], names[0]);
            error(Span::new(file, second), message, "expected parentheses around one of them")
                .with_label(note_at(Span::new(file, first), "the first operator"))
        }
    }
}
