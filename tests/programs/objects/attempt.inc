# Runs the code, and prints the message of the exception that it throws.
.macro attempt(code)
    push_eh .$caught
    .code
    say "no exception"
    goto .$done
  .label $caught:
    .get_results($P99)
    $S99 = $P99['message']
    say $S99
  .label $done:
    pop_eh
.endm
