//! Pseudorandom numbers: POSIX's 48-bit generator, so that a seed gives what it gives in Parrot.

use std::cell::Cell;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 0xB;
const BITS: u32 = 48;

/// Unless a program seeds it, it seeds itself when first used.
#[derive(Default)]
pub(crate) struct Generator(Cell<Option<u64>>);

impl Generator {
    pub(crate) fn seed(&self, seed: i64) {
        self.0.set(Some(u64::from(seed as u32) << 16 | 0x330E));
    }

    fn advance(&self) -> u64 {
        let state = self.0.get().unwrap_or_else(|| fastrand::u64(..));
        let next = state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) % (1 << BITS);
        self.0.set(Some(next));
        next
    }

    /// At least 0, and below 1.
    pub(crate) fn fraction(&self) -> f64 {
        self.advance() as f64 / (1_u64 << BITS) as f64
    }

    pub(crate) fn word(&self) -> i32 {
        (self.advance() >> 16) as i32
    }

    /// An integer from one bound to the other, both included.
    pub(crate) fn between(&self, first: i64, second: i64) -> i64 {
        let span = u128::from(first.abs_diff(second)) + 1;
        let mut fraction = self.advance() << (64 - BITS);
        if span > 1 << 32 {
            // One draw has too few bits to reach every integer evenly.
            fraction |= self.advance() >> (2 * BITS - 64);
        }
        first.min(second).wrapping_add(((u128::from(fraction) * span) >> 64) as i64)
    }
}
