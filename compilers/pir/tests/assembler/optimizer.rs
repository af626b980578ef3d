//! What each optimization makes of the code, and what it must leave alone. The cases are written
//! as in `text.rs`. That results never change is tested with the VM, in the workspace's tests.

use pct_pir::{Dialect, Level};

fn check(level: Level, cases: &[&str]) {
    crate::text::check(&cases.join("\n"), Dialect::Pir, level);
}

#[test]
fn constants_are_folded_and_propagated() {
    check(
        Level::Basic,
        &[
            "$I0 = 6 | $I1 = $I0 * 7 | $N0 = $I1 / 8 | say $N0  =>  say 5.25",
            "$I0 = 4 | L: say $I0 | goto L  =>  L0: | say 4 | branch L0",
            "L: say $I0 | $I0 = 4 | goto L  =>  L0: | say I0 | set I0, 4 | branch L0",
            "$I0 = 1 / 0  =>  div I0, 1, 0",
        ],
    );
}

#[test]
fn dead_code_is_dropped() {
    check(
        Level::Basic,
        &[
            "$I0 = $I1 + 1 | $I2 = $I0 * $I0 | say 1  =>  say 1",
            "if 1 > 2 goto L | say 1 | end | L: say 2  =>  say 1 | end",
            "$P0 = $P1 + 1  =>  add P0, P0, 1",
        ],
    );
}

#[test]
fn a_variable_that_lives_across_a_call_keeps_its_stores() {
    check(
        Level::Full,
        &["$I0 = 1 | $P0() | say $I0 | $I0 = 2  =>  set I0, 1 | invokecc P0 | say I0 | set I0, 2"],
    );
}

#[test]
fn branches_are_threaded() {
    check(
        Level::Basic,
        &[
            "if $I0 goto A | say 1 | B: say 2 | end | A: goto B  =>  if I0, L2 | say 1 | L2: | say 2 | end",
            "L: say 1 | if $I0 < 3 goto M | goto L | M: end  =>  L0: | say 1 | le 3, I0, L0 | end",
            "A: goto B | B: goto A  =>  L0: | branch L0",
        ],
    );
}

#[test]
fn common_subexpressions_are_shared() {
    check(
        Level::Full,
        &[
            "$I1 = $I0 * 3 | $I2 = $I0 * 3 | say $I1 | say $I2  =>  mul I0, I0, 3 | say I0 | say I0",
            "$I0 = $I0 * 3 | $I0 = $I0 * 3 | say $I0  =>  mul I0, I0, 3 | mul I0, I0, 3 | say I0",
        ],
    );
}

#[test]
fn invariants_leave_loops() {
    check(
        Level::Full,
        &[
            "say 0 | L: $I1 = $I0 * 3 | say $I1 | goto L  =>  say 0 | mul I0, I0, 3 | L2: | say I0 | branch L2",
            "say 0 | L: say $I1 | $I1 = $I0 * 3 | goto L  =>  say 0 | L1: | say I0 | mul I0, I1, 3 | branch L1",
            "say 0 | L: $I1 = 3 / $I0 | say $I1 | goto L  =>  say 0 | L1: | div I1, 3, I0 | say I1 | branch L1",
        ],
    );
}

#[test]
fn short_loops_are_unrolled() {
    check(
        Level::Full,
        &[
            "$I0 = 0 | L: say $I0 | inc $I0 | if $I0 < 3 goto L  =>  say 0 | say 1 | say 2",
            "$I0 = 2 | L: unless $I0 goto M | say $I0 | dec $I0 | goto L | M:  =>  say 2 | say 1",
            "$I0 = 900 | L: dec $I0 | if $I0 goto L  =>  set I0, 900 | L1: | sub I0, I0, 1 | if I0, L1",
        ],
    );
}
