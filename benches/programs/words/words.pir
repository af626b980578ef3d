# Strings: joins syllables into lines, cuts the lines into words, and counts each word in a hash.

.const int LINES = 3000
.const int WORDS = 1000

.sub main :main
    .local pmc syllables, counts, parts
    .local string commonest, text, word
    .local int seed, most, line, written, rest, from, size, space, count
    syllables = split " ", "a ka lo mi ne po ru sha ten vol wi zu bri os el"
    counts = new 'Hash'
    commonest = ""
    seed = 1
    most = 0
    line = 0
  next_line:
    parts = new 'ResizableStringArray'
    written = 0
  write_word:
    seed *= 48271
    seed %= 2147483647
    rest = seed % 4000
    inc rest
  write_syllable:
    $I0 = rest % 15
    $S0 = syllables[$I0]
    push parts, $S0
    rest /= 15
    if rest > 0 goto write_syllable
    push parts, " "
    inc written
    if written < WORDS goto write_word
    text = join "", parts

    from = 0
    size = length text
  read_word:
    space = index text, " ", from
    $I0 = space - from
    word = substr text, from, $I0
    count = counts[word]
    inc count
    counts[word] = count
    if count <= most goto counted
    most = count
    commonest = word
  counted:
    from = space + 1
    if from < size goto read_word
    inc line
    if line < LINES goto next_line

    $I0 = elements counts
    print $I0
    print " "
    print commonest
    print " "
    say most
.end
