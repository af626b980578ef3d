# The forms that update their first operand, and comparisons that are turned around.
.macro_const START 10
    set I0, .START
    add I0, 5
    sub I0, 1
    mul I0, 3
    div I0, 4
    neg I0
    abs I0
    say I0
    set N0, 2.5
    add N0, I0
    inc N0
    floor N0
    say N0
    null I0
    say I0
    isgt I1, N0, 1.0
    say I1
    new P0, ['String']
    set P0, "10"
    new P1, ['String']
    set P1, "9"
    gt_num P0, P1, numbers
    say "wrong"
numbers:
    lt_str P0, P1, strings
    say "wrong"
strings:
    say "right"
    end
