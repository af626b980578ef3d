# Scalars are mutable cells that take on the type of what they are given.

.sub show
    .param pmc value
    $S0 = typeof value
    print $S0
    print ' '
    say value
.end

.sub main :main
    $P0 = box 7
    $P1 = $P0
    inc $P0
    show($P1)
    $P2 = $P0 / 16
    show($P2)
    $P0 *= 1.5
    show($P1)
    $P0 = 'now a string'
    show($P1)
    $P0 = 3
    show($P1)
    concat $P0, '!'
    show($P1)
    $P0 = new 'Undef'
    $I0 = defined $P0
    say $I0
    $P0 = 2
    $P2 = clone $P0
    neg $P0
    show($P0)
    show($P2)
    $P3 = $P0 % 5
    show($P3)
    $P0 = new 'Boolean'
    $P0 = 9
    show($P0)
    $I0 = cmp $P2, 10
    say $I0
    $I0 = cmp $P2, '10'
    say $I0
    $P4 = box 4611686018427387904
    inc $P4
    show($P4)
.end
