//! Any unit that verifies, printed and assembled again, is that unit allocated.

use fastrand::Rng;
use pct_bytecode::*;
use pct_pir::{Dialect, allocate, disassemble};

use crate::assemble;

const NAMES: &[&str] = &[
    "f",
    "g",
    "",
    "if",
    "null",
    "add",
    "self",
    "L1",
    "I0",
    "$P0",
    "i0",
    "a b",
    "a::b",
    "x:",
    "é",
    "\n=cut\n",
    "\"'\\",
    "#",
    ".end",
    "\0\r\u{2028}😀",
    "0",
    "_x",
    "@MAIN",
    "Sub",
];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn several<T>(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

fn maybe<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..4) == 0).then(|| make(rng))
}

fn name(rng: &mut Rng) -> String {
    pick(rng, NAMES).to_owned()
}

fn literal(rng: &mut Rng) -> Literal {
    let encoding = pick(rng, &Encoding::ALL);
    let text =
        name(rng) + &String::from_iter(several(rng, 3, |rng| rng.char(..=encoding.max_char())));
    Literal { encoding, chars: text.replace(|each| !encoding.holds(each), "?").into() }
}

const SUBS: u32 = 4;
const REGISTERS: u32 = 5;
const LENGTH: u32 = 12;

fn register(rng: &mut Rng, bank: Bank) -> Register {
    Register { bank, index: rng.u32(..REGISTERS) }
}

fn value(rng: &mut Rng, bank: Bank) -> Operand {
    let bits = rng.u64(..);
    match bank {
        _ if rng.bool() => Operand::Register(register(rng, bank)),
        Bank::I => Operand::Int(pick(rng, &[0, -1, i64::MIN, i64::MAX, bits as i64])),
        Bank::N => Operand::Num(pick(
            rng,
            &[-0.0, 1.0, -2.5, 1e21, 5e-324, f64::NEG_INFINITY, f64::NAN, f64::from_bits(bits)],
        )),
        Bank::S => Operand::Str(literal(rng)),
        Bank::P if rng.bool() => Operand::Sub(rng.u32(..SUBS)),
        Bank::P => Operand::Path(several(rng, 2, literal)),
    }
}

fn argument(rng: &mut Rng) -> Argument {
    let named = Passing::Named(value(rng, Bank::S));
    let passing = pick(rng, &[Passing::Positional, named, Passing::Flat, Passing::FlatNamed]);
    let is_flat = matches!(passing, Passing::Flat | Passing::FlatNamed);
    let bank = if is_flat { Bank::P } else { pick(rng, &Bank::ALL) };
    Argument { value: value(rng, bank), passing }
}

fn parameter(rng: &mut Rng) -> Parameter {
    let (binding, bank) = match rng.u8(..9) {
        0 => (Binding::Flag, Bank::I),
        1 => (Binding::Slurpy, Bank::P),
        2 => (Binding::SlurpyNamed, Bank::P),
        3 => (Binding::Optional, pick(rng, &Bank::ALL)),
        4 => (Binding::Named(literal(rng)), pick(rng, &Bank::ALL)),
        5 => (Binding::OptionalNamed(literal(rng)), pick(rng, &Bank::ALL)),
        _ => (Binding::Required, pick(rng, &Bank::ALL)),
    };
    Parameter { register: register(rng, bank), binding }
}

fn instruction(rng: &mut Rng, op: Op) -> Instruction {
    let info = op.info();
    let static_bank =
        info.operands().any(|kind| kind == Kind::Static).then(|| pick(rng, &Bank::ALL));
    let writes_first = matches!(info.outcome, Outcome::Writes(_) | Outcome::Updates);
    let operands = info.operands().enumerate().map(|(at, kind)| {
        let bank = match kind {
            Kind::Label | Kind::Address => return Operand::Label(rng.u32(..LENGTH)),
            Kind::Static => return Operand::Static(static_bank.unwrap() as u32),
            Kind::X | Kind::K => static_bank.unwrap_or_else(|| pick(rng, &Bank::ALL)),
            _ => Bank::ALL[kind as usize],
        };
        if at == 0 && writes_first {
            Operand::Register(register(rng, bank))
        } else {
            value(rng, bank)
        }
    });
    let operands = operands.collect();
    let position =
        Position { file: rng.u32(..2), line: rng.u32(1..4), column: rng.u32(..3), annotations: 0 };
    Instruction {
        op,
        operands,
        arguments: several(rng, 3 * usize::from(op.passes_values()), argument),
        results: several(rng, 3 * usize::from(op.has_results()), parameter),
        position: pick(rng, &[position, position, Position::default()]),
    }
}

