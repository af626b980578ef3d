# Properties belong to one PMC, outlast collections and changes of type, and are one live hash.
.sub main :main
    .local pmc owner, other, all
    owner = new 'Integer'
    other = new 'Integer'
    sweep 1
    $P0 = box 'red'
    setprop owner, 'colour', $P0
    null $P0
    churn()
    $P1 = getprop owner, 'colour'
    say $P1
    $P1 = getprop other, 'colour'
    $I0 = isnull $P1
    say $I0

    owner = 'now a string'
    all = prophash owner
    all['size'] = 3
    $P1 = getprop owner, 'size'
    say $P1
    delprop owner, 'colour'
    $I0 = elements all
    say $I0
.end

.sub churn
    $I0 = 0
  more:
    $P0 = new 'ResizablePMCArray'
    setprop $P0, 'self', $P0
    inc $I0
    if $I0 < 2000 goto more
    sweep 1
.end
