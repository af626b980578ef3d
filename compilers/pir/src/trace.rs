//! Makes a unit report each instruction as it runs.

use pct_bytecode::{Bank, Instruction, Op, Operand, Position, Register, Unit};

use crate::{SubBuilder, edit};

/// Has every instruction of `unit` first print its place and its op on standard error.
pub fn trace(unit: &mut Unit) {
    for sub in &mut unit.subs {
        let count = &mut sub.body.registers[Bank::P as usize];
        let stream = Operand::Register(Register { bank: Bank::P, index: *count });
        *count += 1;
        edit::expand(&mut sub.body, Vec::new(), |_, instruction: Instruction, code| {
            let Position { file, line, .. } = instruction.position;
            let file = unit.files.get(file as usize).map_or("", |file| &file.name);
            let op = instruction.op.info().full_name();
            let text = format!("{file}:{line}: {}: {op}\n", sub.header.name);
            let mut report = SubBuilder::new();
            report.set_position(instruction.position);
            let printed = [stream.clone(), Operand::Str(text.as_str().into())];
            let selected = report.emit_named("getstderr", [stream.clone()]);
            selected.and_then(|()| report.emit_named("print", printed)).expect("both are rows");
            // A handler's results must be received before anything else runs.
            if instruction.op == Op::GetResults {
                code.extend([instruction].into_iter().chain(report.code));
            } else {
                code.extend(report.code.into_iter().chain([instruction]));
            }
        });
    }
}
