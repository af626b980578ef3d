//! `.lex`: variables that live in the sub's context, where inner subs can reach them.
//!
//! The register that `.lex` names is only a go-between. It is loaded from the context before each
//! instruction that reads it, and stored there after each one that writes it.

use foldhash::HashMap;
use pct_bytecode::{Body, Instruction, Lexical, Op, Operand, Position, Register};
use pct_source::{Span, error, note_at};

use super::{Lowered, Lowering};
use crate::edit;
use crate::syntax::tree::Item;

/// The lexicals of one sub.
#[derive(Default)]
pub(super) struct Lexicals {
    pub declared: Vec<Lexical>,
    numbers: HashMap<Register, usize>,
    names: HashMap<String, Span>,
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn declare_lexical(&mut self, items: &[Item<'a>], span: Span) -> Lowered {
        let [name, variable] = items else {
            let expected = "expected a name in quotes and a variable";
            return Err(error(span, "`.lex` has the wrong operands", expected));
        };
        let (span, name) = (name.value.span(), self.literal(&name.value)?.chars.to_string());
        let register = self.register(&variable.value)?;
        let Lexicals { declared, numbers, names } = &mut self.lexicals;
        if let Some(earlier) = names.insert(name.clone(), span) {
            let message = format!("Multiple declarations of lexical '{name}'");
            return Err(error(span, message, "expected a new name")
                .with_label(note_at(earlier, "first declared here")));
        }
        let number = *numbers.entry(register).or_insert(declared.len());
        match declared.get_mut(number) {
            Some(lexical) => lexical.aliases.push(name),
            None => declared.push(Lexical { name, bank: register.bank, aliases: Vec::new() }),
        }
        Ok(())
    }
}

impl Lexicals {
    /// Adds the loads and the stores to `body`.
    pub fn connect(&self, body: &mut Body) {
        if self.declared.is_empty() {
            return;
        }
        let entry = body.code[0].position;
        let parameters = body.parameters.iter().map(|parameter| parameter.register);
        let prologue = parameters.filter_map(|each| self.store(each, entry)).collect();
        edit::expand(body, prologue, |_, instruction, code| {
            let position = instruction.position;
            code.extend(instruction.reads().filter_map(|each| self.load(each, position)));
            let stores: Vec<_> =
                instruction.writes().filter_map(|each| self.store(each, position)).collect();
            code.push(instruction);
            code.extend(stores);
        });
    }

    fn number(&self, register: Register) -> Option<Operand> {
        self.numbers.get(&register).map(|&number| Operand::Int(number as i64))
    }

    fn load(&self, register: Register, position: Position) -> Option<Instruction> {
        let number = self.number(register)?;
        Some(Instruction::new(Op::GetLexical, vec![Operand::Register(register), number], position))
    }

    fn store(&self, register: Register, position: Position) -> Option<Instruction> {
        let number = self.number(register)?;
        Some(Instruction::new(Op::SetLexical, vec![number, Operand::Register(register)], position))
    }
}
