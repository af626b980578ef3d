-- Floats: bodies of equal mass attract each other in a plane. Prints their kinetic energy.

local BODIES, STEPS = 20, 150000
local DT, SOFTENING = 0.001, 0.01
local sqrt = math.sqrt

local x, y, vx, vy = {}, {}, {}, {}
for i = 1, BODIES do
  x[i], y[i], vx[i], vy[i] = i - 1.0, (i - 1) * (i - 1) % 11.0, 0.0, 0.0
end

for _ = 1, STEPS do
  for i = 1, BODIES do
    local xi, yi, ax, ay = x[i], y[i], 0.0, 0.0
    for j = 1, BODIES do
      local dx, dy = x[j] - xi, y[j] - yi
      local square = dx * dx + dy * dy + SOFTENING
      local pull = DT / (square * sqrt(square))
      ax = ax + dx * pull
      ay = ay + dy * pull
    end
    vx[i] = vx[i] + ax
    vy[i] = vy[i] + ay
  end
  for i = 1, BODIES do
    x[i] = x[i] + vx[i] * DT
    y[i] = y[i] + vy[i] * DT
  end
end

local energy = 0.0
for i = 1, BODIES do
  energy = energy + (vx[i] * vx[i] + vy[i] * vy[i])
end
print(string.format("%d", math.floor(energy * 500000000.0)))
