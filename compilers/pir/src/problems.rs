//! Collects the errors of one run.

use std::fmt::Display;

use pct_source::{Diagnostic, Diagnostics, Span, error, note_at};

/// After so many errors the assembler stops.
const MAX_PROBLEMS: usize = 20;

#[derive(Default)]
pub(crate) struct Problems(Diagnostics);

impl Problems {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_PROBLEMS
    }

    pub fn push(&mut self, problem: Diagnostic) {
        if !self.is_full() {
            self.0.push(problem);
        }
    }

    /// Adds a problem in a statement that may have come from the use of a macro at `origin`.
    pub fn push_from(&mut self, origin: Option<Span>, problem: Diagnostic) {
        self.push(
            problem.with_labels_iter(origin.map(|span| note_at(span, "in this use of a macro"))),
        );
    }

    /// The value of `result`, or nothing once its error is added.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    /// Ends a stage: fails with the problems so far, in the order of the source, if there are any.
    pub fn check(&mut self) -> Result<(), Diagnostics> {
        let was_full = self.is_full();
        let mut problems = std::mem::take(&mut self.0);
        problems.sort_by_key(|problem| {
            problem.labels.first().map(|label| (label.file_id, label.range.start))
        });
        match problems.last_mut() {
            None => return Ok(()),
            Some(last) if was_full => {
                last.notes.push(format!("stopped after {MAX_PROBLEMS} errors"))
            }
            Some(_) => {}
        }
        Err(problems)
    }
}

/// An error for something that Parrot has and this VM lacks.
pub(crate) fn unsupported(span: Span, what: impl Display, expected: impl Display) -> Diagnostic {
    error(span, format!("{what} is not supported yet"), expected)
}
