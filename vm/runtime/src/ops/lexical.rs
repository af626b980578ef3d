//! Lexical variables.

use pct_bytecode::Bank;

use crate::datum::Datum;
use crate::error::Result;
use crate::vm::Vm;

pub(crate) fn get(_: &Vm, _: i64, _: Bank) -> Result<Datum<'_>> {
    Err(error!(Unimplemented: "lexicals are not supported yet"))
}

pub(crate) fn set<'v>(_: &'v Vm, _: i64, _: Datum<'v>) -> Result<()> {
    Err(error!(Unimplemented: "lexicals are not supported yet"))
}
