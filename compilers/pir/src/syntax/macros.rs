//! A macro's definition, as a template with holes for its arguments and its private names.

use bumpalo::Bump;
use foldhash::{HashMap, HashSet};
use pct_source::Span;

use super::token::{Spanned, Token};

/// What `.name` expands to.
pub(super) enum Macro<'a> {
    /// From `.macro_const`.
    Constant(Token<'a>),
    /// From `.macro`.
    Template(Template<'a>),
}

pub(super) struct Template<'a> {
    pub parameter_count: usize,
    pieces: Vec<Piece<'a>>,
}

enum Piece<'a> {
    Fixed(Spanned<'a>),
    Argument(usize),
    /// A name that differs in each expansion.
    Private(&'a str, Span),
}

impl<'a> Macro<'a> {
    pub fn new(parameters: &[&'a str], mut body: &[Spanned<'a>]) -> Self {
        let numbers: HashMap<&str, usize> = parameters.iter().copied().zip(0..).collect();
        let mut locals = HashSet::default();
        let mut pieces = Vec::new();
        while let [(first, span), rest @ ..] = body {
            let used = match (*first, rest) {
                (Token::Dotted(name), _) if numbers.contains_key(name) => {
                    pieces.push(Piece::Argument(numbers[name]));
                    0
                }
                (Token::Dotted(name), _) if locals.contains(name) => {
                    pieces.push(Piece::Private(name, *span));
                    0
                }
                (
                    Token::Dotted("label" | "macro_label" | "local"),
                    [(Token::Label(name), at), ..],
                ) => {
                    pieces.extend([Piece::Private(name, *at), Piece::Fixed((Token::Colon, *at))]);
                    1
                }
                (Token::Dotted("macro_local"), [kind, (Token::Name(name), at), ..]) => {
                    locals.insert(*name);
                    pieces.extend([(Token::Dotted("local"), *span), *kind].map(Piece::Fixed));
                    pieces.push(Piece::Private(name, *at));
                    2
                }
                (Token::Dot, [(next @ (Token::Name(name) | Token::Label(name)), at), ..])
                    if name.starts_with('$') && crate::register_bank(name).is_none() =>
                {
                    pieces.push(Piece::Private(name, *at));
                    if let Token::Label(_) = next {
                        pieces.push(Piece::Fixed((Token::Colon, *at)));
                    }
                    1
                }
                _ => {
                    pieces.push(Piece::Fixed((*first, *span)));
                    0
                }
            };
            body = &rest[used..];
        }
        Self::Template(Template { parameter_count: parameters.len(), pieces })
    }
}

/// What a token counts for in the limit on expansion. Long text counts as several.
pub(super) fn weight(token: Token<'_>) -> usize {
    let length = match token {
        Token::Name(text) | Token::Label(text) | Token::Dotted(text) => text.len(),
        Token::Str(text) => text.chars.len(),
        _ => 0,
    };
    1 + length / size_of::<Spanned<'_>>()
}

impl<'a> Template<'a> {
    /// The work that [`Self::fill`] would do, in tokens.
    pub fn size(&self, arguments: &[Vec<Spanned<'a>>]) -> usize {
        let weigh = |tokens: &Vec<Spanned<'a>>| tokens.iter().map(|token| weight(token.0)).sum();
        let sizes: Vec<usize> = arguments.iter().map(weigh).collect();
        let size = |piece: &Piece<'a>| match piece {
            Piece::Argument(number) => sizes[*number].max(1),
            Piece::Private(name, _) => weight(Token::Name(name)),
            Piece::Fixed((token, _)) => weight(*token),
        };
        self.pieces.iter().map(size).sum()
    }

    /// The tokens of the expansion numbered `serial`.
    pub fn fill(
        &self,
        arguments: &[Vec<Spanned<'a>>],
        serial: usize,
        arena: &'a Bump,
    ) -> Vec<Spanned<'a>> {
        let mut tokens = Vec::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            match piece {
                Piece::Fixed(token) => tokens.push(*token),
                Piece::Argument(number) => tokens.extend(&arguments[*number]),
                Piece::Private(name, span) => {
                    // No name in the source has a `#` in it.
                    let unique =
                        arena.alloc_str(&format!("{}#{serial}", name.trim_start_matches('$')));
                    tokens.push((Token::Name(unique), *span));
                }
            }
        }
        tokens
    }
}
