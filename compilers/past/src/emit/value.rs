//! Expressions compiled for their values.
//!
//! Two rules keep this right without temporaries. The target register is written only by an
//! expression's last step, so it may also be an operand. And a variable's register serves as an
//! operand unless a later operand assigns to something, in which case it is copied first.

use pct_bytecode::{Bank, Op as Vm, Operand, Register};

use super::select::{array_class, comparison, computing};
use super::{Emitter, Home, bank};
use crate::typed::{Constant, Expr, ExprId, Kind};
use crate::types::Type;
use crate::{Op, descend};

impl Emitter<'_> {
    /// Puts the value of `id` in `target`.
    pub(super) fn value_into(&mut self, id: ExprId, target: Register) {
        let value = self.value(id, Some(target));
        if value.register() != Some(target) {
            self.locate(self.program[id].span);
            self.sub.emit_move(target, value);
        }
    }

    /// The value of `id`: in `target` if it has to be computed, otherwise wherever it is.
    pub(super) fn value(&mut self, id: ExprId, target: Option<Register>) -> Operand {
        let expr = &self.program[id];
        match &expr.kind {
            Kind::Constant(Constant::Int(value)) => Operand::Int(*value),
            Kind::Constant(Constant::Num(value)) => Operand::Num(*value),
            Kind::Constant(Constant::Str(text)) => Operand::Str((&**text).into()),
            Kind::Again(earlier) => self.evaluated[earlier].clone(),
            Kind::Get(variable) => match self.home(*variable) {
                Home::Register(register) => Operand::Register(register),
                Home::Static(index) => {
                    self.compute(expr, target, Vm::GetStatic, [Operand::Static(index)])
                }
            },
            _ if expr.ty == Type::NEVER => {
                self.effect(id);
                Operand::Register(self.result(expr, target))
            }
            _ => descend(|| self.compound(id, target)),
        }
    }

    fn compound(&mut self, id: ExprId, target: Option<Register>) -> Operand {
        let expr = &self.program[id];
        match (&expr.kind, &*expr.operands) {
            (&Kind::Set(variable), &[value]) => self.set(expr, variable, value),
            (Kind::Store, _) => self.store(expr),
            (Kind::Fill, _) => self.fill(expr, target),
            (Kind::OrElse, &[element, constant]) => {
                let (result, end) = (self.result(expr, target), self.sub.label());
                self.value_into(element, result);
                self.sub.emit(Vm::UnlessNull, [Operand::Register(result), end.into()]);
                self.value_into(constant, result);
                self.sub.place(end);
                Operand::Register(result)
            }
            (Kind::New(class), _) => {
                let size = self.operands(expr);
                let class =
                    class.as_deref().unwrap_or_else(|| array_class(expr.ty, size.is_empty()));
                let op = if size.is_empty() { Vm::New } else { Vm::NewWith };
                self.compute(expr, target, op, [Operand::Str(class.into())].into_iter().chain(size))
            }
            (Kind::Call(_), _) => {
                let result = self.result(expr, target);
                self.call(expr, Vm::Call, Some(result));
                Operand::Register(result)
            }
            (Kind::Vm { name, in_place }, _) => {
                let mut operands = self.operands(expr);
                if *in_place {
                    operands[0] = self.changeable(expr, operands[0].clone(), target);
                } else {
                    operands.insert(0, Operand::Register(self.result(expr, target)));
                }
                let result = operands[0].clone();
                self.run_vm(expr, name, operands);
                result
            }
            (Kind::Op(Op::Do), [before @ .., last]) => {
                before.iter().for_each(|&step| self.effect(step));
                self.value(*last, target)
            }
            (Kind::Op(Op::If), _) => {
                let result = self.result(expr, target);
                self.conditional(expr, |this, branch| this.value_into(branch, result));
                Operand::Register(result)
            }
            (Kind::Op(Op::And | Op::Or), _) => self.truth(id, target),
            (Kind::Op(Op::Not), &[test]) if bank(self.program[test].ty) == Bank::P => {
                self.truth(id, target)
            }
            (Kind::Op(Op::Cast), &[value]) => self.cast(expr, value, target),
            (Kind::Op(Op::Nil), _) => self.compute(expr, target, Vm::NullPmc, []),
            (&Kind::Op(op @ (Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge)), &[left, _]) => {
                let how = comparison(op, bank(self.program[left].ty));
                let mut operands = self.operands(expr);
                operands.rotate_left(how.swapped.into());
                self.compute(expr, target, how.test, operands)
            }
            (&Kind::Op(op), &[first, ..]) => {
                let operands = self.operands(expr);
                self.compute(expr, target, computing(op, bank(self.program[first].ty)), operands)
            }
            (kind, _) => unreachable!("the checker gives {kind:?} no value"),
        }
    }

    /// Evaluates the operands of `expr` from left to right.
    pub(super) fn operands(&mut self, expr: &Expr) -> Vec<Operand> {
        let mut values = Vec::with_capacity(expr.operands.len() + 1);
        let last_assigning = expr.operands.iter().rposition(|&each| self.program[each].assigns);
        for (at, &id) in expr.operands.iter().enumerate() {
            let at_risk = last_assigning.is_some_and(|last| at < last);
            let value = if at_risk && self.program.constant(id).is_none() {
                let copy = self.sub.register(bank(self.program[id].ty));
                self.value_into(id, copy);
                Operand::Register(copy)
            } else {
                self.value(id, None)
            };
            if matches!(expr.kind, Kind::Store) {
                self.evaluated.insert(id, value.clone());
            }
            values.push(value);
        }
        values
    }

    fn result(&mut self, expr: &Expr, target: Option<Register>) -> Register {
        target.unwrap_or_else(|| self.sub.register(bank(expr.ty)))
    }

    /// Emits `op` on `inputs`, for the value of `expr`.
    fn compute(
        &mut self,
        expr: &Expr,
        target: Option<Register>,
        op: Vm,
        inputs: impl IntoIterator<Item = Operand>,
    ) -> Operand {
        let result = Operand::Register(self.result(expr, target));
        self.locate(expr.span);
        self.sub.emit(op, [result.clone()].into_iter().chain(inputs).collect::<Vec<_>>());
        result
    }

    /// Gives 1 or 0 for a test that takes branches to decide.
    fn truth(&mut self, id: ExprId, target: Option<Register>) -> Operand {
        let result = self.result(&self.program[id], target);
        let (no, end) = (self.sub.label(), self.sub.label());
        self.branch(id, false, no);
        self.sub.emit_move(result, Operand::Int(1));
        self.sub.emit(Vm::Branch, [end.into()]);
        self.sub.place(no);
        self.sub.emit_move(result, Operand::Int(0));
        self.sub.place(end);
        Operand::Register(result)
    }

    fn set(&mut self, expr: &Expr, variable: usize, value: ExprId) -> Operand {
        match self.home(variable) {
            Home::Register(register) => {
                self.value_into(value, register);
                Operand::Register(register)
            }
            Home::Static(index) => {
                let value = self.value(value, None);
                self.locate(expr.span);
                self.sub.emit(Vm::SetStatic, [Operand::Static(index), value.clone()]);
                value
            }
        }
    }

    fn store(&mut self, expr: &Expr) -> Operand {
        let operands = self.operands(expr);
        let value = operands[2].clone();
        self.locate(expr.span);
        self.sub.emit(Vm::SetKeyed, operands);
        expr.operands.iter().for_each(|operand| _ = self.evaluated.remove(operand));
        value
    }

    /// A register that holds `value` and may be changed: the target if that is where it is.
    fn changeable(&mut self, expr: &Expr, value: Operand, target: Option<Register>) -> Operand {
        self.locate(expr.span);
        if target.is_some() && value.register() == target {
            return value;
        }
        let copy = self.sub.register(bank(expr.ty));
        self.sub.emit_move(copy, value);
        Operand::Register(copy)
    }

    fn fill(&mut self, expr: &Expr, target: Option<Register>) -> Operand {
        let mut operands = self.operands(expr);
        let object = self.changeable(expr, operands[0].clone(), target);
        operands[0] = object.clone();
        let (absent, end) = (self.sub.label(), self.sub.label());
        self.sub.emit(Vm::IfNull, [object.clone(), absent.into()]);
        self.sub.emit(Vm::SetValue, operands.clone());
        self.sub.emit(Vm::Branch, [end.into()]);
        self.sub.place(absent);
        self.sub.emit(Vm::Box, operands);
        self.sub.place(end);
        object
    }

    fn cast(&mut self, expr: &Expr, id: ExprId, target: Option<Register>) -> Operand {
        let from = self.program[id].ty;
        if from == Type::NEVER {
            self.effect(id);
            return Operand::Register(self.result(expr, target));
        }
        if bank(from) == bank(expr.ty) {
            return self.value(id, target);
        }
        let value = self.value(id, None);
        if let (Type::NUM, Type::STR, Some(format)) = (from, expr.ty, &self.policy.number_format) {
            let class = Operand::Str(array_class(Type::vector(from.base), false).into());
            let array = self.sub.register(Bank::P);
            let array = self.compute(expr, Some(array), Vm::NewWith, [class, Operand::Int(1)]);
            self.sub.emit(Vm::SetKeyed, [array.clone(), Operand::Int(0), value]);
            return self.compute(
                expr,
                target,
                Vm::Sprintf,
                [Operand::Str((&**format).into()), array],
            );
        }
        if expr.ty == Type::OBJECT {
            return self.compute(expr, target, Vm::Box, [value]);
        }
        let result = self.result(expr, target);
        self.locate(expr.span);
        self.sub.emit_move(result, value);
        Operand::Register(result)
    }

    /// Emits the call `expr` as `op`.
    pub(super) fn call(&mut self, expr: &Expr, op: Vm, result: Option<Register>) {
        let Kind::Call(function) = expr.kind else { unreachable!("only calls are passed here") };
        let arguments = self.operands(expr).into_iter().map(Into::into).collect();
        let results = result.into_iter().map(Into::into).collect();
        self.locate(expr.span);
        self.sub.emit_call(op, [Operand::Sub(function as u32)], arguments, results);
    }

    pub(super) fn run_vm(&mut self, expr: &Expr, name: &str, operands: Vec<Operand>) {
        self.locate(expr.span);
        self.sub.emit_named(name, operands).expect("the checker has tried the op on these types");
    }
}
