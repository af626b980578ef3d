//! Gives each statement its position: where it stands, unless a directive says otherwise.

use foldhash::HashMap;
use pct_bytecode::{Operand, Position, SourceFile};
use pct_source::{Diagnostic, FileId, Sources, Span, error};

use crate::syntax::tree::{Atom, Item};

/// How many different keys `.annotate` may use in one file.
const MAX_KEYS: usize = 64;

/// A file of the unit: one that was read, or one that only a directive names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum File<'a> {
    Read(FileId),
    Named(&'a str),
}

/// What `.file` and `.line` have said about the file that they stand in.
#[derive(Clone, Copy, Default)]
struct Renumbering<'a> {
    name: Option<&'a str>,
    shift: i64,
}

pub(crate) struct Positions<'a> {
    sources: &'a Sources,
    pub files: Vec<SourceFile>,
    numbers: HashMap<File<'a>, u32>,
    renumberings: HashMap<FileId, Renumbering<'a>>,
    /// What `.annotate` has said. It counts once there is a line.
    file: Option<&'a str>,
    line: Option<u32>,
    column: u32,
    /// The sets of annotations that statements have had, the one in effect, and its number if it
    /// is among them.
    pub annotations: Vec<Vec<(String, Operand)>>,
    in_effect: Vec<(String, Operand)>,
    number: Option<u32>,
}

impl<'a> Positions<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            files: Vec::new(),
            numbers: HashMap::default(),
            renumberings: HashMap::default(),
            file: None,
            line: None,
            column: 0,
            annotations: Vec::new(),
            in_effect: Vec::new(),
            number: Some(0),
        }
    }

    pub fn of(&mut self, span: Span) -> Position {
        let annotations = *self.number.get_or_insert_with(|| {
            self.annotations.push(self.in_effect.clone());
            self.annotations.len() as u32
        });
        let own_name = self.sources.name(span.file);
        let (file, line, column) = if let Some(line) = self.line {
            (File::Named(self.file.unwrap_or(own_name)), line, self.column)
        } else {
            let at = self.sources.location(span);
            match self.renumberings.get(&span.file) {
                None => (File::Read(span.file), at.line, at.column),
                Some(&Renumbering { name, shift }) => {
                    let line = u32::try_from(i64::from(at.line) + shift).unwrap_or(0);
                    (File::Named(name.unwrap_or(own_name)), line, at.column)
                }
            }
        };
        if line == 0 {
            return Position { annotations, ..Position::default() };
        }
        let file = *self.numbers.entry(file).or_insert_with(|| {
            let (name, text) = match file {
                File::Read(file) => (own_name, Some(self.sources.text(file).clone())),
                File::Named(name) => (name, None),
            };
            self.files.push(SourceFile { name: name.to_owned(), text });
            self.files.len() as u32 - 1
        });
        Position { file, line, column, annotations }
    }

    fn annotate(&mut self, key: &str, item: &Item<'a>) -> Result<(), Diagnostic> {
        let span = item.value.span();
        let value = match item.value.atom() {
            Some(Atom::Int(value)) => Operand::Int(value),
            Some(Atom::Num(value)) => Operand::Num(value),
            Some(Atom::Str(text)) => Operand::Str(text.into()),
            _ => {
                return Err(error(span, "this is not a constant", "expected a number or a string"));
            }
        };
        match self.in_effect.iter().position(|entry| entry.0 == key) {
            Some(at) if self.in_effect[at].1 == value => return Ok(()),
            Some(at) => self.in_effect[at].1 = value,
            None if self.in_effect.len() < MAX_KEYS => self.in_effect.push((key.to_owned(), value)),
            None => {
                let expected = format!("expected at most {MAX_KEYS} in a file");
                return Err(error(span, "there are too many annotation keys", expected));
            }
        }
        self.number = None;
        Ok(())
    }

    /// Acts on `.annotate`, `.line` or `.file`.
    pub fn directive(
        &mut self,
        name: &str,
        items: &[Item<'a>],
        span: Span,
    ) -> Result<(), Diagnostic> {
        let wrong = |expected| error(span, format!("`.{name}` has the wrong operands"), expected);
        let number = |item: &Item<'a>| {
            let value = match item.value.atom() {
                Some(Atom::Int(value)) => u32::try_from(value).ok(),
                Some(Atom::Str(text)) => text.chars.parse().ok(),
                _ => None,
            };
            let expected = format!("expected an integer from 0 to {}", u32::MAX);
            value.ok_or_else(|| error(item.value.span(), "this is no line or column", expected))
        };
        let text = |item: &Item<'a>| match item.value.atom() {
            Some(Atom::Str(text)) => Ok(text.chars),
            _ => Err(error(item.value.span(), "this is not a string", "expected text in quotes")),
        };
        match (name, items) {
            ("annotate", [key, value]) => {
                self.annotate(text(key)?, value)?;
                match text(key)? {
                    "file" => self.file = text(value).ok(),
                    "line" => self.line = number(value).ok(),
                    "column" => self.column = number(value).unwrap_or(0),
                    _ => {}
                }
            }
            ("annotate", _) => return Err(wrong("expected a key and a value")),
            ("file", [file]) => {
                self.renumberings.entry(span.file).or_default().name = Some(text(file)?)
            }
            ("file", _) => return Err(wrong("expected a file's name")),
            (_, [line, file @ ..]) if file.len() <= 1 => {
                let next = i64::from(self.sources.location(span).line) + 1;
                let renumbering = self.renumberings.entry(span.file).or_default();
                renumbering.shift = i64::from(number(line)?) - next;
                renumbering.name = file.first().map(text).transpose()?.or(renumbering.name);
            }
            _ => return Err(wrong("expected the next line's number")),
        }
        Ok(())
    }
}
