//! Cuts a file into tokens.
//!
//! `logos` finds the regular ones. [`Lexer`] adds what depends on the place: Pod starts only in the
//! first column, a heredoc's text stands after the line that names it, and a sign belongs to a
//! number only where no value stands before it.

use bumpalo::Bump;
use logos::Logos;
use pct_bytecode::Operand;
use pct_source::{Diagnostic, FileId, Span, error};

use super::string::{self, Text};

// Under aliases, `logos` leaves these lifetimes alone.
type OpName = &'static str;
type Comparison = &'static Relation;

/// A token. Operators carry the name of the op that they stand for.
#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(skip r"[ \t\r\f\x1a]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
#[logos(subpattern name = r"[A-Za-z_@]([A-Za-z0-9_@]|::[A-Za-z_])*")]
#[logos(subpattern quoted = r#""([^"\\\n]|\\[^\n])*"|'[^'\n]*'"#)]
pub(crate) enum Token<'a> {
    /// An identifier or a register.
    #[regex(r"\$?(?&name)")]
    Name(&'a str),
    #[regex(r"\$?(?&name):", |lexer| lexer.slice().trim_end_matches(':'))]
    Label(&'a str),
    #[regex(r":[a-z_]+", |lexer| &lexer.slice()[1..])]
    Flag(&'a str),
    /// A directive, a macro or a method, until the expander has told them apart.
    #[regex(r"\.[A-Za-z_][A-Za-z0-9_]*", |lexer| &lexer.slice()[1..])]
    Dotted(&'a str),
    Int(i64),
    Num(f64),
    Str(Text<'a>),
    Directive(Directive),

    // The lexer turns these four into constants.
    #[regex(r"[-+]?([0-9]+|0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+)")]
    Digits,
    #[regex(r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)")]
    #[regex(r"0f[0-9a-fA-F]{16}")]
    Fraction,
    #[regex(r"(?&quoted)")]
    #[regex(r#"((?&name):|iso-8859-1:|shift-jis:)"([^"\\\n]|\\[^\n])*""#)]
    Quoted,
    #[regex(r"<<(?&quoted)")]
    Heredoc,

    #[token("if")]
    If,
    #[token("unless")]
    Unless,
    #[token("goto")]
    Goto,
    #[token("null")]
    Null,

    #[token("+", |_| "add")]
    #[token("*", |_| "mul")]
    #[token("/", |_| "div")]
    #[token("//", |_| "fdiv")]
    #[token("%", |_| "mod")]
    #[token("**", |_| "pow")]
    #[token("<<", |_| "shl")]
    #[token(">>", |_| "shr")]
    #[token(">>>", |_| "lsr")]
    #[token("&", |_| "band")]
    #[token("|", |_| "bor")]
    #[token("&&", |_| "and")]
    #[token("||", |_| "or")]
    #[token("~~", |_| "xor")]
    Infix(OpName),
    #[token("+=", |_| "add")]
    #[token("-=", |_| "sub")]
    #[token("*=", |_| "mul")]
    #[token("/=", |_| "div")]
    #[token("//=", |_| "fdiv")]
    #[token("%=", |_| "mod")]
    #[token("**=", |_| "pow")]
    #[token(".=", |_| "concat")]
    #[token("<<=", |_| "shl")]
    #[token(">>=", |_| "shr")]
    #[token(">>>=", |_| "lsr")]
    #[token("&=", |_| "band")]
    #[token("|=", |_| "bor")]
    #[token("~=", |_| "bxor")]
    Update(OpName),
    #[token("==", |_| &Relation { holds: "eq", fails: "ne", test: "iseq" })]
    #[token("!=", |_| &Relation { holds: "ne", fails: "eq", test: "isne" })]
    #[token("<", |_| &Relation { holds: "lt", fails: "ge", test: "islt" })]
    #[token("<=", |_| &Relation { holds: "le", fails: "gt", test: "isle" })]
    #[token(">", |_| &Relation { holds: "gt", fails: "le", test: "isgt" })]
    #[token(">=", |_| &Relation { holds: "ge", fails: "lt", test: "isge" })]
    Relation(Comparison),
    #[token("-")]
    Minus,
    #[token("~")]
    Tilde,
    #[token("!")]
    Bang,
    #[token(".")]
    Dot,
    #[token("=")]
    Assign,
    #[token("=>")]
    Arrow,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("\n")]
    Newline,
    /// Something that has been reported already. Its statement is dropped.
    Invalid,
}

/// The ops that a comparison operator stands for.
#[derive(Debug, PartialEq)]
pub(crate) struct Relation {
    /// In `if`.
    pub holds: &'static str,
    /// In `unless`.
    pub fails: &'static str,
    /// In an assignment.
    pub test: &'static str,
}

/// A directive that reaches the parser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Directive {
    Sub,
    PccSub,
    Local,
    Param,
    Static,
    Const,
    GlobalConst,
    Return,
    TailCall,
    /// One that takes a plain list of operands.
    Plain(&'static str),
}

/// A token and where it stands.
pub(crate) type Spanned<'a> = (Token<'a>, Span);

/// The tokens of one file.
pub(crate) struct Lexer<'a> {
    file: FileId,
    tokens: logos::Lexer<'a, Token<'a>>,
    arena: &'a Bump,
    /// Where the last name, number or string ended.
    value_end: Option<usize>,
    /// Where the text after this line's heredocs starts.
    after_heredocs: Option<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: FileId, text: &'a str, arena: &'a Bump) -> Self {
        Self { file, tokens: Token::lexer(text), arena, value_end: None, after_heredocs: None }
    }

    pub fn next(&mut self) -> Option<Result<Spanned<'a>, Diagnostic>> {
        let found = self.tokens.next()?;
        let (text, range) = (self.tokens.source(), self.tokens.span());
        let (slice, span) = (self.tokens.slice(), Span::new(self.file, range.clone()));
        if slice.starts_with('=') && (range.start == 0 || text[..range.start].ends_with('\n')) {
            let is_cut = |line: &str| line.split_whitespace().next() == Some("=cut");
            let end = find_line(text, range.start, |line| line.starts_with('=') && is_cut(line));
            self.seek(end.map_or(text.len(), |line| line.end));
            return Some(Ok((Token::Newline, span)));
        }
        let token = match found {
            Ok(Token::Digits | Token::Fraction)
                if slice.starts_with(['-', '+']) && self.value_end == Some(range.start) =>
            {
                self.seek(range.start + 1);
                let sign = if slice.starts_with('-') { Token::Minus } else { Token::Infix("add") };
                return Some(Ok((sign, Span { end: span.start + 1, ..span })));
            }
            // A method's name may have an encoding: `object.utf8:"name"()`.
            Ok(Token::Dotted(_))
                if [":\"", "-8859-1:\"", "-jis:\""]
                    .iter()
                    .any(|tail| self.tokens.remainder().starts_with(tail)) =>
            {
                self.seek(range.start + 1);
                return Some(Ok((Token::Dot, Span { end: span.start + 1, ..span })));
            }
            Ok(Token::Digits) => integer(slice).ok_or_else(|| {
                error(span, "this integer is too large", "expected at most 64 bits")
            }),
            Ok(Token::Fraction) => Ok(float(slice)),
            Ok(Token::Quoted) => string::read(slice, span, self.arena).map(Token::Str),
            Ok(Token::Heredoc) => self.heredoc(span).map(Token::Str),
            Ok(Token::Newline) => {
                if let Some(offset) = self.after_heredocs.take() {
                    self.seek(offset);
                }
                Ok(Token::Newline)
            }
            Ok(token) => Ok(token),
            Err(()) => Err(self.stray(span)),
        };
        if let Ok(
            Token::Name(_) | Token::Dotted(_) | Token::Int(_) | Token::Num(_) | Token::Str(_),
        ) = token
        {
            self.value_end = Some(range.end);
        }
        Some(token.map(|token| (token, span)))
    }

    fn seek(&mut self, offset: usize) {
        self.tokens = Token::lexer(self.tokens.source());
        self.tokens.bump(offset);
    }

    fn heredoc(&mut self, span: Span) -> Result<Text<'a>, Diagnostic> {
        let text = self.tokens.source();
        let quoted = &self.tokens.slice()[2..];
        let marker = &quoted[1..quoted.len() - 1];
        let next_line = || (line_end(text, span.end as usize) + 1).min(text.len());
        let start = self.after_heredocs.unwrap_or_else(next_line);
        let last = find_line(text, start, |line| line == marker);
        self.after_heredocs = Some(last.as_ref().map_or(text.len(), |line| line.end));
        let Some(last) = last else {
            let expected = format!("expected a later line with only `{marker}` on it");
            return Err(error(span, "this heredoc never ends", expected));
        };
        let body = Span::new(self.file, start..last.start);
        string::decode(&text[body.range()], body, quoted.starts_with('"'), None, self.arena)
    }

    /// Reports text that starts no token, and skips the rest of its line.
    fn stray(&mut self, span: Span) -> Diagnostic {
        let (text, start) = (self.tokens.source(), span.start as usize);
        let first = text[start..].chars().next().unwrap_or_default();
        let end = line_end(text, start);
        self.seek(end);
        if matches!(first, '"' | '\'') {
            let expected = format!("expected a closing {first} on this line");
            return error(Span::new(self.file, start..end), "this string never ends", expected);
        }
        error(
            Span::new(self.file, start..start + first.len_utf8()),
            format!("the character {first:?} cannot stand here"),
            "expected a name, a constant or an operator",
        )
    }
}

