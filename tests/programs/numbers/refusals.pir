# What arithmetic refuses to do, and what it says.

.macro refused(code)
    push_eh .$caught
    .code
    say 'allowed'
    goto .$done
  .label $caught:
    .get_results ($P9)
    say $P9
  .label $done:
    pop_eh
.endm

.sub main :main
    $P0 = box 5
    .refused({ $P1 = $P0 / 0 })
    .refused({ $P1 = $P0 % 0 })
    .refused({ $S0 = $P0.'get_as_base'(40) })
    $P0 = new 'BigInt'
    .refused({ $P0 = '12 monkeys' })
    .refused({ $P0 = '1e999999999999' })
    $P0 = '123456789012345678901234567890'
    .refused({ $I0 = $P0 })
    .refused({ $P1 = $P0 / 0 })
    .refused({ $P0 += 0.5 })
    .refused({ $P1 = $P0.'pow'(1000000000) })
    $N0 = 'Inf'
    .refused({ $P0 = $N0 })
    $P0 = new 'Rational'
    .refused({ $P0 = '1/0' })
    $P0 = new 'Complex'
    .refused({ $P0 = '1 + 2' })
    .refused({ $P1 = $P0 % 2 })
    .refused({ $I0 = rot 1, 1, 65 })
    $P0 = new 'Hash'
    .refused({ $P1 = $P0 + 1 })
.end
