# Which sub a name means: the one in the same namespace, one by subid, or a global set later.
.sub setup :init :anon
    say 'init'
.end

.sub main :main
    which()
    $P0 = get_hll_global ['Inner'], 'ask'
    $P0()
    .const 'Sub' hidden = 'second'
    hidden()
    set_global 'late', hidden
    late()
    'a name with spaces'()
.end

.sub which
    say 'outer'
.end

.sub twin :anon :subid('first')
    say 'first twin'
.end

.sub twin :anon :subid('second')
    say 'second twin'
.end

.sub 'a name with spaces'
    say 'spaces'
.end

.namespace ['Inner']

.sub ask
    which()
.end

.sub which
    say 'inner'
.end
