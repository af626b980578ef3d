# A continuation sees its frame's registers as they are now, and can be resumed many times,
# even after the frame has returned.

.sub escape_from_depth
    .param pmc out
    .param int depth
    if depth goto deeper
    out()
deeper:
    dec depth
    escape_from_depth(out, depth)
    say 'not reached'
.end

.sub checkpoint
    .local int visits
    $P0 = new 'Continuation'
    set_label $P0, here
    set_global 'saved', $P0
here:
    inc visits
    .return (visits)
.end

.sub leave_a_sort
    $P0 = get_global 'saved'
    $P0()
.end

.sub main :main
    .local int count, total
    $P0 = new 'Continuation'
    set_label $P0, escaped
    $S0 = 'changed after the capture'
    escape_from_depth($P0, 2000)
escaped:
    say $S0

    count = checkpoint()
    $I0 = 0
sum:
    total += count
    inc $I0
    if $I0 < 3000 goto sum
    say total
    if count == 3 goto done
    $P1 = get_global 'saved'
    $P1()

done:
    $P0 = new 'Continuation'
    set_label $P0, sorted
    set_global 'saved', $P0
    $P2 = new 'FixedPMCArray'
    $P2 = 2
    $P2[0] = 1
    $P2[1] = 2
    $P3 = get_global 'leave_a_sort'
    $P2.'sort'($P3)
    say 'not reached'
sorted:
    say 'left the sort'
.end
