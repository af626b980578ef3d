# A PMC keeps its identity when it changes type, whatever the sizes of the two types.

.sub main :main
    .local pmc subject, alias
    subject = box 1
    alias = subject
    $P0 = new 'ResizableIntegerArray'
    push $P0, 10
    copy subject, $P0
    push alias, 20
    $S0 = join ' ', subject
    say $S0
    $I0 = elements $P0
    say $I0

    $P1 = new 'Hash'
    $P1['key'] = 'value'
    copy alias, $P1
    $S0 = subject['key']
    say $S0

    $P2 = box 2.5
    copy $P0, $P2
    copy subject, $P0
    $S0 = typeof alias
    say $S0
    say alias
    $I0 = issame subject, alias
    say $I0
.end
