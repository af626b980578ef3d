//! Finds the modules that a transform imports.
//!
//! The language's own library is searched first. Otherwise a program that happens to be called
//! `string` would take that module's place for every program beside it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use pct_source::{Diagnostic, Diagnostics, FileId, Sources, Span, error};
use pct_tge::{Document, Driver};

use crate::GrammarLanguage;

/// The driver of one run of a transform.
pub(crate) struct Modules<'a> {
    language: &'a GrammarLanguage,
    sources: &'a mut Sources,
    folders: &'a [PathBuf],
    program: PathBuf,
    imported: BTreeSet<String>,
}

impl<'a> Modules<'a> {
    pub fn new(
        language: &'a GrammarLanguage,
        sources: &'a mut Sources,
        folders: &'a [PathBuf],
        program: PathBuf,
    ) -> Self {
        Self { language, sources, folders, program, imported: BTreeSet::new() }
    }

    /// The module's file; `None` if that is the program itself.
    fn find(&mut self, name: &str, at: Span) -> Result<Option<FileId>, Diagnostic> {
        let (manifest, origin) = (self.language.manifest(), self.language.origin());
        let file = [&name.replace("::", "/"), ".", &manifest.extension].concat();
        let in_library = manifest.library.as_ref().map(|library| [library, "/", &file].concat());
        if let Some(path) = in_library.filter(|path| origin.has(path)) {
            return origin.load(self.sources, &path).map(Some);
        }
        match self.folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file()) {
            Some(path) if path == self.program => Ok(None),
            Some(path) => self.sources.load(&path).map(Some),
            None => {
                let expected = format!("expected {file} beside the program, or in a -I folder");
                Err(error(at, format!("there is no module `{name}`"), expected))
            }
        }
    }
}

impl Driver for Modules<'_> {
    fn import(&mut self, name: &str, at: Span) -> Result<Option<Document>, Diagnostics> {
        if !self.imported.insert(name.to_owned()) {
            return Ok(None);
        }
        let file = self.find(name, at).map_err(|error| vec![error])?;
        file.map(|file| self.language.parse(self.sources, file)).transpose()
    }

    fn transform_file(&mut self) -> FileId {
        let path = &self.language.manifest().transform;
        let file = self.language.origin().load(self.sources, path);
        file.unwrap_or_else(|_| self.sources.add(path, ""))
    }
}
