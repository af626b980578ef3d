# An op that reaches an override runs it exactly once, as an ordinary call.

.namespace ['Noisy']

.sub get_string :vtable
    $P0 = get_hll_global 'calls'
    inc $P0
    if $P0 == 6 goto fail
    $S0 = $P0
    .return ($S0)
fail:
    die 'thrown through the op'
.end

.namespace []

.sub give
    .param pmc value
    .return (value)
.end

.sub take
    .param string first
    .param string second
    say first
    say second
.end

.sub main :main
    $P0 = box 0
    set_hll_global 'calls', $P0
    $P1 = newclass 'Noisy'
    $P2 = new $P1
    $P3 = new $P1
    $P4 = new 'ResizablePMCArray'
    push $P4, $P2
    push $P4, $P3
    $S0 = join '+', $P4
    say $S0
    take($P2, $P3)
    $S0 = give($P2)
    say $S0
    push_eh caught
    say $P2
caught:
    .get_results ($P5)
    say $P5
.end
