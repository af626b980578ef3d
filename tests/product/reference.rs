//! `docs/ops.md` is made from the op table.

use std::fmt::Write;

use pct::bytecode::{Kind, Op, Outcome};

use crate::harness::{expected, root};

const HEAD: &str = "\
# Ops

This page is generated from the op table; `PCT_UPDATE=1 cargo test` rewrites it. The assembler
adds [shorter forms](pir.md) of many ops.

`I`, `N`, `S` and `P` are a register or a constant of that bank, and `X` is one of any bank. `out`
marks a register that the op writes, converting if it is an `X`. `inout` marks a PMC that it
changes in place, or replaces if it is immutable. Integer arithmetic wraps around. Positions in
strings and arrays count from 0, and negative ones count from the end.

| Op | Operands | What it does |
|---|---|---|
";

#[test]
fn the_op_reference_is_fresh() {
    let mut page = HEAD.to_owned();
    for info in Op::ALL.iter().map(|op| op.info()) {
        let mut operands = match info.outcome {
            Outcome::Writes(_) => "out ".to_owned(),
            Outcome::Updates => "inout ".to_owned(),
            _ => String::new(),
        };
        for (position, kind) in info.operands().enumerate() {
            operands += if position > 0 && kind != Kind::K { ", " } else { "" };
            operands += &match kind {
                Kind::K => "[X]".to_owned(),
                Kind::Label | Kind::Address => "label".to_owned(),
                Kind::Static => "static".to_owned(),
                bank => format!("{bank:?}"),
            };
        }
        let operands = if operands.is_empty() { operands } else { format!("`{operands}`") };
        writeln!(page, "| `{}` | {operands} | {} |", info.name, info.doc).unwrap();
    }
    assert!(page == expected(&root().join("docs/ops.md"), &page), "docs/ops.md is stale");
}

#[test]
fn files_can_tell_all_ops_apart() {
    let names: std::collections::HashSet<_> =
        Op::ALL.iter().map(|op| op.info().full_name()).collect();
    assert_eq!(names.len(), Op::ALL.len());
}
