# Integer loops: Euclid's algorithm on pseudo-random pairs, with a hash of the results.

.const int PAIRS = 1500000

.sub main :main
    .local int seed, coprime, hash, pair, a, b, rest
    seed = 1
    coprime = 0
    hash = 0
    pair = 0
  draw:
    seed *= 48271
    seed %= 2147483647
    a = seed
    seed *= 48271
    seed %= 2147483647
    b = seed
  divide:
    if b == 0 goto divided
    rest = a % b
    a = b
    b = rest
    goto divide
  divided:
    if a != 1 goto mix
    inc coprime
  mix:
    hash *= 31
    hash += a
    hash %= 1000000007
    inc pair
    if pair < PAIRS goto draw
    print coprime
    print " "
    say hash
.end
