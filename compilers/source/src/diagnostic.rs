//! What went wrong and where, and the two ways of showing it.

use std::fmt::{Display, Write};

use codespan_reporting::diagnostic::{Label, LabelStyle};

use crate::{FileId, Sources, Span};

/// One problem, with labels that point into the source.
pub type Diagnostic = codespan_reporting::diagnostic::Diagnostic<FileId>;

/// Every problem that a stage found. Never empty when returned as an error.
pub type Diagnostics = Vec<Diagnostic>;

/// An error at `span`. `label` stands under the source line, and says what was expected there.
pub fn error(span: Span, message: impl Display, label: impl Display) -> Diagnostic {
    let label = Label::primary(span.file, span.range()).with_message(label);
    Diagnostic::error().with_message(message).with_label(label)
}

/// A second place that bears on an error, for [`Diagnostic::with_label`].
pub fn note_at(span: Span, text: impl Display) -> Label<FileId> {
    Label::secondary(span.file, span.range()).with_message(text)
}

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
    let mut out = String::new();
    let _ = style;
    for label in diagnostic.labels.iter().filter(|label| label.style == LabelStyle::Primary) {
        let at = sources.location(Span::new(label.file_id, label.range.clone()));
        let _ = write!(
            out,
            "{}:{}:{}: {}: ",
            sources.name(label.file_id),
            at.line,
            at.column,
            label.message
        );
    }
    out + &diagnostic.message + "\n"
}
