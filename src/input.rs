//! The four kinds of file that the VM takes, and how each becomes bytecode.

use std::path::{Path, PathBuf};

use pct_bytecode::{Packfile, is_pbc};
use pct_pir::{Dialect, Level};
use pct_runtime::Loader;
use pct_source::{Diagnostic, Diagnostics, Sources, Style};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// PIR or PASM.
    Assembly(Dialect),
    /// PAST, in its text form.
    Past,
    /// Bytecode.
    Pbc,
}

impl Format {
    /// The format that the extension of `path` names, if it names one.
    pub fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pir" => Self::Assembly(Dialect::Pir),
            "pasm" => Self::Assembly(Dialect::Pasm),
            "past" => Self::Past,
            "pbc" => Self::Pbc,
            _ => return None,
        })
    }
}

/// Compiles files for the VM.
#[derive(Clone, Debug, Default)]
pub struct Compilers {
    /// Where `.include` looks.
    pub include_paths: Vec<PathBuf>,
    /// How hard to optimize.
    pub optimize: Level,
}

impl Compilers {
    /// The bytecode of the file at `path`, whose contents are `bytes`. Without a `format`, bytecode
    /// is known by its signature and the rest by its extension, which defaults to PIR.
    pub fn packfile(
        &self,
        sources: &mut Sources,
        path: &Path,
        bytes: &[u8],
        format: Option<Format>,
    ) -> Result<Packfile, Diagnostics> {
        let name = path.display().to_string();
        let format =
            format.or(is_pbc(bytes).then_some(Format::Pbc)).or_else(|| Format::of_path(path));
        let dialect = match format.unwrap_or(Format::Assembly(Dialect::Pir)) {
            Format::Pbc => {
                return Packfile::read(bytes).map_err(|cause| {
                    vec![Diagnostic::error().with_message(format!("{name}: {cause}"))]
                });
            }
            Format::Assembly(dialect) => Some(dialect),
            Format::Past => None,
        };
        let bytes = if dialect.is_some() { pct_pir::escape_raw_bytes(bytes) } else { bytes.into() };
        let file = sources.add_bytes(&name, &bytes).map_err(|error| vec![error])?;
        let unit = match dialect {
            Some(dialect) => pct_pir::assemble(
                sources,
                file,
                &pct_pir::Options {
                    dialect,
                    include_paths: self.include_paths.clone(),
                    optimize: self.optimize,
                },
            ),
            None => pct_past::compile_text(sources, file).map(|mut unit| {
                if self.optimize > Level::None {
                    pct_pir::optimize(&mut unit, self.optimize);
                }
                unit
            }),
        };
        unit.map(Packfile::from)
    }
}

impl Loader for Compilers {
    fn compile(&mut self, path: &Path, bytes: &[u8]) -> Result<Packfile, String> {
        let mut sources = Sources::default();
        self.packfile(&mut sources, path, bytes, None).map_err(|errors| {
            let drawn = errors.iter().map(|error| pct_source::render(&sources, error, Style::Full));
            format!("it does not compile\n{}", drawn.collect::<String>())
        })
    }
}
