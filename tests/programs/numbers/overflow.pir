# An Integer that overflows becomes a BigInt, in place, so that its aliases see the change.

.sub main :main
    $P0 = box 9223372036854775807
    $P1 = $P0
    $P2 = $P0 + 1
    show($P2)
    show($P0)
    inc $P0
    show($P1)

    $P0 = box -9223372036854775807
    dec $P0
    show($P0)
    $P2 = neg $P0
    show($P2)
    $P2 = abs $P0
    show($P2)
    $P2 = $P0 * $P0
    show($P2)
    $P2 = $P0 - 1
    show($P2)

    $P0 = box 1
    $I0 = 30
  multiply:
    $P0 *= $I0
    dec $I0
    if $I0 goto multiply
    show($P0)
    $S0 = $P0[16]
    say $S0
    $P1 = clone $P0
    $P0 /= -1000000007
    show($P0)
    $P2 = box 1000000007
    $P1 %= $P2
    show($P1)
    $I0 = cmp $P0, $P1
    say $I0
    $P0[2] = '-101'
    $P2 = box 41
    $P0 = $P0.'pow'($P2)
    $S0 = get_repr $P0
    say $S0
.end

.include 'show.inc'
