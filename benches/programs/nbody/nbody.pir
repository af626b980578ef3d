# Floats: bodies of equal mass attract each other in a plane. Prints their kinetic energy.

.const int BODIES = 20
.const int STEPS = 150000
.const num DT = 0.001
.const num SOFTENING = 0.01

.sub main :main
    .local pmc x, y, vx, vy
    .local int i, j, step
    .local num xi, yi, ax, ay, dx, dy, square, pull, energy
    x = new 'FixedFloatArray', BODIES
    y = new 'FixedFloatArray', BODIES
    vx = new 'FixedFloatArray', BODIES
    vy = new 'FixedFloatArray', BODIES

    i = 0
  place:
    $N0 = i
    x[i] = $N0
    $I0 = i * i
    $I0 %= 11
    $N0 = $I0
    y[i] = $N0
    vx[i] = 0.0
    vy[i] = 0.0
    inc i
    if i < BODIES goto place

    step = 0
  advance:
    i = 0
  accelerate:
    xi = x[i]
    yi = y[i]
    ax = 0.0
    ay = 0.0
    j = 0
  attract:
    dx = x[j]
    dx -= xi
    dy = y[j]
    dy -= yi
    square = dx * dx
    $N0 = dy * dy
    square += $N0
    square += SOFTENING
    $N0 = sqrt square
    $N0 *= square
    pull = DT / $N0
    $N0 = dx * pull
    ax += $N0
    $N0 = dy * pull
    ay += $N0
    inc j
    if j < BODIES goto attract
    $N0 = vx[i]
    $N0 += ax
    vx[i] = $N0
    $N0 = vy[i]
    $N0 += ay
    vy[i] = $N0
    inc i
    if i < BODIES goto accelerate
    i = 0
  move:
    $N0 = vx[i]
    $N0 *= DT
    $N1 = x[i]
    $N1 += $N0
    x[i] = $N1
    $N0 = vy[i]
    $N0 *= DT
    $N1 = y[i]
    $N1 += $N0
    y[i] = $N1
    inc i
    if i < BODIES goto move
    inc step
    if step < STEPS goto advance

    energy = 0.0
    i = 0
  sum:
    $N0 = vx[i]
    $N0 *= $N0
    $N1 = vy[i]
    $N1 *= $N1
    $N0 += $N1
    energy += $N0
    inc i
    if i < BODIES goto sum
    energy *= 500000000.0
    $I0 = energy
    say $I0
.end
