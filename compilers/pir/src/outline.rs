//! Sorts a file's statements into subs, and acts on the directives that concern the whole file.
//!
//! This comes before any code is made, so that code can name a sub or a static declared below it.

use foldhash::{HashMap, HashSet};
use pct_bytecode::{Operand, Outcome, Position, SourceFile, Static, SubHeader};
use pct_source::{Diagnostic, Sources, Span, error, note_at};

use crate::positions::Positions;
use crate::syntax::tree::{Atom, Expression, Flag, Item, Kind, Statement, Value, Word};
use crate::{Dialect, Problems, bank_named, catalog, classic, register_bank};

/// Parrot's libraries of ops and of PMCs. Here they are built in.
const LIBRARIES: &[&str] = &[
    "bit_ops",
    "debug_ops",
    "io_ops",
    "math_ops",
    "obscure_ops",
    "sys_ops",
    "trans_ops",
    "dynlexpad",
    "file",
    "gziphandle",
    "os",
    "rational",
];

/// A sub before its code is made.
pub(crate) struct Draft<'a> {
    /// Its name in the source.
    pub name: Word<'a>,
    /// Whether it is a `.sub`, rather than a stretch of PASM.
    pub needs_end: bool,
    pub outer: Option<Value<'a>>,
    pub lines: Vec<(Statement<'a>, Position)>,
    /// The position of its last line.
    pub end: Position,
}

/// A file's subs and statics.
#[derive(Default)]
pub(crate) struct Outline<'a> {
    pub headers: Vec<SubHeader>,
    pub drafts: Vec<Draft<'a>>,
    pub statics: Vec<Static>,
    pub static_numbers: HashMap<&'a str, u32>,
    pub files: Vec<SourceFile>,
    pub annotations: Vec<Vec<(String, Operand)>>,
}

pub(crate) fn outline<'a>(
    statements: Vec<Statement<'a>>,
    sources: &'a Sources,
    dialect: Dialect,
    problems: &mut Problems,
) -> Outline<'a> {
    let is_pasm = dialect == Dialect::Pasm;
    let mut sorter = Sorter {
        outline: Outline::default(),
        positions: Positions::new(sources),
        dialect,
        scope: SubHeader::default(),
        current: None,
        constants: Vec::new(),
        entries: if is_pasm { classic::entry_labels(&statements) } else { HashSet::default() },
        first_users: HashMap::default(),
        has_main: false,
    };
    for statement in statements {
        let origin = statement.origin;
        if let Err(problem) = sorter.sort(statement) {
            problems.push_from(origin, problem);
        }
    }
    if let Some(open) = sorter.open_sub() {
        problems.push(error(open, "this sub never ends", "expected `.end` below"));
    }
    let Positions { files, annotations, .. } = sorter.positions;
    Outline { files, annotations, ..sorter.outline }
}

struct Sorter<'a> {
    outline: Outline<'a>,
    positions: Positions<'a>,
    dialect: Dialect,
    /// The language and the namespace of the subs to come.
    scope: SubHeader,
    /// The sub that is being filled.
    current: Option<usize>,
    /// Constants declared between subs. The next sub declares them for all that follow.
    constants: Vec<(Statement<'a>, Position)>,
    /// The plain labels that start subs, and which sub first names each other label.
    entries: HashSet<&'a str>,
    first_users: HashMap<&'a str, usize>,
    has_main: bool,
}

impl<'a> Sorter<'a> {
    /// The name of the `.sub` that still lacks its `.end`.
    fn open_sub(&self) -> Option<Span> {
        let draft = &self.outline.drafts[self.current?];
        draft.needs_end.then_some(draft.name.span)
    }

    fn sort(&mut self, mut statement: Statement<'a>) -> Result<(), Diagnostic> {
        let span = statement.span;
        match &mut statement.kind {
            Kind::Directive(name @ ("annotate" | "line" | "file"), items) => {
                self.positions.directive(name, items, span)
            }
            Kind::Directive(name @ ("end" | "namespace" | "HLL" | "loadlib"), items) => {
                self.directive(name, items, span)
            }
            Kind::Static(kind, name) => self.declare_static(*kind, *name),
            Kind::Sub { name, flags, needs_end } => {
                let unclosed = self.open_sub();
                self.first_users = HashMap::default();
                let index = self.start(*name, *needs_end);
                flags.iter().try_for_each(|flag| self.flag(index, flag))?;
                unclosed.map_or(Ok(()), |open| {
                    Err(error(
                        span,
                        "a sub cannot start inside another",
                        "expected `.end` before this",
                    )
                    .with_label(note_at(open, "this sub is still open")))
                })
            }
            Kind::Const(constant)
                if self.current.is_none() && register_bank(constant.name.text).is_none() =>
            {
                constant.is_global = true;
                self.constants.push((statement, Position::default()));
                Ok(())
            }
            _ if self.current.is_none() && self.dialect == Dialect::Pir => {
                Err(error(span, "this statement is outside any sub", "expected `.sub` before it"))
            }
            Kind::Label(text) if self.current.is_none() || self.entries.contains(text) => {
                self.close_stretch(span);
                let index = self.start(Word { text, span }, false);
                self.outline.headers[index].flags.anon = !self.entries.contains(text);
                Ok(())
            }
            _ => {
                self.add(statement);
                Ok(())
            }
        }
    }

