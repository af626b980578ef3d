-- Integer loops: the longest Collatz chain that starts below a limit.

local LIMIT = 400000

local best, most = 1, 0
for start = 1, LIMIT - 1 do
  local n, steps = start, 0
  while n ~= 1 do
    if n % 2 == 0 then
      n = n / 2
    else
      n = 3 * n + 1
    end
    steps = steps + 1
  end
  if steps > most then
    most, best = steps, start
  end
end
print(string.format("%d %d", best, most))
