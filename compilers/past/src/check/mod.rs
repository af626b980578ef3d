//! The checker: from a tree to a typed program, with every mistake reported.
//!
//! One walk resolves names and gives types. Inference is optimistic: an `auto` variable takes the
//! type of its first value, and if a later assignment disagrees, the declaration is noted as
//! *widened* and the walk runs again. Types only ever widen, so few walks are needed.

mod control;
mod convert;
mod function;
mod operator;
mod scope;
mod syntax;
mod variable;

use std::fmt::Display;

use foldhash::{HashMap, HashSet};
use pct_source::{Diagnostics, Span, error};

use crate::fold::fold;
use crate::policy::Policy;
use crate::typed::{Constant, ExprId, Function, Kind, MAIN, Program};
use crate::types::Type;
use crate::{Node, NodeId, Op, Tree, descend, wrong_arity};

/// After so many walks nothing more is inferred, which keeps checking linear.
const MAX_WALKS: usize = 8;

/// Checks the unit at the root of `tree`.
pub(crate) fn check(tree: &Tree) -> Result<(Program, Policy), Diagnostics> {
    let root = tree.root().map_err(|error| vec![error])?;
    let Some(statements) = tree.children(root, Op::Unit) else {
        return Err(vec![error(tree.span(root), "this is not a unit", "expected `(unit …)`")]);
    };
    let mut widened = HashSet::default();
    let mut walks = 0;
    loop {
        walks += 1;
        let known = widened.len();
        let mut checker = Checker {
            tree,
            policy: Policy::default(),
            program: Program::default(),
            errors: Vec::new(),
            scopes: scope::Scopes::default(),
            frame: control::Frame::default(),
            variables: Vec::new(),
            callees: Vec::new(),
            hoisted: HashMap::default(),
            widened,
            infers: walks < MAX_WALKS,
            suggestions_left: scope::MAX_SUGGESTIONS,
        };
        checker.unit(statements, tree.span(root));
        if checker.widened.len() == known {
            let Checker { program, policy, mut errors, .. } = checker;
            errors.sort_by_key(|each| each.labels.first().map(|at| (at.file_id, at.range.start)));
            errors.dedup();
            return if errors.is_empty() { Ok((program, policy)) } else { Err(errors) };
        }
        widened = checker.widened;
    }
}

struct Checker<'a> {
    tree: &'a Tree,
    policy: Policy,
    program: Program,
    errors: Diagnostics,
    scopes: scope::Scopes,
    frame: control::Frame,
    /// What only the checker needs to know of each of the program's variables.
    variables: Vec<variable::Facts>,
    callees: Vec<function::Callee>,
    /// Functions that are declared, and whose definitions the walk has yet to reach.
    hoisted: HashMap<NodeId, function::CalleeId>,
    /// The declarations whose variables are given values of several types.
    widened: HashSet<NodeId>,
    infers: bool,
    suggestions_left: usize,
}

/// Whether anything uses an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Value,
    Effect,
}

