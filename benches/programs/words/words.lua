-- Strings: joins syllables into lines, cuts the lines into words, and counts each word in a hash.

local LINES, WORDS = 3000, 1000
local concat, find, floor, sub = table.concat, string.find, math.floor, string.sub

local syllables = {
  "a", "ka", "lo", "mi", "ne", "po", "ru", "sha", "ten", "vol", "wi", "zu", "bri", "os", "el",
}
local counts, seed, most, commonest = {}, 1, 0, ""
for _ = 1, LINES do
  local parts, used = {}, 0
  for _ = 1, WORDS do
    seed = seed * 48271 % 2147483647
    local rest = seed % 4000 + 1
    while rest > 0 do
      used = used + 1
      parts[used] = syllables[rest % 15 + 1]
      rest = floor(rest / 15)
    end
    used = used + 1
    parts[used] = " "
  end
  local text = concat(parts)

  local from, size = 1, #text
  while from <= size do
    local space = find(text, " ", from, true)
    local word = sub(text, from, space - 1)
    local count = (counts[word] or 0) + 1
    counts[word] = count
    if count > most then
      most, commonest = count, word
    end
    from = space + 1
  end
end

local distinct = 0
for _ in pairs(counts) do
  distinct = distinct + 1
end
print(string.format("%d %s %d", distinct, commonest, most))
