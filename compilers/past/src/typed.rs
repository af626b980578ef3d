//! The checked program, which is all that a back end sees.
//!
//! Names are resolved, overloads chosen and conversions spelled out. Both operands of an operator
//! have one type, except that a dynamic left operand takes any right one.

use std::ops::Index;
use std::sync::Arc;

use pct_source::Span;

use crate::Op;
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExprId(u32);

/// An index into [`Program::variables`].
pub(crate) type VariableId = usize;

/// An index into [`Program::functions`].
pub(crate) type FunctionId = usize;

/// A number below its function's [`Function::labels`].
pub(crate) type LabelId = usize;

/// The function that holds the unit's own statements.
pub(crate) const MAIN: FunctionId = 0;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Constant {
    Int(i64),
    Num(f64),
    Str(Arc<str>),
}

impl Constant {
    pub fn ty(&self) -> Type {
        match self {
            Self::Int(_) => Type::INT,
            Self::Num(_) => Type::NUM,
            Self::Str(_) => Type::STR,
        }
    }
}

/// The places in a loop that can be jumped to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopLabels {
    pub redo: LabelId,
    pub next: LabelId,
    pub last: LabelId,
}

/// What an expression does with its [`Expr::operands`], which it evaluates from left to right.
#[derive(Debug)]
pub(crate) enum Kind {
    Constant(Constant),
    Get(VariableId),
    /// Assigns its operand, and gives it.
    Set(VariableId),
    /// Gives its first operand, an object, after setting that to the second, a scalar. If there
    /// is no object yet it makes one.
    Fill,
    /// Gives its first operand, an element, or if that is nil its second, a constant.
    OrElse,
    /// Writes the element of the first operand, at the second, with the third, and gives that.
    Store,
    /// Gives the value that an earlier operand of an enclosing `Store` had.
    Again(ExprId),
    /// Its operands are the test, the body and the step.
    Loop(LoopLabels),
    Label(LabelId),
    Goto(LabelId),
    Call(FunctionId),
    /// Makes an object of this class, or else an array of the expression's type.
    New(Option<Arc<str>>),
    /// Runs an op of the VM. One that works `in_place` changes and gives its first operand.
    Vm {
        name: Arc<str>,
        in_place: bool,
    },
    /// Does as the PAST op does. `Do` and `If` pass values on unconverted, an `If` has both
    /// branches, and `Concat` and `Print` take two operands and one.
    Op(Op),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: Kind,
    pub operands: Box<[ExprId]>,
    pub ty: Type,
    pub span: Span,
    /// Whether it assigns to a variable, which an operand to its left may have read.
    pub assigns: bool,
    /// How much code a second copy would be; the maximum if it holds labels and cannot be copied.
    pub weight: u8,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Arc<str>,
    pub ty: Type,
    /// Whether it is of the top scope and a function uses it.
    pub shared: bool,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: Arc<str>,
    /// The span of its name.
    pub span: Span,
    pub result: Type,
    pub parameters: Vec<VariableId>,
    pub body: Option<ExprId>,
    pub labels: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    exprs: Vec<Expr>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
}

impl Program {
    pub fn add(
        &mut self,
        kind: Kind,
        operands: impl Into<Box<[ExprId]>>,
        ty: Type,
        span: Span,
    ) -> ExprId {
        let operands = operands.into();
        let mut assigns = matches!(kind, Kind::Set(_));
        let mut weight = if matches!(kind, Kind::Loop(_) | Kind::Label(_)) { u8::MAX } else { 1 };
        for operand in operands.iter().map(|&operand| &self[operand]) {
            assigns |= operand.assigns;
            weight = weight.saturating_add(operand.weight);
        }
        self.exprs.push(Expr { kind, operands, ty, span, assigns, weight });
        ExprId(self.exprs.len() as u32 - 1)
    }

    pub fn constant(&self, id: ExprId) -> Option<&Constant> {
        if let Kind::Constant(constant) = &self[id].kind { Some(constant) } else { None }
    }

    /// The operands of `id`, if it is the op `op`.
    pub fn operands_of(&self, id: ExprId, op: Op) -> Option<&[ExprId]> {
        matches!(self[id].kind, Kind::Op(own) if own == op).then(|| &*self[id].operands)
    }
}

impl Index<ExprId> for Program {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }
}
