# Included by macros.pir.
.macro times(counter, limit, body)
    .counter = 0
  .label $top:
    if .counter >= .limit goto .$done
    .body
    inc .counter
    goto .$top
  .label $done:
.endm

.macro rule
    say '|'
.endm
