//! The files of one compilation, and positions in them.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, error};

/// Spans hold 32-bit offsets.
const MAX_FILE_BYTES: usize = u32::MAX as usize;

/// Names one file of a [`Sources`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct FileId(pub u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The span's bytes, for slicing its file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

#[derive(Debug)]
struct File {
    name: String,
    text: Arc<str>,
    line_starts: OnceLock<Vec<u32>>,
}

/// Every file that a compilation has read.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    /// Adds a file. A byte-order mark is dropped and CRLF becomes LF, so no stage sees either.
    pub fn add(&mut self, name: impl Into<String>, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        self.files.push(File {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds a file from its bytes, which must be UTF-8.
    pub fn add_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<FileId, Diagnostic> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Diagnostic::error().with_message(format!("{name} is larger than 4 GiB")));
        }
        match str::from_utf8(bytes) {
            Ok(text) => Ok(self.add(name, text)),
            Err(_) => {
                let file = self.add(name, &String::from_utf8_lossy(bytes));
                let at = self.text(file).find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
                let span = Span::new(file, at..at + char::REPLACEMENT_CHARACTER.len_utf8());
                Err(error(
                    span,
                    "this file is not UTF-8 text",
                    "expected UTF-8; save the file in that encoding",
                ))
            }
        }
    }

    /// Reads and adds the file at `path`.
    pub fn load(&mut self, path: &Path) -> Result<FileId, Diagnostic> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|cause| {
            Diagnostic::error().with_message(format!("cannot read {name}: {cause}"))
        })?;
        self.add_bytes(&name, &bytes)
    }

    /// The name under which `file` was added.
    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    /// The text of `file`. Clone it to keep reading while more files are added.
    pub fn text(&self, file: FileId) -> &Arc<str> {
        &self.files[file.0 as usize].text
    }

    /// Where `span` starts.
    pub fn location(&self, span: Span) -> Location {
        let file = &self.files[span.file.0 as usize];
        let starts = file.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', file.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= span.start);
        let before = &file.text
            [starts[line - 1] as usize..file.text.floor_char_boundary(span.start as usize)];
        Location { line: line as u32, column: before.chars().count() as u32 + 1 }
    }
}
