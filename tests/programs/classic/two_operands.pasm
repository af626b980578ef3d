# `concat` in place, and `inc` and `dec` with an amount. There is no final `end`.
    set S1, "Hello, "
    set S2, "world\n"
    concat S1, S2
    print S1
    set I1, 10
    inc I1, 5
    dec I1, 2
    say I1
    set N1, 1.5
    inc N1, 2
    dec N1, 0.25
    say N1
