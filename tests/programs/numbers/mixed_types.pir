# The types of the operands decide the type of the result.

.sub main :main
    .local pmc seven, two, half, text, truth
    seven = box 7
    two = box 2
    half = box 0.5
    text = box '3'
    truth = new 'Boolean'
    truth = 1

    $P0 = seven / two
    show($P0)
    $P0 = seven / 2
    show($P0)
    $P0 = clone seven
    $P0 /= two
    show($P0)
    $P0 = seven + half
    show($P0)
    $P0 = text * seven
    show($P0)
    $P0 = truth + seven
    show($P0)
    $P0 = seven % -2
    show($P0)
    $P0 = fdiv seven, -2
    show($P0)
    $P0 = repeat seven, 3
    show($P0)

    null $P0
    $P0 = not seven
    show($P0)
    $P0 = and seven, text
    show($P0)
    $P0 = or half, text
    show($P0)
    $P0 = xor seven, half
    show($P0)

    $P0 = box '10'
    $I0 = cmp text, $P0
    say $I0
    $I0 = cmp_num text, $P0
    say $I0
    $P0 = box 10
    $I0 = cmp_str seven, $P0
    say $I0
    $I0 = iseq truth, seven
    say $I0

    $S0 = seven.'get_as_base'(2)
    say $S0
    $P0 = half.'asin'()
    show($P0)
.end

.include 'show.inc'
