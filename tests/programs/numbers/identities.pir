# Laws of arithmetic hold for seeded integers of every size and sign, across the overflow.

.loadlib 'bit_ops'
.loadlib 'math_ops'

.sub main :main
    .local pmc a, b, c
    .local int rounds, broken
    srand 7
    rounds = 300
  next:
    a = draw()
    b = draw()
    c = draw()

    $P0 = a + b
    $P0 *= c
    $P1 = a * c
    $P2 = b * c
    $P1 += $P2
    $I0 = isne $P0, $P1
    broken += $I0

    $P0 = a * b
    $P0 -= c
    $P0 += c
    fdiv $P0, b
    $I0 = isne $P0, a
    broken += $I0

    $P0 = new 'Rational'
    assign $P0, a
    $P0 /= b
    $S0 = $P0[36]
    $P1 = new 'Rational'
    $P1[36] = $S0
    $P1 *= b
    $I0 = isne $P1, a
    broken += $I0

    dec rounds
    if rounds goto next
    print 'broken laws: '
    say broken
.end

# An odd Integer of up to 64 bits.
.sub draw
    $P0 = new 'Integer'
    $P0.'set_random'()
    $I0 = rand 63
    shr $P0, $I0
    bor $P0, 1
    .return ($P0)
.end
