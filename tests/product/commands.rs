//! The commands' options, limits and mishaps.

use std::process::Stdio;

use tempfile::TempDir;

use crate::harness::{Ran, parrot, pct, root, run, run_with_input};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn main_of(body: &str) -> String {
    format!(".sub main :main\n{body}\n.end\n")
}

fn run_pir(text: &str, arguments: &[&str]) -> Ran {
    run_with_input(parrot().args(arguments).arg("-"), text.as_bytes())
}

#[track_caller]
fn assert_fails(ran: Ran, message: &str) {
    assert!(ran.status == Some(1) && ran.err.contains(message), "{ran:?}");
}

#[test]
fn arguments_after_the_file_belong_to_the_program() {
    let folder =
        folder(&[("é x.pir", &main_of(".param pmc argv\n$S0 = join '|', argv\nsay $S0\nexit 3"))]);
    let ran = run(parrot()
        .args(["-O2", "-R", "slow", "é x.pir", "-o", "", "--help"])
        .current_dir(&folder));
    assert_eq!(
        ran,
        Ran { status: Some(3), out: "é x.pir|-o||--help\n".into(), err: String::new() }
    );
}

#[test]
fn search_paths_find_includes_and_libraries() {
    let main = main_of("load_bytecode 'greet.pbc'\nload_bytecode 'greet.pir'\ngreet(.WHO)");
    let folder = folder(&[
        ("main.pir", &format!(".include 'who.pasm'\n{main}")),
        ("include/who.pasm", ".macro_const WHO 'you'\n"),
        (
            "lib/greet.pir",
            ".sub start :load\nsay 'loaded'\n.end\n.sub greet\n.param string who\nsay who\n.end\n",
        ),
    ]);
    let run_with = |paths: &[&str]| run(parrot().args(paths).arg("main.pir").current_dir(&folder));
    assert_eq!(run_with(&["-I", "include", "-L", "lib"]).out, "loaded\nyou\n");
    let listed = [("PARROT_INCLUDE", "nowhere:include"), ("PARROT_LIBRARY", "lib")];
    assert_eq!(
        run(parrot().arg("main.pir").envs(listed).current_dir(&folder)).out,
        "loaded\nyou\n"
    );
    assert_fails(run_with(&["-L", "lib"]), "who.pasm");
    assert_fails(run_with(&["-I", "include"]), "couldn't find file 'greet.pbc'");
}

#[test]
fn the_level_of_optimization_is_attached_or_left_out() {
    let text =
        main_of("$I0 = 2\nagain:\nsay $I0\ndec $I0\nif $I0 goto again\n$I1 = 1 + 1\nsay $I1");
    let listing = |level| run_pir(&text, &["-o", "-", level]).out;
    assert!(listing("-O0").contains("add") && !listing("-O").contains("add"));
    assert!(listing("-O1").contains("sub I0") && !listing("-O2").contains("sub I0"));
    assert_eq!(listing("--optimize=2"), listing("-O2"));
}

#[test]
fn a_trace_names_each_op_as_it_runs() {
    let ran = run_pir(&main_of("say 1"), &["-R", "trace"]);
    assert_eq!((&*ran.out, &*ran.err), ("1\n", "-:2: main: say_x\n-:3: main: returncc\n"));
}

const SUM: &str = ".sub sum\n.param int n\nif n goto more\n.return (0)\nmore:\n$I0 = n - 1\n$I0 = sum($I0)\n$I0 += n\n.return ($I0)\n.end\n";

#[test]
fn recursion_goes_as_deep_as_the_stack_size_allows() {
    let text = main_of("$I0 = sum(3000000)\nsay $I0") + SUM;
    for core in ["jit", "fast"] {
        assert_eq!(run_pir(&text, &["-R", core]).out, "4500001500000\n");
        assert_fails(
            run_pir(&text, &["-R", core, "--stack-size", "8"]),
            "the stack is limited to 8 MB",
        );
    }
    assert_fails(
        run_pir(&(main_of("$P0 = getinterp\n$P0.'recursion_limit'(1000)\nsum(5000)") + SUM), &[]),
        "a limit of 1000 calls",
    );
}

#[test]
fn endless_recursion_is_caught_through_overrides_and_handlers_too() {
    let main = main_of(
        "$P0 = newclass 'Echo'\n$P0 = new $P0\npush_eh one\nsay $P0\none:\npop_eh\npush_eh two\ndive()\ntwo:\nsay 'caught'",
    );
    let dive = ".sub dive\npush_eh never\npop_eh\ndive()\nnever:\n.end\n";
    let echo = ".namespace ['Echo']\n.sub get_string :vtable\n$S0 = self\n.return ($S0)\n.end\n";
    assert_eq!(run_pir(&(main + dive + echo), &["--stack-size", "8"]).out, "caught\n");
}

