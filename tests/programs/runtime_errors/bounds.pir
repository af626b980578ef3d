.sub main :main
    $P0 = new 'FixedIntegerArray'
    $P0 = 100000
    $I0 = 0
again:
    $P0[$I0] = $I0
    inc $I0
    goto again
.end
