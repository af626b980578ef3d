# The resizable arrays at both ends, and sorting.

.sub exercise
    .param string type
    $P0 = new type
    push $P0, 1
    push $P0, 0
    unshift $P0, 3
    $P0[4] = 1
    $P0[3] = 0
    $P1 = clone $P0
    $I0 = shift $P0
    $I1 = pop $P0
    $I2 = $P0[-3]
    $I3 = $P0[9]
    $I4 = elements $P0
    $P2 = new 'ResizableIntegerArray'
    push $P2, $I0
    push $P2, $I1
    push $P2, $I2
    push $P2, $I3
    push $P2, $I4
    $S0 = sprintf '%d %d %d %d %d: ', $P2
    print $S0
    $S0 = join ',', $P1
    say $S0
.end

.sub by_length
    .param string left
    .param string right
    $I0 = length left
    $I1 = length right
    $I0 -= $I1
    # Garbage, so that a collection can happen inside the callback.
    $S0 = repeat left, 20
    .return ($I0)
.end

.sub main :main
    exercise('ResizableIntegerArray')
    exercise('ResizableFloatArray')
    exercise('ResizableStringArray')
    exercise('ResizablePMCArray')
    exercise('ResizableBooleanArray')

    $P0 = new 'ResizablePMCArray'
    push $P0, 'three'
    push $P0, 'a'
    push $P0, 'eleven'
    push $P0, 'to'
    $P0.'sort'()
    $S0 = join ' ', $P0
    say $S0
    $P1 = get_global 'by_length'
    $P0.'sort'($P1)
    $S0 = join ' ', $P0
    say $S0

    .include 'iterator.pasm'
    $P2 = iter $P0
    $P2 = .ITERATE_FROM_END
backward:
    $S0 = pop $P2
    say $S0
    if $P2 goto backward
.end
