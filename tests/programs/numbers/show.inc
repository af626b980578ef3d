# Prints a PMC's type and value.
.sub show
    .param pmc value
    $S0 = typeof value
    print $S0
    print ' '
    say value
.end
