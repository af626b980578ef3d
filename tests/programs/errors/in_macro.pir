.macro halve(value)
    .value /= 2
.endm

.sub main
    .halve($I0)
    .halve($S0)
.end
