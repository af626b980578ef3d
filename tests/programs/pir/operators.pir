# Each operator, and integers where floats are wanted.
.loadlib 'bit_ops'
.loadlib 'trans_ops'

.macro show(expression)
    $I0 = .expression
    print $I0
    print ' '
.endm

.sub main :main
    .local int a, b
    a = 13
    b = 5
    .show(a + b)
    .show(a - b)
    .show(a * b)
    .show(a / b)
    .show(a // b)
    .show(a % b)
    .show(- a)
    .show(a & b)
    .show(a | b)
    .show(a ~ b)
    .show(a << b)
    .show(a >> 1)
    .show(a >>> 2)
    .show(a && b)
    .show(a || b)
    .show(a ~~ 0)
    .show(! a)
    .show(a < b)
    .show(a > b)
    .show(a >= 13)
    .show(a != b)
    say '.'

    $N0 = a / b
    say $N0
    $N0 += a
    $N0 *= 2
    say $N0
    $N0 = 2.0 ** b
    say $N0
    $S0 = 'con' . 'cat'
    $S0 .= '!'
    say $S0

    $P0 = box 1
    $P1 = $P0
    $P0 += 1
    say $P1
    $P0 = $P0 + 1
    say $P1
    say $P0
.end
