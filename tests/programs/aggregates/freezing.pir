# What survives `freeze` and `thaw`, and what they refuse.
.include 'attempt.inc'

.sub main :main
    .local pmc all, copy
    all = new 'ResizablePMCArray'
    add_new(all, 'Float', '0.25')
    add_new(all, 'BigInt', '123456789012345678901234567890')
    add_new(all, 'Rational', '2/6')
    add_new(all, 'Complex', '1-2i')
    add_new(all, 'StringBuilder', 'built')
    add_new(all, 'Key', 'part')
    $P0 = new 'FixedBooleanArray', 10
    $P0[8] = 1
    push all, $P0
    $P0 = split ' ', utf8:"caf\u00e9 \u4e2d"
    push all, $P0
    $P0 = new 'OrderedHash'
    $P0['all'] = all
    push all, $P0
    copy = round_trip(all)
    $S0 = get_repr copy
    say $S0

    $P0 = newclass 'Base'
    addattribute $P0, 'n'
    $P1 = subclass 'ResizableIntegerArray', 'Tagged'
    addparent $P1, $P0
    $P0 = new 'Tagged'
    push $P0, 42
    $P1 = get_global 'greet'
    setattribute $P0, 'n', $P1
    $P1 = box 'noted'
    setprop $P0, 'note', $P1
    copy = round_trip($P0)
    $S0 = typeof copy
    say $S0
    $I0 = copy[0]
    say $I0
    $P1 = getprop copy, 'note'
    say $P1
    $P1 = getattribute copy, 'n'
    $P1()

    $P0 = new 'Class'
    addattribute $P0, 'size'
    $P1 = get_global 'greet'
    addmethod $P0, 'greet', $P1
    $P0 = new $P0
    copy = round_trip($P0)
    copy.'greet'()

    $S0 = freeze all
    $S1 = chopn $S0, 1
    .attempt({ copy = thaw $S1 })
    $S1 = replace $S0, 4, 1, binary:"\x09"
    .attempt({ copy = thaw $S1 })
    .attempt({ copy = thaw 'text' })
    $P0 = new 'Continuation'
    .attempt({ $S0 = freeze $P0 })
.end

.sub add_new
    .param pmc all
    .param string class
    .param string value
    $P0 = new class
    $P0 = value
    push all, $P0
.end

.sub round_trip
    .param pmc original
    $S0 = freeze original
    $P0 = thaw $S0
    .return ($P0)
.end

.sub greet
    .param pmc ignored :slurpy
    say 'hello'
.end
