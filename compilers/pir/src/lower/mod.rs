//! Turns a sub's statements into instructions.
//!
//! Names are looked up here, and each statement is handed to the [`SubBuilder`], so text and
//! compilers that build in memory share one op selection.

mod calls;
mod constants;
mod flags;
mod lexicals;
mod names;
mod sequence;
mod stacks;

use foldhash::{HashMap, HashSet};
use pct_bytecode::{Bank, Binding, Kind as OperandKind, Op, Operand, Sub, SubHeader};
use pct_source::{Diagnostic, Span, error};

use self::constants::PmcConstant;
use self::lexicals::Lexicals;
use self::names::LabelState;
use self::sequence::Sequence;
use self::stacks::Stacks;
use crate::directory::{Directory, has_invocant};
use crate::outline::{Draft, Outline};
use crate::syntax::tree::{Atom, Expression, Kind, Statement, Word};
use crate::{Problems, SelectError, SubBuilder, Term, catalog, classic};

pub(crate) use self::flags::bits;

type Lowered<T = ()> = Result<T, Diagnostic>;

/// What the subs of a file share.
pub(crate) struct Shared<'a> {
    outline: &'a Outline<'a>,
    directory: Directory<'a>,
    constants: HashMap<&'a str, Operand>,
    pmc_constants: HashMap<&'a str, PmcConstant>,
}

impl<'a> Shared<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let directory = Directory::new(outline.headers.iter());
        Self {
            outline,
            directory,
            constants: HashMap::default(),
            pmc_constants: HashMap::default(),
        }
    }

    /// The sub at `index`, unless there has been a problem.
    pub fn lower(&mut self, index: usize, problems: &mut Problems) -> Option<Sub> {
        if problems.is_full() {
            return None;
        }
        let (draft, header) = (&self.outline.drafts[index], &self.outline.headers[index]);
        let lowering = Lowering {
            shared: self,
            index,
            draft,
            builder: SubBuilder::new(),
            variables: HashMap::default(),
            labels: HashMap::default(),
            assigned: None,
            defined_labels: None,
            lexicals: Lexicals::default(),
            stacks: Stacks::default(),
            sequence: Sequence::default(),
        };
        lowering.run(header, problems)
    }
}

struct Lowering<'s, 'a> {
    shared: &'s mut Shared<'a>,
    index: usize,
    draft: &'a Draft<'a>,
    builder: SubBuilder,
    /// Registers and constants, and where each was declared.
    variables: HashMap<&'a str, (Operand, Span)>,
    labels: HashMap<&'a str, LabelState>,
    /// The names on the left of an `=`, once something has asked.
    assigned: Option<HashSet<&'a str>>,
    /// The labels that the sub defines anywhere, once something has asked.
    defined_labels: Option<HashSet<&'a str>>,
    lexicals: Lexicals,
    stacks: Stacks,
    sequence: Sequence<'a>,
}

