# A hash through growth and deletion. Its keys come in the order of insertion.

.sub main :main
    .local pmc squares
    .local int i
    squares = new 'Hash'
    i = 0
fill:
    $I0 = i * i
    squares[i] = $I0
    $I1 = i - 3
    $I2 = $I1 % 250
    unless $I2 goto keep
    delete squares[$I1]
keep:
    inc i
    if i < 1000 goto fill

    $P0 = clone squares
    $P0['500'] = 'changed'
    $P1 = iter squares
each:
    $S0 = shift $P1
    $S1 = squares[$S0]
    print $S0
    print ' '
    say $S1
    if $P1 goto each

    $I0 = exists squares[1]
    say $I0
    $I0 = squares['missing']
    say $I0

    # One key, stored with one byte a character and with four.
    $S0 = substr utf8:"\u03bb a key that is long enough to be shared", 2
    squares[$S0] = 5
    $I0 = squares['a key that is long enough to be shared']
    say $I0
.end
