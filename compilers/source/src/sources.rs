//! The files of one compilation, and positions in them.

use std::borrow::Cow;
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
    index: OnceLock<Index>,
}

/// How many bytes lie between two entries of [`Index::chars_before`].
const STRIDE: usize = 128;

/// Turns offsets into locations in a time that does not depend on the length of the line.
#[derive(Debug)]
struct Index {
    line_starts: Vec<u32>,
    /// How many characters start before each multiple of [`STRIDE`]. Empty for ASCII text.
    chars_before: Vec<u32>,
}

impl Index {
    fn of(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let mut chars_before = Vec::new();
        if !text.is_ascii() {
            chars_before.push(0);
            let mut total = 0;
            chars_before.extend(text.as_bytes().chunks(STRIDE).map(|chunk| {
                total += count_chars(chunk);
                total
            }));
        }
        Self { line_starts: std::iter::once(0).chain(breaks).collect(), chars_before }
    }

    fn chars_before(&self, text: &str, offset: usize) -> u32 {
        match self.chars_before.get(offset / STRIDE) {
            Some(counted) => {
                counted + count_chars(&text.as_bytes()[offset - offset % STRIDE..offset])
            }
            None => offset as u32,
        }
    }
}

/// Counts the bytes that start a character in UTF-8.
fn count_chars(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32
}

/// Every file that a compilation has read.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    /// Adds a file. A byte-order mark is dropped, and lines that end in CRLF, or all in CR, end in LF.
    pub fn add(&mut self, name: impl Into<String>, text: &str) -> FileId {
        self.files.push(File {
            name: name.into(),
            text: normalise(text).into(),
            index: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds a file from its bytes, which must be UTF-8.
    pub fn add_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<FileId, Diagnostic> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Diagnostic::error().with_message(format!("{name} is larger than 4 GiB")));
        }
        // ASCII text in UTF-16 with no byte-order mark is valid UTF-8, with every other byte zero.
        let is_wide = matches!(
            bytes,
            [0xff, 0xfe, ..]
                | [0xfe, 0xff, ..]
                | [1..=255, 0, 1..=255, 0, ..]
                | [0, 1..=255, 0, 1..=255, ..]
        );
        if is_wide {
            let message = format!("{name} is UTF-16 text; save it as UTF-8");
            return Err(Diagnostic::error().with_message(message));
        }
        str::from_utf8(bytes).map(|text| self.add(name, text)).map_err(|fault| {
            let valid = String::from_utf8_lossy(&bytes[..fault.valid_up_to()]);
            let at = normalise(&valid).len();
            let file = self.add(name, &String::from_utf8_lossy(bytes));
            error(
                Span::new(file, at..at + char::REPLACEMENT_CHARACTER.len_utf8()),
                "this file is not UTF-8 text",
                "expected UTF-8; save the file in that encoding",
            )
        })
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
        let (text, index) = self.indexed(span.file);
        let offset = text.floor_char_boundary(span.start as usize);
        let line = index.line_starts.partition_point(|&start| start as usize <= offset);
        let start = index.line_starts[line - 1] as usize;
        let column = index.chars_before(text, offset) - index.chars_before(text, start) + 1;
        Location { line: line as u32, column }
    }

    /// The bytes of a line, counted from 1, without its ending.
    pub(crate) fn line_range(&self, file: FileId, line: u32) -> Range<usize> {
        let (text, index) = self.indexed(file);
        let end =
            index.line_starts.get(line as usize).map_or(text.len(), |&next| next as usize - 1);
        index.line_starts[line as usize - 1] as usize..end
    }

    fn indexed(&self, file: FileId) -> (&str, &Index) {
        let file = &self.files[file.0 as usize];
        (&file.text, file.index.get_or_init(|| Index::of(&file.text)))
    }
}

fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text.into(),
        (true, true) => text.replace("\r\n", "\n").into(),
        (true, false) => text.replace('\r', "\n").into(),
    }
}