fn line_end(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

/// The bytes, with its ending, of the first line from `start` on that is `wanted`.
fn find_line(
    text: &str,
    mut start: usize,
    wanted: impl Fn(&str) -> bool,
) -> Option<std::ops::Range<usize>> {
    for line in text[start..].split_inclusive('\n') {
        if wanted(line.trim_end_matches('\n')) {
            return Some(start..start + line.len());
        }
        start += line.len();
    }
    None
}

/// The number that all of `text` spells.
pub(crate) fn number(text: &str) -> Option<Operand> {
    let mut lexer = Token::lexer(text);
    let token = match lexer.next()?.ok()? {
        Token::Digits => integer(lexer.slice())?,
        Token::Fraction => float(lexer.slice()),
        _ => return None,
    };
    match (token, lexer.next()) {
        (Token::Int(value), None) => Some(Operand::Int(value)),
        (Token::Num(value), None) => Some(Operand::Num(value)),
        _ => None,
    }
}

/// The integers of a list such as `(1, 0x20, 010)`, where a leading zero means octal.
pub(crate) fn numbers(text: &str) -> Option<Vec<i64>> {
    let list = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    let element = |text: &str| match (number(text)?, text.trim().starts_with('0')) {
        (Operand::Int(value), true) => Some(i64::from_str_radix(text.trim(), 8).unwrap_or(value)),
        (Operand::Int(value), false) => Some(value),
        _ => None,
    };
    list.trim().split_terminator(',').map(element).collect()
}

/// A decimal integer beyond 64 bits is a float. The other bases give a pattern of bits.
fn integer(text: &str) -> Option<Token<'static>> {
    let digits = text.trim_start_matches(['-', '+']);
    let radix = match digits.as_bytes().get(1).map(u8::to_ascii_lowercase) {
        Some(b'x') => 16,
        Some(b'o') => 8,
        Some(b'b') => 2,
        _ => return Some(text.parse().map_or_else(|_| float(text), Token::Int)),
    };
    let value = u64::from_str_radix(&digits[2..], radix).ok()? as i64;
    Some(Token::Int(if text.starts_with('-') { value.wrapping_neg() } else { value }))
}

fn float(text: &str) -> Token<'static> {
    let value = match text.strip_prefix("0f") {
        Some(bits) => u64::from_str_radix(bits, 16).map(f64::from_bits).ok(),
        None => text.parse().ok(),
    };
    Token::Num(value.expect("the token's pattern admits only floats"))
}
