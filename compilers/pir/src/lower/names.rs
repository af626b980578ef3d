//! What names mean within a sub. Variables, labels, statics and subs each have names of their own.

use pct_bytecode::{Bank, Literal, Operand, Parameter, Register};
use pct_source::{Diagnostic, Span, error, note_at};

use super::{Lowered, Lowering};
use crate::syntax::tree::{Atom, Expression, Item, Kind, Value, Word};
use crate::{Label, Problems, Term, bank_named, catalog, register_bank};

pub(super) struct LabelState {
    label: Label,
    pub first_use: Option<Span>,
    definition: Option<Span>,
}

/// An error for a name that nothing has, with the nearest that something does have.
fn undefined<'n>(
    what: &str,
    name: Word<'_>,
    expected: &str,
    known: impl Iterator<Item = &'n str>,
) -> Diagnostic {
    let hint = catalog::nearest(name.text, known).map(|near| format!("did you mean `{near}`?"));
    error(name.span, format!("undefined {what} '{}'", shown(name.text)), expected)
        .with_notes_iter(hint)
}

/// A name without the number that makes it private to one use of a macro.
fn shown(name: &str) -> &str {
    name.rsplit_once('#')
        .filter(|parts| parts.1.parse::<usize>().is_ok())
        .map_or(name, |parts| parts.0)
}

