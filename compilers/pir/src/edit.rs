//! Changes a finished body while keeping its labels right.

use pct_bytecode::{Body, Instruction, Operand};

/// Replaces each instruction with those that `expand` appends, which may be none. It is given the
/// instruction's old index. Labels go on naming old indices until the end, and then lead to the
/// first replacement.
pub(crate) fn expand(
    body: &mut Body,
    prologue: Vec<Instruction>,
    mut expand: impl FnMut(usize, Instruction, &mut Vec<Instruction>),
) {
    let old = std::mem::replace(&mut body.code, prologue);
    body.code.reserve(old.len());
    let mut places = Vec::with_capacity(old.len());
    for (index, instruction) in old.into_iter().enumerate() {
        places.push(body.code.len() as u32);
        expand(index, instruction, &mut body.code);
    }
    for instruction in &mut body.code {
        if let Some(Operand::Label(target)) = instruction.operands.last_mut() {
            *target = places[*target as usize];
        }
    }
}

/// Drops the instructions that are `unwanted`, whose labels then name the next one. Says whether
/// there were any.
pub(crate) fn remove(body: &mut Body, unwanted: impl Fn(usize, &Instruction) -> bool) -> bool {
    let any = body.code.iter().enumerate().any(|(index, each)| unwanted(index, each));
    if any {
        expand(body, Vec::new(), |index, instruction, code| {
            if !unwanted(index, &instruction) {
                code.push(instruction);
            }
        });
    }
    any
}
