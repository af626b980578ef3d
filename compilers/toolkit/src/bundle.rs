//! A language's folder, embedded in the binary.

use xxhash_rust::const_xxh3::xxh3_64_with_seed as hash;

/// The files of a bundled language. [`bundle!`](crate::bundle!) makes one.
#[derive(Debug)]
pub struct Bundle {
    /// The manifest's name, repeated so that choosing a language reads no manifest.
    pub name: &'static str,
    /// The manifest's extension, likewise.
    pub extension: &'static str,
    files: &'static [(&'static str, &'static str)],
    key: u64,
}

impl Bundle {
    /// A bundle of `files`, each a path and a text. In a `static`, the compiler works out its key.
    pub const fn new(
        name: &'static str,
        extension: &'static str,
        files: &'static [(&'static str, &'static str)],
    ) -> Self {
        let (mut key, mut at) = (0, 0);
        while at < files.len() {
            key = hash(files[at].1.as_bytes(), key);
            at += 1;
        }
        Self { name, extension, files, key }
    }

    /// The text of the file at `path` within the language's folder.
    pub fn file(&self, path: &str) -> Option<&'static str> {
        self.files.iter().find(|(known, _)| *known == path).map(|&(_, text)| text)
    }

    pub(crate) fn key(&self) -> u64 {
        self.key
    }
}

/// Embeds the files of a language, whose folder is the calling crate's, as a [`Bundle`].
#[macro_export]
macro_rules! bundle {
    (name: $name:literal, extension: $extension:literal, files: [$($path:literal),* $(,)?] $(,)?) => {
        $crate::Bundle::new($name, $extension, &[
            $(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path))),)*
        ])
    };
}
