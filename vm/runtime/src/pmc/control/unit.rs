//! Compilers, and the PackfileViews of the units that they make.

use std::path::PathBuf;

use pct_bytecode::{Bank, Operand, SubHeader, write_pbc};
use pct_heap::{Object, Text, Value};

use crate::binding::Values;
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{self, Callee, Method, Type, Vtable, array};
use crate::program::Purpose;
use crate::strings;
use crate::vm::Vm;

/// A view's fields: the number of its unit or null, its path, and a hash of the tags that have been run.
const UNIT: usize = 0;
const PATH: usize = 1;
const INITIALIZED: usize = 2;

fn view(vm: &Vm, unit: Option<usize>) -> Result<Object<'_>> {
    let unit = unit.map_or(Value::NULL, |unit| Value::small(unit as u32));
    Ok(vm.heap.record(Type::PackfileView as u16, &[unit, Value::NULL, Hash::new(vm)?.into()])?)
}

/// The view of the unit of this number, which is always the same PMC.
pub(crate) fn view_of_unit(vm: &Vm, unit: usize) -> Result<Value<'_>> {
    if let Some(made) = vm.control.views.borrow().get(&unit) {
        return Ok(made.get(&vm.heap));
    }
    let made = Value::from(view(vm, Some(unit))?);
    vm.control.views.borrow_mut().insert(unit, vm.heap.hold(made));
    Ok(made)
}

pub(super) fn view_of(vm: &Vm, routine: u32) -> Result<Value<'_>> {
    view_of_unit(vm, vm.program.routine(routine).unit)
}

/// Has the run loop compile or read `bytes`, as a file called `path`, and load the result.
fn load(vm: &Vm, path: PathBuf, bytes: Vec<u8>) -> Result<Value<'_>> {
    vm.request(move |vm| {
        let (packfile, unit) = (vm.program.compile(&path, &bytes)?, vm.program.unit_count());
        vm.load(packfile, Purpose::Inspection)?;
        Ok(vm.heap.hold(view_of_unit(vm, unit)?))
    })
}

fn read<'v>(vm: &'v Vm, path: Datum<'v>) -> Result<Value<'v>> {
    let name = path.to_text(vm)?;
    let bytes = std::fs::read(name.to_string())
        .map_err(|cause| error!(PioError: "cannot read {name}: {cause}"))?;
    let loaded = load(vm, name.to_string().into(), bytes)?;
    loaded.object().inspect(|view| view.set_field(&vm.heap, PATH, name.into()));
    Ok(loaded)
}

/// The hash of compilers by name, which starts with the built-in ones.
pub(super) fn compilers(vm: &Vm) -> Result<Value<'_>> {
    if vm.control.compilers.get().is_none() {
        let all = Hash::new(vm)?;
        for name in ["PIR", "PASM"] {
            let name = strings::ascii(vm, name)?;
            all.insert(vm, name, vm.heap.record(Type::IMCCompiler as u16, &[name.into()])?.into())?;
        }
        return Ok(vm.control.compilers.get_or_init(|| vm.heap.hold(all.into())).get(&vm.heap));
    }
    Ok(vm.control.compilers.get().map_or(Value::NULL, |all| all.get(&vm.heap)))
}

pub(crate) fn compiler<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    crate::ops::aggregate::get(vm, compilers(vm)?, name.into(), Bank::P)?
        .map_or(Ok(Value::NULL), |found| found.to_pmc(vm))
}

pub(crate) fn register<'v>(vm: &'v Vm, name: Text<'v>, compiler: Value<'v>) -> Result<()> {
    crate::ops::aggregate::set(vm, compilers(vm)?, name.into(), compiler.into())
}

/// `load_bytecode` with a result: runs nothing but the `:immediate` subs.
pub(crate) fn open_library<'v>(vm: &'v Vm, name: Text<'v>) -> Result<Value<'v>> {
    let name = name.to_string();
    vm.request(move |vm| {
        vm.load_library(&name, Purpose::Inspection)
            .and_then(|unit| Ok(vm.heap.hold(view_of_unit(vm, unit)?)))
    })
}

