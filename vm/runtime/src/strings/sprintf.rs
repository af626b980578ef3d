//! `sprintf`: C's conversions, with `%b` for binary, `%r` for a PMC's representation, and `%S`.
//!
//! The format alone says what type each argument is wanted as. So it is parsed first, then all
//! the arguments are converted together, and only then is anything written.

use pct_bytecode::{Bank, Encoding};
use pct_heap::{Text, Value};
use smallvec::SmallVec;

use super::number;
use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;
use crate::{ops, pmc, strings};

/// The widest field, and the most digits or characters that a precision may ask for.
const MAX_WIDTH: usize = 1 << 24;
/// The most decimals of a float. No float has this many that are not zero.
const MAX_DECIMALS: usize = 2000;

enum Piece<'f> {
    Literal(&'f str),
    Conversion(Conversion<'f>),
}

/// What follows a `%`. A width or a precision is digits, or a `*` that takes an argument.
struct Conversion<'f> {
    flags: &'f str,
    width: &'f str,
    precision: Option<&'f str>,
    is_short: bool,
    letter: char,
}

/// A conversion's layout, once its arguments are known.
struct Field<'f> {
    flags: &'f str,
    at_left: bool,
    width: usize,
    precision: Option<usize>,
}

pub(crate) fn sprintf<'v>(vm: &'v Vm, format: Text<'v>, arguments: Value<'v>) -> Result<Text<'v>> {
    let pattern = strings::as_str(format);
    let pieces = parse(&pattern)?;
    let letters: SmallVec<[char; 8]> = pieces.iter().flat_map(Piece::wants).flatten().collect();
    let passed = if letters.is_empty() { 0 } else { ops::aggregate::elements(vm, arguments)? };
    if passed < letters.len() as i64 {
        return Err(error!(
            "too few arguments for the sprintf format: {passed} passed, {} expected",
            letters.len()
        ));
    }
    let elements = vm.each(letters.iter().zip(0..), |(&letter, place)| {
        let bank = bank(letter).unwrap_or(Bank::P);
        let element = ops::aggregate::get(vm, arguments, Datum::Int(place), bank)?;
        Ok((element.unwrap_or(Value::NULL.into()), bank))
    })?;
    let values = vm.each(elements.into_iter(), |(element, bank)| converted(vm, element, bank))?;
    let mut writer = Writer {
        vm,
        values: values.into_iter(),
        encoding: strings::encoding(format),
        out: String::with_capacity(pattern.len() + 16),
    };
    for piece in &pieces {
        match piece {
            Piece::Literal(text) => writer.out += text,
            Piece::Conversion(conversion) => writer.convert(conversion)?,
        }
    }
    strings::encoded(vm, writer.encoding, &writer.out)
}

fn parse(mut rest: &str) -> Result<SmallVec<[Piece<'_>; 8]>> {
    let mut pieces = SmallVec::new();
    while let Some((literal, sequence)) = rest.split_once('%') {
        pieces.push(Piece::Literal(literal));
        rest = sequence;
        if skip(&mut rest, "%") {
            pieces.push(Piece::Literal("%"));
            continue;
        }
        let flags = take(&mut rest, |each| matches!(each, '-' | '+' | ' ' | '0' | '#'));
        let width = take_count(&mut rest);
        let precision = skip(&mut rest, ".").then(|| take_count(&mut rest));
        let size = take(&mut rest, |each| matches!(each, 'h' | 'l' | 'H' | 'L' | 'O' | 'v' | 'P'));
        let letter = rest.chars().next();
        let letter = letter.ok_or_else(
            || error!(InvalidCharacter: "the sprintf format ends within '%{sequence}'"),
        )?;
        rest = &rest[letter.len_utf8()..];
        if bank(letter).is_none() {
            let sequence = &sequence[..sequence.len() - rest.len()];
            return Err(
                error!(InvalidCharacter: "'{letter}' is not valid in sprintf format sequence '%{sequence}'"),
            );
        }
        // Parrot's own code writes `%Ss`.
        if letter == 'S' {
            skip(&mut rest, "s");
        }
        pieces.push(Piece::Conversion(Conversion {
            flags,
            width,
            precision,
            is_short: size == "h",
            letter,
        }));
    }
    pieces.push(Piece::Literal(rest));
    Ok(pieces)
}

fn skip(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

fn take<'f>(rest: &mut &'f str, belongs: impl Fn(char) -> bool) -> &'f str {
    let (taken, after) = rest.split_at(rest.len() - rest.trim_start_matches(belongs).len());
    *rest = after;
    taken
}

fn take_count<'f>(rest: &mut &'f str) -> &'f str {
    if skip(rest, "*") { "*" } else { take(rest, |each| each.is_ascii_digit()) }
}

/// The type that a conversion's argument is read as, if there is such a conversion.
fn bank(letter: char) -> Option<Bank> {
    match letter {
        'd' | 'i' | 'u' | 'o' | 'x' | 'X' | 'b' | 'B' | 'p' | 'c' => Some(Bank::I),
        'e' | 'E' | 'f' | 'g' | 'G' => Some(Bank::N),
        's' | 'S' => Some(Bank::S),
        'r' => Some(Bank::P),
        _ => None,
    }
}

impl Piece<'_> {
    /// The conversion letters that say how its arguments are read.
    fn wants(&self) -> [Option<char>; 3] {
        let Self::Conversion(conversion) = self else { return [None; 3] };
        let star = |count| (count == Some("*")).then_some('d');
        [star(Some(conversion.width)), star(conversion.precision), Some(conversion.letter)]
    }
}

