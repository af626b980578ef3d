# A long ring of objects is cloned as a ring.
.sub main :main
    .local pmc first, last, copy, link
    $P0 = newclass 'Link'
    addattribute $P0, 'next'
    first = new 'Link'
    last = first
    $I0 = 1
  grow:
    link = new 'Link'
    setattribute link, 'next', last
    last = link
    inc $I0
    if $I0 < 20000 goto grow
    setattribute first, 'next', last

    copy = clone first
    link = copy
    $I0 = 0
  walk:
    link = getattribute link, 'next'
    inc $I0
    eq_addr link, first, done
    ne_addr link, copy, walk
    say $I0
  done:
.end
