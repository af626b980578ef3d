# Optional, named, slurpy and flattened values, in both directions.
.sub main :main
    .local pmc list, table, rest
    greet('Ada')
    greet('Ada', 'Hi')
    place('y' => 2, 1 :named('x'))

    list = split ' ', 'a b c'
    ($S0, rest :slurpy) = echo('first', list :flat)
    $S1 = join '+', rest
    say $S0
    say $S1

    table = new ['Hash']
    table['x'] = 3
    table['y'] = 4
    place(table :flat :named)

    $I0 = count_down(100000)
    say $I0
.end

.sub greet
    .param string name
    .param string greeting :optional
    .param int has_greeting :opt_flag
    if has_greeting goto ready
    greeting = 'Hello'
  ready:
    print greeting
    print ', '
    say name
.end

.sub place
    .param int x :named('x')
    .param int y :named
    print x
    print ':'
    say y
.end

.sub echo
    .param pmc values :slurpy
    .return (values :flat)
.end

.sub count_down
    .param int n
    if n goto again
    .return (-1)
  again:
    dec n
    .tailcall count_down(n)
.end
