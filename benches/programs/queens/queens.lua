-- Calls: counts the ways to place queens that do not attack each other, by recursive search.

local SIZE = 11

local function is_safe(columns, row, column)
  for earlier = 1, row - 1 do
    local offset, distance = columns[earlier] - column, row - earlier
    if offset == 0 or offset == distance or offset == -distance then return false end
  end
  return true
end

local function solutions(columns, row)
  if row > SIZE then return 1 end
  local count = 0
  for column = 1, SIZE do
    if is_safe(columns, row, column) then
      columns[row] = column
      count = count + solutions(columns, row + 1)
    end
  end
  return count
end

local total = 0
for _ = 1, 5 do
  total = total + solutions({}, 1)
end
print(string.format("%d", total))
