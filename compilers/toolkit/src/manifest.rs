//! `language.toml`, which names a language's parts.

use pct_source::{Diagnostic, FileId, Sources, Span, error};
use serde::{Deserialize, Serialize};

/// The name of the manifest in a language's folder.
pub const MANIFEST: &str = "language.toml";

/// A language's manifest. Its paths are relative to the language's folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The language's name.
    pub name: String,
    /// One line about it.
    #[serde(default)]
    pub description: String,
    /// The extension of its programs and modules, without the dot.
    pub extension: String,
    /// Its `.pg` file.
    pub grammar: String,
    /// Its `.tg` file.
    pub transform: String,
    /// The folder of the modules that come with it.
    pub library: Option<String>,
}

impl Manifest {
    /// Reads the manifest in `file`.
    pub fn parse(sources: &Sources, file: FileId) -> Result<Self, Diagnostic> {
        toml::from_str(sources.text(file)).map_err(|fault| {
            let span = Span::new(file, fault.span().unwrap_or(0..0));
            error(span, "this manifest is not valid", fault.message())
        })
    }
}