impl<'a> Lowering<'_, 'a> {
    fn run(mut self, header: &SubHeader, problems: &mut Problems) -> Option<Sub> {
        let draft = self.draft;
        // After a yield, `get_params` receives what the next call passes.
        let fetches_parameters = || {
            let mut names = draft.lines.iter().filter_map(|line| match &line.0.kind {
                Kind::Op(op, _) => Some(op.text),
                Kind::Directive(name, _) => Some(*name),
                _ => None,
            });
            names.find(|name| matches!(*name, "get_params" | "yield" | "end_yield"))
                == Some("get_params")
        };
        if draft.needs_end && has_invocant(header) && !fetches_parameters() {
            let invocant = self.builder.parameter(Bank::P, Binding::Required);
            self.variables.insert("self", (Operand::Register(invocant), draft.name.span));
        }
        let outer = draft.outer.and_then(|outer| problems.keep(self.sub_named(&outer)));
        for (at, (statement, position)) in draft.lines.iter().enumerate() {
            self.builder.set_position(*position);
            let next = draft.lines.get(at + 1).map(|line| &line.0);
            if let Err(problem) = self.statement(statement, next) {
                problems.push_from(statement.origin, problem);
            }
            if problems.is_full() {
                return None;
            }
        }
        self.check_labels(problems);
        problems.keep(self.check_sequence());
        problems.keep(self.stacks.check(draft.name, self.variables.len()));
        self.builder.set_position(draft.end);
        if !problems.is_empty() {
            return None;
        }
        let mut body = self.builder.finish();
        self.stacks
            .connect(&mut body, self.variables.values().filter_map(|each| each.0.register()));
        self.lexicals.connect(&mut body);
        let mut header = SubHeader { outer, lexicals: self.lexicals.declared, ..header.clone() };
        header.flags.coroutine = body.code.iter().any(|each| each.op == Op::Yield);
        Some(Sub { header, body })
    }

    fn statement(&mut self, statement: &'a Statement<'a>, next: Option<&Statement<'a>>) -> Lowered {
        let span = statement.span;
        match &statement.kind {
            Kind::Label(text) => self.place(Word { text, span }),
            Kind::Op(op, operands) => self.op(*op, operands, next),
            Kind::Assign(name, operands) => self.assign(*name, operands),
            Kind::Call(call, results) => self.call(call, Some(results)),
            Kind::TailCall(call) => self.call(call, None),
            Kind::Return(values) => self.return_values(values, span),
            Kind::Local(kind, names) => self.declare_locals(*kind, names),
            Kind::Param(kind, item) => self.declare_parameter(*kind, item),
            Kind::Const(constant) => self.declare_constant(constant),
            Kind::Directive("lex", items) => self.declare_lexical(items, span),
            Kind::Directive("yield", items) => self.yield_values(items, span),
            Kind::Directive("get_results", items) => {
                let results = self.results(items)?;
                self.receive_resumption(results);
                Ok(())
            }
            Kind::Directive(name, items) => self.call_directive(name, items, span),
            Kind::Sub { .. } | Kind::Static(..) => unreachable!("the outline takes these"),
        }
    }

    /// `a = name …`: a copy or a keyed read if the name is a variable, otherwise an op.
    fn assign(&mut self, name: Word<'a>, operands: &[Expression<'a>]) -> Lowered {
        let is_op = || {
            catalog::is_op(name.text)
                || catalog::is_missing(name.text)
                || matches!(name.text, "getline" | "getfile")
        };
        let is_copy = self.lookup(name).is_some() || !is_op();
        let (op, source) = match operands {
            [_] if is_copy => ("set", Expression::from(name)),
            [_, Expression::Path(keys, _)] if is_copy => {
                ("set", Expression::Keyed(name.into(), keys[..].into()))
            }
            _ => return self.op(name, operands, None),
        };
        self.op(Word { text: op, ..name }, &[operands[0].clone(), source], None)
    }

    fn op(
        &mut self,
        op: Word<'a>,
        operands: &[Expression<'a>],
        next: Option<&Statement<'a>>,
    ) -> Lowered {
        if let Some(lowered) = self.call_op(op, operands, next) {
            return lowered;
        }
        if let Some(lowered) = self.stack_op(op, operands) {
            return lowered;
        }
        let mut name = classic::modern_name(op.text);
        let terms = if let Some(Expression::Value(sub)) = classic::sub_operand(name, operands) {
            name = "set_p_p";
            vec![self.term(&operands[0])?, Operand::Sub(self.sub_named(sub)?).into()]
        } else if let ("getline" | "getfile", [target]) = (name, operands) {
            let place = self.place_in_source(std::mem::replace(&mut name, "set"));
            vec![self.term(target)?, place.into()]
        } else if catalog::is_op(name) {
            self.terms(name, operands)?
        } else if self.lookup(op).is_some() {
            let expected = "expected `=` or an operator after it, with a space before any number";
            return Err(error(op.span, format!("`{name}` is a variable, not an op"), expected));
        } else if catalog::is_missing(name) {
            // Libraries have such ops in subs that most programs never call.
            let message = format!("the op `{name}` is not supported yet");
            name = "die";
            vec![Operand::Str(message.as_str().into()).into()]
        } else {
            Vec::new()
        };
        self.emit(op.span, |builder| {
            builder.emit_named(name, terms).map_err(|fault| explain(fault, op.span))
        })?;
        self.note_capture();
        self.check_static(op.span)
    }

    /// What `getline` or `getfile` gives here.
    fn place_in_source(&self, op: &str) -> Operand {
        let position = self.builder.position();
        let file = self.shared.outline.files.get(position.file as usize);
        match op {
            "getline" => Operand::Int(position.line.into()),
            _ => Operand::Str(file.map_or("", |file| &file.name).into()),
        }
    }

    fn terms(&mut self, op: &str, operands: &[Expression<'a>]) -> Lowered<Vec<Term>> {
        let symbolic = catalog::symbolic_operand(op);
        let mut terms = Vec::with_capacity(operands.len());
        for (at, operand) in operands.iter().enumerate() {
            let span = operand.span();
            terms.push(match (symbolic, operand.atom()) {
                (Some((place, OperandKind::Static)), _) if at == place => {
                    self.static_named(operand)?.into()
                }
                (Some((place, OperandKind::Label)), Some(Atom::Name(text)))
                    if at >= place
                        && self.is_label(Word { text, span }, at + 1 == operands.len()) =>
                {
                    self.use_label(Word { text, span }).into()
                }
                (_, Some(Atom::Name(text)))
                    if (op, at) == ("new", 1)
                        && classic::is_pmc_type(text)
                        && self.lookup(Word { text, span }).is_none() =>
                {
                    Operand::Str(text.into()).into()
                }
                _ => self.term(operand)?,
            });
        }
        Ok(terms)
    }

    /// Checks the instruction just made, if it reads or writes a static.
    fn check_static(&mut self, span: Span) -> Lowered {
        let last = self
            .builder
            .code
            .last()
            .filter(|last| matches!(last.op, Op::GetStatic | Op::SetStatic));
        let Some([Operand::Static(index), value] | [value, Operand::Static(index)]) =
            last.map(|last| &last.operands[..])
        else {
            return Ok(());
        };
        let declared = &self.shared.outline.statics[*index as usize];
        if value.bank() == Some(declared.bank) {
            return Ok(());
        }
        let kind = declared.bank.type_name();
        let message = format!("the static `{}` has the type {kind}", declared.name);
        Err(error(span, message, format!("expected the other operand to be of type {kind} too")))
    }
}

fn explain(fault: SelectError, span: Span) -> Diagnostic {
    match &fault {
        SelectError::UnknownOp { suggestion, .. } => error(span, &fault, "expected an op")
            .with_notes_iter(suggestion.map(|near| format!("did you mean `{near}`?"))),
        SelectError::Operands { forms, .. } => {
            let has_any = forms.iter().any(|form| form.contains('X'));
            error(span, &fault, "expected one of the forms below")
                .with_note(forms.join("\n"))
                .with_notes_iter(has_any.then(|| "X stands for a value of any type".to_owned()))
        }
    }
}
