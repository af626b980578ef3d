-- Arrays: heapsort of pseudo-random integers. Prints a hash of the sorted array.

local COUNT = 1000000

-- Moves the value at `parent` down to its place in the heap of elements 1 to `size`.
local function sift(heap, parent, size)
  local value, child = heap[parent], parent * 2
  while child <= size do
    if child < size and heap[child] < heap[child + 1] then child = child + 1 end
    if value >= heap[child] then break end
    heap[parent] = heap[child]
    parent = child
    child = parent * 2
  end
  heap[parent] = value
end

local values, seed = {}, 1
for i = 1, COUNT do
  seed = seed * 48271 % 2147483647
  values[i] = seed
end

for i = math.floor(COUNT / 2), 1, -1 do
  sift(values, i, COUNT)
end
for i = COUNT, 2, -1 do
  values[1], values[i] = values[i], values[1]
  sift(values, 1, i - 1)
end

local hash = 0
for i = 1, COUNT do
  hash = (hash * 31 + values[i]) % 1000000007
end
print(string.format("%d", hash))