pub(crate) fn load_language<'v>(vm: &'v Vm, name: Text<'v>) -> Result<()> {
    let path = format!("{name}/{name}.pbc");
    vm.request(move |vm| {
        vm.load_library(&path, Purpose::Library).map(|_| vm.heap.hold(Value::NULL))
    })
    .map(drop)
}

fn compile<'v>(vm: &'v Vm, this: Value<'v>, values: Values<'v>) -> Result<Values<'v>> {
    let source = values
        .positional
        .first()
        .ok_or_else(|| error!("too few positional arguments: the source is missing"))?;
    let is_pasm = Datum::Pmc(this).to_text(vm)?.to_string() == "PASM";
    let path = format!("EVAL_{}.{}", vm.program.unit_count(), if is_pasm { "pasm" } else { "pir" });
    let text = source.to_text(vm)?.to_string();
    Ok(Values::from_iter([load(vm, path.into(), text.into_bytes())?.into()]))
}

/// The assembler for one dialect, whose name is its field.
pub(crate) struct Compiler;

impl Vtable for Compiler {
    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[
            ("compile", Method::General(compile)),
            (
                "compile_file",
                Method::Leaf(|vm, _, arguments| {
                    Ok(Some(read(vm, exactly::<1>(arguments)?[0])?.into()))
                }),
            ),
        ]
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Datum::Pmc(this.field(0)).to_text(vm).map(Some)
    }

    fn invoke<'v>(
        &self,
        _: &'v Vm,
        this: Object<'v>,
        arguments: &mut Values<'v>,
    ) -> Reply<Callee<'v>> {
        arguments.positional.insert(0, Value::from(this).into());
        Ok(Some(Callee::Native(Method::General(compile))))
    }
}

fn record(this: Value<'_>) -> Result<Object<'_>> {
    pmc::resolve(this)
        .filter(|this| Type::of(*this) == Type::PackfileView)
        .ok_or_else(|| error!("the invocant is not a PackfileView"))
}

fn unit_of(this: Value<'_>) -> Result<usize> {
    record(this)?
        .field(UNIT)
        .as_small()
        .map(|unit| unit as usize)
        .ok_or_else(|| error!(MalformedPackfile: "the PackfileView is empty"))
}

/// Each sub of the view, with its header.
fn subs<'v>(vm: &'v Vm, this: Value<'v>) -> Result<Vec<(Value<'v>, &'v SubHeader)>> {
    let routines = record(this)?
        .field(UNIT)
        .as_small()
        .map_or(0..0, |unit| vm.program.routines_of(unit as usize));
    Ok(routines
        .map(|routine| (vm.program.sub(&vm.heap, routine), vm.program.header(routine)))
        .collect())
}

fn tags(header: &SubHeader) -> impl Iterator<Item = &str> {
    let implied = [(header.flags.load, "load"), (header.flags.init, "init")]
        .into_iter()
        .filter(|(set, _)| *set)
        .map(|(_, tag)| tag);
    implied.chain(header.tags.iter().map(String::as_str))
}

fn tagged<'v>(vm: &'v Vm, this: Value<'v>, tag: &str) -> Result<Vec<Datum<'v>>> {
    Ok(subs(vm, this)?
        .into_iter()
        .filter(|(_, header)| tags(header).any(|each| each == tag))
        .map(|(sub, _)| sub.into())
        .collect())
}

fn tag<'v>(vm: &'v Vm, arguments: &[Datum<'v>]) -> Result<String> {
    Ok(exactly::<1>(arguments)?[0].to_text(vm)?.to_string())
}

fn all_tags<'v>(vm: &'v Vm, this: Value<'v>) -> Result<Vec<&'v str>> {
    let all: std::collections::BTreeSet<&str> =
        subs(vm, this)?.into_iter().flat_map(|(_, header)| tags(header)).collect();
    Ok(all.into_iter().collect())
}

