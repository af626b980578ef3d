//! Op selection: from a name and typed operands to rows of the op table.
//!
//! The table keeps one row for each thing that the VM does. Assembly has many more forms, and each
//! is built here from those rows. The first row that takes the operands as they are wins; failing
//! that the form is rewritten; failing that, integers are widened where a row wants floats.

use pct_bytecode::{Bank, Kind, Op, Operand, Outcome, Register};

use crate::catalog::{self, IN_PLACE, rows};
use crate::{Label, SubBuilder};

/// An operand as assembly writes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A register, a constant or a label.
    Plain(Operand),
    /// An aggregate and one key or more: `a[i]` or `a[i; j]`.
    Keyed(Operand, Vec<Operand>),
}

impl From<Operand> for Term {
    fn from(operand: Operand) -> Self {
        Self::Plain(operand)
    }
}

impl From<Register> for Term {
    fn from(register: Register) -> Self {
        Self::Plain(Operand::Register(register))
    }
}

impl From<Label> for Term {
    fn from(label: Label) -> Self {
        Self::Plain(label.into())
    }
}

/// Why no instruction could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SelectError {
    /// No op has the name.
    #[error("there is no op named `{name}`")]
    UnknownOp {
        /// The name.
        name: String,
        /// An op with a similar name.
        suggestion: Option<&'static str>,
    },
    /// The op has no form for the operands.
    #[error("`{name}` cannot take {}", if given.is_empty() { "no operands".into() } else { format!("the operands {given}") })]
    Operands {
        /// The op.
        name: String,
        /// The operands' types, such as `I, S`.
        given: String,
        /// The forms that exist, as [`forms`](crate::forms) gives them.
        forms: Vec<String>,
    },
}

/// Whether the op `name` has a form for registers of `banks`, the written one first.
pub fn fits(name: &str, banks: &[Bank]) -> bool {
    let mut scratch = SubBuilder::new();
    let operands: Vec<_> = banks.iter().map(|&bank| scratch.temporary(bank)).collect();
    scratch.select(name, operands, None).is_ok()
}

/// Selection takes its operands by value, and gives them back if they do not fit.
type Selected = Result<(), Vec<Operand>>;

impl SubBuilder {
    /// Appends the op `name` as assembly would: `add` becomes the row for the operands' types, and
    /// forms with no row of their own (`inc`, `gt` on numbers, `add I0, 1`, an integer where a
    /// float is wanted) become the instructions that do their work. On an error nothing is appended.
    ///
    /// Keys need [`Term::Keyed`] only for `set`, where they tell a read from a write.
    pub fn emit_named(
        &mut self,
        name: &str,
        terms: impl IntoIterator<Item = impl Into<Term>>,
    ) -> Result<(), SelectError> {
        let length = self.code.len();
        let terms = terms.into_iter();
        let mut operands = Vec::with_capacity(terms.size_hint().0);
        let mut keys = Vec::new();
        for term in terms {
            match term.into() {
                Term::Plain(operand) => operands.push(operand),
                Term::Keyed(aggregate, path) => {
                    keys.push(operands.len() + 1);
                    let is_written = name == "set" && operands.is_empty();
                    operands.extend(self.walk_keys(aggregate, path, is_written));
                }
            }
        }
        let selected = match keys[..] {
            [] | [_] => self.select(name, operands, keys.first().copied()),
            _ => Err(operands),
        };
        selected.map_err(|operands| {
            self.code.truncate(length);
            match catalog::base_name(name) {
                Some(base) => SelectError::Operands {
                    name: name.to_owned(),
                    given: describe(&operands, &keys),
                    forms: catalog::forms(base),
                },
                None => SelectError::UnknownOp {
                    name: name.to_owned(),
                    suggestion: catalog::nearest_op(name),
                },
            }
        })
    }

    fn temporary(&mut self, bank: Bank) -> Operand {
        Operand::Register(self.register(bank))
    }

