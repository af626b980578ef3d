# Depth and cycles do no harm to cloning, comparing, showing, freezing or thawing.
.sub main :main
    .local pmc nest, other
    .local int depth
    nest = new 'Hash'
    depth = 0
  wrap:
    $P0 = new 'Hash'
    $P0['in'] = nest
    nest = $P0
    inc depth
    if depth < 3000 goto wrap
    other = clone nest
    $I0 = iseq nest, other
    say $I0
    $S0 = freeze nest
    other = thaw $S0
    $I0 = iseq nest, other
    say $I0
    $S0 = get_repr other
    $I0 = length $S0
    say $I0

    nest = new 'Hash'
    nest['self'] = nest
    other = clone nest
    $P0 = other['self']
    $I0 = issame $P0, other
    say $I0
    $I0 = iseq nest, other
    say $I0
    $S0 = get_repr other
    say $S0
.end
