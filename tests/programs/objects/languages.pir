# A language's type map applies to its own subs alone, and a call reaches another language's sub.
.sub show
    .param pmc words :slurpy
    $S0 = typeof words
    say $S0
.end

.HLL 'wordy'

.sub main :main
    $P0 = get_class 'ResizablePMCArray'
    $P1 = get_class 'ResizableStringArray'
    $P2 = getinterp
    $P2.'hll_map'($P0, $P1)
    show('a', 'b')
    show_here('a', 'b')
.end

.sub show_here
    .param pmc words :slurpy
    $S0 = typeof words
    say $S0
    $S0 = join '+', words
    say $S0
.end
