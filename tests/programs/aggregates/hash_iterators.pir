# An iterator keeps its place while its hash loses entries, closes the gaps and grows.
.sub main :main
    .local pmc hash, it, entry
    .local int n
    hash = new 'Hash'
    n = 0
  fill:
    hash[n] = n
    inc n
    if n < 200 goto fill

    it = iter hash
    entry = shift it
    $P0 = entry.'value'()
    say $P0
    n = 0
  thin:
    $I0 = n % 50
    if $I0 == 7 goto keep
    delete hash[n]
  keep:
    inc n
    if n < 200 goto thin
  grow:
    hash[n] = n
    inc n
    if n < 400 goto grow

    n = elements it
    say n
  next:
    entry = shift it
    $I0 = hash[entry]
    say $I0
    if it goto next
.end
