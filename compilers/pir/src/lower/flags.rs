//! How a value is passed or received. PIR says so with flags after each operand, and PASM with a
//! signature: a string of numbers, one for each operand. Both come down to the same bits.

use pct_bytecode::{Argument, Bank, Binding, Literal, Operand, Parameter, Passing, Register};
use pct_source::{Span, error};

use super::{Lowered, Lowering};
use crate::syntax::tree::{Atom, Expression, Item};
use crate::unsupported;

/// The bits of a number in a signature.
pub(crate) mod bits {
    /// The operand's type, which the assembler knows anyway.
    pub const IGNORED: u32 = 0x1f;
    /// `:flat` or `:slurpy`.
    pub const MANY: u32 = 0x20;
    pub const OPTIONAL: u32 = 0x80;
    pub const OPT_FLAG: u32 = 0x100;
    /// `:named`. Without `MANY`, this operand is the name and the next one is the value.
    pub const NAMED: u32 = 0x200;
    /// `:invocant`, which changes nothing.
    pub const INVOCANT: u32 = 0x800;
    pub const CALL_SIG: u32 = 0x1000;
}

use self::bits::{CALL_SIG, IGNORED, INVOCANT, MANY, NAMED, OPT_FLAG, OPTIONAL};

const ARGUMENT_FLAGS: &[(&str, u32)] = &[("flat", MANY), ("named", NAMED), ("call_sig", CALL_SIG)];
const PARAMETER_FLAGS: &[(&str, u32)] = &[
    ("slurpy", MANY),
    ("named", NAMED),
    ("optional", OPTIONAL),
    ("opt_flag", OPT_FLAG),
    ("call_sig", CALL_SIG),
    ("invocant", 0),
    ("unique_reg", 0),
];

/// A value with its bits, and its name if it has one.
struct Marked<'e, 'a> {
    value: &'e Expression<'a>,
    bits: u32,
    name: Option<&'e Expression<'a>>,
}

fn from_flags<'e, 'a>(item: &'e Item<'a>, allowed: &[(&str, u32)]) -> Lowered<Marked<'e, 'a>> {
    let mut marked = Marked { value: &item.value, bits: 0, name: None };
    for flag in &item.flags {
        let (text, span) = (flag.name.text, flag.name.span);
        let Some(&(_, bit)) = allowed.iter().find(|entry| entry.0 == text) else {
            let names: Vec<_> =
                allowed.iter().filter(|entry| entry.1 != 0).map(|entry| entry.0).collect();
            let expected = format!("expected one of :{}", names.join(", :"));
            return Err(match text {
                "lookahead" => unsupported(span, format!("`:{text}`"), expected),
                _ => error(span, format!("the flag `:{text}` cannot stand here"), expected),
            });
        };
        marked.bits |= bit;
        match &flag.arguments[..] {
            [] => {}
            [name] if bit == NAMED && marked.name.is_none() => marked.name = Some(name),
            _ => {
                let message = format!("`:{text}` has too many operands");
                return Err(error(span, message, "expected only `:named` to have one"));
            }
        }
    }
    Ok(marked)
}

/// Pairs the operands of `set_args` and its kin with the numbers of the first one.
fn from_signature<'e, 'a>(operands: &'e [Expression<'a>]) -> Lowered<Vec<Marked<'e, 'a>>> {
    let Some((signature, values)) = operands.split_first() else { return Ok(Vec::new()) };
    let span = signature.span();
    let malformed = || {
        error(span, "this is not a signature", "expected numbers in quotes, such as \"0, 0x20\"")
    };
    let Some(Atom::Str(text)) = signature.atom() else { return Err(malformed()) };
    let numbers = text.chars.split(['(', ')', ',', ' ', '\t']).filter(|number| !number.is_empty());
    let numbers = numbers.map(|number| match number.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16),
        Some(("0b" | "0B", digits)) => u32::from_str_radix(digits, 2),
        _ => number.parse(),
    });
    let numbers: Vec<u32> = numbers.collect::<Result<_, _>>().map_err(|_| malformed())?;
    if numbers.len() != values.len() {
        let expected = format!(
            "expected a number for each of {} operands, found {}",
            values.len(),
            numbers.len()
        );
        return Err(error(span, "the signature does not fit the operands", expected));
    }
    if let Some(number) = numbers.iter().find(|&number| {
        number & !(IGNORED | MANY | OPTIONAL | OPT_FLAG | NAMED | INVOCANT | CALL_SIG) != 0
    }) {
        let expected = "expected a sum of 0x20, 0x80, 0x100, 0x200 and 0x1000";
        return Err(unsupported(span, format!("{number:#x} in a signature"), expected));
    }
    let mut pairs = values.iter().zip(numbers.iter().map(|number| number & !(IGNORED | INVOCANT)));
    let mut marked = Vec::new();
    while let Some((value, bits)) = pairs.next() {
        marked.push(if bits & (NAMED | MANY) == NAMED {
            let lone =
                || error(value.span(), "this name has no value", "expected an operand after it");
            let (named, more) = pairs.next().ok_or_else(lone)?;
            Marked { value: named, bits: bits | more, name: Some(value) }
        } else {
            Marked { value, bits, name: None }
        });
    }
    Ok(marked)
}