fn sub(rng: &mut Rng) -> Sub {
    let mut header = SubHeader {
        name: name(rng),
        hll: maybe(rng, name),
        namespace: several(rng, 1, name),
        flags: SubFlags {
            main: false,
            init: rng.bool(),
            load: rng.bool(),
            immediate: rng.bool(),
            postcomp: rng.bool(),
            anon: rng.bool(),
            lex: rng.bool(),
            coroutine: false,
        },
        lexicals: Vec::from_iter(maybe(rng, |rng| Lexical {
            name: name(rng),
            bank: pick(rng, &Bank::ALL),
            aliases: several(rng, 1, |_| "alias".to_owned()),
        })),
        tags: several(rng, 2, name),
        instance_of: maybe(rng, name),
        nsentry: maybe(rng, name),
        method: maybe(rng, name),
        vtable: maybe(rng, name),
        subid: maybe(rng, name),
        outer: maybe(rng, |rng| rng.u32(..SUBS)),
        multi: maybe(rng, |rng| several(rng, 2, |rng| several(rng, 2, name))),
    };
    let mut parameters = several(rng, 4, parameter);
    (0..).zip(&mut parameters).for_each(|(index, parameter)| parameter.register.index = index);
    let code = (1..=LENGTH).map(|count| {
        let op = match rng.u8(..4) {
            _ if count == LENGTH => {
                pick(rng, &[Op::Return, Op::TailCall, Op::TailCallMethod, Op::End])
            }
            0 => pick(
                rng,
                &[Op::Call, Op::CallMethod, Op::SetInt, Op::SetPmc, Op::GetKeyed, Op::SetKeyed],
            ),
            _ => pick(rng, Op::ALL),
        };
        instruction(rng, op)
    });
    let code: Vec<_> = code.collect();
    header.flags.coroutine = code.iter().any(|each| each.op == Op::Yield);
    Sub { header, body: Body { registers: [REGISTERS; 4], parameters, code } }
}

pub fn unit(rng: &mut Rng) -> Unit {
    let first = rng.usize(..NAMES.len() - 6);
    let mut names = NAMES[first..].iter().map(|&name| name.to_owned());
    Unit {
        files: names.by_ref().take(2).map(|name| SourceFile { name, text: None }).collect(),
        statics: Bank::ALL
            .into_iter()
            .zip(names)
            .map(|(bank, name)| Static { name, bank })
            .collect(),
        annotations: Vec::new(),
        subs: (0..SUBS).map(|_| sub(rng)).collect(),
    }
}

/// The unit in a form that compares floats by their bits and files by their names.
fn comparable(unit: &Unit) -> Vec<String> {
    let mut lines = vec![format!("{:?}", unit.statics)];
    for Sub { header, body } in &unit.subs {
        lines.push(format!("{header:?} {:?} {:?}", body.registers, body.parameters));
        for Instruction { op, operands, arguments, results, position } in &body.code {
            let values = operands.iter().chain(arguments.iter().map(|argument| &argument.value));
            let bits =
                values.map(|each| if let Operand::Num(value) = each { value.to_bits() } else { 0 });
            let file = (position.line != 0).then(|| &unit.files[position.file as usize].name);
            let place = (file, position.line, position.column);
            lines.push(format!(
                "{op:?} {operands:?} {arguments:?} {results:?} {place:?} {:?}",
                Vec::from_iter(bits)
            ));
        }
    }
    lines
}

#[test]
fn printed_units_assemble_to_the_same_code() {
    for seed in 0..300 {
        let unallocated = unit(&mut Rng::with_seed(seed));
        let mut allocated = unallocated.clone();
        allocate(&mut allocated);
        for sub in &allocated.subs {
            verify(&allocated, &sub.body).unwrap();
        }
        for dialect in [Dialect::Pir, Dialect::Pasm] {
            for original in [&unallocated, &allocated] {
                let text = disassemble(original, dialect);
                let again =
                    assemble(&text, dialect).unwrap_or_else(|errors| panic!("{text}\n{errors}"));
                for (found, expected) in comparable(&again).iter().zip(comparable(&allocated)) {
                    assert_eq!(*found, expected, "seed {seed}:\n{text}");
                }
                assert_eq!(again.subs.len(), allocated.subs.len());
            }
        }
    }
}
