//! Calls that are written as several statements: PASM's `set_args`, `invokecc` and `get_results`,
//! and PIR's `.begin_call` blocks.
//!
//! The VM's call is one instruction, so the statements are fused. Arguments wait here for their
//! call, and are copied aside if other instructions come first. Results are added to a call that
//! is already made. That is sound only along a straight line, so a branch that would enter or leave
//! the sequence is an error.

use foldhash::HashSet;
use pct_bytecode::{Argument, Bank, Op, Operand, Outcome, Parameter, Passing};
use pct_source::{Span, error, note_at};

use super::calls::pmc;
use super::{Lowered, Lowering};
use crate::syntax::tree::{Expression, Item, Kind, Statement, Word};
use crate::{Label, SubBuilder, catalog, unsupported};

/// The parts of a call or a return that are waiting for the rest.
#[derive(Default)]
pub(super) struct Sequence<'a> {
    /// The statement that began it.
    start: Option<Span>,
    /// Whether that was `.begin_call` or `.begin_return`, and the directive that closes it.
    closer: Option<&'static str>,
    invocant: Option<Operand>,
    arguments: Vec<Argument>,
    /// The first argument as it was written, which PASM makes a method's invocant.
    first: Option<Operand>,
    /// How many arguments have been copied aside.
    saved: usize,
    /// Results that were asked for before the call.
    results: Vec<Parameter>,
    /// The call that results can still be added to.
    call: Option<usize>,
    /// The labels that stand within sequences, and where each sequence began.
    labels: Vec<(Word<'a>, Span)>,
    /// The labels at which a handler or a continuation is known to resume.
    captured: Vec<bool>,
    /// Whether such a label stands just above.
    resumes: bool,
    has_labels: bool,
    has_parameters: bool,
}

impl<'a> Sequence<'a> {
    pub fn pass_label(&mut self, label: Word<'a>, number: Label) {
        self.has_labels = true;
        self.resumes |= self.captured.get(number.index()) == Some(&true);
        match self.start {
            Some(start) => self.labels.push((label, start)),
            None => self.call = None,
        }
    }

    fn begin(&mut self, start: Span, closer: Option<&'static str>) {
        self.clear();
        (self.start, self.closer) = (Some(start), closer);
    }

    fn clear(&mut self) {
        let labels = std::mem::take(&mut self.labels);
        *self = Self {
            labels,
            captured: std::mem::take(&mut self.captured),
            has_labels: self.has_labels,
            has_parameters: self.has_parameters,
            ..Self::default()
        };
    }
}

fn is_call(op: &str) -> bool {
    matches!(
        op,
        "invokecc"
            | "callmethodcc"
            | "tailcall"
            | "tailcallmethod"
            | "returncc"
            | "invoke"
            | "callmethod"
            | "yield"
    )
}

