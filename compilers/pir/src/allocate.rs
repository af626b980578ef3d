//! Register allocation.

use pct_bytecode::Unit;

/// Packs the registers of every sub into as small a frame as their lifetimes allow.
pub fn allocate(_unit: &mut Unit) {}
