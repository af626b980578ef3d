//! Which of the VM's ops and classes do the work of PAST's.

use pct_bytecode::{Bank, Op as Vm, Operand};
use pct_pir::{SelectError, SubBuilder};

use super::bank;
use crate::Op;
use crate::types::{Base, Type};

/// The array classes for each type of element: fixed in size, and growing.
const ARRAYS: [(Base, [&str; 2]); 4] = [
    (Base::Int, ["FixedIntegerArray", "ResizableIntegerArray"]),
    (Base::Num, ["FixedFloatArray", "ResizableFloatArray"]),
    (Base::Str, ["FixedStringArray", "ResizableStringArray"]),
    (Base::Object, ["FixedPMCArray", "ResizablePMCArray"]),
];

/// The type of an object of `class`.
pub(crate) fn class_type(class: &str) -> Type {
    let typed = ARRAYS[..3].iter().find(|(_, classes)| classes.contains(&class));
    typed.map_or(Type::OBJECT, |&(base, _)| Type::vector(base))
}

pub(super) fn array_class(array: Type, grows: bool) -> &'static str {
    let element = array.element().map_or(Bank::P, bank);
    ARRAYS[element as usize].1[usize::from(grows)]
}

/// The instruction that writes the result of `op`, whose first operand is in `bank`.
pub(super) fn computing(op: Op, bank: Bank) -> Vm {
    let by_bank = |int, num, pmc| match bank {
        Bank::I => int,
        Bank::N => num,
        _ => pmc,
    };
    match op {
        Op::Add => by_bank(Vm::AddInt, Vm::AddNum, Vm::AddPmc),
        Op::Sub => by_bank(Vm::SubInt, Vm::SubNum, Vm::SubPmc),
        Op::Mul => by_bank(Vm::MulInt, Vm::MulNum, Vm::MulPmc),
        Op::Div => by_bank(Vm::DivInt, Vm::DivNum, Vm::DivPmc),
        Op::FloorDiv => by_bank(Vm::FloorDivInt, Vm::FloorDivNum, Vm::FloorDivPmc),
        Op::Mod => by_bank(Vm::ModInt, Vm::ModNum, Vm::ModPmc),
        Op::Neg => by_bank(Vm::NegInt, Vm::NegNum, Vm::NegPmc),
        Op::Pow if bank == Bank::N => Vm::Pow,
        Op::Pow => Vm::PowPmc,
        Op::BitAnd => Vm::BitAnd,
        Op::BitOr => Vm::BitOr,
        Op::BitXor => Vm::BitXor,
        Op::BitNot => Vm::BitNot,
        Op::ShiftLeft => Vm::ShiftLeft,
        Op::ShiftRight => Vm::ShiftRight,
        Op::Not if bank == Bank::I => Vm::Not,
        Op::Not => Vm::IsFalse,
        Op::IsNil => Vm::IsNull,
        Op::Concat => Vm::Concat,
        Op::Index => Vm::GetKeyed,
        Op::Length if bank == Bank::S => Vm::Length,
        Op::Length => Vm::Elements,
        _ => unreachable!("the checker leaves no `{}` that computes a value", op.name()),
    }
}

/// How a comparison is made: by an instruction that branches or by one that writes 1 or 0, on
/// operands that may have to change places.
pub(super) struct Comparison {
    pub branch: Vm,
    pub test: Vm,
    pub swapped: bool,
}

pub(super) fn comparison(op: Op, bank: Bank) -> Comparison {
    use Vm::*;
    let swapped = bank != Bank::P && matches!(op, Op::Gt | Op::Ge);
    let by_bank =
        |branches: [Vm; 4], tests: [Vm; 4]| (branches[bank as usize], tests[bank as usize]);
    let (branch, test) = match op {
        Op::Eq => by_bank([EqInt, EqNum, EqStr, EqPmc], [IsEqInt, IsEqNum, IsEqStr, IsEqPmc]),
        Op::Ne => by_bank([NeInt, NeNum, NeStr, NePmc], [IsNeInt, IsNeNum, IsNeStr, IsNePmc]),
        Op::Gt if !swapped => (GtPmc, IsGtPmc),
        Op::Ge if !swapped => (GePmc, IsGePmc),
        Op::Lt | Op::Gt => {
            by_bank([LtInt, LtNum, LtStr, LtPmc], [IsLtInt, IsLtNum, IsLtStr, IsLtPmc])
        }
        _ => by_bank([LeInt, LeNum, LeStr, LePmc], [IsLeInt, IsLeNum, IsLeStr, IsLePmc]),
    };
    Comparison { branch, test, swapped }
}

/// The branch that is taken exactly when `branch` is not, and whether its operands change places.
/// A PMC may hold NaN, so its orderings have no opposites.
pub(super) fn opposite(branch: Vm) -> Option<(Vm, bool)> {
    use Vm::*;
    const PAIRS: [(Vm, Vm, bool); 11] = [
        (IfInt, UnlessInt, false),
        (If, Unless, false),
        (IfNull, UnlessNull, false),
        (EqInt, NeInt, false),
        (EqNum, NeNum, false),
        (EqStr, NeStr, false),
        (EqPmc, NePmc, false),
        (LtNum, NotLtNum, false),
        (LeNum, NotLeNum, false),
        (LtInt, LeInt, true),
        (LtStr, LeStr, true),
    ];
    let &(one, other, swapped) = PAIRS.iter().find(|pair| branch == pair.0 || branch == pair.1)?;
    Some((if branch == one { other } else { one }, swapped))
}

/// How an op that a program names treats its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VmOp {
    /// It is the result, if there is one.
    Gives,
    /// It is the first input, and is changed: `inc I0`.
    InPlace,
}

/// Tries the op `name` on these types. An error is a message, and what was expected.
pub(crate) fn vm_op(name: &str, result: Type, inputs: &[Type]) -> Result<VmOp, (String, String)> {
    let mut trial = SubBuilder::new();
    let gives = result != Type::VOID;
    let types = gives.then_some(&result).into_iter().chain(inputs);
    let registers: Vec<_> = types.map(|&ty| trial.register(bank(ty))).collect();
    let selected = trial.emit_named(name, registers.iter().copied().map(Operand::Register));
    selected.map_err(|error| {
        let expected = match &error {
            SelectError::UnknownOp { suggestion: Some(similar), .. } => {
                format!("expected an op of the VM; did you mean `{similar}`?")
            }
            SelectError::UnknownOp { .. } => "expected an op of the VM".to_owned(),
            SelectError::Operands { forms, .. } => format!("expected {}", forms.join(" or ")),
        };
        (error.to_string(), expected)
    })?;
    let code = trial.finish().code;
    let first = registers.first().copied();
    let writes = code.iter().any(|each| each.writes().any(|written| Some(written) == first));
    let reads = code.iter().any(|each| each.reads().any(|read| Some(read) == first));
    if gives && (reads || !writes) {
        let message = format!("`{name}` gives no result for these inputs");
        return Err((message, "expected no result type".to_owned()));
    }
    Ok(if writes && !gives { VmOp::InPlace } else { VmOp::Gives })
}
