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

/// All the code that has been loaded.
pub(crate) struct Program {
    units: Vec<Unit>,
    routines: Vec<Routine>,
    /// The namespace whose children are the languages, once there is one.
    pub(crate) root: Option<Handle>,
    library_paths: Vec<PathBuf>,
    loader: Option<Box<dyn Loader>>,
    libraries: Vec<PathBuf>,
}

pub(crate) struct Unit {
    pub(crate) packfile: Packfile,
    /// What each [`Operand::Sub`] stands for, and then each static.
    objects: Handle,
    first_routine: u32,
}

/// A sub of a loaded unit.
pub(crate) struct Routine {
    unit: usize,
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
}

impl Program {
    pub(crate) fn new(library_paths: Vec<PathBuf>, loader: Option<Box<dyn Loader>>) -> Self {
        Self {
            units: Vec::new(),
            routines: Vec::new(),
            root: None,
            library_paths,
            loader,
            libraries: Vec::new(),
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
            Purpose::Library => subs(|flags| flags.load).collect(),
        };
        let start_up: Vec<Handle> =
            start_up.into_iter().map(|index| hold_sub(self, index)).collect();
        let entry = subs(|flags| flags.main)
            .next_back()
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

    /// Finds the library `name` on the search path, and loads it unless that has been done.
    pub(crate) fn load_library(&mut self, name: &str) -> Result<()> {
        let path = self.program.find_library(Path::new(name));
        let path = path.ok_or_else(|| {
            error!("\"load_bytecode\" couldn't find file '{name}'; name its folder with -L")
        })?;
        let unreadable = |cause| error!("cannot read {}: {cause}", path.display());
        let identity = path.canonicalize().map_err(unreadable)?;
        if self.program.libraries.contains(&identity) {
            return Ok(());
        }
        let bytes = std::fs::read(&path).map_err(unreadable)?;
        let packfile = match &mut self.program.loader {
            Some(loader) if !pct_bytecode::is_pbc(&bytes) => loader.compile(&path, &bytes),
            _ => Packfile::read(&bytes).map_err(|cause| cause.to_string()),
        };
        let packfile =
            packfile.map_err(|cause| error!("cannot load {}: {cause}", path.display()))?;
        self.program.libraries.push(identity);
        self.load(packfile, Purpose::Library).map(drop)
    }
}
