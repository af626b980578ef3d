# An op that changes a PMC in place rebinds the register instead when the value is immutable.

.sub main :main
    $P0 = immutable 41
    $P1 = $P0
    inc $P0
    say $P0
    say $P1
    $P2 = immutable 42
    $I0 = issame $P0, $P2
    say $I0
    $P3 = $P0 * 1e200
    say $P3
    $S0 = typeof $P3
    say $S0
    $P4 = immutable 9223372036854775806
    inc $P4
    say $P4
    $P5 = immutable 'text'
    $P6 = $P5
    concat $P5, 's'
    say $P5
    say $P6
.end
