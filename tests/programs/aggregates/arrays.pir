# Splicing, methods, and the errors of arrays.
.include 'attempt.inc'

.sub main :main
    .local pmc letters, more
    letters = pmcs('a', 'b', 'c', 'd', 'e')
    more = pmcs('X', 'Y', 'Z')
    splice letters, more, 1, 1
    show(letters)
    more = 1
    splice letters, more, 0, 3
    show(letters)
    splice letters, more, -2, 2
    show(letters)
    letters.'append'(letters)
    letters.'reverse'()
    show(letters)
    $P0 = letters.'shift'()
    letters.'push'($P0)
    show(letters)
    flatten_array_into letters, more, 0
    show(letters)

    $P0 = split ' ', 'pear fig apple'
    $P1 = split ' ', 'kiwi lime'
    splice $P0, $P1, 1, 1
    say $P0
    $S0 = $P0[9]
    $I0 = length $S0
    say $I0

    $P0 = new 'ResizableFloatArray'
    push $P0, 2.5
    push $P0, -1.0
    push $P0, 0.5
    $P0.'sort'()
    say $P0

    $P0 = new 'FixedBooleanArray', 3
    $P0[1] = 0.5
    say $P0
    $P1 = $P0[1]
    $S0 = typeof $P1
    say $S0

    $P0 = new 'FixedPMCArray', 3
    $P1 = box 7
    splice $P0, $P1, 0, 3
    show($P0)
    .attempt({ $P0 = 3 })
    .attempt({ $P0[3] = 1 })
    .attempt({ splice $P0, $P1, 2, 2 })
    .attempt({ splice letters, more, 0, -1 })
    .attempt({ assign letters, $P1 })
    more = 0
    .attempt({ $P1 = pop more })
    .attempt({ more[0;0] = 1 })

    $P0 = new 'PMCList'
    $P0.'insert_by_number'(5)
    $P0.'insert_by_number'(1)
    $P0.'insert_by_number'(3)
    say $P0
.end

.sub pmcs
    .param pmc all :slurpy
    .return (all)
.end

.sub show
    .param pmc array
    $S0 = get_repr array
    say $S0
.end
