//! Shows a run-time error in the user's source.

use std::fmt::Write;

use pct_runtime::{Activation, RunError};
use pct_source::{Diagnostic, Sources, Span, Style};

/// The error as a diagnostic on the line that threw, if the bytecode has that line.
fn excerpt(error: &RunError, style: Style) -> Option<String> {
    let (mut sources, top) = (Sources::default(), error.backtrace.activations.first()?);
    let diagnostic =
        pct_source::error(span(&mut sources, top)?, &error.message, format!("in {}", top.sub));
    Some(pct_source::render(&sources, &diagnostic, style))
}

/// The message and the calls as Parrot prints them, which tools read, and then the line that threw.
pub(crate) fn render_classic(error: &RunError, style: Style) -> String {
    let mut out = format!("{}\n", error.message);
    let leads = std::iter::once("current instr.:").chain(std::iter::repeat("called from Sub"));
    for (Activation { sub, instruction, file, line, count, .. }, lead) in
        error.backtrace.activations.iter().zip(leads)
    {
        _ = writeln!(out, "{lead} '{sub}' pc {instruction} ({file}:{line})");
        if *count > 1 {
            _ = writeln!(out, "... call repeated {} times", count - 1);
        }
    }
    if error.backtrace.omitted > 0 {
        _ = writeln!(out, "... and {} more", error.backtrace.omitted);
    }
    let drawing = excerpt(&RunError { message: String::new(), ..error.clone() }, style);
    out + drawing
        .as_ref()
        .and_then(|drawing| drawing.split_once('\n'))
        .map_or("", |(_, lines)| lines)
}

/// The line that threw, and then the calls that led there.
pub(crate) fn render(error: &RunError, style: Style) -> String {
    let activations = &error.backtrace.activations;
    let bare = || {
        pct_source::render(
            &Sources::default(),
            &Diagnostic::error().with_message(&error.message),
            style,
        )
    };
    let mut out = excerpt(error, style).unwrap_or_else(bare);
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
