# Each comparison on each type. `unless` takes the opposite comparison, even on NaN.
.macro try(condition)
    $S0 = 'y'
    .condition goto .$taken
    $S0 = 'n'
  .label $taken:
    print $S0
.endm

.macro compare(a, b)
    .try(if .a < .b)
    .try(if .a <= .b)
    .try(if .a == .b)
    .try(if .a != .b)
    .try(if .a >= .b)
    .try(if .a > .b)
    print ' '
    .try(unless .a < .b)
    .try(unless .a <= .b)
    .try(unless .a == .b)
    .try(unless .a != .b)
    .try(unless .a >= .b)
    .try(unless .a > .b)
    print "\n"
.endm

.sub main :main
    $I1 = 1
    .compare($I1, 2)
    .compare($I1, 1)
    $N1 = 1.5
    .compare($N1, $I1)
    $N1 = 'NaN'
    .compare($N1, 1.0)
    $S1 = 'b'
    .compare($S1, 'a')
    $P1 = box 3
    .compare($P1, 4)
    .try(if null $P2)
    .try(unless null $P2)
    .try(if $P1)
    .try(unless $S1)
    print "\n"
.end