/// The unit's constants of `bank`, each once, in the order of the code.
fn constants<'v>(vm: &'v Vm, this: Value<'v>, bank: Bank) -> Result<Vec<Datum<'v>>> {
    if bank == Bank::P {
        return Ok(subs(vm, this)?.into_iter().map(|(sub, _)| sub.into()).collect());
    }
    let (mut found, mut seen) = (Vec::new(), foldhash::HashSet::default());
    for routine in vm.program.routines_of(unit_of(this)?) {
        let body = vm.program.body(routine)?;
        let operands = body.code.iter().flat_map(|each| {
            each.operands.iter().chain(each.arguments.iter().map(|argument| &argument.value))
        });
        for operand in operands.filter(|operand| operand.bank() == Some(bank)) {
            match operand {
                Operand::Num(num) if seen.insert(format!("{num:?}")) => {
                    found.push(Datum::from(*num))
                }
                Operand::Str(text) if seen.insert(text.chars.to_string()) => {
                    found.push(strings::encoded(vm, text.encoding, &text.chars)?.into())
                }
                _ => {}
            }
        }
    }
    Ok(found)
}

fn serialize<'v>(vm: &'v Vm, this: Value<'v>) -> Result<Vec<u8>> {
    vm.program
        .packfile(unit_of(this)?)
        .unpack()
        .map(|unit| write_pbc(&unit))
        .map_err(|cause| error!(MalformedPackfile: "{cause}"))
}

fn adopt<'v>(vm: &'v Vm, this: Value<'v>, loaded: Value<'v>) -> Result<Option<Datum<'v>>> {
    let (this, loaded) = (record(this)?, record(loaded)?);
    [UNIT, PATH].into_iter().for_each(|field| this.set_field(&vm.heap, field, loaded.field(field)));
    Ok(None)
}

