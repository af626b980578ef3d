# Uses every part of the bytecode format. Each released version keeps a file made from this.

.static num total

.sub start :init :anon
    set_static total, 0.5
.end

.sub main :main
    $P0 = new ['ResizableStringArray']
    push $P0, utf8:"\u03bb"
    push $P0, iso-8859-1:"\xe9"
    $P1 = new 'Hash'
    $P1['extra'] = -7
    .const 'Sub' describe = 'the describer'
    ($I0, $S0 :named('word')) = describe(1, $P0 :flat, 2.5 :named('scale'), $P1 :flat :named)
    say $I0
    say $S0
again:
    get_static $N0, total
    $N0 *= 2
    set_static total, $N0
    if $N0 < 5.0 goto again
    say $N0
    .annotate 'mood', 'calm'
    .lex 'word', $S0
    $S1 = find_lex 'word'
    say $S1
.end

.HLL 'other'
.namespace ['Outer'; 'Inner']

.sub describe :subid('the describer') :nsentry('tell') :tag('told')
    .param int first
    .param string second :optional
    .param int has_second :opt_flag
    .param pmc rest :slurpy
    .param num scale :named('scale')
    .param int absent :named('absent') :optional
    .param pmc others :slurpy :named
    $I0 = others['extra']
    $I1 = elements rest
    $I0 += $I1
    $I0 += has_second
    .return ($I0, second :named('word'))
.end
