//! Shows a run-time error in the user's source.

use std::fmt::Write;

use pct_runtime::{Activation, RunError};
use pct_source::{Diagnostic, Sources, Span, Style};

/// The error as a diagnostic on the line that threw, and then the calls that led there.
pub(crate) fn render(error: &RunError, style: Style) -> String {
    let activations = &error.backtrace.activations;
    let mut sources = Sources::default();
    let diagnostic = match activations.first().and_then(|top| Some((top, span(&mut sources, top)?)))
    {
        Some((top, span)) => pct_source::error(span, &error.message, format!("in {}", top.sub)),
        None => Diagnostic::error().with_message(&error.message),
    };
    let mut out = pct_source::render(&sources, &diagnostic, style);
    if !activations.is_empty() {
        out += "Backtrace, innermost call first:\n";
    }
    for Activation { sub, file, line, column, count, .. } in activations {
        let place = match (line, column) {
            (0, _) => String::new(),
            (_, 0) => format!(" at {file}:{line}"),
            _ => format!(" at {file}:{line}:{column}"),
        };
        let repeats = if *count > 1 { format!(" ({count} times)") } else { String::new() };
        _ = writeln!(out, "    {sub}{place}{repeats}");
    }
    if error.backtrace.omitted > 0 {
        _ = writeln!(out, "    and {} more", error.backtrace.omitted);
    }
    out
}

/// The character that `activation` points at, if its source has it.
fn span(sources: &mut Sources, activation: &Activation) -> Option<Span> {
    let file = sources.add(&activation.file, activation.source.as_deref()?);
    let mut lines = sources.text(file).split_inclusive('\n');
    let start: usize =
        lines.by_ref().take(activation.line.checked_sub(1)? as usize).map(str::len).sum();
    let (offset, found) =
        lines.next()?.char_indices().nth(activation.column.saturating_sub(1) as usize)?;
    Some(Span::new(file, start + offset..start + offset + found.len_utf8()))
}
