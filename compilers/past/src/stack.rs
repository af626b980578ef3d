//! Recursion that is as deep as its input, without overflowing the stack.

use std::cell::Cell;

/// Ordinary programs stay above this depth, and so never pay for finding the stack's bounds.
const SHALLOW: u32 = 48;
const RED_ZONE: usize = 128 << 10;
const SEGMENT: usize = 4 << 20;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs one level of a recursion, on a new stack segment if the current one is nearly full.
pub fn descend<R>(level: impl FnOnce() -> R) -> R {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let result =
        if depth < SHALLOW { level() } else { stacker::maybe_grow(RED_ZONE, SEGMENT, level) };
    DEPTH.set(depth);
    result
}