fn clash(span: Span) -> pct_source::Diagnostic {
    error(span, "these flags do not go together", "expected one way of passing this value")
}

fn require(operand: &Operand, bank: Bank, span: Span, what: &str) -> Lowered {
    if operand.bank() == Some(bank) {
        return Ok(());
    }
    Err(error(
        span,
        format!("{what} has the wrong type"),
        format!("expected the type {}", bank.type_name()),
    ))
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn arguments(&mut self, items: &[Item<'a>]) -> Lowered<Vec<Argument>> {
        items.iter().map(|item| self.argument(&from_flags(item, ARGUMENT_FLAGS)?)).collect()
    }

    pub(super) fn signed_arguments(
        &mut self,
        operands: &[Expression<'a>],
    ) -> Lowered<Vec<Argument>> {
        from_signature(operands)?.iter().map(|marked| self.argument(marked)).collect()
    }

    pub(super) fn results(&mut self, items: &[Item<'a>]) -> Lowered<Vec<Parameter>> {
        items.iter().map(|item| self.result(&from_flags(item, PARAMETER_FLAGS)?)).collect()
    }

    pub(super) fn signed_results(
        &mut self,
        operands: &[Expression<'a>],
    ) -> Lowered<Vec<Parameter>> {
        from_signature(operands)?.iter().map(|marked| self.result(marked)).collect()
    }

    pub(super) fn binding(&mut self, register: Register, item: &Item<'a>) -> Lowered<Binding> {
        self.bind(register, &from_flags(item, PARAMETER_FLAGS)?)
    }

    fn argument(&mut self, marked: &Marked<'_, 'a>) -> Lowered<Argument> {
        let (value, span) = (self.operand(marked.value)?, marked.value.span());
        if marked.bits & MANY != 0 {
            require(&value, Bank::P, span, "a flattened value")?;
        } else if marked.bits & CALL_SIG != 0 {
            require(&value, Bank::P, span, "a `:call_sig` value")?;
        }
        let passing = match (marked.bits, marked.name) {
            (0, None) => Passing::Positional,
            (MANY, None) => Passing::Flat,
            (CALL_SIG, None) => Passing::CallSig,
            (bits, None) if bits == MANY | NAMED => Passing::FlatNamed,
            (NAMED, None) => Passing::Named(Operand::Str(own_name(marked)?)),
            (NAMED, Some(written)) => {
                let name = self.operand(written)?;
                require(&name, Bank::S, written.span(), "an argument's name")?;
                Passing::Named(name)
            }
            _ => return Err(clash(span)),
        };
        Ok(Argument { value, passing })
    }

    fn result(&mut self, marked: &Marked<'_, 'a>) -> Lowered<Parameter> {
        let register = self.register(marked.value)?;
        Ok(Parameter { register, binding: self.bind(register, marked)? })
    }

    fn bind(&mut self, register: Register, marked: &Marked<'_, 'a>) -> Lowered<Binding> {
        let (operand, span) = (Operand::Register(register), marked.value.span());
        if marked.bits & MANY != 0 {
            require(&operand, Bank::P, span, "a slurpy variable")?;
        } else if marked.bits & CALL_SIG != 0 {
            require(&operand, Bank::P, span, "a `:call_sig` variable")?;
        } else if marked.bits & OPT_FLAG != 0 && register.bank != Bank::I {
            let found = register.bank.type_name();
            let message = format!("an :opt_flag parameter must be of type 'int', not '{found}'");
            return Err(error(span, message, "expected the type int"));
        }
        let mut name = || marked.name.map_or_else(|| own_name(marked), |name| self.literal(name));
        // A slurpy parameter is optional whether it says so or not.
        let bits = if marked.bits & MANY != 0 { marked.bits & !OPTIONAL } else { marked.bits };
        Ok(match bits {
            0 => Binding::Required,
            OPTIONAL => Binding::Optional,
            OPT_FLAG => Binding::Flag,
            MANY => Binding::Slurpy,
            CALL_SIG => Binding::CallSig,
            NAMED => Binding::Named(name()?),
            _ if bits == NAMED | OPTIONAL => Binding::OptionalNamed(name()?),
            _ if bits == NAMED | MANY && marked.name.is_none() => Binding::SlurpyNamed,
            _ => return Err(clash(span)),
        })
    }
}

/// The name that a bare `:named` gives: the variable's own.
fn own_name(marked: &Marked<'_, '_>) -> Lowered<Literal> {
    match marked.value.atom() {
        Some(Atom::Name(name)) if !name.starts_with('$') => Ok(name.into()),
        _ => Err(error(
            marked.value.span(),
            "this value has no name",
            "expected `:named('name')` after it",
        )),
    }
}
