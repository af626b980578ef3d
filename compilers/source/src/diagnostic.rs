//! What went wrong and where.

use std::fmt::Display;

use codespan_reporting::diagnostic::Label;

use crate::{FileId, Span};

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
