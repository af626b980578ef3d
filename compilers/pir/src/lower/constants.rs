//! `.const`: names for numbers, strings, subs and other PMCs.

use pct_bytecode::{Bank, Literal, Op, Operand, Register};
use pct_source::error;

use super::names::twice;
use super::{Lowered, Lowering};
use crate::syntax::tree::{Atom, Const, Value, Word};
use crate::syntax::{number, numbers};
use crate::{SubBuilder, bank_named, classic, register_bank};

/// A PMC constant other than a sub, which code makes afresh where it is wanted.
#[derive(Clone)]
pub(super) struct PmcConstant {
    kind: Literal,
    value: Operand,
    elements: Vec<i64>,
}

impl PmcConstant {
    fn new(kind: &str, written: Operand, at: &Value<'_>) -> Lowered<Self> {
        let wrong =
            |expected| error(at.span, format!("this {kind} initialization is not valid"), expected);
        let mut elements = Vec::new();
        let value = match (kind, &written) {
            (_, Operand::Register(_)) => return Err(wrong("expected a constant")),
            ("Integer" | "Float", Operand::Str(text)) => match (kind, number(&text.chars)) {
                ("Float", Some(Operand::Int(value))) => Operand::Num(value as f64),
                ("Integer", Some(Operand::Num(value))) => Operand::Int(value as i64),
                (_, value) => value.ok_or_else(|| wrong("expected a number"))?,
            },
            ("FixedIntegerArray", Operand::Str(text)) => {
                elements = numbers(&text.chars)
                    .ok_or_else(|| wrong("expected integers in parentheses, such as '(1, 2)'"))?;
                Operand::Int(elements.len() as i64)
            }
            _ => written,
        };
        Ok(Self { kind: kind.into(), value, elements })
    }

    pub fn build(self, builder: &mut SubBuilder, register: Register) {
        let pmc = Operand::Register(register);
        builder.emit(Op::New, [pmc.clone(), Operand::Str(self.kind)]);
        builder.emit(Op::SetValue, [pmc.clone(), self.value]);
        for (index, element) in (0..).zip(self.elements) {
            builder.emit(Op::SetKeyed, [pmc.clone(), Operand::Int(index), Operand::Int(element)]);
        }
    }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn declare_constant(&mut self, constant: &Const<'a>) -> Lowered {
        let Const { kind, name, value, is_global } = *constant;
        let operand = match (kind.atom, kind.text()) {
            (_, Some("Sub" | "Coroutine" | "Closure" | "")) => {
                Operand::Sub(self.sub_named(&value)?)
            }
            (Atom::Name(text), _) if !classic::is_pmc_type(text) => {
                self.native_constant(bank_named(Word { text, span: kind.span })?, &value)?
            }
            (_, Some(kind)) => {
                let made = PmcConstant::new(kind, self.value(&value)?, &value)?;
                if is_global {
                    self.shared.pmc_constants.insert(name.text, made);
                    return Ok(());
                }
                let register = self.declare(name, Bank::P)?;
                return self.emit(name.span, |builder| {
                    made.build(builder, register);
                    Ok(())
                });
            }
            _ => {
                let expected = "expected int, num, string or a PMC's type in quotes";
                return Err(error(kind.span, "this is not a type", expected));
            }
        };
        // Parrot keeps a sub constant in a register, and programs do assign to it.
        let is_variable = matches!(operand, Operand::Sub(_))
            && !is_global
            && (register_bank(name.text).is_some()
                || matches!(self.variables.get(name.text), Some((Operand::Register(_), _)))
                || self.is_assigned(name.text));
        if is_variable {
            let register = self.declare(name, Bank::P)?;
            return self.emit(name.span, |builder| {
                builder.emit_move(register, operand);
                Ok(())
            });
        }
        match self.variables.insert(name.text, (operand.clone(), name.span)) {
            Some((Operand::Register(_), earlier)) => return Err(twice(name, earlier)),
            _ if is_global => drop(self.shared.constants.insert(name.text, operand)),
            _ => {}
        }
        Ok(())
    }

    fn native_constant(&mut self, bank: Bank, value: &Value<'a>) -> Lowered<Operand> {
        match (bank, self.value(value)?) {
            (Bank::N, Operand::Int(value)) => Ok(Operand::Num(value as f64)),
            (Bank::S, Operand::Int(value)) => Ok(Operand::Str(value.to_string().as_str().into())),
            (Bank::I, Operand::Num(value)) => Ok(Operand::Int(value as i64)),
            (_, operand) if operand.bank() == Some(bank) && operand.register().is_none() => {
                Ok(operand)
            }
            _ => {
                let expected = format!("expected a constant of type {}", bank.type_name());
                Err(error(value.span, "wrong .const value for its type", expected))
            }
        }
    }
}
