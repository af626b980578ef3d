//! Tests as data: each program that has a `.out` or `.err` file beside it runs in every VM mode,
//! and again from each form that it can be compiled to. A `.in` file is its standard input.

use std::path::Path;

use crate::harness::{Ran, expected, files, parrot, pct, root, run, run_with_input};

const MODES: [&[(&str, &str)]; 4] = [
    &[("PARROT_JIT", "off")],
    &[("PARROT_JIT", "eager")],
    &[("PARROT_JIT", "off"), ("PARROT_GC_STRESS", "7")],
    &[("PARROT_JIT", "eager"), ("PARROT_GC_STRESS", "3")],
];

fn check_folder(folder: &str) {
    let has_expectation =
        |path: &Path| ["out", "err"].iter().any(|kind| path.with_extension(kind).exists());
    let is_program = |path: &Path| {
        path.extension()
            .is_some_and(|kind| ["pir", "pasm", "past", "jako"].iter().any(|known| kind == *known))
    };
    let programs: Vec<_> = files(&root().join(folder))
        .into_iter()
        .filter(|path| is_program(path) && has_expectation(path))
        .collect();
    assert!(!programs.is_empty(), "no programs in {folder}");
    programs.iter().for_each(|program| check(program));
}

fn check(program: &Path) {
    let (folder, name) = (program.parent().unwrap(), program.file_name().unwrap());
    let is_source = program.extension().unwrap() == "jako";
    let input = std::fs::read(program.with_extension("in")).unwrap_or_default();
    let run_in = |mode: &[(&str, &str)]| {
        let mut command = if is_source { pct() } else { parrot() };
        command
            .args(is_source.then_some("run"))
            .arg(name)
            .current_dir(folder)
            .envs(mode.iter().copied());
        run_with_input(&mut command, &input)
    };

    let ran = run_in(&[]);
    let out = expected(&program.with_extension("out"), &ran.out);
    let err = expected(&program.with_extension("err"), &ran.err);
    let wanted = Ran { status: Some(i32::from(!err.is_empty())), out, err };
    assert_eq!(ran, wanted, "{}", program.display());
    for mode in MODES {
        assert_eq!(run_in(mode), wanted, "{} with {mode:?}", program.display());
    }

    if !is_source {
        let optimized = run_with_input(parrot().arg("-O2").arg(name).current_dir(folder), &input);
        assert_eq!(optimized, wanted, "{} with -O2", program.display());
    }

    let scratch = tempfile::tempdir().unwrap();
    for target in ["pbc", "pasm", "pir"].into_iter().chain(is_source.then_some("past")) {
        let compiled = scratch.path().join("compiled").with_extension(target);
        let mut command = if is_source { pct() } else { parrot() };
        command.args(if is_source { vec!["compile", "--target", target] } else { vec![] });
        let compiling = run(command.arg("-o").arg(&compiled).arg(name).current_dir(folder));
        if compiling.status != Some(0) {
            assert_eq!(compiling, wanted, "{} to {target}", program.display());
            continue;
        }
        let again = run_with_input(parrot().arg(&compiled).current_dir(folder), &input);
        // Only bytecode carries the source text that an error shows, and `pct` has its own form.
        let err = if target == "pbc" && !is_source { again.err } else { wanted.err.clone() };
        assert_eq!(Ran { err, ..again }, wanted, "{} from {target}", program.display());
    }
}

#[test]
fn examples() {
    check_folder("examples");
}

#[test]
fn assembly_and_past() {
    check_folder("tests/programs");
}

#[test]
fn languages() {
    check_folder("languages");
}