#[test]
fn tail_calls_take_no_stack() {
    let hop = |name: &str, next: &str| {
        format!(
            ".sub {name}\n.param int n\nif n goto more\n.return ('{name}')\nmore:\ndec n\n{next}\n.end\n"
        )
    };
    let text = main_of("$S0 = ping(3000001)\nsay $S0")
        + &hop("ping", ".tailcall pong(n)")
        + &hop("pong", "$P0 = get_global 'ping'\n.tailcall $P0(n)");
    for core in ["jit", "fast"] {
        assert_eq!(run_pir(&text, &["-R", core, "--stack-size", "1"]).out, "pong\n");
    }
}

#[test]
fn endless_callbacks_from_built_in_code_are_an_error() {
    let text =
        main_of("$P0 = new 'FixedIntegerArray', 2\n$P1 = get_global 'main'\n$P0.'sort'($P1)");
    assert_fails(run_pir(&text, &[]), "too many nested callbacks");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = folder(&[("yes.pir", &main_of("again:\nsay 'y'\ngoto again"))]);
    let mut child = parrot()
        .arg("yes.pir")
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(141), vec![]));
}

#[test]
fn input_that_is_not_text_is_an_error_unless_the_handle_takes_bytes() {
    let echo = "$S0 = $P0.'readline'()\n$I0 = length $S0\nsay $I0";
    let folder = folder(&[
        ("text.pir", &main_of(&format!("$P0 = getstdin\n{echo}"))),
        ("bytes.pir", &main_of(&format!("$P0 = getstdin\n$P0.'encoding'('binary')\n{echo}"))),
    ]);
    assert_fails(
        run_with_input(parrot().arg("text.pir").current_dir(&folder), b"\xff\xfe\n"),
        "not utf8 text",
    );
    assert_eq!(
        run_with_input(parrot().arg("bytes.pir").current_dir(&folder), b"\xff\xfe\n").out,
        "3\n"
    );
}

#[test]
fn mishaps_are_named() {
    let folder = folder(&[
        ("a.pir", &main_of("say 1")),
        ("a.jako", "var int x;\n"),
        ("a.pbc", "not bytecode"),
    ]);
    let parrot_with = |arguments: &[&str]| run(parrot().args(arguments).current_dir(&folder));
    assert_fails(parrot_with(&["missing.pir"]), "cannot read missing.pir");
    assert_fails(parrot_with(&["."]), "cannot read .");
    assert_fails(parrot_with(&["a.pbc"]), "a.pbc: this is not a bytecode file");
    assert_fails(parrot_with(&["-o", "./a.pir", "a.pir"]), "would overwrite a.pir");
    assert_fails(
        parrot_with(&["-o", "a.txt", "a.pir"]),
        "expected a name ending in .pbc, .pasm or .pir",
    );
    assert_fails(parrot_with(&["-o", "nowhere/a.pbc", "a.pir"]), "cannot write nowhere/a.pbc");
    assert_fails(
        run(parrot().arg("a.pir").current_dir(&folder).env("PARROT_JIT", "maybe")),
        "expected `on`, `off` or `eager`",
    );
    assert_fails(
        run(pct().args(["compile", "-o", "a.jako", "a.jako"]).current_dir(&folder)),
        "would overwrite a.jako",
    );
}

#[test]
fn check_reports_errors_and_runs_nothing() {
    let folder = folder(&[
        ("good.jako", "use sys;\nsys::print(\"ran\");\n"),
        ("bad.jako", "var int x;\nx = y;\n"),
    ]);
    let check =
        |file| run(pct().args(["check", "--diagnostics", "short", file]).current_dir(&folder));
    assert_eq!(check("good.jako"), Ran { status: Some(0), out: String::new(), err: String::new() });
    assert_fails(check("bad.jako"), "bad.jako:2:5: error");
}

#[test]
fn files_as_people_save_them_act_as_clean_ones() {
    for example in ["pasm/fibonacci.pasm", "pir/fibonacci.pir", "jako/fibonacci.jako"] {
        let path = root().join("examples").join(example);
        let (clean, name) =
            (std::fs::read_to_string(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        let saved = format!("\u{feff}#!/usr/bin/env run\n{}", clean.trim_end())
            .replace('\n', "\r\n")
            .replace("    ", "\t");
        let folder = folder(&[(name, &saved)]);
        let ran = if name.ends_with("jako") {
            run(pct().args(["run", name]).current_dir(&folder))
        } else {
            run(parrot().arg(name).current_dir(&folder))
        };
        assert_eq!(
            ran.out,
            std::fs::read_to_string(path.with_extension("out")).unwrap(),
            "{example}: {}",
            ran.err
        );
    }
}
