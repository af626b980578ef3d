# Handlers filter by type, can pass an exception on, and can resume the code that threw.

.include 'except_types.pasm'
.include 'except_severity.pasm'

.sub divide
    .param int divisor
    $I0 = 100 / divisor
    .return ($I0)
.end

.sub pass_on
    push_eh inner
    die 'from the depths'
inner:
    .get_results ($P0)
    say 'seen once'
    rethrow $P0
.end

.sub main :main
    .local int i, caught, total
    $P0 = new 'ExceptionHandler'
    $P0.'handle_types'(.EXCEPTION_DIV_BY_ZERO)
    set_label $P0, by_zero
    push_eh $P0
next:
    inc i
    if i > 3000 goto counted
    $I0 = i % 500
    $I0 = divide($I0)
    total += $I0
    goto next
by_zero:
    .get_results ($P1)
    finalize $P1
    inc caught
    goto next
counted:
    pop_eh
    say caught
    say total

    push_eh outer
    pass_on()
outer:
    .get_results ($P1)
    pop_eh
    say $P1

    push_eh warned
    $S0 = 'kept across the handler'
    $P2 = new 'Exception'
    $P2['severity'] = .EXCEPT_WARNING
    $P2['message'] = 'a warning'
    throw $P2
    say $S0
    .return ()
warned:
    .get_results ($P3)
    $S1 = $P3['message']
    say $S1
    $P4 = $P3['resume']
    $P4()
.end