    fn start(&mut self, name: Word<'a>, needs_end: bool) -> usize {
        let (lines, end) = (std::mem::take(&mut self.constants), self.positions.of(name.span));
        self.outline.drafts.push(Draft { name, needs_end, outer: None, lines, end });
        self.outline.headers.push(SubHeader { name: name.text.to_owned(), ..self.scope.clone() });
        *self.current.insert(self.outline.drafts.len() - 1)
    }

    fn add(&mut self, statement: Statement<'a>) {
        let mut index = self.current.unwrap_or_else(|| {
            let index = self.start(Word { text: "main", span: statement.span }, false);
            self.outline.headers[index].flags.anon = true;
            index
        });
        if !self.entries.is_empty() {
            index = self.follow_labels(index, &statement);
        }
        let draft = &mut self.outline.drafts[index];
        draft.end = self.positions.of(statement.span);
        draft.lines.push((statement, draft.end));
    }

    /// Code may branch over a plain label's sub. So where nothing falls into a label, it goes
    /// back to the sub that first named it.
    fn follow_labels(&mut self, index: usize, statement: &Statement<'a>) -> usize {
        match &statement.kind {
            Kind::Op(_, operands) => {
                for operand in operands {
                    if let Some(Atom::Name(name)) = operand.atom() {
                        self.first_users.entry(name).or_insert(index);
                    }
                }
            }
            Kind::Label(name) => {
                if let Some(user) = self.first_users.remove(name).filter(|_| self.has_left()) {
                    return *self.current.insert(user);
                }
            }
            _ => {}
        }
        index
    }

    /// Whether the current sub's last statement never goes on to the next.
    fn has_left(&self) -> bool {
        let last = self.current.and_then(|index| self.outline.drafts[index].lines.last());
        last.is_some_and(|(statement, _)| match &statement.kind {
            Kind::Op(op, _) => {
                let row = catalog::base_name(op.text).and_then(|name| catalog::rows(name).first());
                matches!(op.text, "local_return" | "ret")
                    || row.is_some_and(|op| op.info().outcome == Outcome::Leaves)
            }
            kind => matches!(kind, Kind::Return(_) | Kind::TailCall(_)),
        })
    }

    /// Keeps the current sub from falling into code that [`Self::follow_labels`] adds later.
    fn close_stretch(&mut self, span: Span) {
        if self.current.is_some() && !self.has_left() {
            self.add(Statement { kind: Kind::Return(Vec::new()), span, origin: None });
        }
    }

