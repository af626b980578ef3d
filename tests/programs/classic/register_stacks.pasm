# A recursive subroutine that saves its registers, and then the other banks.
    set I0, 5
    bsr factorial
    restore I1
    say I1
    say I0

    set N0, 0.5
    set S0, "kept"
    null S1
    box P0, 7
    saveall
    cleari
    clearn
    set S0, "lost"
    set S1, "lost"
    clearp
    say I0
    restoreall
    say I0
    say N0
    say S0
    isnull I0, S1
    say I0
    say P0

    push_eh no_frame
    popn
no_frame:
    get_results "0", P0
    say P0
    pop_eh
    push_eh no_caller
    ret
no_caller:
    get_results "0", P0
    say P0
    end

factorial:
    gt I0, 1, recurse
    save 1
    ret
recurse:
    pushi
    dec I0
    bsr factorial
    popi
    restore I1
    mul I1, I0
    save I1
    ret