    /// The operand for `[a; b]`: a constant if the parts are constant strings, or else a new Key.
    pub(crate) fn key(&mut self, parts: Vec<Operand>) -> Operand {
        let literal = |part: &Operand| match part {
            Operand::Str(literal) => Some(literal.clone()),
            _ => None,
        };
        if let Some(path) = parts.iter().map(literal).collect() {
            return Operand::Path(path);
        }
        let mut head: Option<Operand> = None;
        for part in parts {
            let link = self.temporary(Bank::P);
            self.emit(Op::New, [link.clone(), Operand::Str("Key".into())]);
            let op = if part.bank() == Some(Bank::P) { Op::Assign } else { Op::SetValue };
            self.emit(op, [link.clone(), part]);
            match &head {
                Some(head) => self.emit(Op::Push, [head.clone(), link]),
                None => head = Some(link),
            }
        }
        head.unwrap_or(Operand::Path(Vec::new()))
    }

    /// Goes through every key but the last, and gives the aggregate reached and that last key.
    fn walk_keys(
        &mut self,
        mut aggregate: Operand,
        mut path: Vec<Operand>,
        is_written: bool,
    ) -> Vec<Operand> {
        // A key that starts with a name stays whole, for PMCs that read it as one request.
        if !is_written && path.len() > 1 && matches!(path[0], Operand::Str(_)) {
            return vec![aggregate, self.key(path)];
        }
        let last = path.pop();
        for key in path {
            let inner = self.temporary(Bank::P);
            let operands = [inner.clone(), aggregate.clone(), key];
            if !Op::Descend.info().accepts(&operands) {
                return vec![aggregate];
            }
            self.emit(Op::Descend, operands);
            aggregate = inner;
        }
        std::iter::once(aggregate).chain(last).collect()
    }

    fn select(&mut self, name: &str, operands: Vec<Operand>, key: Option<usize>) -> Selected {
        if let Some(op) = first_row(name, &operands, key) {
            self.emit(op, operands);
            return Ok(());
        }
        let Some(base) = catalog::base_name(name) else { return Err(operands) };
        if base != name {
            let spelled = |op: &&Op| op.info().full_name() == name && op.info().accepts(&operands);
            let Some(&op) = rows(base).iter().find(spelled) else {
                return self.select(base, operands, key);
            };
            self.emit(op, operands);
            return Ok(());
        }
        if key.is_some() {
            return Err(operands);
        }
        let length = self.code.len();
        if self.rewrite(name, &operands).is_some() {
            return Ok(());
        }
        self.code.truncate(length);
        self.widen(name, operands)
    }

    /// Selects for a rewritten form.
    fn then(&mut self, name: &str, operands: &[&Operand]) -> Option<()> {
        self.select(name, operands.iter().map(|&each| each.clone()).collect(), None).ok()
    }

    fn rewrite(&mut self, name: &str, operands: &[Operand]) -> Option<()> {
        let bank = |index: usize| operands.get(index).and_then(Operand::bank);
        let is_pmc = |index| bank(index) == Some(Bank::P);
        match (name, operands) {
            ("inc", [x]) => self.then("add", &[x, &Operand::Int(1)]),
            ("dec", [x]) => self.then("sub", &[x, &Operand::Int(1)]),
            ("inc", [x, amount]) => self.then("add", &[x, amount]),
            ("dec", [x, amount]) => self.then("sub", &[x, amount]),
            ("null", [x]) if bank(0) == Some(Bank::I) => self.then("set", &[x, &Operand::Int(0)]),
            ("null", [x]) => self.then("set", &[x, &Operand::Num(0.0)]),
            // All code is verified, so there is no checking to turn on or off.
            ("bounds", [_]) if bank(0) == Some(Bank::I) => Some(()),
            ("eq" | "ne" | "lt" | "le" | "gt" | "ge", [x, y, z])
                if bank(2).is_some() && bank(0) == Some(Bank::I) =>
            {
                self.then(&format!("is{name}"), &[x, y, z])
            }
            ("tell", [high, low, handle]) => {
                let whole = self.temporary(Bank::I);
                self.then("tell", &[&whole, handle])?;
                self.then("shr", &[high, &whole, &Operand::Int(32)])?;
                self.then("band", &[low, &whole, &Operand::Int(u32::MAX.into())])
            }
            ("assign", [x, y]) => self.then("set", &[x, y]),
            ("clone", [x, y]) if bank(0) == bank(1) => self.then("set", &[x, y]),
            ("set_addr", [x, label]) => self.then("set_label", &[x, label]),
            ("local_branch", [stack, target]) => {
                let (address, next) = (self.temporary(Bank::I), self.label());
                self.then("set_addr", &[&address, &next.into()])?;
                self.then("push", &[stack, &address])?;
                self.then("branch", &[target])?;
                self.place(next);
                Some(())
            }
            ("local_return", [stack]) => {
                let address = self.temporary(Bank::I);
                self.then("pop", &[&address, stack])?;
                self.then("jump", &[&address])
            }
            (_, [.., yes @ Operand::Label(_), no @ Operand::Label(_)]) => {
                let test = operands[..operands.len() - 2].iter();
                if test.clone().any(|each| each.bank().is_none()) || test.len() == 0 {
                    return None;
                }
                self.then(name, &test.chain([yes]).collect::<Vec<_>>())?;
                self.then("branch", &[no])
            }
            (_, [first, ..]) if IN_PLACE.contains(&name) && !is_pmc(0) => {
                let longer: Vec<_> = std::iter::once(first).chain(operands).cloned().collect();
                let takes_fewer =
                    rows(name).iter().any(|op| op.info().inputs.len() == operands.len());
                takes_fewer.then(|| self.select(name, longer, None).ok())?
            }
            (_, [_, _, _]) => self.rewrite_comparison(name, operands),
            _ => None,
        }
    }

