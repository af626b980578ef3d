//! Statements as the parser gives them. Operators are already the ops that they stand for, but no
//! name has been looked up.

use pct_source::Span;

pub(crate) use super::string::Text;

/// A word of the source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Atom<'a> {
    Name(&'a str),
    Int(i64),
    Num(f64),
    Str(Text<'a>),
}

/// A name or a constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value<'a> {
    pub atom: Atom<'a>,
    pub span: Span,
}

impl<'a> Value<'a> {
    /// The text of a name or of a string.
    pub fn text(&self) -> Option<&'a str> {
        match self.atom {
            Atom::Name(text) | Atom::Str(Text { chars: text, .. }) => Some(text),
            _ => None,
        }
    }
}

impl<'a> From<Word<'a>> for Value<'a> {
    fn from(word: Word<'a>) -> Self {
        Self { atom: Atom::Name(word.text), span: word.span }
    }
}

/// An operand.
#[derive(Clone, Debug)]
pub(crate) enum Expression<'a> {
    Value(Value<'a>),
    /// `[a; b]`
    Path(Vec<Value<'a>>, Span),
    /// `a[b; c]`
    Keyed(Value<'a>, Box<[Value<'a>]>),
}

impl<'a> Expression<'a> {
    pub fn span(&self) -> Span {
        match self {
            Self::Value(value) | Self::Keyed(value, _) => value.span,
            Self::Path(_, span) => *span,
        }
    }

    pub fn atom(&self) -> Option<Atom<'a>> {
        if let Self::Value(value) = self { Some(value.atom) } else { None }
    }

    /// The text of a name or of a string.
    pub fn text(&self) -> Option<&'a str> {
        if let Self::Value(value) = self { value.text() } else { None }
    }
}

impl<'a, T: Into<Value<'a>>> From<T> for Expression<'a> {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

/// `:name` or `:name(a, b)`.
#[derive(Clone, Debug)]
pub(crate) struct Flag<'a> {
    pub name: Word<'a>,
    pub arguments: Vec<Expression<'a>>,
}

/// An operand with flags. `'x' => a` is `a :named('x')`.
#[derive(Clone, Debug)]
pub(crate) struct Item<'a> {
    pub value: Expression<'a>,
    pub flags: Vec<Flag<'a>>,
}

/// `callee(arguments)` or `callee.method(arguments)`.
#[derive(Clone, Debug)]
pub(crate) struct Call<'a> {
    pub callee: Value<'a>,
    pub method: Option<Value<'a>>,
    pub arguments: Vec<Item<'a>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind<'a> {
    Label(&'a str),
    Op(Word<'a>, Vec<Expression<'a>>),
    /// `a = name …`, where the name may be a variable or an op. The operands start with `a`.
    Assign(Word<'a>, Vec<Expression<'a>>),
    Call(Box<Call<'a>>, Vec<Item<'a>>),
    TailCall(Box<Call<'a>>),
    Return(Vec<Item<'a>>),
    /// `.sub`, which `.end` closes, or `.pcc_sub`, which the next sub does.
    Sub {
        name: Word<'a>,
        flags: Vec<Flag<'a>>,
        needs_end: bool,
    },
    Local(Word<'a>, Vec<Item<'a>>),
    Param(Word<'a>, Box<Item<'a>>),
    Static(Word<'a>, Value<'a>),
    Const(Box<Const<'a>>),
    /// A directive with a plain list of operands.
    Directive(&'static str, Vec<Item<'a>>),
}

/// `.const kind name = value`.
#[derive(Clone, Debug)]
pub(crate) struct Const<'a> {
    pub kind: Value<'a>,
    pub name: Word<'a>,
    pub value: Value<'a>,
    pub is_global: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
    /// The use of a macro that it came from.
    pub origin: Option<Span>,
}

/// From the start of `first` to the end of `last`, unless a macro has brought them from afar.
pub(crate) fn join(first: Span, last: Span) -> Span {
    let in_order = first.file == last.file && first.start <= last.start;
    if in_order { Span { end: last.end, ..first } } else { first }
}
