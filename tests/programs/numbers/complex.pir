# Complex numbers: reading, arithmetic, parts and functions.

.sub main :main
    $P0 = new 'Complex'
    $P0 = '- 1.5 + 2 j'
    show($P0)
    $P1 = new 'Complex'
    $P1 = '-i'
    $P2 = $P0 * $P1
    show($P2)
    $P2 = $P1 / $P0
    show($P2)
    $P2 = box 4
    $P2 -= $P0
    show($P2)
    $P2 = abs $P0
    show($P2)
    $P0['imag'] = -0.25
    $N0 = $P0[1]
    say $N0

    $P3 = split ' ', 'exp ln sqrt sin cos tan cot asin acos atan sinh tanh asinh atanh acsch'
    $P4 = iter $P3
  next:
    $S0 = shift $P4
    $P2 = $P0.$S0()
    print $S0
    print ' '
    say $P2
    if $P4 goto next
.end

.include 'show.inc'