    fn rewrite_comparison(&mut self, name: &str, operands: &[Operand]) -> Option<()> {
        let left = usize::from(name.starts_with("is"));
        let mut operands = operands.to_vec();
        let mirrored = match name {
            "eq" | "ne" | "iseq" | "isne" => name,
            "lt" => "gt",
            "le" => "ge",
            "gt" => "lt",
            "ge" => "le",
            "islt" => "isgt",
            "isle" => "isge",
            "isgt" => "islt",
            "isge" => "isle",
            "not_gt" => "not_lt",
            "not_ge" => "not_le",
            _ => return None,
        };
        let pmc_on_right = operands[left + 1].bank() == Some(Bank::P);
        if !pmc_on_right && !name.contains('g') {
            return None;
        }
        operands.swap(left, left + 1);
        match first_row(mirrored, &operands, None) {
            Some(op) => self.emit(op, operands),
            None => self.widen(mirrored, operands).ok()?,
        }
        Some(())
    }

    /// Emits the first row that would fit if integer inputs were floats, and converts them.
    fn widen(&mut self, name: &str, mut operands: Vec<Operand>) -> Selected {
        for &op in rows(name) {
            let first_input = usize::from(matches!(op.info().outcome, Outcome::Writes(_)));
            let narrow: Vec<usize> = (first_input..operands.len())
                .zip(op.info().inputs)
                .filter(|&(at, &kind)| kind == Kind::N && operands[at].bank() == Some(Bank::I))
                .map(|(at, _)| at)
                .collect();
            let mut trial = operands.clone();
            narrow.iter().for_each(|&at| trial[at] = Operand::Num(0.0));
            if narrow.is_empty() || !op.info().accepts(&trial) {
                continue;
            }
            for at in narrow {
                operands[at] = if let Operand::Int(value) = operands[at] {
                    Operand::Num(value as f64)
                } else {
                    let wide = self.temporary(Bank::N);
                    self.emit(Op::IntToNum, [wide.clone(), operands[at].clone()]);
                    wide
                };
            }
            self.emit(op, operands);
            return Ok(());
        }
        Err(operands)
    }
}

/// The first row called `name` that takes `operands`, of which the one at `key` is in brackets.
pub(crate) fn first_row(name: &str, operands: &[Operand], key: Option<usize>) -> Option<Op> {
    rows(name).iter().copied().find(|op| {
        op.info().accepts(operands) && {
            let wanted = op.info().operands().position(|kind| kind == Kind::K);
            wanted == key || (key.is_none() && name != "set")
        }
    })
}

fn describe(operands: &[Operand], keys: &[usize]) -> String {
    let word = |(at, operand): (usize, &Operand)| match (operand, operand.bank()) {
        (_, Some(bank)) if keys.contains(&at) => format!("[{bank:?}]"),
        (Operand::Register(_), Some(bank)) => format!(", {bank:?}"),
        (_, Some(bank)) if at == 0 => format!(", constant {bank:?}"),
        (_, Some(bank)) => format!(", {bank:?}"),
        (Operand::Static(_), _) => ", STATIC".to_owned(),
        _ => ", LABEL".to_owned(),
    };
    let words: String = operands.iter().enumerate().map(word).collect();
    words.trim_start_matches(", ").to_owned()
}
