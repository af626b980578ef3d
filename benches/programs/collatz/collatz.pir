# Integer loops: the longest Collatz chain that starts below a limit.

.const int LIMIT = 400000

.sub main :main
    .local int best, most, start, n, steps
    best = 1
    most = 0
    start = 1
  chain:
    n = start
    steps = 0
  step:
    if n == 1 goto ended
    $I0 = n % 2
    if $I0 goto odd
    n = n / 2
    goto counted
  odd:
    n = n * 3
    inc n
  counted:
    inc steps
    goto step
  ended:
    if steps <= most goto next
    most = steps
    best = start
  next:
    inc start
    if start < LIMIT goto chain
    print best
    print " "
    say most
.end
