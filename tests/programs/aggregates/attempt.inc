# Runs some code, and prints the type and the message of what it throws.
.macro attempt(code)
    push_eh .$caught
    .code
    say "no exception"
    goto .$done
  .label $caught:
    .get_results ($P99)
    $I99 = $P99['type']
    $S99 = $P99['message']
    print $I99
    print " "
    say $S99
  .label $done:
    pop_eh
.endm
