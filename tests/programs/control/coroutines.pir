# A coroutine keeps its registers between calls, and a clone starts from the beginning.

.sub squares
    $I0 = 0
again:
    inc $I0
    $I1 = $I0 * $I0
    .yield ($I1)
    if $I0 < 1000 goto again
    .return (-1)
.end

.sub main :main
    .local int total
    .const 'Sub' original = 'squares'
    $P0 = clone original
more:
    $I0 = original()
    if $I0 < 0 goto ended
    total += $I0
    goto more
ended:
    say total
    $I0 = $P0()
    $I0 = $P0()
    say $I0
    push_eh dead
    original()
dead:
    .get_results ($P1)
    say $P1
.end
