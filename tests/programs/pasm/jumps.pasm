# A register keeps its value across a jump to an address.
    set S0, "kept"
    set_addr I0, there
    jump I0
    say "skipped"
there:
    say S0
    say I5
    end
