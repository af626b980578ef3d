# Strings count characters, whatever their encoding.

.sub main :main
    $S0 = utf8:"na\u00efve \u03bb calculus"
    $I0 = length $S0
    say $I0
    $I0 = bytelength $S0
    say $I0
    $S1 = substr $S0, -10, 1
    say $S1
    $I0 = ord $S0, 2
    say $I0
    $I0 = index $S0, 'cul', 3
    say $I0
    $S1 = replace $S0, 0, 5, 'pure'
    say $S1
    $S1 = chopn $S1, 5
    say $S1
    $P0 = split ' ', $S0
    $S1 = join '+', $P0
    say $S1
    $P0 = split '', 'abc'
    $S1 = join '-', $P0
    $S1 = upcase $S1
    $S1 = repeat $S1, 2
    say $S1

    # Two strings grow from one; neither may see the other's end.
    $S2 = repeat '.', 30
    $S2 .= 'a'
    $S2 .= 'b'
    $S3 = $S2 . 'left'
    $S4 = $S2 . 'right'
    say $S3
    say $S4

    $I0 = ' -12.9 apples'
    say $I0
    $N0 = '2.5e2x'
    say $N0
    $N0 = 1e15
    say $N0
    $N0 = 0.00001234
    say $N0
    $N0 = 2.0
    $N0 /= 3
    say $N0
.end
