//! The macro layer: from a file's tokens to the tokens of each statement.
//!
//! Tokens come from a stack of frames, each a file or an expansion. Using a macro or including a
//! file pushes a frame, so nothing here recurses, and both depth and volume have a limit.

use std::rc::Rc;

use bumpalo::Bump;
use foldhash::HashMap;
use pct_source::{Diagnostic, FileId, Sources, Span, error, note_at};

use super::include::Includes;
use super::macros::{Macro, weight};
use super::token::{Directive, Lexer, Spanned, Token};
use crate::{Options, Problems, catalog, classic};

/// How deeply macros and includes may nest.
const MAX_DEPTH: usize = 256;

/// How many tokens expansion may produce: so many, and so many more for each byte of source.
const ALLOWANCE: usize = 1 << 21;
const ALLOWANCE_PER_BYTE: usize = 16;

const DIRECTIVES: &[(&str, Directive)] = &[
    ("sub", Directive::Sub),
    ("pcc_sub", Directive::PccSub),
    ("local", Directive::Local),
    ("sym", Directive::Local),
    ("param", Directive::Param),
    ("static", Directive::Static),
    ("const", Directive::Const),
    ("globalconst", Directive::GlobalConst),
    ("return", Directive::Return),
    ("tailcall", Directive::TailCall),
];

const PLAIN_DIRECTIVES: &[&str] = &[
    "end",
    "annotate",
    "namespace",
    "HLL",
    "loadlib",
    "line",
    "file",
    "begin_call",
    "set_arg",
    "invocant",
    "call",
    "meth_call",
    "get_result",
    "end_call",
    "begin_return",
    "set_return",
    "end_return",
    "begin_yield",
    "set_yield",
    "end_yield",
    "yield",
    "get_results",
    "nci_call",
    "lex",
];

