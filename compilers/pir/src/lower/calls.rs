//! Calls and returns that are written as one statement.

use pct_bytecode::{Bank, Op, Operand};
use pct_source::{Span, error};

use super::{Lowered, Lowering};
use crate::syntax::tree::{Atom, Call, Item, Value, Word};

impl<'a> Lowering<'_, 'a> {
    /// A call with these results, or else a tail call.
    pub(super) fn call(&mut self, call: &Call<'a>, results: Option<&[Item<'a>]>) -> Lowered {
        let arguments = self.arguments(&call.arguments)?;
        let op = match (call.method, results) {
            (None, Some(_)) => Op::Call,
            (None, None) => Op::TailCall,
            (Some(_), Some(_)) => Op::CallMethod,
            (Some(_), None) => Op::TailCallMethod,
        };
        let results = self.results(results.unwrap_or_default())?;
        let operands = match &call.method {
            None => vec![self.callee(&call.callee)?],
            Some(method) => {
                let invocant = self.value(&call.callee)?;
                vec![pmc(invocant, call.callee.span)?, self.method(method)?]
            }
        };
        self.emit(call.callee.span, |builder| {
            builder.emit_call(op, operands, arguments, results);
            Ok(())
        })
    }

    pub(super) fn return_values(&mut self, items: &[Item<'a>], span: Span) -> Lowered {
        let values = self.arguments(items)?;
        self.emit(span, |builder| {
            builder.emit_return(values);
            Ok(())
        })
    }

    pub(super) fn yield_values(&mut self, items: &[Item<'a>], span: Span) -> Lowered {
        let values = self.arguments(items)?;
        self.emit(span, |builder| {
            builder.emit_call(Op::Yield, [], values, Vec::new());
            Ok(())
        })
    }

    /// A variable's value, a sub of this file, or else a sub that is looked up by name when called.
    pub(super) fn callee(&mut self, callee: &Value<'a>) -> Lowered<Operand> {
        let span = callee.span;
        let name = match callee.atom {
            Atom::Str(text) => text,
            Atom::Name(text)
                if !text.starts_with('$') && self.lookup(Word { text, span }).is_none() =>
            {
                text.into()
            }
            _ => return pmc(self.value(callee)?, span),
        };
        if let Some(index) = self.shared.directory.callee(self.index, name.chars) {
            return Ok(Operand::Sub(index));
        }
        let found = Operand::Register(self.builder.register(Bank::P));
        self.builder.emit(Op::FindSub, [found.clone(), Operand::Str(name.into())]);
        Ok(found)
    }

    pub(super) fn method(&mut self, method: &Value<'a>) -> Lowered<Operand> {
        if let Atom::Name(text) = method.atom
            && self.lookup(Word { text, span: method.span }).is_none()
        {
            let expected = format!("expected a variable, or the name in quotes: .'{text}'(…)");
            let message = format!("Bareword method name '{text}' not allowed");
            return Err(error(method.span, message, expected));
        }
        let operand = self.value(method)?;
        if operand.bank().is_some_and(Bank::holds_references) {
            return Ok(operand);
        }
        Err(error(method.span, "a number is not a method", "expected a method's name, or a sub"))
    }
}

pub(super) fn pmc(operand: Operand, span: Span) -> Lowered<Operand> {
    match operand.bank() {
        Some(Bank::P) => Ok(operand),
        _ => Err(error(span, "only a PMC can be called or have methods", "expected the type pmc")),
    }
}
