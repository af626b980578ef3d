.loadlib 'io_ops'

.sub main :main
    $P0 = getstdin
    $P0.'encoding'('utf8')
    $S0 = read $P0, 2
    say $S0
line:
    $S0 = readline $P0
    $I0 = length $S0
    say $I0
    if $I0 goto line
    $I0 = $P0.'eof'()
    say $I0
.end
