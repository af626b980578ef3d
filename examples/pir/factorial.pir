# Factorials, by a sub that calls itself. 20! is the largest that fits in an integer.

.sub factorial
    .param int n
    if n > 1 goto recurse
    .return (1)
  recurse:
    $I0 = n - 1
    $I0 = factorial($I0)
    $I0 *= n
    .return ($I0)
.end

.sub main :main
    .local int n
    n = 0
  next:
    $I0 = factorial(n)
    print n
    print "! = "
    say $I0
    inc n
    if n <= 20 goto next
.end
