# A seed gives the same numbers on every machine.

.loadlib 'math_ops'

.sub main :main
    srand 2027
    $N0 = rand
    say $N0
    $I0 = rand
    say $I0
    $I0 = rand 1000
    say $I0
    $I0 = rand -50, 50
    say $I0
    $N0 = rand 2.0, 3.0
    say $N0
.end
