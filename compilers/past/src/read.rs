//! Reads the text form. Open lists wait on a stack of our own, so depth costs no recursion.

use logos::Logos;
use pct_source::{Diagnostic, Diagnostics, FileId, Sources, Span, error};

use crate::{Name, Node, NodeId, Op, Tree, did_you_mean, unescape};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(crate) enum Token {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex(r"-?[0-9]+")]
    Int,
    #[regex(r"-?[0-9]+(\.[0-9]+([eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)|[-+]inf|\+nan")]
    Num,
    #[regex(r#""([^"\\]|\\.)*""#)]
    Str,
    #[regex(r"[A-Za-z_][A-Za-z0-9_:]*(%[0-9]+)?")]
    Name,
    #[regex(r"\|([^|\\]|\\.)*\|(%[0-9]+)?")]
    QuotedName,
}

/// Reads `file`, which holds one list. Unknown ops and bad atoms are all reported.
pub fn read(sources: &Sources, file: FileId) -> Result<Tree, Diagnostics> {
    let mut reader = Reader::default();
    if let Err(fatal) = reader.read(sources.text(file), file) {
        reader.errors.push(fatal);
    }
    if reader.errors.is_empty() { Ok(reader.tree) } else { Err(reader.errors) }
}

/// The op called `name`, or an error at `span` that suggests one.
pub fn find_op(name: &str, span: Span) -> Result<Op, Diagnostic> {
    Op::named(name).ok_or_else(|| {
        let hint = did_you_mean(name, Op::ALL.iter().map(|op| op.name()));
        error(span, format!("PAST has no op named `{name}`"), format!("expected an op{hint}"))
    })
}

/// The error for a list of `op` at `span` with too few or too many children.
pub fn wrong_arity(op: Op, span: Span) -> Diagnostic {
    let message = format!("this `{}` has the wrong number of children", op.name());
    error(span, message, format!("expected {}", op.usage()))
}

#[derive(Default)]
struct Reader {
    tree: Tree,
    errors: Diagnostics,
    /// Each open list's op and start, and where its children begin in `children`.
    open: Vec<(Op, Span, usize)>,
    children: Vec<NodeId>,
}

impl Reader {
    fn read(&mut self, text: &str, file: FileId) -> Result<(), Diagnostic> {
        let mut tokens = Token::lexer(text).spanned();
        let end = Span::new(file, text.len()..text.len());
        while let Some((token, range)) = tokens.next() {
            let span = Span::new(file, range.clone());
            if self.open.is_empty() && !self.children.is_empty() {
                return Err(error(span, "text follows the unit", "expected the end of the file"));
            }
            match token {
                Ok(Token::Open) => {
                    let Some((Ok(Token::Name), head)) = tokens.next() else {
                        return Err(error(span, "this list has no op", "expected an op after `(`"));
                    };
                    let op = find_op(&text[head.clone()], Span::new(file, head));
                    let op = op.map_err(|error| self.errors.push(error)).unwrap_or(Op::Do);
                    self.open.push((op, span, self.children.len()));
                }
                Ok(Token::Close) => {
                    let (op, start, first) = (self.open.pop())
                        .ok_or_else(|| error(span, "no list is open", "expected `(unit`"))?;
                    let children = self.children.split_off(first);
                    let list = self.tree.list(op, children, Span { end: span.end, ..start });
                    self.children.push(list);
                }
                Ok(token) => {
                    let apart = |next: char| next.is_whitespace() || "()#".contains(next);
                    if !text[range.end..].chars().next().is_none_or(apart) {
                        return Err(error(
                            span,
                            "this runs into the next word",
                            "expected a space",
                        ));
                    }
                    let node = atom(token, &text[range], span);
                    let node = node.map_err(|error| self.errors.push(error));
                    self.children.push(self.tree.add(node.unwrap_or(Node::Int(0)), span));
                }
                Err(()) if text[range].starts_with(['"', '|']) => {
                    let start = Span { end: span.start + 1, ..span };
                    return Err(error(start, "this is never closed", "expected a closing quote"));
                }
                Err(()) => {
                    let expected = "expected a list, a name, a number or a string";
                    return Err(error(span, "this is not PAST", expected));
                }
            }
        }
        match self.open.last() {
            Some(&(_, start, _)) => Err(error(start, "this list is never closed", "expected `)`")),
            None if self.children.is_empty() => {
                Err(error(end, "the file is empty", "expected `(unit`"))
            }
            None => Ok(()),
        }
    }
}

fn atom(token: Token, text: &str, span: Span) -> Result<Node, Diagnostic> {
    let unquote = |quoted: &str| {
        unescape(&quoted[1..quoted.len() - 1]).map_err(|at| {
            let start = span.start + 1 + at as u32;
            let backslash = Span { start, end: start + 1, ..span };
            error(backslash, "unknown escape", r"expected one such as \n, \x1b or \u{263a}")
        })
    };
    let too_large = |bits| error(span, "this number is too large", format!("expected {bits} bits"));
    Ok(match token {
        Token::Int => Node::Int(text.parse().map_err(|_| too_large(64))?),
        Token::Num => Node::Num(text.parse().map_err(|_| too_large(64))?),
        Token::Str => Node::Str(unquote(text)?.into()),
        _ => {
            let marked = text.rsplit_once('%').filter(|_| !text.ends_with('|'));
            let (text, mark) = marked.unwrap_or((text, "0"));
            let text = if token == Token::Name { text.into() } else { unquote(text)?.into() };
            Node::Name(Name { text, mark: mark.parse().map_err(|_| too_large(32))? })
        }
    })
}
