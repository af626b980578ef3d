//! The configuration hash: facts about this build and its platform, under Parrot's keys.
//!
//! Keys that describe a C compiler or an installation's folders are absent, and so read as empty.

use std::env::consts;
use std::ffi::{c_int, c_long, c_short};
use std::path::{MAIN_SEPARATOR_STR, Path};

use pct_heap::Value;

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::strings;
use crate::vm::Vm;

/// The release of Parrot whose programs run here. Programs compare with it to pick features.
const VERSION: [&str; 3] = ["8", "2", "0"];

/// The operating system, as Parrot spells it.
pub(crate) fn os_name() -> &'static str {
    match consts::OS {
        "macos" => "darwin",
        "windows" => "MSWin32",
        other => other,
    }
}

/// The processor's family, as Parrot spells it.
pub(crate) fn architecture() -> &'static str {
    match consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "i386",
        other => other,
    }
}

fn facts() -> Vec<(&'static str, String)> {
    let executable = std::env::current_exe().unwrap_or_default();
    let folder = executable.parent().unwrap_or(Path::new(".")).display();
    let flag = |holds: bool| u8::from(holds).to_string();
    let is_big_endian = cfg!(target_endian = "big");
    vec![
        ("VERSION", VERSION.join(".")),
        ("MAJOR", VERSION[0].into()),
        ("MINOR", VERSION[1].into()),
        ("PATCH", VERSION[2].into()),
        ("DEVEL", String::new()),
        ("pct_version", env!("CARGO_PKG_VERSION").into()),
        ("osname", os_name().into()),
        ("cpuarch", architecture().into()),
        ("archname", format!("{}-{}", consts::ARCH, os_name())),
        ("win32", if cfg!(windows) { flag(true) } else { String::new() }),
        ("slash", MAIN_SEPARATOR_STR.into()),
        ("exe", consts::EXE_SUFFIX.into()),
        ("load_ext", consts::DLL_SUFFIX.into()),
        ("share_ext", consts::DLL_SUFFIX.into()),
        ("tempdir", std::env::temp_dir().display().to_string()),
        ("build_dir", folder.to_string()),
        ("bindir", folder.to_string()),
        ("test_prog", "parrot".into()),
        ("bigendian", flag(is_big_endian)),
        ("byteorder", if is_big_endian { "87654321" } else { "12345678" }.into()),
        ("intvalsize", size_of::<i64>().to_string()),
        ("hugeintvalsize", size_of::<i64>().to_string()),
        ("intvalmax", i64::MAX.to_string()),
        ("intvalmin", i64::MIN.to_string()),
        ("numvalsize", size_of::<f64>().to_string()),
        ("nvsize", size_of::<f64>().to_string()),
        ("doublesize", size_of::<f64>().to_string()),
        ("floatsize", size_of::<f32>().to_string()),
        ("nv", "double".into()),
        ("ptrsize", size_of::<usize>().to_string()),
        ("shortsize", size_of::<c_short>().to_string()),
        ("intsize", size_of::<c_int>().to_string()),
        ("longsize", size_of::<c_long>().to_string()),
        ("gc_type", "GMS".into()),
        ("has_negative_zero", flag(true)),
        ("setenv", flag(true)),
        ("unsetenv", flag(true)),
        // Programs ask for these libraries to learn whether there are big numbers, Unicode and
        // compression. All three are built in.
        ("gmp", "define".into()),
        ("HAS_GMP", flag(true)),
        ("has_icu", flag(true)),
        ("has_zlib", flag(true)),
    ]
}

/// The one configuration hash, which is made when first wanted.
pub(crate) fn config(vm: &Vm) -> Result<Value<'_>> {
    if let Some(made) = vm.system.configuration.get() {
        return Ok(made.get(&vm.heap));
    }
    let hash = Hash::new(vm)?;
    for (key, fact) in facts() {
        let fact = Datum::Str(strings::new(vm, &fact)?).to_immutable(vm)?;
        let fact = vm.heap.record(crate::pmc::Type::String as u16, &[fact])?;
        hash.insert(vm, strings::ascii(vm, key)?, fact.into())?;
    }
    Value::from(hash).object().map_or(Ok(()), |hash| super::read_only::set(vm, hash, true))?;
    Ok(vm.system.configuration.get_or_init(|| vm.heap.hold(hash.into())).get(&vm.heap))
}
