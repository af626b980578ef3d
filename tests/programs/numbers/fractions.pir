# A Rational is always exact. So is a BigNum, but for its quotients.

.sub main :main
    $P0 = new 'Rational'
    $P0 = '1/3'
    $P1 = new 'Rational'
    $P1 = '-4/24'
    $P2 = $P0 + $P1
    show($P2)
    $P2 *= 0.75
    show($P2)
    $P2 = $P0 / $P1
    show($P2)
    $I0 = cmp $P1, $P0
    say $I0
    $S0 = $P1[2]
    say $S0

    $P0 = new 'BigNum'
    $P0 = 0.1
    $P0 += 0.2
    show($P0)
    $P0 = '-100000000000000000000.000000000000000000125'
    $P0 *= 4
    show($P0)
    $P0 = '2.5e-3'
    show($P0)
    $P0 = 2
    $P1 = $P0 / 3
    show($P1)
    $P1 = $P0.'pow'(-10)
    show($P1)
    $S0 = $P1[16]
    say $S0
    $P0 = -10
    $P1 = fdiv $P0, 4
    show($P1)

    # A float on the right is not truncated.
    $P0 = box 7
    $P1 = box 2.5
    $P2 = $P0 * $P1
    show($P2)
    $P2 = $P0 % $P1
    show($P2)
.end

.include 'show.inc'
