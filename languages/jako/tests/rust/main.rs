//! Jako from Rust. The programs in the folder above are run by the root package's tests.

mod random;

use std::fs;

use pct_bytecode::Unit;
use pct_jako::JAKO;
use pct_source::{Diagnostics, Sources};
use pct_toolkit::{Cache, GrammarLanguage, Job, Origin};

fn compile(program: &str) -> Result<Unit, Diagnostics> {
    let sources = &mut Sources::default();
    let language = GrammarLanguage::load(Origin::Bundled(&JAKO), &Cache::none(), sources).unwrap();
    Job { language: &language, file: sources.add("test.jako", program), folders: &[] }
        .compile(sources)
}

#[test]
fn the_bundle_agrees_with_its_manifest() {
    let manifest = Origin::Bundled(&JAKO).manifest(&mut Sources::default()).unwrap();
    assert_eq!((&*manifest.name, &*manifest.extension), (JAKO.name, JAKO.extension));
}

#[test]
fn every_module_is_bundled_and_costs_nothing_until_it_is_used() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lib")).unwrap() {
        let path = entry.unwrap().path();
        let unit = compile(&format!("use {};", path.file_stem().unwrap().display())).unwrap();
        assert_eq!((unit.subs.len(), unit.subs[0].body.code.len()), (1, 1), "{}", path.display());
    }
}

#[test]
fn files_as_editors_save_them_compile_alike() {
    let code = |program: &str| {
        let unit = compile(program).unwrap();
        unit.subs[0]
            .body
            .code
            .iter()
            .map(|each| (each.op, each.operands.clone()))
            .collect::<Vec<_>>()
    };
    let clean = code("use sys;\nsys::say(1); # done\n");
    assert_eq!(code("\u{feff}use sys;\r\n\tsys::say(1); # done"), clean);
    assert_eq!(code("#!/usr/bin/env -S pct run\nuse sys;\nsys::say(1);"), clean);
}

#[test]
fn deep_programs_compile() {
    const DEPTH: usize = 100_000;
    for (open, middle, close, end) in [
        ("(", "x", ")", ";"),
        ("{", "x++;", "}", ""),
        ("", "x", " + x", ";"),
        ("if (x) { x++; } else ", "{ }", "", ""),
    ] {
        let program =
            format!("var int x; {}{middle}{}{end}", open.repeat(DEPTH), close.repeat(DEPTH));
        if let Err(errors) = compile(&program) {
            assert_eq!(errors[0].labels[0].message, "expected at most 250000 levels");
        }
    }
}

#[test]
fn a_syntax_error_deep_in_optional_parts_is_found_quickly() {
    for open in ["A: while (1) {", "if (1) {} else {", "while (1) {} continue {", "new int[", "f("]
    {
        let program = open.repeat(200) + "?";
        assert_eq!(compile(&program).unwrap_err()[0].labels[0].range.start, program.len() - 1);
    }
}
