# Bitwise ops on words, strings and PMCs.

.loadlib 'bit_ops'

.sub main :main
    $I0 = rot 0x81, 1, 8
    say $I0
    $I0 = rot 6, -2, 32
    say $I0

    $S0 = bands 'parrot', '___'
    say $S0
    $S0 = bands utf16:"parrot", ucs4:"______"
    say $S0
    $S0 = bors 'PIR', '  '
    say $S0
    $S0 = bxors 'Polly', ' '
    say $S0
    $S0 = bnots $S0
    $I0 = ord $S0
    say $I0

    # The result goes into the PMC that the target holds.
    $P0 = box 12
    $P1 = box 0
    $P2 = $P1
    band $P1, $P0, 10
    say $P2
    shl $P0, 3
    bxor $P0, $P2
    say $P0
    $P3 = bnot $P0
    lsr $P3, 56
    say $P3
.end