impl Checker<'_> {
    fn unit(&mut self, mut statements: &[NodeId], span: Span) {
        if let Some((&first, rest)) = statements.split_first()
            && let Some(settings) = self.tree.children(first, Op::Policy)
        {
            settings.iter().for_each(|&setting| self.setting(setting));
            statements = rest;
        }
        self.program.functions.push(Function {
            name: "(main)".into(),
            span,
            result: Type::VOID,
            parameters: Vec::new(),
            body: None,
            labels: 0,
        });
        let body = self.block(statements, Use::Effect, span);
        self.finish_function(MAIN, body);
    }

    fn statement(&mut self, id: NodeId) -> ExprId {
        self.expression(id, Use::Effect)
    }

    fn value(&mut self, id: NodeId) -> ExprId {
        let expr = self.expression(id, Use::Value);
        if self.ty(expr) == Type::VOID {
            return self.error(self.tree.span(id), "this gives no value", "expected a value");
        }
        expr
    }

    fn values(&mut self, ids: &[NodeId]) -> Vec<ExprId> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    fn expression(&mut self, id: NodeId, used: Use) -> ExprId {
        let span = self.tree.span(id);
        let checked = match self.tree.node(id) {
            Node::Int(value) => Some(self.constant(Constant::Int(*value), span)),
            Node::Num(value) => Some(self.constant(Constant::Num(*value), span)),
            Node::Str(text) => Some(self.constant(Constant::Str(text.clone()), span)),
            Node::Name(name) => self.read(name, span),
            Node::List(op, children) if op.takes(children.len()) => {
                descend(|| self.list(id, *op, children, used))
            }
            Node::List(op, _) => {
                self.errors.push(wrong_arity(*op, span));
                None
            }
        };
        checked.unwrap_or_else(|| self.never([], span))
    }

    /// Checks a list whose arity is right. `None` means that an error has been reported.
    fn list(&mut self, id: NodeId, op: Op, children: &[NodeId], used: Use) -> Option<ExprId> {
        use Op::*;
        let span = self.tree.span(id);
        Some(match op {
            Do => self.sequence(children, used, span),
            Block => self.block(children, used, span),
            Module => self.module(children, span)?,
            Declare | Const => self.declare(id, op, children)?,
            Let => self.let_block(id, children, used)?,
            Assign => self.assign(children[0], None, children[1], span)?,
            Update | PostUpdate => {
                let gives_old = op == PostUpdate && used == Use::Value;
                let update = variable::Update { op: self.operator_name(children[0])?, gives_old };
                self.assign(children[1], Some(update), children[2], span)?
            }
            Function | Primitive => self.definition(id, op, children)?,
            Call => self.call(children[0], &children[1..], used, span)?,
            Return => self.return_from(children.first().copied(), span),
            Vm => self.vm(children, span)?,
            If => self.conditional(children, used, span),
            While => self.while_loop(None, children, span),
            Label => self.label(children, span)?,
            Goto => self.goto(children[0], span)?,
            Next | Last | Redo => self.loop_jump(op, children.first().copied(), span)?,
            Cast => {
                let (ty, value) = (self.value_type(children[0]), self.value(children[1]));
                self.cast(value, ty)
            }
            New => self.new_object(children, span)?,
            Arguments => self.arguments(span),
            Fail | And | Or | Not | Eq | Ne | Lt | Le | Gt | Ge | Nil | IsNil | Add | Sub | Mul
            | Div | FloorDiv | Mod | Pow | Neg | BitAnd | BitOr | BitXor | BitNot | ShiftLeft
            | ShiftRight | Concat | Index | Length | Print => {
                let operands = self.values(children);
                self.operator(op, &operands, span)
            }
            Unit | Policy | Params | Param | Array | Strict | Implicit | ImplicitInCalls
            | NumberFormat | Word => {
                let message = format!("`{}` cannot stand here", op.name());
                self.error(span, message, "expected a statement or a value")
            }
        })
    }

    fn ty(&self, expr: ExprId) -> Type {
        self.program[expr].ty
    }

    fn constant(&mut self, constant: Constant, span: Span) -> ExprId {
        let ty = constant.ty();
        self.program.add(Kind::Constant(constant), [], ty, span)
    }

    /// Adds `op`, or its result if the operands are constants.
    fn apply(&mut self, op: Op, operands: &[ExprId], ty: Type, span: Span) -> ExprId {
        let constants: Option<Vec<_>> =
            operands.iter().map(|&operand| self.program.constant(operand)).collect();
        match constants.and_then(|constants| fold(op, &constants, ty)) {
            Some(constant) => self.constant(constant, span),
            None => self.program.add(Kind::Op(op), operands, ty, span),
        }
    }

    /// Runs `steps`, and gives no value.
    fn void(&mut self, steps: impl Into<Box<[ExprId]>>, span: Span) -> ExprId {
        self.program.add(Kind::Op(Op::Do), steps, Type::VOID, span)
    }

    /// Runs `steps`, one of which does not come back.
    fn never(&mut self, steps: impl Into<Box<[ExprId]>>, span: Span) -> ExprId {
        self.program.add(Kind::Op(Op::Do), steps, Type::NEVER, span)
    }

    /// Reports an error, and gives an expression that causes no further ones.
    fn error(&mut self, span: Span, message: impl Display, label: impl Display) -> ExprId {
        self.errors.push(error(span, message, label));
        self.never([], span)
    }
}
