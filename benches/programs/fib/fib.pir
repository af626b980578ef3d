# Calls: Fibonacci numbers by double recursion.

.sub fib
    .param int n
    if n >= 2 goto recurse
    .return (n)
  recurse:
    $I0 = n - 1
    $I1 = fib($I0)
    $I0 = n - 2
    $I2 = fib($I0)
    $I1 += $I2
    .return ($I1)
.end

.sub main :main
    $I0 = fib(37)
    say $I0
.end