impl<'a> Lowering<'_, 'a> {
    /// The register or the constant that `name` stands for. A register needs no declaration.
    pub(super) fn lookup(&mut self, name: Word<'a>) -> Option<Operand> {
        let local = self.variables.get(name.text).map(|variable| &variable.0);
        if let Some(known) = local.or_else(|| self.shared.constants.get(name.text)) {
            return Some(known.clone());
        }
        if let Some(constant) = self.shared.pmc_constants.get(name.text).cloned() {
            let register = self.builder.register(Bank::P);
            constant.build(&mut self.builder, register);
            return Some(Operand::Register(register));
        }
        if name.text.starts_with('$') && !self.draft.needs_end {
            return None;
        }
        let register = Operand::Register(self.builder.register(register_bank(name.text)?));
        self.variables.insert(name.text, (register.clone(), name.span));
        Some(register)
    }

    pub(super) fn value(&mut self, value: &Value<'a>) -> Lowered<Operand> {
        match value.atom {
            Atom::Int(value) => Ok(Operand::Int(value)),
            Atom::Num(value) => Ok(Operand::Num(value)),
            Atom::Str(text) => Ok(Operand::Str(text.into())),
            Atom::Name(text) => {
                let name = Word { text, span: value.span };
                self.lookup(name).ok_or_else(|| {
                    let known = self.variables.keys().chain(self.shared.constants.keys()).copied();
                    let expected = match self.draft.needs_end {
                        true => "expected a register such as $I0, or a name that is declared above",
                        false => "expected a register such as I0, or a constant",
                    };
                    undefined("variable", name, expected, known)
                })
            }
        }
    }

    pub(super) fn term(&mut self, expression: &Expression<'a>) -> Lowered<Term> {
        Ok(match expression {
            Expression::Value(value) => self.value(value)?.into(),
            Expression::Path(parts, _) => {
                let parts = parts.iter().map(|part| self.value(part)).collect::<Lowered<_>>()?;
                self.builder.key(parts).into()
            }
            Expression::Keyed(aggregate, keys) if keys.is_empty() => {
                return Err(error(
                    aggregate.span,
                    "the key is missing",
                    "expected a key in the brackets",
                ));
            }
            Expression::Keyed(aggregate, keys) => {
                let aggregate = self.value(aggregate)?;
                Term::Keyed(
                    aggregate,
                    keys.iter().map(|key| self.value(key)).collect::<Lowered<_>>()?,
                )
            }
        })
    }

    /// An operand that has no key.
    pub(super) fn operand(&mut self, expression: &Expression<'a>) -> Lowered<Operand> {
        match self.term(expression)? {
            Term::Plain(operand) => Ok(operand),
            Term::Keyed(..) => Err(error(
                expression.span(),
                "a key cannot stand here",
                "expected a variable or a constant",
            )),
        }
    }

    pub(super) fn register(&mut self, expression: &Expression<'a>) -> Lowered<Register> {
        let constant =
            || error(expression.span(), "a constant cannot receive a value", "expected a variable");
        self.operand(expression)?.register().ok_or_else(constant)
    }

    pub(super) fn literal(&mut self, expression: &Expression<'a>) -> Lowered<Literal> {
        match self.operand(expression)? {
            Operand::Str(literal) => Ok(literal),
            _ => Err(error(
                expression.span(),
                "this is not a string constant",
                "expected text in quotes",
            )),
        }
    }

    /// A sub of this file, by its subid, its name or its number.
    pub(super) fn sub_named(&self, name: &Value<'a>) -> Lowered<u32> {
        let directory = &self.shared.directory;
        let expected = "expected the name or the subid of a sub in this file";
        match (name.atom, name.text()) {
            (Atom::Int(index), _) if (0..directory.len() as i64).contains(&index) => {
                Ok(index as u32)
            }
            (_, Some(text)) => directory.constant(self.index, text).ok_or_else(|| {
                undefined("sub", Word { text, span: name.span }, expected, directory.names())
            }),
            _ => Err(error(name.span, "there is no such sub", expected)),
        }
    }

    pub(super) fn static_named(&self, name: &Expression<'a>) -> Lowered<Operand> {
        let numbers = &self.shared.outline.static_numbers;
        let (span, expected) = (name.span(), "expected a name that `.static` declares");
        let text = name.text().ok_or_else(|| error(span, "this is not a static", expected))?;
        let unknown =
            || undefined("static", Word { text, span }, expected, numbers.keys().copied());
        numbers.get(text).map(|&number| Operand::Static(number)).ok_or_else(unknown)
    }

    /// Gives `name` a register. Declaring it again with the same type changes nothing.
    pub(super) fn declare(&mut self, name: Word<'a>, bank: Bank) -> Lowered<Register> {
        let Some((earlier, span)) = self.variables.get(name.text) else {
            if name.text.starts_with('$') && register_bank(name.text) != Some(bank) {
                let message = format!("`{}` cannot have the type {}", name.text, bank.type_name());
                return Err(error(name.span, message, "expected a name without `$`"));
            }
            let register = self.builder.register(bank);
            self.variables.insert(name.text, (Operand::Register(register), name.span));
            return Ok(register);
        };
        earlier.register().filter(|earlier| earlier.bank == bank).ok_or_else(|| twice(name, *span))
    }

    fn declare_item(&mut self, kind: Word<'a>, item: &Item<'a>) -> Lowered<(Word<'a>, Register)> {
        let span = item.value.span();
        let Some(Atom::Name(text)) = item.value.atom() else {
            return Err(error(span, "this is not a name", "expected a name for the variable"));
        };
        let name = Word { text, span };
        Ok((name, self.declare(name, bank_named(kind)?)?))
    }

    pub(super) fn declare_locals(&mut self, kind: Word<'a>, items: &[Item<'a>]) -> Lowered {
        for item in items {
            self.declare_item(kind, item)?;
            if let Some(flag) = item.flags.iter().find(|flag| flag.name.text != "unique_reg") {
                return Err(error(
                    flag.name.span,
                    "a local takes no flags",
                    "expected `,` or the end of the line",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn declare_parameter(&mut self, kind: Word<'a>, item: &Item<'a>) -> Lowered {
        if let Some(resumption) = self.open_yield() {
            let (_, register) = self.declare_item(kind, item)?;
            let binding = self.binding(register, item)?;
            self.receive(resumption, vec![Parameter { register, binding }]);
            return Ok(());
        }
        let earlier =
            item.value.text().and_then(|name| self.variables.get(name)).map(|earlier| earlier.1);
        let (name, register) = self.declare_item(kind, item)?;
        if let Some(earlier) = earlier {
            // A method may declare the invocant that it has anyway.
            if earlier == self.draft.name.span
                && self.builder.parameters.len() == 1
                && item.flags.is_empty()
            {
                return Ok(());
            }
            return Err(twice(name, earlier));
        }
        let binding = self.binding(register, item)?;
        self.builder.parameters.push(Parameter { register, binding });
        Ok(())
    }

    pub(super) fn is_assigned(&mut self, name: &str) -> bool {
        let assigned = self.assigned.get_or_insert_with(|| {
            let mut assigned = foldhash::HashSet::default();
            for (statement, _) in &self.draft.lines {
                match &statement.kind {
                    Kind::Assign(_, operands) => assigned.extend(operands[0].text()),
                    Kind::Call(_, results) => {
                        assigned.extend(results.iter().filter_map(|each| each.value.text()))
                    }
                    _ => {}
                }
            }
            assigned
        });
        assigned.contains(name)
    }

    /// Whether a name in a label's place is a label. Some ops take a value there too, and an op with
    /// two labels has the first where a longer form has a value.
    pub(super) fn is_label(&mut self, name: Word<'a>, is_last: bool) -> bool {
        if self.lookup(name).is_none() {
            return true;
        }
        let defined = self.defined_labels.get_or_insert_with(|| {
            let label =
                |kind: &Kind<'a>| if let Kind::Label(text) = kind { Some(*text) } else { None };
            self.draft.lines.iter().filter_map(|line| label(&line.0.kind)).collect()
        });
        is_last && defined.contains(name.text)
    }

    fn label_state(&mut self, name: &'a str) -> &mut LabelState {
        let fresh =
            || LabelState { label: self.builder.label(), first_use: None, definition: None };
        self.labels.entry(name).or_insert_with(fresh)
    }

    pub(super) fn use_label(&mut self, name: Word<'a>) -> Label {
        let state = self.label_state(name.text);
        state.first_use.get_or_insert(name.span);
        state.label
    }

    pub(super) fn place(&mut self, name: Word<'a>) -> Lowered {
        let state = self.label_state(name.text);
        if let Some(earlier) = state.definition {
            return Err(twice(name, earlier));
        }
        state.definition = Some(name.span);
        let label = state.label;
        self.builder.place(label);
        self.sequence.pass_label(name, label);
        Ok(())
    }

    /// Reports the labels that are used and not defined. In PASM the sub's name is a label too.
    pub(super) fn check_labels(&mut self, problems: &mut Problems) {
        let mut missing = Vec::new();
        for (&text, state) in self.labels.iter().filter(|(_, state)| state.definition.is_none()) {
            if !self.draft.needs_end && text == self.draft.name.text {
                self.builder.place_at_start(state.label);
            } else {
                missing.extend(state.first_use.map(|span| Word { text, span }));
            }
        }
        missing.sort_by_key(|name| (name.span.file, name.span.start, name.text));
        for name in missing {
            if problems.is_full() {
                break;
            }
            let defined = self.labels.iter().filter(|(_, state)| state.definition.is_some());
            problems.push(undefined(
                "label",
                name,
                "expected a label of this sub",
                defined.map(|entry| *entry.0),
            ));
        }
    }
}

pub(super) fn twice(name: Word<'_>, earlier: Span) -> Diagnostic {
    error(name.span, format!("`{}` is declared twice", shown(name.text)), "expected a new name")
        .with_labels_iter((earlier != name.span).then(|| note_at(earlier, "first declared here")))
}
