//! What a language is, and how its programs pass through the stages.
//!
//! To the stages a language is anything that implements [`Language`]. Most are a
//! [`GrammarLanguage`]: a folder with a [`Manifest`], a grammar, a transform and a library, read
//! from the disk or from a [`Bundle`] inside the binary, and compiled once into the [`Cache`].
//! `docs/languages.md` is the reference.
#![forbid(unsafe_code)]

mod bundle;
mod cache;
mod catalog;
mod grammar_language;
mod manifest;
mod modules;
mod stage;

pub use bundle::Bundle;
pub use cache::Cache;
pub use catalog::Catalog;
pub use grammar_language::{GrammarLanguage, Origin};
pub use manifest::{MANIFEST, Manifest};
pub use stage::{Job, Language, Target};
