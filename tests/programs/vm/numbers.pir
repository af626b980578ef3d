# The edges of integer and float arithmetic, often enough for the JIT to take them.

.loadlib 'math_ops'
.loadlib 'trans_ops'

.sub integers
    .param int a
    .param int b
    $P0 = new 'ResizableIntegerArray'
    $I0 = a / b
    push $P0, $I0
    $I0 = a % b
    push $P0, $I0
    $I0 = cmod a, b
    push $P0, $I0
    $I0 = a << b
    push $P0, $I0
    $I0 = a >> b
    push $P0, $I0
    $S0 = join ' ', $P0
    say $S0
.end

.sub main :main
    integers(7, 2)
    integers(-7, 2)
    integers(7, -2)
    integers(-7, -2)
    integers(-8, 63)
    integers(-8, 64)
    integers(9223372036854775807, -1)
    $I0 = 5
    $I1 = 0
    $I0 %= $I1
    say $I0
    $N0 = -7.5
    $N1 = $N0 % 2.0
    say $N1
    $I0 = floor $N0
    say $I0
    $I0 = $N0
    say $I0
    $N1 = atan 1.0, 1.0
    $N1 *= 4
    say $N1
    $N1 = exp 1.0
    $N1 = ln $N1
    say $N1
    $N1 = pow 2.0, 0.5
    say $N1
    $N1 = 1e308
    $N1 *= 10
    $S0 = $N1
    say $S0
    $I0 = $N1
    say $I0
.end