impl<'a> Lowering<'_, 'a> {
    /// Has `build` append instructions that are no part of a sequence.
    pub(super) fn emit(
        &mut self,
        span: Span,
        build: impl FnOnce(&mut SubBuilder) -> Lowered,
    ) -> Lowered {
        self.save_arguments();
        self.sequence.resumes = false;
        let length = self.builder.code.len();
        build(&mut self.builder)?;
        let added = &self.builder.code[length..];
        let branches = added
            .iter()
            .any(|each| matches!(each.op.info().outcome, Outcome::Branches | Outcome::Leaves));
        if branches {
            self.sequence.call = None;
        } else if let Some(call) = added.last().filter(|last| last.op.receives_values()) {
            let is_open = call.results.is_empty() && self.sequence.start.is_none();
            self.sequence.call = is_open.then_some(self.builder.code.len() - 1);
        }
        let Some(start) = self.sequence.start.filter(|_| branches) else { return Ok(()) };
        let only_ends = added.iter().all(|each| matches!(each.op, Op::End | Op::Exit));
        self.sequence.clear();
        if only_ends {
            return Ok(());
        }
        Err(unsupported(
            span,
            "a branch out of a call or a return",
            "expected the rest of it first",
        )
        .with_label(note_at(start, "it begins here")))
    }

    /// Remembers the label of the instruction just made, if something will resume there.
    pub(super) fn note_capture(&mut self) {
        let last = self.builder.code.last().filter(|last| last.op.captures_label());
        if let Some(label) = last.and_then(|last| last.label()) {
            let captured = &mut self.sequence.captured;
            captured.resize(captured.len().max(label as usize + 1), false);
            captured[label as usize] = true;
        }
    }

    /// Receives what is passed to the handler or the continuation that resumes here.
    pub(super) fn receive_resumption(&mut self, results: Vec<Parameter>) {
        self.sequence.clear();
        self.builder.emit_call(Op::GetResults, [], Vec::new(), results);
    }

    /// The yield just above, to which parameters can be added.
    pub(super) fn open_yield(&self) -> Option<usize> {
        self.sequence.call.filter(|&call| self.builder.code[call].op == Op::Yield)
    }

    fn save_arguments(&mut self) {
        let sequence = &mut self.sequence;
        for argument in &mut sequence.arguments[sequence.saved..] {
            let name =
                if let Passing::Named(name) = &mut argument.passing { Some(name) } else { None };
            for operand in name.into_iter().chain([&mut argument.value]) {
                if let Operand::Register(register) = *operand {
                    let copy = self.builder.register(register.bank);
                    self.builder
                        .emit_move(copy, std::mem::replace(operand, Operand::Register(copy)));
                }
            }
        }
        sequence.saved = sequence.arguments.len();
    }

    /// Lowers `op` if it is one of those that make up a call.
    pub(super) fn call_op(
        &mut self,
        op: Word<'a>,
        operands: &[Expression<'a>],
        next: Option<&Statement<'a>>,
    ) -> Option<Lowered> {
        Some(match catalog::without_suffixes(op.text) {
            "set_args" | "set_returns" => self.signed_arguments(operands).map(|arguments| {
                let results = std::mem::take(&mut self.sequence.results);
                self.sequence.begin(op.span, None);
                self.sequence.first = arguments.first().map(|first| first.value.clone());
                (self.sequence.arguments, self.sequence.results) = (arguments, results);
            }),
            "get_results" => self.get_results(op.span, operands, next),
            "get_params" => self.get_params(op.span, operands),
            name if is_call(name) => self.invoke(name, op.span, operands),
            _ => return None,
        })
    }

    fn invoke(&mut self, name: &str, span: Span, operands: &[Expression<'a>]) -> Lowered {
        let terms =
            operands.iter().map(|operand| self.operand(operand)).collect::<Lowered<Vec<_>>>()?;
        if let ("callmethod", [invocant, method, continuation]) = (name, &terms[..]) {
            if self.sequence.first.as_ref() == Some(invocant) {
                self.sequence.arguments.remove(0);
            }
            return self.invoke_method([invocant, method, continuation].map(Clone::clone), span);
        }
        let written_invocant = terms.first().filter(|_| name.contains("method")).cloned();
        self.builder.emit_named(name, terms).map_err(|fault| super::explain(fault, span))?;
        if written_invocant.is_some() && written_invocant == self.sequence.first {
            self.sequence.arguments.remove(0);
        }
        self.complete_call();
        Ok(())
    }

    /// Calls a method that returns to a given continuation.
    fn invoke_method(&mut self, operands: [Operand; 3], span: Span) -> Lowered {
        let [invocant, mut method, continuation] = operands;
        let explain = |fault| super::explain(fault, span);
        if method.bank() != Some(Bank::P) {
            let found = Operand::Register(self.builder.register(Bank::P));
            let name = std::mem::replace(&mut method, found.clone());
            let operands = [found, invocant.clone(), name];
            self.builder.emit_named("find_method", operands).map_err(explain)?;
        }
        self.sequence.arguments.insert(0, invocant.into());
        self.builder.emit_named("invoke", [method, continuation]).map_err(explain)?;
        self.complete_call();
        Ok(())
    }

    /// Gives the instruction just made all that was waiting for it.
    fn complete_call(&mut self) {
        let index = self.builder.code.len() - 1;
        let call = &mut self.builder.code[index];
        let Sequence { start, closer, .. } = self.sequence;
        call.arguments = std::mem::take(&mut self.sequence.arguments);
        let results = std::mem::take(&mut self.sequence.results);
        self.sequence.clear();
        if call.op.receives_values() {
            self.sequence.call = results.is_empty().then_some(index);
            call.results = results;
        }
        if closer == Some("end_call") {
            (self.sequence.start, self.sequence.closer) = (start, closer);
        }
    }

    fn get_results(
        &mut self,
        span: Span,
        operands: &[Expression<'a>],
        next: Option<&Statement<'a>>,
    ) -> Lowered {
        let results = self.signed_results(operands)?;
        let call_is_next =
            next.is_some_and(|next| matches!(&next.kind, Kind::Op(op, _) if is_call(op.text)));
        if let Some(call) = self.sequence.call.take() {
            self.receive(call, results);
        } else if !self.sequence.resumes && (self.sequence.start.is_some() || call_is_next) {
            self.sequence.start.get_or_insert(span);
            self.sequence.results = results;
        } else {
            self.receive_resumption(results);
        }
        Ok(())
    }

    /// Adds results to the call at `index`, through copies if other instructions have followed it.
    pub(super) fn receive(&mut self, index: usize, mut results: Vec<Parameter>) {
        if index + 1 != self.builder.code.len() {
            self.receive_in_copies(&mut results);
        }
        self.builder.code[index].results.extend(results);
    }

    fn receive_in_copies(&mut self, parameters: &mut [Parameter]) {
        for Parameter { register, .. } in parameters {
            let copy = self.builder.register(register.bank);
            self.builder.emit_move(std::mem::replace(register, copy), Operand::Register(copy));
        }
    }

    fn get_params(&mut self, span: Span, operands: &[Expression<'a>]) -> Lowered {
        let mut parameters = self.signed_results(operands)?;
        if let Some(resumption) = self.open_yield() {
            self.receive(resumption, parameters);
            return Ok(());
        }
        if std::mem::replace(&mut self.sequence.has_parameters, true)
            || !self.builder.parameters.is_empty()
        {
            return Err(error(
                span,
                "this sub has its parameters already",
                "expected one `get_params` in a sub",
            ));
        }
        self.save_arguments();
        let mut seen = HashSet::default();
        let is_first = self.builder.code.is_empty() && !self.sequence.has_labels;
        if !is_first || !parameters.iter().all(|parameter| seen.insert(parameter.register)) {
            self.receive_in_copies(&mut parameters);
        }
        self.builder.parameters = parameters;
        Ok(())
    }

    /// The directives of a `.begin_call` or `.begin_return` block.
    pub(super) fn call_directive(&mut self, name: &str, items: &[Item<'a>], span: Span) -> Lowered {
        let closer = match name.rsplit('_').next() {
            Some("return") => "end_return",
            Some("yield") => "end_yield",
            _ => "end_call",
        };
        // A yield's values may be written as a return's.
        let yields = name == "set_return" && self.sequence.closer == Some("end_yield");
        let closer = if yields { "end_yield" } else { closer };
        let misplaced =
            |expected: String| error(span, format!("`.{name}` is out of place"), expected);
        let opens = name.starts_with("begin");
        match self.sequence.closer {
            Some(open) if opens || open != closer => {
                return Err(misplaced(format!("expected `.{open}` first")));
            }
            None if !opens => {
                return Err(misplaced(format!("expected `.begin{}` before it", &closer[3..])));
            }
            _ => {}
        }
        match (name, items, self.sequence.call) {
            ("begin_call" | "begin_return" | "begin_yield", [], _) => {
                self.sequence.begin(span, Some(closer))
            }
            ("set_arg" | "set_return" | "set_yield", [_], None) => {
                let arguments = self.arguments(items)?;
                self.sequence.arguments.extend(arguments);
            }
            ("invocant", [item], None) => {
                self.sequence.invocant = Some(pmc(self.operand(&item.value)?, item.value.span())?);
            }
            (
                "call" | "meth_call" | "nci_call",
                [Item { value: Expression::Value(callee), .. }],
                None,
            ) => {
                let (op, operands) = match self.sequence.invocant.take() {
                    Some(invocant) => (Op::CallMethod, vec![invocant, self.method(callee)?]),
                    None => (Op::Call, vec![self.callee(callee)?]),
                };
                self.builder.emit(op, operands);
                self.complete_call();
            }
            ("call" | "meth_call", [Item { value: Expression::Value(callee), .. }, back], None) => {
                let back = pmc(self.operand(&back.value)?, back.value.span())?;
                if let Some(invocant) = self.sequence.invocant.take() {
                    let method = self.method(callee)?;
                    return self.invoke_method([invocant, method, back], span);
                }
                let callee = self.callee(callee)?;
                self.builder.emit(Op::Invoke, [callee, back]);
                self.complete_call();
            }
            ("get_result", [_], Some(call)) => {
                let results = self.results(items)?;
                self.receive(call, results);
            }
            ("end_call", [], call) => {
                self.sequence.clear();
                call.ok_or_else(|| misplaced("expected `.call` before it".to_owned()))?;
            }
            ("end_return" | "end_yield", [], _) => {
                self.builder.emit(if name == "end_yield" { Op::Yield } else { Op::Return }, []);
                self.complete_call();
            }
            ("get_result", [_], None) => {
                return Err(misplaced("expected `.call` before it".to_owned()));
            }
            (_, [_], Some(_)) if name != "end_call" => {
                return Err(misplaced(
                    "expected `.get_result` or `.end_call` after `.call`".to_owned(),
                ));
            }
            _ => {
                let expected =
                    if opens || name.starts_with("end") { "expected none" } else { "expected one" };
                return Err(error(span, format!("`.{name}` has the wrong operands"), expected));
            }
        }
        Ok(())
    }

    /// At the end of the sub, checks that every block was closed and none is entered midway.
    pub(super) fn check_sequence(&self) -> Lowered {
        if let (Some(start), Some(closer)) = (self.sequence.start, self.sequence.closer) {
            return Err(error(
                start,
                "this block never ends",
                format!("expected `.{closer}` below"),
            ));
        }
        for (label, start) in &self.sequence.labels {
            if let Some(used) = self.labels[label.text].first_use {
                return Err(unsupported(
                    used,
                    "a branch into a call or a return",
                    "expected a label outside it",
                )
                .with_label(note_at(*start, "it begins here")));
            }
        }
        Ok(())
    }
}
