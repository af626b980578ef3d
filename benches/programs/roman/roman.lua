-- Strings: writes Roman numerals piece by piece, reads them back, and compares neighbours.

local COUNT = 1200000
local byte = string.byte

local pieces = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"}
local values = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
local letter_values = {}
for code = 1, 127 do
  letter_values[code] = 0
end
for piece = 1, 13, 2 do
  letter_values[byte(pieces[piece])] = values[piece]
end

local previous, total, ascents = "", 0, 0
for n = 0, COUNT - 1 do
  local rest, numeral, piece = n % 3999 + 1, "", 1
  while rest > 0 do
    if rest >= values[piece] then
      numeral = numeral .. pieces[piece]
      rest = rest - values[piece]
    else
      piece = piece + 1
    end
  end

  local right = 0
  for at = #numeral, 1, -1 do
    local value = letter_values[byte(numeral, at)]
    if value < right then
      total = total - value
    else
      total = total + value
    end
    right = value
  end

  if previous < numeral then ascents = ascents + 1 end
  previous = numeral
end
print(string.format("%d %d %s", total, ascents, previous))
