# Each closure keeps the lexicals of the call that made it. A dynamic one is found in a caller.

.sub counter
    .param pmc start
    .lex 'count', start
    .const 'Sub' step = 'step'
    $P0 = newclosure step
    .return ($P0)
.end

.sub step :outer('counter')
    $P0 = find_lex 'count'
    $P1 = find_dynamic_lex '$*by'
    $P0 = $P0 + $P1
    store_lex 'count', $P0
    .return ($P0)
.end

.sub main :main
    .local pmc by, first, second
    .lex '$*by', by
    by = box 2
    first = counter(0)
    second = counter(100)
    $I0 = 0
again:
    first()
    inc $I0
    if $I0 < 2000 goto again
    by = box 5
    $P0 = first()
    say $P0
    $P0 = second()
    say $P0
.end
