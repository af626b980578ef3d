//! Writes a unit as PIR or PASM that assembles to the same code.
//!
//! Each instruction is written in its most readable form for which selection would choose the same
//! row again. Where there is none, it goes by its full name, such as `set_x_x`.

use std::collections::BTreeSet;
use std::fmt::Write;

use pct_bytecode::{
    Argument, Bank, Binding, Body, Instruction, Kind, Literal, Op, Operand, Outcome, Parameter,
    Passing, Position, Register, SubHeader, Unit,
};

use crate::Dialect;
use crate::directory::{Directory, has_invocant};
use crate::lower::bits::{CALL_SIG, MANY, NAMED, OPT_FLAG, OPTIONAL};
use crate::select::first_row;
use crate::syntax::tree::Text;
use crate::syntax::{is_name, quote};

const OPERATORS: &[(&str, &str)] = &[
    ("add", "+"),
    ("sub", "-"),
    ("mul", "*"),
    ("div", "/"),
    ("fdiv", "//"),
    ("mod", "%"),
    ("pow", "**"),
    ("concat", "."),
    ("band", "&"),
    ("bor", "|"),
    ("bxor", "~"),
    ("shl", "<<"),
    ("shr", ">>"),
    ("lsr", ">>>"),
];

const RELATIONS: &[(&str, &str)] =
    &[("eq", "=="), ("ne", "!="), ("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

/// The text of `unit`, whose registers may be allocated or not. Every sub of it must verify.
///
/// Source positions become `.annotate` directives. The text of the source files is left out.
pub fn disassemble(unit: &Unit, dialect: Dialect) -> String {
    let directory = Directory::new(unit.subs.iter().map(|sub| &sub.header));
    let mut printer = Printer {
        unit,
        directory,
        is_pir: dialect == Dialect::Pir,
        out: String::new(),
        index: 0,
        parameters: Default::default(),
        file: None,
        line: None,
        column: 0,
        annotations: 0,
    };
    for each in &unit.statics {
        let _ = writeln!(
            printer.out,
            ".static {} {}",
            each.bank.type_name(),
            name_or_string(&each.name)
        );
    }
    let mut before = &SubHeader::default();
    for (index, sub) in unit.subs.iter().enumerate() {
        printer.index = index;
        printer.header(&sub.header, before);
        printer.body(&sub.header, &sub.body);
        before = &sub.header;
    }
    printer.out
}

struct Printer<'a> {
    unit: &'a Unit,
    directory: Directory<'a>,
    is_pir: bool,
    out: String,
    /// The sub that is being written.
    index: usize,
    /// The names that `.param` has given to its registers.
    parameters: foldhash::HashMap<Register, String>,
    /// The annotations in effect.
    file: Option<u32>,
    line: Option<u32>,
    column: u32,
    annotations: u32,
}

impl Printer<'_> {
    fn line(&mut self, text: &str) {
        self.out.extend(["    ", text, "\n"]);
    }

    fn header(&mut self, header: &SubHeader, before: &SubHeader) {
        if !self.out.is_empty() {
            self.out.push('\n');
        }
        let changes_language = header.hll != before.hll;
        if changes_language {
            let _ = writeln!(self.out, ".HLL {}", quote(header.hll.as_deref().unwrap_or("parrot")));
        }
        if header.namespace != if changes_language { &[][..] } else { &before.namespace } {
            let _ = writeln!(self.out, ".namespace {}", path(&header.namespace));
        }
        let set = &header.flags;
        let mut flags = String::new();
        let switches = [
            ("main", set.main),
            ("init", set.init),
            ("load", set.load),
            ("immediate", set.immediate),
            ("postcomp", set.postcomp),
            ("anon", set.anon),
            ("lex", set.lex),
        ];
        flags.extend(switches.iter().filter(|flag| flag.1).flat_map(|flag| [" :", flag.0]));
        let quoted = |name: &Option<String>| name.as_deref().map(quote);
        let valued = [
            ("method", quoted(&header.method)),
            ("vtable", quoted(&header.vtable)),
            ("nsentry", quoted(&header.nsentry)),
            ("subid", quoted(&header.subid)),
            ("instanceof", quoted(&header.instance_of)),
            (
                "tag",
                Some(commas(header.tags.iter().map(|tag| quote(&**tag))))
                    .filter(|tags| !tags.is_empty()),
            ),
            ("outer", header.outer.map(|outer| self.sub_reference(outer))),
            (
                "multi",
                header.multi.as_ref().map(|types| commas(types.iter().map(|each| path(each)))),
            ),
        ];
        flags.extend(
            valued
                .iter()
                .filter_map(|(flag, value)| Some(format!(" :{flag}({})", value.as_ref()?))),
        );
        let name = name_or_string(&header.name);
        let _ = match self.is_pir {
            true => writeln!(self.out, ".sub {name}{flags}"),
            false => writeln!(self.out, ".pcc_sub{flags} {name}:"),
        };
    }

    fn body(&mut self, header: &SubHeader, body: &Body) {
        self.parameters = Default::default();
        let mut constants = BTreeSet::new();
        for instruction in &body.code {
            let passed = instruction.arguments.iter().map(|argument| &argument.value);
            let called_by_name = usize::from(self.callee_name(instruction).is_some());
            for operand in instruction.operands[called_by_name..].iter().chain(passed) {
                if let Operand::Sub(index) = operand {
                    constants.insert(*index);
                }
            }
        }
        self.declare_parameters(header, &body.parameters);
        // These registers stand in no instruction, since the code has its own loads and stores.
        for (number, lexical) in (0..).zip(&header.lexicals) {
            let index = body.registers[lexical.bank as usize] + number;
            let register = self.register(Register { bank: lexical.bank, index });
            for name in lexical.names() {
                self.line(&format!(".lex {}, {register}", quote(name)));
            }
        }
        for index in constants {
            self.line(&format!(
                ".const \"Sub\" {} = {}",
                self.sub_constant(index),
                self.sub_reference(index)
            ));
        }
        let targets: BTreeSet<u32> = body.code.iter().filter_map(Instruction::label).collect();
        for (index, instruction) in (0..).zip(&body.code) {
            if targets.contains(&index) {
                let _ = writeln!(self.out, "L{index}:");
            }
            self.annotate(instruction.position);
            if instruction.op == Op::GetResults {
                let results = commas(instruction.results.iter().map(|each| self.parameter(each)));
                self.line(&format!(".get_results ({results})"));
            } else if instruction.op.passes_values() {
                self.call(instruction);
            } else {
                self.line(&self.instruction(instruction));
            }
        }
        if self.is_pir {
            self.out += ".end\n";
        }
    }

    fn declare_parameters(&mut self, header: &SubHeader, parameters: &[Parameter]) {
        let mut declared = parameters;
        match parameters {
            _ if !self.is_pir && parameters.is_empty() => return,
            _ if self.is_pir && !has_invocant(header) => {}
            [Parameter { register, binding: Binding::Required }, rest @ ..]
                if self.is_pir && register.bank == Bank::P =>
            {
                self.parameters.insert(*register, "self".to_owned());
                declared = rest;
            }
            _ => return self.line(&self.signed_parameters("get_params", parameters)),
        }
        for parameter in declared {
            let Register { bank, index } = parameter.register;
            self.parameters.insert(parameter.register, format!("{bank:?}{index}").to_lowercase());
            self.line(&format!(".param {} {}", bank.type_name(), self.parameter(parameter)));
        }
    }

    fn annotate(&mut self, Position { file, line, column, annotations }: Position) {
        let set = |number: u32| {
            number.checked_sub(1).map_or(&[][..], |at| &self.unit.annotations[at as usize])
        };
        let (before, now) = (set(self.annotations), set(annotations));
        self.annotations = annotations;
        for entry @ (key, value) in now {
            if !before.contains(entry) && !matches!(key.as_str(), "file" | "line" | "column") {
                self.line(&format!(".annotate {}, {}", quote(&**key), self.operand(value)));
            }
        }
        if line != 0 && self.file.replace(file) != Some(file) {
            self.line(&format!(
                ".annotate \"file\", {}",
                quote(&*self.unit.files[file as usize].name)
            ));
        }
        if self.line.replace(line) != Some(line) {
            self.line(&format!(".annotate \"line\", {line}"));
        }
        if line != 0 && std::mem::replace(&mut self.column, column) != column {
            self.line(&format!(".annotate \"column\", {column}"));
        }
    }

    /// What finds the sub at `index`: its subid or its name, or else that number.
    fn sub_reference(&self, index: u32) -> String {
        let header = &self.unit.subs[index as usize].header;
        let name = header.subid.as_ref().unwrap_or(&header.name).as_str();
        if self.directory.constant(self.index, name) == Some(index) {
            quote(name)
        } else {
            index.to_string()
        }
    }

    fn sub_constant(&self, index: u32) -> String {
        let name = &self.unit.subs[index as usize].header.name;
        let is_plain = is_name(name) && !name.contains([':', '@']);
        format!("{}_{index}", if is_plain { name } else { "sub" })
    }

    /// The name by which PIR can make this call, if there is one.
    fn callee_name(&self, instruction: &Instruction) -> Option<String> {
        let (Op::Call | Op::TailCall, [Operand::Sub(index)]) =
            (instruction.op, &instruction.operands[..])
        else {
            return None;
        };
        let name = self.unit.subs[*index as usize].header.name.as_str();
        (self.is_pir && self.directory.callee(self.index, name) == Some(*index))
            .then(|| quote(name))
    }

    fn register(&self, register: Register) -> String {
        let sigil = if self.is_pir { "$" } else { "" };
        let plain = || format!("{sigil}{:?}{}", register.bank, register.index);
        self.parameters.get(&register).cloned().unwrap_or_else(plain)
    }

    fn operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Register(register) => self.register(*register),
            Operand::Int(value) => value.to_string(),
            Operand::Num(value) if value.is_finite() => format!("{value:?}"),
            Operand::Num(value) => format!("0f{:016x}", value.to_bits()),
            Operand::Str(text) => literal(text),
            Operand::Sub(index) => self.sub_constant(*index),
            Operand::Path(parts) => {
                format!("[{}]", parts.iter().map(literal).collect::<Vec<_>>().join("; "))
            }
            Operand::Label(target) => format!("L{target}"),
            Operand::Static(index) => name_or_string(&self.unit.statics[*index as usize].name),
        }
    }

    fn instruction(&self, Instruction { op, operands, .. }: &Instruction) -> String {
        let info = op.info();
        let mut words: Vec<_> = operands.iter().map(|operand| self.operand(operand)).collect();
        let key = info.operands().position(|kind| kind == Kind::K);
        let is_path = |operand: &Operand| matches!(operand, Operand::Path(_));
        let has_path = operands.iter().any(is_path);
        if first_row(info.name, operands, key) != Some(*op) || (key.is_some() && has_path) {
            return format!("{} {}", info.full_name(), words.join(", "));
        }
        if let Some(key) = key {
            let written = words.remove(key);
            let _ = write!(words[key - 1], "[{written}]");
        }
        let names_sub = matches!(operands.first(), Some(Operand::Sub(_)));
        let sugared = (self.is_pir && !has_path && !names_sub).then(|| sugar(*op, &words));
        sugared
            .flatten()
            .unwrap_or_else(|| format!("{} {}", info.name, words.join(", ")).trim_end().to_owned())
    }

    fn call(&mut self, instruction: &Instruction) {
        let Instruction { op, operands, arguments, results, .. } = instruction;
        let is_plain = |operand: &Operand| {
            !matches!(operand, Operand::Path(_)) && operand.bank() >= Some(Bank::S)
        };
        if !self.is_pir || matches!(op, Op::Invoke | Op::Yield) || !operands.iter().all(is_plain) {
            return self.call_sequence(instruction);
        }
        let written =
            || operands.iter().map(|operand| self.operand(operand)).collect::<Vec<_>>().join(".");
        let callee = self.callee_name(instruction).unwrap_or_else(written);
        let lead = match (op, &results[..]) {
            (Op::Return, _) => ".return ".to_owned(),
            (Op::TailCall | Op::TailCallMethod, _) => ".tailcall ".to_owned(),
            (_, []) => String::new(),
            (_, [only @ Parameter { binding: Binding::Required, .. }]) => {
                self.parameter(only) + " = "
            }
            _ => format!("({}) = ", commas(results.iter().map(|result| self.parameter(result)))),
        };
        self.line(&format!(
            "{lead}{callee}({})",
            commas(arguments.iter().map(|each| self.argument(each)))
        ));
    }

    fn argument(&self, Argument { value, passing }: &Argument) -> String {
        self.operand(value)
            + &match passing {
                Passing::Positional => String::new(),
                Passing::Flat => " :flat".to_owned(),
                Passing::CallSig => " :call_sig".to_owned(),
                Passing::Named(name) => format!(" :named({})", self.operand(name)),
                Passing::FlatNamed => " :flat :named".to_owned(),
            }
    }

    fn parameter(&self, Parameter { register, binding }: &Parameter) -> String {
        self.register(*register)
            + &match binding {
                Binding::Required => String::new(),
                Binding::Optional => " :optional".to_owned(),
                Binding::Flag => " :opt_flag".to_owned(),
                Binding::Slurpy => " :slurpy".to_owned(),
                Binding::CallSig => " :call_sig".to_owned(),
                Binding::Named(name) => format!(" :named({})", literal(name)),
                Binding::OptionalNamed(name) => format!(" :named({}) :optional", literal(name)),
                Binding::SlurpyNamed => " :slurpy :named".to_owned(),
            }
    }

    /// Writes a call or a return as PASM does.
    fn call_sequence(&mut self, instruction: &Instruction) {
        let Instruction { op, operands, arguments, results, .. } = instruction;
        let mut passed = Vec::new();
        if let (Op::CallMethod | Op::TailCallMethod, [invocant, _]) = (op, &operands[..]) {
            passed.push((0, self.operand(invocant)));
        }
        for Argument { value, passing } in arguments {
            let bits = match passing {
                Passing::Positional => 0,
                Passing::Flat => MANY,
                Passing::CallSig => CALL_SIG,
                Passing::FlatNamed => MANY | NAMED,
                Passing::Named(name) => {
                    passed.push((NAMED, self.operand(name)));
                    0
                }
            };
            passed.push((bits, self.operand(value)));
        }
        if !passed.is_empty() {
            let returns = matches!(op, Op::Return | Op::Yield);
            self.line(&signed(if returns { "set_returns" } else { "set_args" }, &passed));
        }
        let operands = commas(operands.iter().map(|operand| self.operand(operand)));
        self.line(format!("{} {operands}", op.info().name).trim_end());
        if !results.is_empty() {
            let op = if *op == Op::Yield { "get_params" } else { "get_results" };
            self.line(&self.signed_parameters(op, results));
        }
    }

    fn signed_parameters(&self, op: &str, parameters: &[Parameter]) -> String {
        let mut received = Vec::new();
        for Parameter { register, binding } in parameters {
            if let Binding::Named(name) | Binding::OptionalNamed(name) = binding {
                received.push((NAMED, literal(name)));
            }
            let bits = match binding {
                Binding::Required | Binding::Named(_) => 0,
                Binding::Optional | Binding::OptionalNamed(_) => OPTIONAL,
                Binding::Flag => OPT_FLAG,
                Binding::Slurpy => MANY,
                Binding::CallSig => CALL_SIG,
                Binding::SlurpyNamed => MANY | NAMED,
            };
            received.push((bits, self.register(*register)));
        }
        signed(op, &received)
    }
}