fn converted<'v>(vm: &'v Vm, element: Datum<'v>, bank: Bank) -> Result<Datum<'v>> {
    Ok(match (bank, element.plain()) {
        (Bank::I, _) => element.to_int(vm)?.into(),
        (Bank::N, _) => element.to_num(vm)?.into(),
        (Bank::P, Datum::Pmc(value)) => {
            pmc::send(value, "get_repr", |vtable, this| vtable.get_repr(vm, this))?.into()
        }
        _ => element.to_text(vm)?.into(),
    })
}

struct Writer<'v> {
    vm: &'v Vm,
    values: std::vec::IntoIter<Datum<'v>>,
    encoding: Encoding,
    out: String,
}

impl<'v> Writer<'v> {
    fn value(&mut self) -> Datum<'v> {
        self.values.next().expect("each conversion's arguments were fetched")
    }

    fn count(&mut self, written: &str) -> Result<i64> {
        let count = match written {
            "" => 0,
            "*" => self.value().to_int(self.vm)?,
            digits => digits.parse().unwrap_or(i64::MAX),
        };
        match count.unsigned_abs() <= MAX_WIDTH as u64 {
            true => Ok(count),
            false => Err(error!("a sprintf width or precision is over the limit of {MAX_WIDTH}")),
        }
    }

    fn convert(&mut self, conversion: &Conversion<'_>) -> Result<()> {
        let &Conversion { flags, letter, is_short, .. } = conversion;
        let width = self.count(conversion.width)?;
        let precision = conversion.precision.map(|written| self.count(written)).transpose()?;
        let field = Field {
            flags,
            at_left: width < 0 || flags.contains('-'),
            width: width.unsigned_abs() as usize,
            precision: precision.and_then(|precision| usize::try_from(precision).ok()),
        };
        match self.value() {
            Datum::Int(int) if letter == 'c' => {
                self.text(
                    &Field { precision: None, ..field },
                    ops::string::from_char(self.vm, int)?,
                );
            }
            Datum::Int(int) => {
                let int = match letter {
                    _ if !is_short => int,
                    'd' | 'i' => (int as i16).into(),
                    _ => (int as u16).into(),
                };
                field.integer(&mut self.out, letter, int);
            }
            Datum::Num(num) => field.float(&mut self.out, letter, num.get())?,
            other => self.text(&field, other.to_text(self.vm)?),
        }
        Ok(())
    }

    fn text(&mut self, field: &Field<'_>, text: Text<'v>) {
        if !text.is_empty() {
            self.encoding = self.encoding.with(strings::encoding(text));
        }
        let shown = match field.precision {
            Some(most) => text.chars().iter().take(most).collect(),
            None => strings::as_str(text),
        };
        field.pad(&mut self.out, "", &shown, true);
    }
}

impl Field<'_> {
    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn sign(&self, negative: bool) -> &'static str {
        match () {
            () if negative => "-",
            () if self.has('+') => "+",
            () if self.has(' ') => " ",
            () => "",
        }
    }

    fn integer(&self, out: &mut String, conversion: char, int: i64) {
        let bits = int as u64;
        let base = |prefix| if self.has('#') && int != 0 { prefix } else { "" };
        let (prefix, digits) = match conversion {
            'u' => ("", bits.to_string()),
            'o' => (base("0"), format!("{bits:o}")),
            'x' | 'p' => (base("0x"), format!("{bits:x}")),
            'X' => (base("0X"), format!("{bits:X}")),
            'b' => (base("0b"), format!("{bits:b}")),
            'B' => (base("0B"), format!("{bits:b}")),
            _ => (self.sign(int < 0), int.unsigned_abs().to_string()),
        };
        let digits = match self.precision {
            Some(0) if int == 0 => String::new(),
            Some(least) => "0".repeat(least.saturating_sub(digits.len())) + &digits,
            None => digits,
        };
        self.pad(out, prefix, &digits, self.precision.is_none());
    }

    fn float(&self, out: &mut String, conversion: char, num: f64) -> Result<()> {
        if let Some(name) = number::non_finite(num) {
            self.pad(out, "", name, false);
            return Ok(());
        }
        let (magnitude, precision) = (num.abs(), self.precision.unwrap_or(6));
        if precision > MAX_DECIMALS {
            return Err(error!(
                "the sprintf precision of a float is over the limit of {MAX_DECIMALS}"
            ));
        }
        let mut digits = match conversion.to_ascii_lowercase() {
            'e' => number::scientific(magnitude, precision),
            'g' => number::general(magnitude, precision, self.has('#')),
            _ => format!("{magnitude:.precision$}"),
        };
        if self.has('#') && !digits.contains('.') {
            digits.insert(digits.find('e').unwrap_or(digits.len()), '.');
        }
        if conversion.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.pad(out, self.sign(num.is_sign_negative()), &digits, true);
        Ok(())
    }

    fn pad(&self, out: &mut String, prefix: &str, body: &str, zeros_allowed: bool) {
        let missing = self.width.saturating_sub(prefix.len() + body.chars().count());
        if self.at_left {
            out.extend([prefix, body, &" ".repeat(missing)]);
        } else if self.has('0') && zeros_allowed {
            out.extend([prefix, &"0".repeat(missing), body]);
        } else {
            out.extend([&" ".repeat(missing), prefix, body]);
        }
    }
}
