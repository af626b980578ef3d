# A class that extends a built-in type acts as one, and a language can box into such a class.
.HLL 'metric'

.sub main :main
    .local pmc length, sum, stack
    $P0 = subclass 'Integer', 'Metres'
    length = new 'Metres'
    length = 40
    $P1 = box 2
    sum = length + $P1
    say sum
    $P1 = clone sum
    inc sum
    say $P1
    $I0 = isa sum, 'Integer'
    say $I0

    $P1 = subclass 'ResizablePMCArray', 'Stack'
    stack = new 'Stack'
    push stack, 'bottom'
    stack.'push'('top')
    $S0 = stack.'peek'()
    say $S0
    $I0 = does stack, 'array'
    say $I0

    $P1 = get_class 'Integer'
    $P2 = getinterp
    $P2.'hll_map'($P1, $P0)
    $P3 = box 7
    say $P3
.end

.namespace ['Metres']
.sub get_string :vtable
    $I0 = self
    $S0 = $I0
    $S0 .= ' m'
    .return ($S0)
.end

.namespace ['Stack']
.sub peek :method
    $P0 = self[-1]
    .return ($P0)
.end
