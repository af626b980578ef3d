# Code compiled at run time, its subs by tag, and annotations.

.sub main :main
    $P0 = compreg 'PIR'
    $P1 = $P0.'compile'(<<'END')
.sub twice :main
    .param int n
    n *= 2
    .return (n)
.end
.sub setup :tag('early')
    .annotate 'stage', 'setting up'
    $P0 = annotations 'stage'
    say $P0
.end
END
    $P2 = $P1.'main_sub'()
    $I0 = $P2(21)
    say $I0
    $P2 = $P1.'single_sub_by_tag'('early')
    $P2()
.end
