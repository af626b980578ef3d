//! Writes a unit as assembly.

/// Which assembly language to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// PIR.
    Pir,
    /// PASM.
    Pasm,
}

/// The text of `unit`.
pub fn disassemble(unit: &crate::Unit, _dialect: Dialect) -> String {
    format!("{unit:?}")
}
