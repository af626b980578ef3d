//! Runs the built commands, and compares text with the files that hold what is expected.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn parrot() -> Command {
    command(env!("CARGO_BIN_EXE_parrot"))
}

pub fn pct() -> Command {
    command(env!("CARGO_BIN_EXE_pct"))
}

fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("PCT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    for inherited in
        ["PARROT_JIT", "PARROT_GC_STRESS", "PARROT_INCLUDE", "PARROT_LIBRARY", "CLICOLOR_FORCE"]
    {
        command.env_remove(inherited);
    }
    command
}

pub fn run(command: &mut Command) -> Ran {
    run_with_input(command, b"")
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A program need not read its input.
    _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Every file under `folder`, in order.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
        .into_iter()
        .flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] })
        .collect()
}

/// The text of the file at `path`, which is empty if it is missing. With `PCT_UPDATE=1` in the
/// environment, the file is first made to hold `actual`.
pub fn expected(path: &Path, actual: &str) -> String {
    if std::env::var_os("PCT_UPDATE").is_some() && (path.exists() || !actual.is_empty()) {
        std::fs::write(path, actual).unwrap();
    }
    std::fs::read_to_string(path).unwrap_or_default()
}
