-- Arrays: the sieve of Eratosthenes, run up to each of many limits.

local FIRST, LAST = 100000, 100800

local is_prime, total = {false}, 0
for limit = FIRST, LAST - 1 do
  for n = 2, limit do
    is_prime[n] = true
  end
  for n = 2, limit do
    if is_prime[n] then
      total = total + 1
      for multiple = n + n, limit, n do
        is_prime[multiple] = false
      end
    end
  end
end
print(string.format("%d", total))
