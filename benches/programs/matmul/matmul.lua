-- Arrays: the product of two matrices held as arrays of rows. Prints a checksum.

local SIZE = 560

local function matrix(stride)
  local rows = {}
  for i = 1, SIZE do
    local row = {}
    for j = 1, SIZE do
      row[j] = ((i - 1) * stride + j - 1) % 17 / 8.0
    end
    rows[i] = row
  end
  return rows
end

local a, b, product, total = matrix(3), matrix(5), {}, 0.0
for i = 1, SIZE do
  local left, row = a[i], {}
  for j = 1, SIZE do
    local sum = 0.0
    for k = 1, SIZE do
      sum = sum + left[k] * b[k][j]
    end
    row[j] = sum
    total = total + sum
  end
  product[i] = row
end
print(string.format("%d", math.floor((total + product[SIZE][SIZE]) * 64.0)))
