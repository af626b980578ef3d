//! `sprintf`: C's conversions, with `%b` for binary and `%S` for strings.

use std::iter::Peekable;
use std::str::Chars;

use pct_bytecode::Encoding;
use pct_heap::Text;

use super::number;
use crate::datum::Datum;
use crate::error::Result;
use crate::strings;
use crate::vm::Vm;

/// The widest field, and the most digits or characters that a precision may ask for.
const MAX_WIDTH: usize = 1 << 24;
/// The most decimals of a float. No float has this many that are not zero.
const MAX_DECIMALS: usize = 2000;

/// What stands between a `%` and its conversion.
#[derive(Default)]
struct Field {
    flags: String,
    width: usize,
    precision: Option<usize>,
}

struct Formatter<'v, 'f, I> {
    vm: &'v Vm,
    format: Peekable<Chars<'f>>,
    arguments: I,
    encoding: Encoding,
}

pub(crate) fn sprintf<'v>(
    vm: &'v Vm,
    format: Text<'v>,
    arguments: impl Iterator<Item = Datum<'v>>,
) -> Result<Text<'v>> {
    let pattern = strings::as_str(format);
    let mut formatter = Formatter {
        vm,
        format: pattern.chars().peekable(),
        arguments,
        encoding: strings::encoding(format),
    };
    let mut out = String::new();
    while let Some(next) = formatter.format.next() {
        if next == '%' {
            let field = formatter.field()?;
            out += &formatter.convert(&field)?;
        } else {
            out.push(next);
        }
    }
    strings::encoded(vm, formatter.encoding, &out)
}

impl<'v, I: Iterator<Item = Datum<'v>>> Formatter<'v, '_, I> {
    fn argument(&mut self) -> Result<Datum<'v>> {
        self.arguments.next().ok_or_else(|| error!("too few arguments for the sprintf format"))
    }

    fn field(&mut self) -> Result<Field> {
        let mut field = Field::default();
        field
            .flags
            .extend(std::iter::from_fn(|| self.format.next_if(|flag| "-+ 0#".contains(*flag))));
        let width = self.count()?;
        field.width = width.unsigned_abs() as usize;
        if width < 0 {
            field.flags.push('-');
        }
        if self.format.next_if_eq(&'.').is_some() {
            field.precision = usize::try_from(self.count()?).ok();
        }
        while self.format.next_if(|size| "hlHLOvP".contains(*size)).is_some() {}
        Ok(field)
    }

    fn count(&mut self) -> Result<i64> {
        let count = if self.format.next_if_eq(&'*').is_some() {
            self.argument()?.to_int(self.vm)?
        } else {
            let digits =
                std::iter::from_fn(|| self.format.next_if(char::is_ascii_digit)?.to_digit(10));
            digits.fold(0_i64, |count, digit| count.saturating_mul(10).saturating_add(digit.into()))
        };
        match count.unsigned_abs() <= MAX_WIDTH as u64 {
            true => Ok(count),
            false => Err(error!("a sprintf width or precision is over the limit of {MAX_WIDTH}")),
        }
    }

    fn convert(&mut self, field: &Field) -> Result<String> {
        let conversion = self
            .format
            .next()
            .ok_or_else(|| error!("the sprintf format ends within a conversion"))?;
        match conversion {
            '%' => Ok("%".to_owned()),
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' | 'b' | 'B' => {
                Ok(field.integer(conversion, self.argument()?.to_int(self.vm)?))
            }
            'e' | 'E' | 'f' | 'g' | 'G' => {
                field.float(conversion, self.argument()?.to_num(self.vm)?)
            }
            'c' => {
                let text =
                    crate::ops::string::from_char(self.vm, self.argument()?.to_int(self.vm)?)?;
                Ok(self.text(field, text))
            }
            's' | 'S' => {
                // Parrot's own code writes `%Ss`.
                self.format.next_if(|&next| conversion == 'S' && next == 's');
                let text = self.argument()?.to_text(self.vm)?;
                Ok(self.text(field, text))
            }
            other => Err(error!("'{other}' is not valid in sprintf format sequence '%{other}'")),
        }
    }

    fn text(&mut self, field: &Field, text: Text<'v>) -> String {
        self.encoding = self.encoding.max(strings::encoding(text));
        let shown: String =
            text.chars().iter().take(field.precision.unwrap_or(usize::MAX)).collect();
        field.pad("", &shown, true)
    }
}

impl Field {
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

    fn integer(&self, conversion: char, int: i64) -> String {
        let bits = int as u64;
        let base = |prefix| if self.has('#') && int != 0 { prefix } else { "" };
        let (prefix, digits) = match conversion {
            'u' => ("", bits.to_string()),
            'o' => (base("0"), format!("{bits:o}")),
            'x' => (base("0x"), format!("{bits:x}")),
            'X' => (base("0X"), format!("{bits:X}")),
            'b' => (base("0b"), format!("{bits:b}")),
            'B' => (base("0B"), format!("{bits:b}")),
            _ => (self.sign(int < 0), int.unsigned_abs().to_string()),
        };
        let digits = match self.precision {
            Some(0) if int == 0 => String::new(),
            least => "0".repeat(least.unwrap_or(0).saturating_sub(digits.len())) + &digits,
        };
        self.pad(prefix, &digits, self.precision.is_none())
    }

    fn float(&self, conversion: char, num: f64) -> Result<String> {
        if let Some(name) = number::non_finite(num) {
            return Ok(self.pad("", name, false));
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
        Ok(self.pad(self.sign(num.is_sign_negative()), &digits, true))
    }

    fn pad(&self, prefix: &str, body: &str, zeros_allowed: bool) -> String {
        let missing = self.width.saturating_sub(prefix.len() + body.chars().count());
        if self.has('-') {
            [prefix, body, &" ".repeat(missing)].concat()
        } else if self.has('0') && zeros_allowed {
            [prefix, &"0".repeat(missing), body].concat()
        } else {
            [&" ".repeat(missing), prefix, body].concat()
        }
    }
}
