//! A language that is a grammar, a transform and a library.

use std::io;
use std::path::{Path, PathBuf};

use pct_past::Tree;
use pct_pge::Grammar;
use pct_source::{Diagnostic, Diagnostics, FileId, Sources};
use pct_tge::{Document, Transform};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use crate::modules::Modules;
use crate::{Bundle, Cache, Language, MANIFEST, Manifest};

/// Where a language's files are.
#[derive(Clone, Debug)]
pub enum Origin {
    /// In the binary.
    Bundled(&'static Bundle),
    /// In this folder.
    Folder(PathBuf),
}

impl Origin {
    /// Reads the language's manifest.
    pub fn manifest(&self, sources: &mut Sources) -> Result<Manifest, Diagnostic> {
        let file = self.load(sources, MANIFEST)?;
        Manifest::parse(sources, file)
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        match self {
            Self::Bundled(bundle) => bundle.file(path).is_some(),
            Self::Folder(folder) => folder.join(path).is_file(),
        }
    }

    pub(crate) fn load(&self, sources: &mut Sources, path: &str) -> Result<FileId, Diagnostic> {
        match self {
            Self::Bundled(bundle) => {
                let name = [bundle.name, "/", path].concat();
                let missing = || Diagnostic::error().with_message(format!("{name} is not bundled"));
                let text = bundle.file(path).ok_or_else(missing)?;
                Ok(sources.add(name, text))
            }
            Self::Folder(folder) => sources.load(&folder.join(path)),
        }
    }
}

/// The parts of a language that are compiled, as text.
struct Definition {
    manifest: Manifest,
    grammar: FileId,
    transform: FileId,
    key: u64,
}

impl Definition {
    fn read(origin: &Origin, sources: &mut Sources) -> Result<Self, Diagnostic> {
        let file = origin.load(sources, MANIFEST)?;
        let manifest = Manifest::parse(sources, file)?;
        let grammar = origin.load(sources, &manifest.grammar)?;
        let transform = origin.load(sources, &manifest.transform)?;
        let texts = [file, grammar, transform].map(|file| sources.text(file).as_bytes());
        let key = texts.iter().fold(0, |key, text| hash(text, key));
        Ok(Self { manifest, grammar, transform, key })
    }

    fn compile(self, sources: &Sources) -> Result<Compiled, Diagnostics> {
        let grammar = Grammar::compile(sources, self.grammar)?;
        let transform = Transform::compile(sources, self.transform, grammar.schema())?;
        Ok(Compiled { manifest: self.manifest, grammar, transform })
    }
}

/// What the cache keeps.
#[derive(Debug, Serialize, Deserialize)]
struct Compiled {
    manifest: Manifest,
    grammar: Grammar,
    transform: Transform,
}

/// A language whose syntax is a PGE grammar, and whose meaning is a TGE transform.
#[derive(Debug)]
pub struct GrammarLanguage {
    origin: Origin,
    compiled: Compiled,
    stored: Option<io::Result<()>>,
}

impl GrammarLanguage {
    /// Takes the language from `cache`, or else compiles it and puts it there. The files that are
    /// read for that are added to `sources`.
    pub fn load(origin: Origin, cache: &Cache, sources: &mut Sources) -> Result<Self, Diagnostics> {
        let mut read = || Definition::read(&origin, sources).map_err(|error| vec![error]);
        let (entry, definition) = match &origin {
            Origin::Bundled(bundle) => (cache.entry(bundle.name.as_bytes(), bundle.key()), None),
            Origin::Folder(folder) => {
                let (definition, place) = (read()?, std::path::absolute(folder));
                let identity = place.as_deref().unwrap_or(folder).as_os_str().as_encoded_bytes();
                (cache.entry(identity, definition.key), Some(definition))
            }
        };
        if let Some(compiled) = entry.as_ref().ok().and_then(|entry| entry.read()) {
            return Ok(Self { origin, compiled, stored: None });
        }
        let compiled = definition.map_or_else(read, Ok)?.compile(sources)?;
        let stored = Some(entry.and_then(|entry| entry.write(&compiled)));
        Ok(Self { origin, compiled, stored })
    }

    /// Its manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.compiled.manifest
    }

    /// How writing it to the cache went; `None` if it came from there.
    pub fn stored(&self) -> Option<&io::Result<()>> {
        self.stored.as_ref()
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn parse(&self, sources: &Sources, file: FileId) -> Result<Document, Diagnostics> {
        Ok(Document { file, matches: self.compiled.grammar.parse(sources, file)? })
    }
}

impl Language for GrammarLanguage {
    fn outline(&self, sources: &Sources, file: FileId) -> Result<String, Diagnostics> {
        Ok(self.parse(sources, file)?.matches.to_string())
    }

    fn past(
        &self,
        sources: &mut Sources,
        file: FileId,
        folders: &[PathBuf],
    ) -> Result<Tree, Diagnostics> {
        let document = self.parse(sources, file)?;
        let program = Path::new(sources.name(file)).to_owned();
        self.compiled.transform.run(&document, &mut Modules::new(self, sources, folders, program))
    }
}
