# Floats: the area of the Mandelbrot set, in grid points, and the steps taken to find it.

.const int SIZE = 1200
.const int DEPTH = 250

.sub main :main
    .local int inside, total, row, column, steps
    .local num size, cr, ci, zr, zi, rr, ii
    size = SIZE
    inside = 0
    total = 0
    row = 0
  next_row:
    ci = row
    ci *= 2.5
    ci /= size
    ci -= 1.25
    column = 0
  next_column:
    cr = column
    cr *= 2.5
    cr /= size
    cr -= 2.0
    zr = 0.0
    zi = 0.0
    steps = 0
  step:
    rr = zr * zr
    ii = zi * zi
    $N0 = rr + ii
    if $N0 > 4.0 goto escaped
    $N0 = zr * 2.0
    zi = $N0 * zi
    zi += ci
    zr = rr - ii
    zr += cr
    inc steps
    if steps < DEPTH goto step
    inc inside
  escaped:
    total += steps
    inc column
    if column < SIZE goto next_column
    inc row
    if row < SIZE goto next_row
    print inside
    print " "
    say total
.end
