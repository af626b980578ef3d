//! The PIR and PASM assembler.
