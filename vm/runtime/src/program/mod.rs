//! Loading: turns units into routines, namespaces and constants, and runs their start-up subs.

mod install;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use pct_bytecode::{Operand, Packfile, SubFlags, SubHeader};
use pct_heap::{Handle, Heap, Value, Word};

use crate::Loader;
use crate::binding::Values;
use crate::engine::Code;
use crate::error::Result;
use crate::pmc::Type;
use crate::strings;
use crate::vm::{Vm, vector};

/// The libraries that come with the VM, by name without an extension.
const BUILT_IN: [(&str, &str); 1] = [("config", include_str!("config.pir"))];

/// All the code that has been loaded.
pub(crate) struct Program {
    units: Vec<Unit>,
    routines: Vec<Routine>,

    library_paths: Vec<PathBuf>,
    loader: Option<Box<dyn Loader>>,
    /// The unit of each file that has been loaded, and whether its `:load` subs have run.
    libraries: foldhash::HashMap<PathBuf, (usize, bool)>,
}

pub(crate) struct Unit {
    pub(crate) packfile: Packfile,
    /// What each [`Operand::Sub`] stands for, and then each static.
    objects: Handle,
    first_routine: u32,
}

/// A sub of a loaded unit.
pub(crate) struct Routine {
    pub(crate) unit: usize,
    pub(crate) namespace: Handle,
    /// The top namespace of its language.
    pub(crate) language: Handle,
    /// Its code, from its first call on.
    pub(crate) code: OnceCell<Box<Code>>,
}

/// Why a unit is loaded, which decides the subs that run at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Program,
    Library,
    /// None but the `:immediate` ones.
    Inspection,
}

impl Program {
    pub(crate) fn new(library_paths: Vec<PathBuf>, loader: Option<Box<dyn Loader>>) -> Self {
        Self {
            units: Vec::new(),
            routines: Vec::new(),

            library_paths,
            loader,
            libraries: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn routine(&self, routine: u32) -> &Routine {
        &self.routines[routine as usize]
    }

    /// The code of a routine that has been called.
    #[inline]
    pub(crate) fn code(&self, routine: u32) -> &Code {
        self.routine(routine).code.get().expect("a routine that has been called is decoded")
    }

    /// The unit that `routine` is in, and its index there.
    pub(crate) fn home(&self, routine: u32) -> (&Unit, usize) {
        let unit = &self.units[self.routine(routine).unit];
        (unit, (routine - unit.first_routine) as usize)
    }

    pub(crate) fn header(&self, routine: u32) -> &SubHeader {
        let (unit, index) = self.home(routine);
        &unit.packfile.outline().subs[index].header
    }

    /// The verified code of `routine`, whether or not it has been called.
    pub(crate) fn body(&self, routine: u32) -> Result<std::sync::Arc<pct_bytecode::Body>> {
        let (unit, index) = self.home(routine);
        match self.routine(routine).code.get() {
            Some(code) => Ok(code.body()),
            None => unit.packfile.body(index).map_err(|cause| error!(MalformedPackfile: "{cause}")),
        }
    }

    /// The constant that stands for `routine`.
    pub(crate) fn sub<'h>(&self, heap: &'h Heap, routine: u32) -> Value<'h> {
        let (unit, index) = self.home(routine);
        unit.object(heap, index)
    }

    /// The sub that `routine` is written inside.
    pub(crate) fn outer_sub<'h>(&self, heap: &'h Heap, routine: u32) -> Option<Value<'h>> {
        self.header(routine).outer.map(|outer| self.home(routine).0.object(heap, outer as usize))
    }

    pub(crate) fn unit_count(&self) -> usize {
        self.units.len()
    }

    pub(crate) fn packfile(&self, unit: usize) -> &Packfile {
        &self.units[unit].packfile
    }

    pub(crate) fn routines_of(&self, unit: usize) -> std::ops::Range<u32> {
        let first = self.units[unit].first_routine;
        first..first + self.packfile(unit).outline().subs.len() as u32
    }

    /// The bytecode of a file, which is compiled if it is source.
    pub(crate) fn compile(&mut self, path: &Path, bytes: &[u8]) -> Result<Packfile> {
        match &mut self.loader {
            Some(loader) if !pct_bytecode::is_pbc(bytes) => loader
                .compile(path, bytes)
                .map_err(|cause| error!(SyntaxError: "cannot load {}: {cause}", path.display())),
            _ => Packfile::read(bytes).map_err(
                |cause| error!(MalformedPackfile: "cannot load {}: {cause}", path.display()),
            ),
        }
    }

    /// Where the library `name` is. Without its bytecode, its source will do.
    fn find_library(&self, name: &Path) -> Option<PathBuf> {
        let is_source = name.extension().is_some_and(|extension| extension != "pbc");
        let stand_ins = ["pbc", "pir"].map(|extension| name.with_extension(extension));
        let names =
            [name].into_iter().chain(stand_ins.iter().map(PathBuf::as_path).filter(|_| !is_source));
        let folders = || self.library_paths.iter().map(PathBuf::as_path).chain([Path::new("")]);
        names
            .flat_map(|name| folders().map(move |folder| folder.join(name)))
            .find(|path| path.is_file())
    }
}

