# Keys that are built at run time, captures, and iterators over arrays.
.include 'attempt.inc'
.include 'iterator.pasm'

.sub main :main
    .local pmc capture, key, it
    capture = new 'Capture'
    $P0 = split '', 'abc'
    capture['letters'] = $P0
    push capture, 'positional'
    $S0 = capture[0]
    say $S0

    key = new 'Key'
    key = 'letters'
    $P1 = new 'Key'
    $P1 = 2
    push key, $P1
    $S0 = get_repr key
    say $S0
    $P2 = capture.'hash'()
    $P2[key] = 'C'
    $S0 = $P2[key]
    say $S0
    key = 'numbers'
    $I0 = exists $P2[key]
    say $I0
    .attempt({ $P2[key] = 1 })

    it = iter $P0
    $S0 = it.'next'()
    $S1 = it[1]
    $S0 .= $S1
    say $S0
    it = .ITERATE_FROM_END
  back:
    $S0 = pop it
    print $S0
    if it goto back
    say ''
    .attempt({ $S0 = pop it })
.end
