# Arrays: the sieve of Eratosthenes, run up to each of many limits.

.const int FIRST = 100000
.const int LAST = 100800

.sub main :main
    .local pmc is_prime
    .local int total, limit, n, multiple
    is_prime = new 'FixedIntegerArray', LAST
    total = 0
    limit = FIRST
  sieve:
    n = 2
  fill:
    is_prime[n] = 1
    inc n
    if n <= limit goto fill
    n = 2
  candidate:
    $I0 = is_prime[n]
    unless $I0 goto next
    inc total
    multiple = n + n
  strike:
    if multiple > limit goto next
    is_prime[multiple] = 0
    multiple += n
    goto strike
  next:
    inc n
    if n <= limit goto candidate
    inc limit
    if limit < LAST goto sieve
    say total
.end
