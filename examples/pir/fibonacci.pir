# The first Fibonacci numbers, by a loop over named integer registers.

.const int COUNT = 20

.sub main :main
    .local int n, current, following
    n = 0
    current = 0
    following = 1
  next:
    print "fib("
    print n
    print ") = "
    say current

    # $I0 is a temporary: it needs no declaration.
    $I0 = current + following
    current = following
    following = $I0
    inc n
    if n < COUNT goto next
.end
