# Old objects that are given young ones, and deep frames that hold the only reference.

.sub descend
    .param int depth
    $S0 = depth
    $S0 .= ' deep'
    $P0 = box depth
    $I0 = 0
    unless depth goto bottom
    dec depth
    $I0 = descend(depth)
bottom:
    $I1 = length $S0
    $I2 = $P0
    $I0 += $I1
    $I0 += $I2
    .return ($I0)
.end

.sub main :main
    .local pmc table
    .local int i, total
    table = new 'FixedPMCArray'
    table = 1000
    collect
    i = 0
store:
    $P0 = new 'ResizableStringArray'
    $S0 = i
    push $P0, $S0
    $I0 = i * 7
    $I0 %= 1000
    table[$I0] = $P0
    inc i
    if i < 20000 goto store

    i = 0
add:
    $I0 = table[i; 0]
    total += $I0
    inc i
    if i < 1000 goto add
    say total

    total = descend(3000)
    say total
.end
