# Entries keep their types, and can be inspected and rotated.
    save 1
    save 2.5
    save "three"
    new P0, "ResizablePMCArray"
    push P0, 0
    save P0
    depth I0
    say I0
    set I1, 0
types:
    entrytype I2, I1
    print I2
    inc I1
    lt I1, I0, types
    say ""
    lookback I2, -1
    say I2

    rotate_up 3             # 1, P0, 2.5, "three"
    restore S0
    say S0
    rotate_up -3            # P0, 2.5, 1
    restore I0
    say I0
    push_eh wrong
    restore S0
wrong:
    get_results "0", P1
    pop_eh
    say P1
    restore N0
    say N0
    restore P2
    issame I0, P0, P2
    say I0

    null S0
    save S0
    restore S1
    isnull I0, S1
    say I0
    push_eh empty
    restore I0
empty:
    get_results "0", P1
    say P1
