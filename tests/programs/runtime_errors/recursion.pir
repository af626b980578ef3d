.sub dig
    .param int depth
    if depth goto deeper
    die 'hit the bottom'
deeper:
    dec depth
    dig(depth)
.end

.sub main :main
    dig(5000)
.end
