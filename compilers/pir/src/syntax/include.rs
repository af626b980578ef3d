//! Finds the files that `.include` names.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use pct_source::{Diagnostic, FileId, Sources, Span, error};

use super::escape_raw_bytes;

/// The text of `name`, if it is one of the files of constants that need not be on disk.
fn built_in(name: &str) -> Option<String> {
    let mut text = None;
    for run in include_str!("constants.txt").split("\n[").skip(1) {
        let (heading, words) = run.split_once('\n')?;
        let Some(prefix) = heading.strip_prefix(name).and_then(|rest| rest.strip_prefix(']'))
        else {
            continue;
        };
        let (text, prefix) = (text.get_or_insert_with(String::new), prefix.trim());
        let mut value = -1_i64;
        for word in words.split_whitespace() {
            let (constant, given) = word.split_once('=').unwrap_or((word, ""));
            value = given.parse().unwrap_or(value + 1);
            *text += &format!(".macro_const {prefix}{constant} {value}\n");
        }
    }
    text
}

/// The search path, and the files read so far. However a file is named, it has one [`FileId`].
pub(crate) struct Includes<'a> {
    paths: &'a [PathBuf],
    known: HashMap<PathBuf, FileId>,
}

impl<'a> Includes<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        Self { paths, known: HashMap::default() }
    }

    /// The file that the `.include` at `span` means by `name`, and whether it is new.
    pub fn find(
        &mut self,
        sources: &mut Sources,
        name: &str,
        span: Span,
    ) -> Result<(FileId, bool), Diagnostic> {
        let includer = Path::new(sources.name(span.file));
        let folders = [Path::new("")].into_iter().chain(includer.parent());
        let folders = folders.chain(self.paths.iter().map(PathBuf::as_path));
        let on_disk = folders.map(|folder| folder.join(name)).find(|path| path.is_file());
        let identity = on_disk.as_ref().and_then(|path| path.canonicalize().ok());
        let identity = identity.unwrap_or_else(|| name.into());
        if let Some(&file) = self.known.get(&identity) {
            return Ok((file, false));
        }
        let text = on_disk.is_none().then(|| built_in(name)).flatten();
        let file = match (on_disk, text) {
            (Some(path), _) => {
                let shown = path.display().to_string();
                let unreadable = |message| error(span, message, "expected a file of UTF-8 text");
                let bytes = std::fs::read(path)
                    .map_err(|cause| unreadable(format!("cannot read {shown}: {cause}")))?;
                sources.add_bytes(&shown, &escape_raw_bytes(&bytes)).map_err(|cause| {
                    if cause.labels.is_empty() { unreadable(cause.message) } else { cause }
                })?
            }
            (None, Some(text)) => sources.add(name, &text),
            (None, None) => {
                let expected =
                    "expected a file in the working folder, beside this one or on a -I path";
                return Err(error(span, format!("cannot find `{name}` to include"), expected));
            }
        };
        self.known.insert(identity, file);
        Ok((file, true))
    }
}
