//! The verifier: proves all that the interpreter and the JIT take for granted about a sub.

use std::collections::HashSet;

use crate::{
    Argument, Bank, Binding, Body, Instruction, Operand, Outcome, Parameter, Passing, Register,
    Unit,
};

/// The most registers that one bank of a sub may have.
pub const MAX_REGISTERS: u32 = 1 << 20;

/// The most instructions and operands in one sub, which keeps its byte offsets within 32 bits.
const MAX_SIZE: usize = 1 << 25;

/// Why a sub cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}{}", .instruction.map(|index| format!(" at instruction {index}")).unwrap_or_default())]
pub struct VerifyError {
    /// The instruction at fault, if one is.
    pub instruction: Option<usize>,
    /// What is wrong.
    pub problem: &'static str,
}

type Check = Result<(), &'static str>;

fn require(holds: bool, problem: &'static str) -> Check {
    if holds { Ok(()) } else { Err(problem) }
}

/// Checks that `body` is well typed, and names nothing outside itself and `unit`.
pub fn verify<B>(unit: &Unit<B>, body: &Body) -> Result<(), VerifyError> {
    let verifier = Verifier { unit, body };
    verifier.shape().map_err(|problem| VerifyError { instruction: None, problem })?;
    body.code.iter().enumerate().try_for_each(|(index, instruction)| {
        verifier
            .instruction(instruction)
            .map_err(|problem| VerifyError { instruction: Some(index), problem })
    })
}

struct Verifier<'a, B> {
    unit: &'a Unit<B>,
    body: &'a Body,
}

impl<B> Verifier<'_, B> {
    fn shape(&self) -> Check {
        let Body { registers, parameters, code } = self.body;
        require(
            registers.iter().all(|&count| count <= MAX_REGISTERS),
            "a bank has too many registers",
        )?;
        let size: usize =
            code.iter().map(|each| 1 + each.operands.len() + 2 * each.arguments.len()).sum();
        require(size <= MAX_SIZE, "the sub is too long")?;
        let leaves = code.last().is_some_and(|last| last.op.info().outcome == Outcome::Leaves);
        require(leaves, "the code runs off its end")?;
        let mut seen = HashSet::new();
        require(
            parameters.iter().all(|each| seen.insert(each.register)),
            "two parameters share a register",
        )?;
        parameters.iter().try_for_each(|parameter| self.parameter(parameter))
    }

    fn instruction(&self, instruction: &Instruction) -> Check {
        let Instruction { op, operands, arguments, results, position } = instruction;
        require(op.info().accepts(operands), "the operands do not fit the op")?;
        operands.iter().try_for_each(|operand| self.operand(operand))?;
        for operand in operands {
            if let Operand::Static(index) = operand {
                let bank = self.unit.statics[*index as usize].bank;
                let agree = operands.iter().filter_map(Operand::bank).all(|other| other == bank);
                require(agree, "a static is used as another type")?;
            }
        }
        require(arguments.is_empty() || op.passes_values(), "the op takes no arguments")?;
        require(results.is_empty() || op.has_results(), "the op gives no results")?;
        arguments.iter().try_for_each(|argument| self.argument(argument))?;
        results.iter().try_for_each(|result| self.parameter(result))?;
        let annotated = position.annotations as usize <= self.unit.annotations.len();
        require(annotated, "a position names no annotations")?;
        let known = position.line == 0 || (position.file as usize) < self.unit.files.len();
        require(known, "a position names no file")
    }

    fn argument(&self, Argument { value, passing }: &Argument) -> Check {
        require(value.bank().is_some(), "an argument is not a value")?;
        self.operand(value)?;
        match passing {
            Passing::Positional => Ok(()),
            Passing::Flat | Passing::FlatNamed => {
                require(value.bank() == Some(Bank::P), "only a PMC can be flattened")
            }
            Passing::CallSig => require(value.bank() == Some(Bank::P), "a signature is not a PMC"),
            Passing::Named(name) => {
                require(name.bank() == Some(Bank::S), "an argument's name is not a string")?;
                self.operand(name)
            }
        }
    }

    fn parameter(&self, Parameter { register, binding }: &Parameter) -> Check {
        self.register(*register)?;
        match binding {
            Binding::Flag => require(register.bank == Bank::I, "a flag is not an integer"),
            Binding::Slurpy | Binding::SlurpyNamed => {
                require(register.bank == Bank::P, "only a PMC can be slurpy")
            }
            Binding::CallSig => require(register.bank == Bank::P, "a signature is not a PMC"),
            _ => Ok(()),
        }
    }

    fn operand(&self, operand: &Operand) -> Check {
        let below =
            |index: &u32, count: usize, problem| require((*index as usize) < count, problem);
        match operand {
            Operand::Register(register) => self.register(*register),
            Operand::Int(_) | Operand::Num(_) | Operand::Path(_) => Ok(()),
            Operand::Str(literal) => require(
                literal.chars.chars().all(|each| each <= literal.encoding.max_char()),
                "a string does not fit its encoding",
            ),
            Operand::Sub(index) => below(index, self.unit.subs.len(), "a constant names no sub"),
            Operand::Label(index) => {
                below(index, self.body.code.len(), "a label is outside the sub")
            }
            Operand::Static(index) => {
                below(index, self.unit.statics.len(), "an operand names no static")
            }
        }
    }

    fn register(&self, register: Register) -> Check {
        require(
            register.index < self.body.registers[register.bank as usize],
            "a register is outside the frame",
        )
    }
}
