//! From text to statements: tokens, then macros, then a parser that sees one statement at a time.
//!
//! A statement that does not parse is reported and dropped, so each faulty line gets one error.

mod expand;
mod include;
mod macros;
mod string;
mod token;
pub(crate) mod tree;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/syntax/grammar.rs"
);

use std::convert::Infallible;

use bumpalo::Bump;
use lalrpop_util::ParseError;
use logos::Logos;
use pct_source::{Diagnostic, FileId, Sources, Span, error};

use self::expand::Expander;
pub use self::string::escape_raw_bytes;
pub(crate) use self::string::quote;
use self::token::{Spanned, Token};
pub(crate) use self::token::{number, numbers};
use self::tree::{Statement, join};
use crate::{Options, Problems};

/// The statements of `file` and of all that it includes. Their text lives in `arena`.
pub(crate) fn parse<'a>(
    arena: &'a Bump,
    sources: &mut Sources,
    file: FileId,
    options: &Options,
    problems: &mut Problems,
) -> Vec<Statement<'a>> {
    let mut expander = Expander::new(arena, sources, file, options, problems);
    let parser = grammar::StatementParser::new();
    let (mut statements, mut tokens) = (Vec::new(), Vec::new());
    while let Some(origin) = expander.statement(&mut tokens) {
        if tokens.iter().any(|token| matches!(token.0, Token::Invalid)) {
            continue;
        }
        let span = join(tokens[0].1, tokens[tokens.len() - 1].1);
        match parser.parse(tokens.iter().map(|&(token, span)| (span, token, span))) {
            Ok(kind) => statements.push(Statement { kind, span, origin }),
            Err(fault) => expander.problems.push_from(origin, explain(fault, &parser, &tokens)),
        }
    }
    statements
}

/// Whether `text` can be written as a name, without quotes.
pub(crate) fn is_name(text: &str) -> bool {
    !text.starts_with('$') && Token::lexer(text).next() == Some(Ok(Token::Name(text)))
}

fn explain<'a>(
    fault: ParseError<Span, Token<'a>, Infallible>,
    parser: &grammar::StatementParser,
    tokens: &[Spanned<'a>],
) -> Diagnostic {
    match fault {
        ParseError::UnrecognizedToken { token: (span, ..), expected } => {
            let before = tokens.iter().take_while(|token| token.1 != span);
            let could_end = parser.parse(before.map(|&(token, span)| (span, token, span))).is_ok();
            let expected = match tokens[0].1 == span {
                true => "expected an instruction, a label or a directive".to_owned(),
                false => describe(&expected, could_end),
            };
            error(span, "syntax error, unexpected text", expected)
        }
        ParseError::UnrecognizedEof { location, expected } => {
            let end = Span { start: location.end, ..location };
            error(end, "syntax error, unexpected end of line", describe(&expected, false))
        }
        ParseError::ExtraToken { token: (span, ..) }
        | ParseError::InvalidToken { location: span } => {
            error(span, "syntax error, unexpected text", describe(&[], true))
        }
        ParseError::User { error } => match error {},
    }
}

/// Puts the grammar's names for tokens into words.
fn describe(expected: &[String], could_end: bool) -> String {
    let has = |wanted: &str| expected.iter().any(|each| each == wanted);
    let mut words = Vec::new();
    for token in expected {
        let word = match token.as_str() {
            "integer" | "float" | "string" if has("integer") => "a constant".to_owned(),
            "operator" | "comparison" | "\"-\"" | "\"~\"" | "\".\"" if has("operator") => {
                "an operator".to_owned()
            }
            "update" => "an operator such as `+=`".to_owned(),
            quoted if quoted.starts_with('"') => quoted.replace('"', "`"),
            word => format!("a {word}"),
        };
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words.extend(could_end.then(|| "the end of the line".to_owned()));
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("expected {} or {last}", others.join(", ")),
        _ => format!("expected {}", words.concat()),
    }
}