enum Frame<'a> {
    File(FileId, Lexer<'a>),
    /// Tokens to come, and the use of a macro that they came from.
    Tokens(std::vec::IntoIter<Spanned<'a>>, Option<Span>),
}

/// Hands out the tokens of one statement at a time.
pub(super) struct Expander<'a, 's> {
    arena: &'a Bump,
    sources: &'s mut Sources,
    pub problems: &'s mut Problems,
    includes: Includes<'s>,
    frames: Vec<Frame<'a>>,
    macros: HashMap<&'a str, Rc<Macro<'a>>>,
    allowance: usize,
    expansions: usize,
}

impl<'a, 's> Expander<'a, 's> {
    pub fn new(
        arena: &'a Bump,
        sources: &'s mut Sources,
        file: FileId,
        options: &'s Options,
        problems: &'s mut Problems,
    ) -> Self {
        let mut expander = Self {
            arena,
            problems,
            includes: Includes::new(&options.include_paths),
            frames: Vec::new(),
            macros: HashMap::default(),
            allowance: ALLOWANCE + ALLOWANCE_PER_BYTE * sources.text(file).len(),
            expansions: 0,
            sources,
        };
        expander.open(file);
        expander
    }

    fn open(&mut self, file: FileId) {
        let text = self.arena.alloc_str(self.sources.text(file));
        self.frames.push(Frame::File(file, Lexer::new(file, text, self.arena)));
    }

    /// Fills `tokens` with the next statement. A label is a statement of its own. Gives the
    /// outermost use of a macro that the statement began in, or `None` at the end of input.
    pub fn statement(&mut self, tokens: &mut Vec<Spanned<'a>>) -> Option<Option<Span>> {
        tokens.clear();
        let mut origin = None;
        while let Some((token, span)) = self.next() {
            if tokens.is_empty() {
                origin = self.outermost_use();
            }
            match (token, &mut tokens[..]) {
                (Token::Newline, []) => {}
                (Token::Newline, _) => break,
                (Token::Dotted(name), _) => {
                    if let Err(problem) = self.dotted(name, span, tokens) {
                        self.problems.push(problem);
                        tokens.push((Token::Invalid, span));
                    }
                }
                (Token::Colon, [(Token::Name(name), _)]) => {
                    tokens[0].0 = Token::Label(name);
                    break;
                }
                (Token::Label(_), [] | [(Token::Directive(Directive::PccSub), _), ..]) => {
                    tokens.push((token, span));
                    break;
                }
                _ => tokens.push((token, span)),
            }
        }
        (!tokens.is_empty()).then_some(origin)
    }

    fn outermost_use(&self) -> Option<Span> {
        self.frames.iter().find_map(|frame| match frame {
            Frame::Tokens(_, used_at) => *used_at,
            Frame::File(..) => None,
        })
    }

    /// The next token, unexpanded.
    fn next(&mut self) -> Option<Spanned<'a>> {
        while !self.problems.is_full() {
            match self.frames.last_mut()? {
                Frame::Tokens(tokens, _) => match tokens.next() {
                    None => {}
                    token => return token,
                },
                Frame::File(_, lexer) => match lexer.next() {
                    None => {}
                    Some(Ok(token)) => return Some(token),
                    Some(Err(problem)) => {
                        self.problems.push(problem);
                        return Some((Token::Invalid, Span::default()));
                    }
                },
            }
            self.frames.pop();
        }
        None
    }

    /// Takes the next token if `pick` makes something of it.
    fn take<T>(&mut self, pick: impl FnOnce(Spanned<'a>) -> Option<T>) -> Option<T> {
        let token = self.next()?;
        let picked = pick(token);
        if picked.is_none() {
            self.frames.push(Frame::Tokens(vec![token].into_iter(), None));
        }
        picked
    }

    fn skip(&mut self, wanted: Token<'a>) -> bool {
        self.take(|(token, _)| (token == wanted).then_some(())).is_some()
    }

    fn name(&mut self, after: Span) -> Result<&'a str, Diagnostic> {
        self.take(|(token, _)| if let Token::Name(name) = token { Some(name) } else { None })
            .ok_or_else(|| {
                error(after, "Macro names must be identifiers", "expected a name after this")
            })
    }

    /// Decides what `.name` is, and acts on it.
    fn dotted(
        &mut self,
        name: &'a str,
        span: Span,
        tokens: &mut Vec<Spanned<'a>>,
    ) -> Result<(), Diagnostic> {
        let method =
            [(Token::Dot, span), (Token::Name(name), Span { start: span.start + 1, ..span })];
        let name_before = tokens.last().filter(|last| matches!(last.0, Token::Name(_)));
        // Parrot 8.2 does not have these directives, so its programs may have macros of their names.
        let is_taken =
            matches!(name, "static" | "sym" | "meth_call") && self.macros.contains_key(name);
        let directive = if is_taken { "" } else { name };
        let is_attached =
            name_before.is_some_and(|(_, last)| (last.file, last.end) == (span.file, span.start));
        if is_attached && !matches!(self.macros.get(name).map(Rc::as_ref), Some(Macro::Constant(_)))
        {
            tokens.extend(method);
        } else if is_attached && self.skip(Token::Open) {
            tokens.extend(method.into_iter().chain([(Token::Open, span)]));
        } else if let Some(&(_, directive)) = DIRECTIVES.iter().find(|entry| entry.0 == directive) {
            tokens.push((Token::Directive(directive), span));
        } else if let Some(plain) = PLAIN_DIRECTIVES.iter().find(|&&plain| plain == directive) {
            tokens.push((Token::Directive(Directive::Plain(plain)), span));
        } else if let Some(found) = self.macros.get(name).cloned() {
            self.expand(name, &found, span)?;
        } else if name == "include" {
            self.include(span)?;
        } else if name == "macro" {
            self.define(span)?;
        } else if matches!(name, "macro_const" | "constant") {
            let name = self.name(span)?;
            let value = self.take(|token| (token.0 != Token::Newline).then_some(token));
            let missing =
                || error(span, format!("`{name}` has no value"), "expected a name and a value");
            self.macros.insert(name, Rc::new(Macro::Constant(value.ok_or_else(missing)?.0)));
        } else if classic::is_pmc_type(name) {
            tokens.push((Token::Str(name.into()), span));
        } else if name_before.is_some() && self.skip(Token::Open) {
            tokens.extend(method.into_iter().chain([(Token::Open, span)]));
        } else {
            return Err(self.unknown(name, span));
        }
        Ok(())
    }

    fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let expected = match name {
            "endm" | "label" | "macro_label" | "macro_local" => {
                return error(
                    span,
                    format!("`.{name}` is outside a macro"),
                    "expected `.macro` before it",
                );
            }
            _ => "expected a directive, or a macro that is defined above",
        };
        let known = DIRECTIVES.iter().map(|entry| entry.0).chain(PLAIN_DIRECTIVES.iter().copied());
        let known =
            known.chain(["include", "macro", "macro_const"]).chain(self.macros.keys().copied());
        let hint = catalog::nearest(name, known).map(|near| format!("did you mean `.{near}`?"));
        error(span, format!("unknown macro or directive `.{name}`"), expected).with_notes_iter(hint)
    }

    fn include(&mut self, span: Span) -> Result<(), Diagnostic> {
        let name = self
            .take(|(token, at)| if let Token::Str(text) = token { Some((text, at)) } else { None });
        let missing =
            || error(span, "`.include` names no file", "expected a name in quotes after this");
        let (name, span) = name.ok_or_else(missing)?;
        let (file, is_new) = self.includes.find(self.sources, name.chars, span)?;
        if self.frames.iter().any(|frame| matches!(frame, Frame::File(open, _) if *open == file)) {
            self.frames.clear();
            let message = format!("`{}` includes itself", name.chars);
            return Err(error(span, message, "expected a file that is not already being included"));
        }
        let size = self.sources.text(file).len();
        self.allowance += if is_new { ALLOWANCE_PER_BYTE * size } else { 0 };
        // Looking for the file costs about as much as reading a few dozen tokens.
        self.charge(size + 64, span)?;
        self.frames.push(Frame::Tokens(vec![(Token::Newline, span)].into_iter(), None));
        self.open(file);
        Ok(())
    }

    /// Accounts for a new frame of `size` tokens, or ends the input.
    fn charge(&mut self, size: usize, span: Span) -> Result<(), Diagnostic> {
        let problem = if self.frames.len() >= MAX_DEPTH {
            let expected = format!("expected at most {MAX_DEPTH} levels; does a macro use itself?");
            error(span, "macros and includes nest too deeply", expected)
        } else if size >= self.allowance {
            let expected = format!(
                "expected at most {ALLOWANCE} tokens, and {ALLOWANCE_PER_BYTE} for each byte of source"
            );
            error(span, "macros and includes expand to too much code", expected)
        } else {
            self.allowance -= size + 1;
            return Ok(());
        };
        let origin = self.outermost_use().map(|origin| note_at(origin, "in this use of a macro"));
        self.frames.clear();
        Err(problem.with_labels_iter(origin))
    }

    fn define(&mut self, span: Span) -> Result<(), Diagnostic> {
        let heading = self.heading(span);
        let mut body = Vec::new();
        loop {
            match self.next() {
                None => {
                    return Err(error(
                        span,
                        "End of file reached inside this macro",
                        "expected `.endm` below",
                    ));
                }
                Some((Token::Dotted("endm"), _)) => break,

                Some(token) => body.push(token),
            }
        }
        let (name, parameters) = heading?;
        self.macros.insert(name, Rc::new(Macro::new(&parameters, &body)));
        Ok(())
    }

    fn heading(&mut self, span: Span) -> Result<(&'a str, Vec<&'a str>), Diagnostic> {
        let name = self.name(span)?;
        let lists = if self.skip(Token::Open) { self.arguments(span)? } else { Vec::new() };
        let parameters = lists.iter().map(|list| match list[..] {
            [(Token::Name(name), _)] => Ok(name),
            _ => {
                let at = list.first().map_or(span, |first| first.1);
                Err(error(
                    at,
                    "a macro's parameter is not a name",
                    "expected names with commas between",
                ))
            }
        });
        Ok((name, parameters.collect::<Result<_, _>>()?))
    }

    /// Reads up to the closing parenthesis. Braces keep commas and lines within one argument.
    fn arguments(&mut self, span: Span) -> Result<Vec<Vec<Spanned<'a>>>, Diagnostic> {
        let (mut done, mut current) = (Vec::new(), Vec::new());
        let (mut braces, mut parentheses, mut is_empty) = (0, 0, true);
        loop {
            let unclosed = || {
                error(span, "End of file reached inside this macro's list", "expected `)` after it")
            };
            let token = self.next().ok_or_else(unclosed)?;
            match (token.0, braces, parentheses) {
                (Token::Newline, 0, _) => continue,
                (Token::Close, 0, 0) => break,
                (Token::Comma, 0, 0) => done.push(std::mem::take(&mut current)),
                (Token::OpenBrace, 0, 0) => braces = 1,
                (Token::CloseBrace, 1, _) => braces = 0,
                _ => {
                    match (token.0, braces) {
                        (Token::OpenBrace, 1..) => braces += 1,
                        (Token::CloseBrace, 1..) => braces -= 1,
                        (Token::Open, 0) => parentheses += 1,
                        (Token::Close, 0) => parentheses -= 1,
                        _ => {}
                    }
                    current.push(token);
                }
            }
            is_empty = false;
        }
        done.extend((!is_empty).then_some(current));
        Ok(done)
    }

    fn expand(&mut self, name: &str, found: &Macro<'a>, span: Span) -> Result<(), Diagnostic> {
        let template = match found {
            Macro::Template(template) => template,
            Macro::Constant(token) => {
                self.charge(weight(*token), span)?;
                self.frames.push(Frame::Tokens(vec![(*token, span)].into_iter(), None));
                return Ok(());
            }
        };
        let origin = self.outermost_use().unwrap_or(span);
        let arguments = if self.skip(Token::Open) { self.arguments(span)? } else { Vec::new() };
        if arguments.len() != template.parameter_count {
            let (wanted, given) = (template.parameter_count, arguments.len());
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            let message = format!("Macro '{name}' requires {wanted} {noun}, but {given} given");
            let expected = "expected one for each of its parameters";
            return Err(error(span, message, expected));
        }
        self.charge(template.size(&arguments), span)?;
        self.expansions += 1;
        let tokens = template.fill(&arguments, self.expansions, self.arena);

        self.frames.push(Frame::Tokens(tokens.into_iter(), Some(origin)));
        Ok(())
    }
}
