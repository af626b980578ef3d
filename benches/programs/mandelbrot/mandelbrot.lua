-- Floats: the area of the Mandelbrot set, in grid points, and the steps taken to find it.

local SIZE, DEPTH = 1200, 250

local inside, total = 0, 0
for row = 0, SIZE - 1 do
  local ci = 2.5 * row / SIZE - 1.25
  for column = 0, SIZE - 1 do
    local cr = 2.5 * column / SIZE - 2.0
    local zr, zi, steps = 0.0, 0.0, DEPTH
    for step = 0, DEPTH - 1 do
      local rr, ii = zr * zr, zi * zi
      if rr + ii > 4.0 then
        steps = step
        break
      end
      zi = 2.0 * zr * zi + ci
      zr = rr - ii + cr
    end
    if steps == DEPTH then inside = inside + 1 end
    total = total + steps
  end
end
print(string.format("%d %d", inside, total))
