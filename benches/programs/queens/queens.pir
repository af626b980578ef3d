# Calls: counts the ways to place queens that do not attack each other, by recursive search.

.const int SIZE = 11

.sub is_safe
    .param pmc columns
    .param int row
    .param int column
    .local int earlier, offset, distance
    earlier = 0
  check:
    if earlier >= row goto safe
    offset = columns[earlier]
    offset -= column
    distance = row - earlier
    if offset == 0 goto attacked
    if offset == distance goto attacked
    distance = -distance
    if offset == distance goto attacked
    inc earlier
    goto check
  safe:
    .return (1)
  attacked:
    .return (0)
.end

.sub solutions
    .param pmc columns
    .param int row
    .local int count, column
    if row < SIZE goto search
    .return (1)
  search:
    count = 0
    column = 0
  place:
    $I0 = is_safe(columns, row, column)
    unless $I0 goto next
    columns[row] = column
    $I0 = row + 1
    $I0 = solutions(columns, $I0)
    count += $I0
  next:
    inc column
    if column < SIZE goto place
    .return (count)
.end

.sub main :main
    .local int total, round
    total = 0
    round = 0
  again:
    $P0 = new 'FixedIntegerArray', SIZE
    $I0 = solutions($P0, 0)
    total += $I0
    inc round
    if round < 5 goto again
    say total
.end
