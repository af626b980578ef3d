# An object that extends a number counts as one, on either side of an operator.

.sub main :main
    $P0 = subclass 'Integer', 'Count'
    $P1 = new 'Count'
    $P1 = 9007199254740993
    $P2 = box 2
    $P3 = $P2 + $P1
    show($P3)
    $P3 = $P1 / $P2
    show($P3)
    $I0 = islt $P2, $P1
    say $I0

    $P0 = newclass 'Widest'
    $P1 = new 'Widest'
    $P3 = cmp_pmc $P1, $P2
    show($P3)
.end

.include 'show.inc'

.namespace ['Widest']

.sub cmp_pmc :vtable
    .param pmc other
    .return ('more')
.end