    fn directive(&mut self, name: &str, items: &[Item<'a>], span: Span) -> Result<(), Diagnostic> {
        let values: Vec<_> = items.iter().map(|item| &item.value).collect();
        let wrong = |expected| error(span, format!("`.{name}` has the wrong operands"), expected);
        match (name, &values[..]) {
            ("end", _) => {
                let closes_nothing =
                    || error(span, "`.end` closes no sub", "expected `.sub` before it");
                let index = self.open_sub().and(self.current).ok_or_else(closes_nothing)?;
                self.outline.drafts[index].end = self.positions.of(span);
                self.current = None;
                if !values.is_empty() {
                    return Err(wrong("expected none"));
                }
            }
            ("loadlib", [library]) => {
                let library = library.text().ok_or_else(|| wrong("expected a library's name"))?;
                if !LIBRARIES.contains(&library) {
                    let message = format!("`.loadlib` could not find library `{library}`");
                    let expected = format!("expected one of {}", LIBRARIES.join(", "));
                    return Err(error(span, message, expected));
                }
            }
            ("loadlib", _) => return Err(wrong("expected a library's name")),
            _ if self.open_sub().is_some() => {
                let message = format!("`.{name}` cannot stand inside a sub");
                return Err(error(span, message, "expected `.end` before this"));
            }
            ("namespace", []) => self.scope.namespace.clear(),
            ("namespace", [path @ Expression::Path(..)]) => self.scope.namespace = path_of(path)?,
            ("namespace", _) => return Err(wrong("expected a path such as ['A'; 'B']")),
            (_, [language]) if language.text().is_some() => {
                self.scope.hll =
                    language.text().filter(|&name| name != "parrot").map(str::to_owned);
                self.scope.namespace.clear();
            }
            _ => return Err(wrong("expected a language's name")),
        }
        Ok(())
    }

    fn declare_static(&mut self, kind: Word<'a>, name: Value<'a>) -> Result<(), Diagnostic> {
        let bank = bank_named(kind)?;
        let text =
            name.text().ok_or_else(|| error(name.span, "this is not a name", "expected a name"))?;
        let number = self.outline.statics.len() as u32;
        if *self.outline.static_numbers.entry(text).or_insert(number) != number {
            let message = format!("the static `{text}` is declared twice");
            return Err(error(name.span, message, "expected a new name"));
        }
        self.outline.statics.push(Static { name: text.to_owned(), bank });
        Ok(())
    }

    fn flag(&mut self, index: usize, flag: &Flag<'a>) -> Result<(), Diagnostic> {
        const FLAGS: &[&str] = &[
            "anon",
            "immediate",
            "init",
            "instanceof",
            "lex",
            "load",
            "main",
            "method",
            "multi",
            "nsentry",
            "outer",
            "postcomp",
            "subid",
            "tag",
            "vtable",
        ];
        let header = &mut self.outline.headers[index];
        let Word { text, span } = flag.name;
        let name = text.strip_prefix('@').map_or_else(|| text.to_owned(), str::to_lowercase);
        let wrong = |expected| error(span, format!("`:{name}` has the wrong operands"), expected);
        let given_name = || match &flag.arguments[..] {
            [] => Ok(Some(header.name.clone())),
            [given] if given.text().is_some() => Ok(given.text().map(str::to_owned)),
            _ => Err(wrong("expected one name in parentheses")),
        };
        match (name.as_str(), &flag.arguments[..]) {
            // Of several, the first is the entry point.
            ("main", []) => header.flags.main |= !std::mem::replace(&mut self.has_main, true),
            ("init", []) => header.flags.init = true,
            ("load", []) => header.flags.load = true,
            ("immediate", []) => header.flags.immediate = true,
            ("postcomp", []) => header.flags.postcomp = true,
            ("anon", []) => header.flags.anon = true,
            ("lex", []) => header.flags.lex = true,
            ("method", _) => header.method = given_name()?,
            ("vtable", _) => header.vtable = given_name()?,
            ("nsentry", _) => header.nsentry = given_name()?,
            ("subid", _) => header.subid = given_name()?,
            ("multi", types) => {
                header.multi = Some(types.iter().map(path_of).collect::<Result<_, _>>()?)
            }
            ("outer", [Expression::Value(outer)]) => {
                self.outline.drafts[index].outer = Some(*outer)
            }
            ("outer", _) => return Err(wrong("expected a sub's name in parentheses")),
            ("tag", tags) => {
                for tag in tags {
                    match tag.text() {
                        Some("load") => header.flags.load = true,
                        Some("init") => header.flags.init = true,
                        Some(tag) => header.tags.push(tag.to_owned()),
                        None => return Err(wrong("expected tags in quotes")),
                    }
                }
            }
            ("instanceof", _) => header.instance_of = given_name()?,
            (known, _) if FLAGS.contains(&known) => return Err(wrong("expected none")),
            _ => {
                let hint = catalog::nearest(&name, FLAGS.iter().copied());
                let message = format!("a sub has no flag `:{name}`");
                return Err(error(span, message, "expected a flag such as `:main`")
                    .with_notes_iter(hint.map(|near| format!("did you mean `:{near}`?"))));
            }
        }
        Ok(())
    }
}

/// The names in `['A'; 'B']`, or a lone name.
fn path_of(path: &Expression<'_>) -> Result<Vec<String>, Diagnostic> {
    let parts = match path {
        Expression::Path(parts, _) => parts,
        Expression::Value(value) => std::slice::from_ref(value),
        Expression::Keyed(..) => {
            return Err(error(path.span(), "this is not a type", "expected a name"));
        }
    };
    let name = |part: &Value<'_>| {
        let wrong = || error(part.span, "this is not a name", "expected text in quotes");
        part.text().map(str::to_owned).ok_or_else(wrong)
    };
    parts.iter().map(name).collect()
}
