//! The words for each rule of `rules.pest` that marks a mistake.

use pct_source::{Diagnostic, FileId, error};

use super::{Pair, Rule};
use crate::report::unexpected;

fn wanted(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::want_angled => "a rule's name, a class such as [a..z], '?' or '!'",
        Rule::want_associativity => "'left', 'right' or 'non'",
        Rule::want_atom => "something to match",
        Rule::want_brace => "'{'",
        Rule::want_class_end => "the ']' that ends a class",
        Rule::want_close_angle => "'>'",
        Rule::want_close_brace => "a pattern or '}'; quote punctuation to match it",
        Rule::want_close_bracket => "a pattern or ']'; quote punctuation to match it",
        Rule::want_close_parenthesis => "a pattern or ')'; quote punctuation to match it",
        Rule::want_count => "a count such as 3, 1..4 or 2..*",
        Rule::want_declaration => "'token', 'rule', 'regex', 'proto', 'precedence' or '}'",
        Rule::want_declarator => "'token', 'rule' or 'regex'",
        Rule::want_end => "the end of the file, which holds one grammar",
        Rule::want_grammar => "'grammar'",
        Rule::want_level => "'prefix', 'infix', 'postfix', 'postcircumfix' or '}'",
        Rule::want_name => "a name",
        Rule::want_quote => "a closing quote",
        Rule::want_semicolon => "another operator or ';'",
        Rule::want_star => "'{*}'",
        Rule::want_sym => "':sym<…>'",
        Rule::want_symbol => "an operator's symbol, in quotes",
        Rule::want_term => "'of <NAME>', naming the rule for terms",
        _ => return None,
    })
}

fn unbuilt(rule: Rule) -> Option<(&'static str, &'static str)> {
    Some(match rule {
        Rule::unbuilt_inheritance => ("grammar inheritance is", "'{'"),
        Rule::unbuilt_parameters => ("rule parameters are", "'{'"),
        Rule::unbuilt_arguments => ("rule arguments are", "'>'"),
        Rule::unbuilt_code => ("code blocks are", "a pattern; is a '}' missing before this?"),
        Rule::unbuilt_assertion => ("code assertions are", "a rule's name"),
        Rule::unbuilt_lookbehind => ("lookbehind is", "'before'"),
        Rule::unbuilt_variable => ("variables and backreferences are", "a pattern"),
        Rule::unbuilt_modifier => ("modifiers are", "a pattern; write ':' to match a colon"),
        Rule::unbuilt_control => ("backtracking control is", "a pattern; quote this to match it"),
        Rule::unbuilt_conjunction => ("conjunctions are", "a pattern; write '&' to match it"),
        Rule::unbuilt_property => ("Unicode properties are", "a class such as <+alpha>"),
        Rule::unbuilt_marker => ("capture markers are", "a rule's name"),
        _ => return None,
    })
}

/// The error that `pair` stands for, if it is a mistake.
pub fn mistake(file: FileId, pair: &Pair<'_>) -> Option<Diagnostic> {
    let rule = pair.as_rule();
    let found = || unexpected(file, pair.get_input(), pair.as_span().start());
    if let Some(wanted) = wanted(rule) {
        let (span, message) = found();
        return Some(error(span, message, format!("expected {wanted}")));
    }
    let (message, wanted) = match rule {
        Rule::too_deep => ("brackets nest more than 64 deep".into(), "a call of another rule"),
        Rule::hyphen_range => ("'-' makes no range".into(), r"a range such as a..z, or \-"),
        _ => unbuilt(rule).map(|(what, wanted)| (format!("{what} not supported yet"), wanted))?,
    };
    Some(error(found().0, message, format!("expected {wanted}")))
}