impl Unit {
    /// The bits of a constant or a static, which stay good for as long as the VM lives.
    pub(crate) fn constant(&self, vm: &Vm, operand: &Operand) -> Result<u64> {
        let text = |literal: &pct_bytecode::Literal| {
            strings::encoded(vm, literal.encoding, &literal.chars).map(Value::from)
        };
        let value = match operand {
            Operand::Int(int) => return Ok(int.bits()),
            Operand::Num(num) => return Ok(num.bits()),
            Operand::Str(literal) => text(literal)?,
            Operand::Path(names) if names.is_empty() => {
                vm.heap.record(Type::Key as u16, &[Value::NULL])?.into()
            }
            Operand::Path(names) => vm
                .heap
                .record(Type::Key as u16, &names.iter().map(text).collect::<Result<Vec<_>>>()?)?
                .into(),
            Operand::Sub(index) => self.object(&vm.heap, *index as usize),
            Operand::Static(index) => {
                self.object(&vm.heap, self.packfile.outline().subs.len() + *index as usize)
            }
            Operand::Register(_) | Operand::Label(_) => unreachable!("not a constant"),
        };
        Ok(vm.keep(value)?.bits())
    }

    fn object<'h>(&self, heap: &'h Heap, index: usize) -> Value<'h> {
        vector(self.objects.get(heap)).get(index).unwrap_or_default()
    }
}

impl Vm {
    /// Loads a unit and runs its start-up subs. Gives its entry point, if it has any subs.
    pub(crate) fn load(&mut self, packfile: Packfile, purpose: Purpose) -> Result<Option<Handle>> {
        let flags: Vec<SubFlags> =
            packfile.outline().subs.iter().map(|sub| sub.header.flags).collect();
        let objects = self.install(packfile)?;
        let subs = |wanted: fn(&SubFlags) -> bool| {
            flags.iter().enumerate().filter(move |(_, flags)| wanted(flags)).map(|(index, _)| index)
        };
        let hold_sub = |vm: &Vm, index| {
            vm.heap.hold(vector(objects.get(&vm.heap)).get(index).unwrap_or_default())
        };
        let start_up: Vec<usize> = match purpose {
            Purpose::Program => {
                subs(|flags| flags.postcomp).chain(subs(|flags| flags.init)).collect()
            }
            Purpose::Inspection => Vec::new(),
            Purpose::Library => subs(|flags| flags.load).collect(),
        };
        let start_up: Vec<Handle> =
            start_up.into_iter().map(|index| hold_sub(self, index)).collect();
        let entry = subs(|flags| flags.main)
            .next()
            .or(subs(|_| true).next())
            .map(|index| hold_sub(self, index));
        for index in subs(|flags| flags.immediate) {
            let sub = hold_sub(self, index);
            self.call(
                |vm| Ok((sub.get(&vm.heap), Values::default())),
                |vm, results| {
                    if let Some(result) = results.positional.first() {
                        vector(objects.get(&vm.heap)).set(&vm.heap, index, result.to_pmc(vm)?);
                    }
                    Ok(())
                },
            )?;
        }
        for sub in start_up {
            self.call(|vm| Ok((sub.get(&vm.heap), Values::default())), |_, _| Ok(()))?;
        }
        Ok(entry)
    }

    /// Finds the library `name` on the search path, loads it unless that has been done, and gives
    /// its unit.
    pub(crate) fn load_library(&mut self, name: &str, purpose: Purpose) -> Result<usize> {
        if name.is_empty() {
            return Err(error!(LibraryError: "\"load_bytecode\" was given no file name"));
        } else if Path::new(name).is_dir() && self.program.find_library(Path::new(name)).is_none() {
            return Err(error!(LibraryError: "cannot load bytecode: '{name}' is a directory"));
        }
        let built_in =
            BUILT_IN.iter().find(|(stem, _)| Path::new(name).with_extension("") == Path::new(stem));
        let (path, identity) = match built_in {
            Some((stem, _)) => (Path::new(stem).with_extension("pir"), PathBuf::from(stem)),
            None => {
                let path = self.program.find_library(Path::new(name));
                let path = path.ok_or_else(|| error!(LibraryError: "\"load_bytecode\" couldn't find file '{name}'; name its folder with -L"))?;
                // A library is the same one whether it is asked for as source or as bytecode.
                let identity =
                    path.canonicalize().unwrap_or_else(|_| path.clone()).with_extension("");
                (path, identity)
            }
        };
        let runs = purpose == Purpose::Library;
        if let Some((unit, has_run)) = self.program.libraries.get_mut(&identity) {
            let (unit, is_due) = (*unit, runs && !*has_run);
            *has_run |= runs;
            for routine in self.program.routines_of(unit).filter(|_| is_due) {
                if self.program.header(routine).flags.load {
                    self.call(
                        |vm| Ok((vm.program.sub(&vm.heap, routine), Values::default())),
                        |_, _| Ok(()),
                    )?;
                }
            }
            return Ok(unit);
        }
        let bytes = built_in
            .map_or_else(|| std::fs::read(&path), |(_, source)| Ok(source.as_bytes().to_vec()));
        let bytes = bytes
            .map_err(|cause| error!(LibraryError: "cannot read {}: {cause}", path.display()))?;
        let (packfile, unit) = (self.program.compile(&path, &bytes)?, self.program.unit_count());
        self.program.libraries.insert(identity, (unit, runs));
        self.load(packfile, purpose).map(|_| unit)
    }
}