/// PIR's own way of writing the op, if it has one.
fn sugar(op: Op, words: &[String]) -> Option<String> {
    let info = op.info();
    let symbol = |table: &[(&str, &'static str)]| {
        table.iter().find(|entry| entry.0 == info.name).map(|entry| entry.1)
    };
    let writes = matches!(info.outcome, Outcome::Writes(_));
    Some(match (info.name, words) {
        ("branch", [label]) => format!("goto {label}"),
        ("set", [target, source]) => format!("{target} = {source}"),
        ("if" | "unless", [value, label]) => format!("{} {value} goto {label}", info.name),
        (_, [a, b, label]) if !writes => format!("if {a} {} {b} goto {label}", symbol(RELATIONS)?),
        (_, [target, a, b]) if symbol(OPERATORS).is_some() => {
            format!("{target} = {a} {} {b}", symbol(OPERATORS)?)
        }
        (name, [target, inputs @ ..]) if writes => {
            format!("{target} = {name} {}", inputs.join(", ")).trim_end().to_owned()
        }
        _ => return None,
    })
}

fn signed(op: &str, operands: &[(u32, String)]) -> String {
    let number = |bits: u32| if bits == 0 { "0".to_owned() } else { format!("{bits:#x}") };
    let signature = format!("\"{}\"", commas(operands.iter().map(|each| number(each.0))));
    format!(
        "{op} {}",
        commas(std::iter::once(signature).chain(operands.iter().map(|each| each.1.clone())))
    )
}

fn commas(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(", ")
}

fn literal(literal: &Literal) -> String {
    quote(Text { encoding: literal.encoding, chars: &literal.chars })
}

fn path(parts: &[String]) -> String {
    format!("[{}]", parts.iter().map(|part| quote(part.as_str())).collect::<Vec<_>>().join("; "))
}

fn name_or_string(text: &str) -> String {
    if is_name(text) { text.to_owned() } else { quote(text) }
}
