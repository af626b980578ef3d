//! Expressions compiled for their effects, as branches, and as returns.

use pct_bytecode::{Bank, Op as Vm, Operand};
use pct_pir::Label;

use super::select::{comparison, opposite};
use super::{Emitter, bank};
use crate::typed::{Constant, Expr, ExprId, Kind, LoopLabels};
use crate::types::Type;
use crate::{Op, descend};

/// A loop's test is written out a second time, at the loop's entry, if it is at most this heavy.
const MAX_COPIED_WEIGHT: u8 = 32;

impl Emitter<'_> {
    pub(super) fn effect(&mut self, id: ExprId) {
        descend(|| {
            let expr = &self.program[id];
            match (&expr.kind, &*expr.operands) {
                (Kind::Op(Op::Do), steps) => steps.iter().for_each(|&step| self.effect(step)),
                (Kind::Op(Op::If), _) => self.conditional(expr, Self::effect),
                (Kind::Op(Op::And | Op::Or), _) => {
                    let end = self.sub.label();
                    self.branch(id, false, end);
                    self.sub.place(end);
                }
                (Kind::Loop(labels), &[test, body, step]) => {
                    self.looping(*labels, test, body, step)
                }
                (Kind::Label(label), _) => self.sub.place(self.labels[*label]),
                (Kind::Goto(label), _) => {
                    self.locate(expr.span);
                    self.jump(self.labels[*label]);
                }
                (Kind::Op(Op::Return), &[value]) => self.tail(value),
                (Kind::Op(op @ (Op::Return | Op::Fail | Op::Print)), _) => {
                    let operands = self.operands(expr);
                    self.locate(expr.span);
                    match op {
                        Op::Return => self.sub.emit_return(Vec::new()),
                        Op::Fail => self.sub.emit(Vm::Die, operands),
                        _ => self.sub.emit(Vm::Print, operands),
                    }
                }
                (Kind::Call(_), _) if expr.ty == Type::VOID => self.call(expr, Vm::Call, None),
                (Kind::Vm { name, .. }, _) if expr.ty == Type::VOID => {
                    let operands = self.operands(expr);
                    self.run_vm(expr, name, operands);
                }
                (_, operands) if expr.ty == Type::NEVER => {
                    operands.iter().for_each(|&operand| self.effect(operand));
                }
                _ => _ = self.value(id, None),
            }
        });
    }

    /// Returns the value of `id`, which has the function's result type.
    fn tail(&mut self, id: ExprId) {
        let expr = &self.program[id];
        match (&expr.kind, &*expr.operands) {
            _ if expr.ty == Type::NEVER => self.effect(id),
            (Kind::Call(_), _) => self.call(expr, Vm::TailCall, None),
            (Kind::Op(Op::If), _) => descend(|| self.conditional(expr, Self::tail)),
            (Kind::Op(Op::Do), [before @ .., last]) => {
                before.iter().for_each(|&step| self.effect(step));
                descend(|| self.tail(*last));
            }
            _ => {
                let value = self.value(id, None);
                self.locate(expr.span);
                self.sub.emit_return(vec![value.into()]);
            }
        }
    }

    /// Emits an `if`, with `branch` to compile each of its branches.
    pub(super) fn conditional(&mut self, expr: &Expr, mut branch: impl FnMut(&mut Self, ExprId)) {
        let (otherwise, end) = (self.sub.label(), self.sub.label());
        self.branch(expr.operands[0], false, otherwise);
        branch(self, expr.operands[1]);
        self.jump(end);
        self.sub.place(otherwise);
        branch(self, expr.operands[2]);
        self.sub.place(end);
    }

    /// Emits a loop with its test at the bottom, so that each turn takes one branch.
    fn looping(&mut self, labels: LoopLabels, test: ExprId, body: ExprId, step: ExprId) {
        let [redo, next, last] = [labels.redo, labels.next, labels.last].map(|id| self.labels[id]);
        let bottom = self.sub.label();
        if self.program[test].weight <= MAX_COPIED_WEIGHT {
            self.branch(test, false, last);
        } else {
            self.jump(bottom);
        }
        self.sub.place(redo);
        self.effect(body);
        self.sub.place(next);
        self.effect(step);
        self.sub.place(bottom);
        self.branch(test, true, redo);
        self.sub.place(last);
    }

    fn jump(&mut self, label: Label) {
        self.sub.emit(Vm::Branch, [label.into()]);
    }

    /// Goes to `label` if the truth of `id` is `when`, and otherwise falls through.
    pub(super) fn branch(&mut self, id: ExprId, when: bool, label: Label) {
        descend(|| {
            let expr = &self.program[id];
            let (op, operands) = match (&expr.kind, &*expr.operands) {
                _ if expr.ty == Type::NEVER => return self.effect(id),
                (Kind::Constant(Constant::Int(value)), _) => {
                    if (*value != 0) == when {
                        self.locate(expr.span);
                        self.jump(label);
                    }
                    return;
                }
                (Kind::Op(Op::Not), &[test]) => return self.branch(test, !when, label),
                (Kind::Op(op @ (Op::And | Op::Or)), &[left, right]) => {
                    let (decides, skip) = (*op == Op::Or, self.sub.label());
                    self.branch(left, decides, if when == decides { label } else { skip });
                    self.branch(right, when, label);
                    return self.sub.place(skip);
                }
                (Kind::Op(Op::Do), [before @ .., last]) => {
                    before.iter().for_each(|&step| self.effect(step));
                    return self.branch(*last, when, label);
                }
                (Kind::Op(Op::IsNil), _) => (Vm::IfNull, self.operands(expr)),
                (&Kind::Op(op @ (Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge)), _) => {
                    let how = comparison(op, bank(self.program[expr.operands[0]].ty));
                    let mut operands = self.operands(expr);
                    operands.rotate_left(how.swapped.into());
                    (how.branch, operands)
                }
                _ if bank(expr.ty) == Bank::I => (Vm::IfInt, vec![self.value(id, None)]),
                _ if bank(expr.ty) == Bank::P => return self.branch_on_reference(id, when, label),
                _ => (Vm::If, vec![self.value(id, None)]),
            };
            self.locate(expr.span);
            self.branch_on(op, operands, when, label);
        });
    }

    /// Nil is false, where the VM would refuse to test it.
    fn branch_on_reference(&mut self, id: ExprId, when: bool, label: Label) {
        let (value, skip) = (self.value(id, None), self.sub.label());
        self.locate(self.program[id].span);
        self.sub.emit(Vm::IfNull, [value.clone(), if when { skip } else { label }.into()]);
        self.branch_on(Vm::If, vec![value], when, label);
        self.sub.place(skip);
    }

    fn branch_on(&mut self, mut op: Vm, mut operands: Vec<Operand>, when: bool, label: Label) {
        if !when {
            let Some((other, swapped)) = opposite(op) else {
                let skip = self.sub.label();
                self.branch_on(op, operands, true, skip);
                self.jump(label);
                return self.sub.place(skip);
            };
            op = other;
            operands.rotate_left(swapped.into());
        }
        operands.push(label.into());
        self.sub.emit(op, operands);
    }
}
