//! Chooses a program's language.

use std::path::Path;

use pct_source::{Diagnostic, Sources};

use crate::{Bundle, MANIFEST, Origin};

/// The languages that are bundled in a binary.
#[derive(Clone, Copy, Debug)]
pub struct Catalog(pub &'static [&'static Bundle]);

impl Catalog {
    /// The bundled language called `name`, or else the language in the folder `name`.
    pub fn named(self, name: &Path) -> Result<Origin, Diagnostic> {
        if let Some(bundle) = self.0.iter().find(|bundle| name.as_os_str() == bundle.name) {
            return Ok(Origin::Bundled(bundle));
        }
        if name.join(MANIFEST).is_file() {
            return Ok(Origin::Folder(name.to_owned()));
        }
        Err(self.refusal(format!("there is no language `{}`", name.display())))
    }

    /// The language that has `program`'s extension: a bundled one, or else that of the nearest
    /// manifest in the folders above the program.
    pub fn for_program(self, program: &Path, sources: &mut Sources) -> Result<Origin, Diagnostic> {
        let extension = program.extension().unwrap_or_default();
        if let Some(bundle) = self.0.iter().find(|bundle| extension == bundle.extension) {
            return Ok(Origin::Bundled(bundle));
        }
        let whole = program.canonicalize().unwrap_or_else(|_| program.to_owned());
        if let Some(folder) = whole.ancestors().skip(1).find(|it| it.join(MANIFEST).is_file()) {
            let origin = Origin::Folder(folder.to_owned());
            if *extension == *origin.manifest(sources)?.extension {
                return Ok(origin);
            }
        }
        Err(self.refusal(format!("cannot tell the language of {}", program.display())))
    }

    fn refusal(self, message: String) -> Diagnostic {
        let names: Vec<_> = self.0.iter().map(|bundle| bundle.name).collect();
        let choices = format!("{}, or a folder that holds {MANIFEST}", names.join(", "));
        Diagnostic::error().with_message(format!("{message}; --lang takes {choices}"))
    }
}
