//! The back end for this VM: from a typed program to PIR's in-memory form.
//!
//! An expression is compiled for what its parent wants of it: its effect, its value (in a given
//! register if that saves a move), a branch on its truth, or a return. That one idea is what
//! avoids temporaries, fuses comparisons with their branches and finds tail calls.

mod control;
mod jumps;
mod select;
mod value;

use foldhash::{HashMap, HashSet};
use pct_bytecode::{
    Bank, Binding, Op as VmCode, Operand, Position, Register, SourceFile, Static, Sub, SubHeader,
    Unit,
};
use pct_pir::{Label, SubBuilder};
use pct_source::{Diagnostics, FileId, Sources, Span, error};

pub(crate) use self::select::{VmOp, class_type, vm_op};
use crate::policy::Policy;
use crate::typed::{ExprId, FunctionId, MAIN, Program};
use crate::types::Type;

/// Compiles `program`. The one mistake that shows only here is a path that returns no value.
pub(crate) fn emit(
    sources: &Sources,
    program: &Program,
    policy: &Policy,
) -> Result<Unit, Diagnostics> {
    let mut emitter = Emitter {
        sources,
        program,
        policy,
        unit: Unit::default(),
        files: HashMap::default(),
        homes: vec![None; program.variables.len()],
        sub: SubBuilder::new(),
        labels: Vec::new(),
        evaluated: HashMap::default(),
    };
    emitter.declare_statics();
    let (mut errors, mut names) = (Vec::new(), HashSet::default());
    for (id, function) in program.functions.iter().enumerate() {
        let mut header = SubHeader { name: function.name.to_string(), ..SubHeader::default() };
        header.flags.main = id == MAIN;
        // Calls are direct, so only the first of a name need be found by it.
        header.flags.anon = !names.insert(&function.name);
        let mut body = emitter.function(id);
        jumps::tidy(&mut body.code);
        let gives_nothing = |each: &pct_bytecode::Instruction| {
            each.op == VmCode::Return && each.arguments.is_empty()
        };
        if function.result != Type::VOID && body.code.iter().any(gives_nothing) {
            let message = format!("`{}` can end without returning a value", function.name);
            let result = policy.spell(function.result);
            let expected = format!("expected a value of type `{result}` on every path");
            errors.push(error(function.span, message, expected));
        }
        emitter.unit.subs.push(Sub { header, body });
    }
    let home = program.functions[MAIN].span.file;
    drop_unused(&mut emitter.unit, |id| program.functions[id].span.file == home);
    if errors.is_empty() { Ok(emitter.unit) } else { Err(errors) }
}

/// Keeps the subs that are `wanted` and all that they call, so a module costs only what is used.
fn drop_unused(unit: &mut Unit, wanted: impl Fn(FunctionId) -> bool) {
    fn callees(sub: &mut Sub) -> impl Iterator<Item = &mut u32> {
        let operands = sub.body.code.iter_mut().flat_map(|each| &mut each.operands);
        operands.filter_map(|each| if let Operand::Sub(index) = each { Some(index) } else { None })
    }
    let mut kept = vec![false; unit.subs.len()];
    let mut pending: Vec<_> = (0..unit.subs.len()).filter(|&id| wanted(id)).collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut kept[id], true) {
            pending.extend(callees(&mut unit.subs[id]).map(|index| *index as usize));
        }
    }
    let places = jumps::places(&kept);
    let mut kept = kept.into_iter();
    unit.subs.retain(|_| kept.next() == Some(true));
    unit.subs
        .iter_mut()
        .flat_map(callees)
        .for_each(|index| *index = places[*index as usize] as u32);
}

/// Where a variable lives.
#[derive(Clone, Copy)]
enum Home {
    Register(Register),
    Static(u32),
}

struct Emitter<'a> {
    sources: &'a Sources,
    program: &'a Program,
    policy: &'a Policy,
    unit: Unit,
    /// The index of each of the unit's files.
    files: HashMap<FileId, u32>,
    homes: Vec<Option<Home>>,
    sub: SubBuilder,
    labels: Vec<Label>,
    /// The containers and keys of the stores in progress.
    evaluated: HashMap<ExprId, Operand>,
}

fn bank(ty: Type) -> Bank {
    match ty {
        Type::INT => Bank::I,
        Type::NUM => Bank::N,
        Type::STR => Bank::S,
        _ => Bank::P,
    }
}

impl Emitter<'_> {
    fn declare_statics(&mut self) {
        for (id, variable) in self.program.variables.iter().enumerate() {
            if variable.shared {
                let index = self.unit.statics.len();
                // The number keeps names apart, and from PIR's keywords and registers.
                let plain = variable.name.replace(|each: char| !each.is_ascii_alphanumeric(), "_");
                let name = format!("g{index}_{plain}");
                self.unit.statics.push(Static { name, bank: bank(variable.ty) });
                self.homes[id] = Some(Home::Static(index as u32));
            }
        }
    }

    fn function(&mut self, id: FunctionId) -> pct_bytecode::Body {
        let function = &self.program.functions[id];
        self.labels = (0..function.labels).map(|_| self.sub.label()).collect();
        self.locate(function.span);
        for &parameter in &function.parameters {
            let ty = self.program.variables[parameter].ty;
            let register = self.sub.parameter(bank(ty), Binding::Required);
            if let Home::Static(index) =
                *self.homes[parameter].get_or_insert(Home::Register(register))
            {
                let operands = [Operand::Static(index), Operand::Register(register)];
                self.sub.emit(VmCode::SetStatic, operands);
            }
        }
        self.effect(function.body.expect("every function that is declared is checked"));
        self.locate(function.span);
        let nil = (function.result == Type::ANY).then(|| {
            let nil = Operand::Register(self.sub.register(Bank::P));
            self.sub.emit(VmCode::NullPmc, [nil.clone()]);
            nil.into()
        });
        self.sub.emit_return(nil.into_iter().collect());
        std::mem::take(&mut self.sub).finish()
    }

    fn home(&mut self, variable: usize) -> Home {
        let ty = self.program.variables[variable].ty;
        *self.homes[variable].get_or_insert_with(|| Home::Register(self.sub.register(bank(ty))))
    }

    /// Gives the instructions that follow the position of `span`.
    fn locate(&mut self, span: Span) {
        let file = *self.files.entry(span.file).or_insert_with(|| {
            let name = self.sources.name(span.file).to_owned();
            let text = Some(self.sources.text(span.file).clone());
            self.unit.files.push(SourceFile { name, text });
            self.unit.files.len() as u32 - 1
        });
        let at = self.sources.location(span);
        self.sub.set_position(Position { file, line: at.line, column: at.column, annotations: 0 });
    }
}
