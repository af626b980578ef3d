# The backtrace is whole even when the error comes from hot, inlined code.

.sub ratio
    .param int n
    $I0 = 1000 / n
    .return ($I0)
.end

.sub twice
    .param int n
    $I0 = ratio(n)
    $I0 *= 2
    .return ($I0)
.end

.sub main :main
    say 'output before the error is kept'
    $I0 = 300000
again:
    twice($I0)
    dec $I0
    goto again
.end
