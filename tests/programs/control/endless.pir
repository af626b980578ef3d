# Endless recursion is an exception, even when every level installs a handler.

.sub dive
    .param int depth
    inc depth
    push_eh bottom
    depth = dive(depth)
bottom:
    .return (depth)
.end

.sub main :main
    $P0 = getinterp
    $P0.'recursion_limit'(50)
    $I0 = dive(0)
    $I1 = $I0 > 40
    $I2 = $I0 <= 50
    $I0 = $I1 && $I2
    say $I0
.end