fn initialized(this: Value<'_>) -> Result<Hash<'_>> {
    Ok(record(this)?
        .field(INITIALIZED)
        .object()
        .and_then(Hash::of)
        .expect("a view has a hash of tags"))
}

fn main_sub<'v>(vm: &'v Vm, this: Value<'v>) -> Result<Value<'v>> {
    let subs = subs(vm, this)?;
    Ok(subs
        .iter()
        .find(|(_, header)| header.flags.main)
        .or(subs.first())
        .map_or(Value::NULL, |&(sub, _)| sub))
}

const METHODS: &[(&str, Method)] = &[
    ("main_sub", Method::Leaf(|vm, this, _| Ok(Some(main_sub(vm, this)?.into())))),
    (
        "first_sub_in_const_table",
        Method::Leaf(|vm, this, _| Ok(subs(vm, this)?.first().map(|&(sub, _)| sub.into()))),
    ),
    (
        "all_subs",
        Method::Leaf(|vm, this, _| {
            Ok(Some(array::of_pmcs(vm, constants(vm, this, Bank::P)?.into_iter())?.into()))
        }),
    ),
    (
        "subs_by_tag",
        Method::Leaf(|vm, this, arguments| {
            Ok(Some(
                array::of_pmcs(vm, tagged(vm, this, &tag(vm, arguments)?)?.into_iter())?.into(),
            ))
        }),
    ),
    (
        "single_sub_by_tag",
        Method::Leaf(|vm, this, arguments| {
            Ok(tagged(vm, this, &tag(vm, arguments)?)?.first().copied())
        }),
    ),
    (
        "all_tags",
        Method::Leaf(|vm, this, _| {
            Ok(Some(
                array::of_strings(
                    vm,
                    all_tags(vm, this)?.into_iter().map(|tag| strings::new(vm, tag)),
                )?
                .into(),
            ))
        }),
    ),
    (
        "all_tagged_pmcs",
        Method::Leaf(|vm, this, _| {
            let all = Hash::new(vm)?;
            for tag in all_tags(vm, this)? {
                all.insert(
                    vm,
                    strings::new(vm, tag)?,
                    array::of_pmcs(vm, tagged(vm, this, tag)?.into_iter())?,
                )?;
            }
            Ok(Some(Value::from(all).into()))
        }),
    ),
    (
        "trigger",
        Method::Leaf(|vm, this, arguments| {
            let subs = tagged(vm, this, &tag(vm, arguments)?)?;
            vm.each(subs.into_iter(), |sub| vm.ask(sub.to_pmc(vm)?, Values::default()).map(drop))
                .map(|_| None)
        }),
    ),
    (
        "mark_initialized",
        Method::Leaf(|vm, this, arguments| {
            initialized(this)?
                .insert(vm, strings::new(vm, &tag(vm, arguments)?)?, this)
                .map(|()| None)
        }),
    ),
    (
        "is_initialized",
        Method::Leaf(|vm, this, arguments| {
            Ok(Some(
                initialized(this)?.get(strings::new(vm, &tag(vm, arguments)?)?).is_some().into(),
            ))
        }),
    ),
    (
        "constant_counts",
        Method::Leaf(|vm, this, _| {
            let counts = [Bank::N, Bank::S, Bank::P]
                .map(|bank| constants(vm, this, bank).map(|all| Datum::Int(all.len() as i64)));
            Ok(Some(
                array::of_pmcs(vm, counts.into_iter().collect::<Result<Vec<_>>>()?.into_iter())?
                    .into(),
            ))
        }),
    ),
    (
        "serialize",
        Method::Leaf(|vm, this, _| {
            Ok(Some(
                strings::narrow(vm, pct_bytecode::Encoding::Binary, &serialize(vm, this)?)?.into(),
            ))
        }),
    ),
    (
        "serialized_size",
        Method::Leaf(|vm, this, _| Ok(Some(Datum::Int(serialize(vm, this)?.len() as i64)))),
    ),
    (
        "deserialize",
        Method::Leaf(|vm, this, arguments| {
            let bytes = strings::bytes(exactly::<1>(arguments)?[0].to_text(vm)?).into_owned();
            adopt(vm, this, load(vm, "a string.pbc".into(), bytes)?)
        }),
    ),
    (
        "read_from_file",
        Method::Leaf(|vm, this, arguments| adopt(vm, this, read(vm, exactly::<1>(arguments)?[0])?)),
    ),
    (
        "write_to_file",
        Method::Leaf(|vm, this, arguments| {
            let path = tag(vm, arguments)?;
            std::fs::write(&path, serialize(vm, this)?)
                .map(|()| None)
                .map_err(|cause| error!(PioError: "cannot write {path}: {cause}"))
        }),
    ),
];

pub(crate) struct PackfileView;

impl Vtable for PackfileView {
    fn instantiate<'v>(&self, vm: &'v Vm, _: Type) -> Reply<Object<'v>> {
        view(vm, None).map(Some)
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        METHODS
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!this.field(UNIT).is_null()))
    }

    fn get_string<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        Ok(if let Datum::Str(path) = Datum::from_field(Bank::S, this.field(PATH)) {
            Some(path)
        } else {
            None
        })
    }

    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        this.set_field(&vm.heap, PATH, value.to_text(vm)?.into());
        Ok(Some(()))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        let (place, all) =
            (usize::try_from(key.to_int(vm)?).ok(), constants(vm, this.into(), want)?);
        place
            .and_then(|place| all.get(place).copied())
            .map(Some)
            .ok_or_else(|| error!(OutOfBounds: "index out of bounds"))
    }

    fn invoke<'v>(&self, vm: &'v Vm, this: Object<'v>, _: &mut Values<'v>) -> Reply<Callee<'v>> {
        Ok(Some(Callee::Pmc(main_sub(vm, this.into())?)))
    }
}
