//! Draws diagnostics for a terminal, or on one line for an editor.
//!
//! `ariadne` is never shown a whole file, only an [`Excerpt`] of the line that a label starts on.
//! So a huge line is clipped, and a control character in the
//! source cannot reach the terminal.

use std::fmt::{Debug, Display};
use std::ops::Range;

use ariadne::{Color, Config, Report, ReportKind, Source};
use codespan_reporting::diagnostic::{LabelStyle, Severity};
use codespan_reporting::{files, term};

use crate::{Diagnostic, FileId, Location, Sources, Span};

/// How many bytes of a long line are shown on each side of where a label starts.
const CONTEXT: usize = 100;

/// Stands for a file's name in `ariadne`'s output, until the true location is put in its place.
const PLACEHOLDER: &str = "\0file";

/// How to draw a diagnostic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// With its source lines.
    #[default]
    Full,
    /// With its source lines, in colour.
    Colour,
    /// On one line, for editors and CI.
    Short,
}

/// Draws `diagnostic`. The text ends with a newline.
pub fn render(sources: &Sources, diagnostic: &Diagnostic, style: Style) -> String {
    match style {
        Style::Short => short(sources, diagnostic),
        _ => full(sources, diagnostic, style == Style::Colour),
    }
}

fn short(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let config = term::Config { display_style: term::DisplayStyle::Short, ..Default::default() };
    let diagnostic = diagnostic.clone().with_message(diagnostic.message.replace('\n', " "));
    term::emit_into_string(&config, sources, &diagnostic).expect("every offset has a location")
}

fn full(sources: &Sources, diagnostic: &Diagnostic, colour: bool) -> String {
    let (word, tint) = match diagnostic.severity {
        Severity::Bug | Severity::Error => ("error", Color::Red),
        Severity::Warning => ("warning", Color::Yellow),
        Severity::Note | Severity::Help => ("note", Color::Cyan),
    };
    let mut labels: Vec<_> = diagnostic.labels.iter().collect();
    labels.sort_by_key(|label| label.style != LabelStyle::Primary);
    let mut excerpts = Excerpts(Vec::new());
    let mut placed: Vec<_> = labels
        .into_iter()
        .map(|label| {
            (excerpts.place(sources, Span::new(label.file_id, label.range.clone())), label)
        })
        .collect();
    placed.sort_by_key(|((excerpt, _), _)| *excerpt);

    let first = placed.first().map_or((0, 0..0), |(place, _)| place.clone());
    let labels = placed.into_iter().map(|(place, label)| {
        let drawn = ariadne::Label::new(place).with_message(&label.message);
        let tint = if label.style == LabelStyle::Primary { tint } else { Color::Blue };
        if colour { drawn.with_color(tint) } else { drawn }
    });
    let mut bytes = Vec::new();
    Report::build(ReportKind::Custom(word, tint), first)
        .with_config(Config::new().with_color(colour))
        .with_labels(labels)
        .finish()
        .write(&mut excerpts, &mut bytes)
        .expect("writing to memory cannot fail");

    // The heading and the notes are written here: `ariadne` colours a heading of our own wording
    // whatever it is told, and drops the notes of a report that has no label.
    let drawing = String::from_utf8_lossy(&bytes);
    let (heading, drawing) = drawing.split_once('\n').unwrap_or_default();
    let mut out = if colour { heading.to_owned() } else { format!("{word}: ") };
    out += &diagnostic.message;
    out.push('\n');
    let mut places = excerpts.0.iter().map(|excerpt| &excerpt.place);
    for line in drawing.lines() {
        if let Some((before, after)) = line.split_once(PLACEHOLDER) {
            let after = after.trim_start_matches(|each: char| each == ':' || each.is_ascii_digit());
            out.extend([before, places.next().map_or("", String::as_str), after]);
        } else {
            out += line.trim_end();
        }
        out.push('\n');
    }
    for note in &diagnostic.notes {
        out.extend(["  = ", &note.trim_end().replace('\n', "\n    "), "\n"]);
    }
    out
}

/// The part of one line that is shown.
struct Excerpt {
    file: FileId,
    /// Its bytes in the file.
    bytes: Range<usize>,
    /// How many characters of `source` stand before them.
    lead: usize,
    /// `file:line:column` of its first label.
    place: String,
    source: Source,
}

struct Excerpts(Vec<Excerpt>);

impl Excerpts {
    /// Finds or makes an excerpt that shows `span`. Gives its number, and the span's characters.
    fn place(&mut self, sources: &Sources, span: Span) -> (usize, Range<usize>) {
        let text = sources.text(span.file);
        let start = text.floor_char_boundary(span.start as usize);
        let shows = |excerpt: &Excerpt| {
            excerpt.file == span.file && (excerpt.bytes.start..=excerpt.bytes.end).contains(&start)
        };
        let number = self.0.iter().position(shows).unwrap_or_else(|| {
            self.0.push(Excerpt::around(sources, span, start));
            self.0.len() - 1
        });
        let Excerpt { bytes, lead, .. } = &self.0[number];
        let end = text.floor_char_boundary((span.end as usize).clamp(start, bytes.end));
        let first = lead + text[bytes.start..start].chars().count();
        (number, first..first + text[start..end].chars().count().max(1))
    }
}

impl Excerpt {
    fn around(sources: &Sources, span: Span, start: usize) -> Self {
        let text = sources.text(span.file);
        let Location { line, column } = sources.location(span);
        let whole = sources.line_range(span.file, line);
        let mut bytes = whole.clone();
        if whole.len() > 2 * CONTEXT {
            bytes.start = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(whole.start);
            bytes.end = text.floor_char_boundary(start + CONTEXT).min(whole.end);
        }
        // `ariadne` numbers a line by counting those before it.
        let mut shown = "\n".repeat(line as usize - 1);
        shown += if bytes.start > whole.start { "…" } else { "" };
        let lead = shown.chars().count();
        shown.extend(text[bytes.clone()].chars().map(visible));
        // A label at the end of the line needs a character to point at.
        shown += if bytes.end < whole.end { "…" } else { " " };
        Self {
            file: span.file,
            bytes,
            lead,
            place: format!("{}:{line}:{column}", sources.name(span.file)),
            source: Source::from(shown),
        }
    }
}

fn visible(character: char) -> char {
    let is_hidden = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    if is_hidden && character != '\t' { char::REPLACEMENT_CHARACTER } else { character }
}

impl ariadne::Cache<usize> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, number: &usize) -> Result<&Source, impl Debug> {
        self.0.get(*number).map(|excerpt| &excerpt.source).ok_or(())
    }

    fn display<'a>(&self, _: &'a usize) -> Option<impl Display + 'a> {
        Some(PLACEHOLDER)
    }
}

impl<'a> files::Files<'a> for Sources {
    type FileId = FileId;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<&'a str, files::Error> {
        Ok(self.name(file))
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, files::Error> {
        Ok(self.text(file))
    }

    fn line_index(&'a self, file: FileId, offset: usize) -> Result<usize, files::Error> {
        Ok(self.location(Span::new(file, offset..offset)).line as usize - 1)
    }

    fn column_number(
        &'a self,
        file: FileId,
        _: usize,
        offset: usize,
    ) -> Result<usize, files::Error> {
        Ok(self.location(Span::new(file, offset..offset)).column as usize)
    }

    fn line_range(&'a self, file: FileId, index: usize) -> Result<Range<usize>, files::Error> {
        Ok(self.line_range(file, index as u32 + 1))
    }
}
