# Draws the Mandelbrot set. The longer a point takes to escape, the darker its character.

.const string SHADES = " .:-=+*#%@"
.const int STEPS_PER_SHADE = 3
.const int DEPTH = 27

# Counts the steps of z = z * z + c that keep z within 2 of the origin, up to DEPTH.
.sub escape_time
    .param num cr
    .param num ci
    .local num zr, zi, rr, ii
    .local int steps
    zr = cr
    zi = ci
    steps = 0
  step:
    rr = zr * zr
    ii = zi * zi
    $N0 = rr + ii
    if $N0 > 4.0 goto done
    zi *= zr
    zi *= 2.0
    zi += ci
    zr = rr - ii
    zr += cr
    inc steps
    if steps < DEPTH goto step
  done:
    .return (steps)
.end

.sub main :main
    .local num x, y
    y = 1.125
  row:
    x = -2.0
  column:
    $I0 = escape_time(x, y)
    $I0 /= STEPS_PER_SHADE
    $S0 = substr SHADES, $I0, 1
    print $S0
    x += 0.0390625
    if x < 0.75 goto column
    print "|\n"
    y -= 0.09375
    if y >= -1.125 goto row
.end
