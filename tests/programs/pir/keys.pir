# Keys of one part and of several, and the constants of a built-in include.
.include 'iterator.pasm'

.sub main :main
    .local pmc grid, row, cursor
    grid = new ['Hash']
    row = new 'ResizablePMCArray'
    grid['top'] = row
    grid['top'; 0] = 'left'
    $I0 = 1
    grid['top'; $I0] = 2.5
    $N0 = grid['top'; 1]
    say $N0
    $I0 = exists grid['bottom']
    say $I0

    cursor = iter row
    cursor = .ITERATE_FROM_START
  next:
    unless cursor goto done
    $S0 = shift cursor
    say $S0
    goto next
  done:
.end
