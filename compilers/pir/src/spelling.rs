//! How types and registers are spelled.

use pct_bytecode::Bank;
use pct_source::{Diagnostic, error};

use crate::classic;
use crate::syntax::tree::Word;

/// The bank of a register's name, such as `$I0` or `S12`.
pub(crate) fn register_bank(name: &str) -> Option<Bank> {
    let (letter, digits) = name.strip_prefix('$').unwrap_or(name).as_bytes().split_first()?;
    let bank = Bank::ALL[b"INSP".iter().position(|each| each == letter)?];
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(bank)
}

/// The bank of a type's name.
pub(crate) fn bank_named(Word { text, span }: Word<'_>) -> Result<Bank, Diagnostic> {
    match Bank::ALL.into_iter().find(|bank| bank.type_name() == text) {
        Some(bank) => Ok(bank),
        None if text == "float" => Ok(Bank::N),
        None if text == "object" || classic::is_pmc_type(text) => Ok(Bank::P),
        None => Err(error(
            span,
            format!("there is no type named `{text}`"),
            "expected int, num, string or pmc",
        )),
    }
}
