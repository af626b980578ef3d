//! The stages from source to bytecode. A language supplies those up to PAST.

use std::path::PathBuf;

use pct_bytecode::{Unit, write_pbc};
use pct_past::Tree;
use pct_pir::{Dialect, disassemble};
use pct_source::{Diagnostics, FileId, Sources};

/// A front end.
pub trait Language {
    /// An outline of the syntax of `file`, for people to read.
    fn outline(&self, sources: &Sources, file: FileId) -> Result<String, Diagnostics>;

    /// The `(unit …)` that `file` means. Modules that it imports are added to `sources`, from the
    /// language's own library or else from `folders`.
    fn past(
        &self,
        sources: &mut Sources,
        file: FileId,
        folders: &[PathBuf],
    ) -> Result<Tree, Diagnostics>;
}

/// A stage at which compiling can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The tree of matches.
    Parse,
    /// PAST's text form, before it is checked.
    Past,
    /// PIR, before registers are allocated.
    Pir,
    /// Assembly.
    Pasm,
    /// Bytecode.
    Pbc,
}

impl Target {
    /// The stages in order.
    pub const ALL: [Self; 5] = [Self::Parse, Self::Past, Self::Pir, Self::Pasm, Self::Pbc];

    /// Its name, which is also the extension of its files.
    pub fn name(self) -> &'static str {
        ["parse", "past", "pir", "pasm", "pbc"][self as usize]
    }

    /// The stage called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }
}

/// One program to compile.
pub struct Job<'a> {
    /// Its language.
    pub language: &'a dyn Language,
    /// Its main file.
    pub file: FileId,
    /// Where its modules are looked for.
    pub folders: &'a [PathBuf],
}

impl Job<'_> {
    /// Compiles the program to a unit that is ready to run.
    pub fn compile(&self, sources: &mut Sources) -> Result<Unit, Diagnostics> {
        let tree = self.past(sources)?;
        pct_past::compile(sources, &tree)
    }

    /// Compiles the program as far as `target`, and gives that stage's file.
    pub fn output(&self, sources: &mut Sources, target: Target) -> Result<Vec<u8>, Diagnostics> {
        let text = match target {
            Target::Parse => self.language.outline(sources, self.file)?,
            Target::Past => pct_past::print(&self.past(sources)?).map_err(|error| vec![error])?,
            Target::Pir => {
                let tree = self.past(sources)?;
                disassemble(&pct_past::lower(sources, &tree)?, Dialect::Pir)
            }
            Target::Pasm => disassemble(&self.compile(sources)?, Dialect::Pasm),
            Target::Pbc => return Ok(write_pbc(&self.compile(sources)?)),
        };
        Ok(text.into_bytes())
    }

    fn past(&self, sources: &mut Sources) -> Result<Tree, Diagnostics> {
        self.language.past(sources, self.file, self.folders)
    }
}
