-- Integer loops: Euclid's algorithm on pseudo-random pairs, with a hash of the results.

local PAIRS = 1500000

local seed, coprime, hash = 1, 0, 0
for _ = 1, PAIRS do
  seed = seed * 48271 % 2147483647
  local a = seed
  seed = seed * 48271 % 2147483647
  local b = seed
  while b ~= 0 do
    a, b = b, a % b
  end
  if a == 1 then coprime = coprime + 1 end
  hash = (hash * 31 + a) % 1000000007
end
print(string.format("%d %d", coprime, hash))
