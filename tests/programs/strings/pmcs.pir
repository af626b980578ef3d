# String, StringBuilder, StringIterator and ByteBuffer.
.include 'iterator.pasm'

.sub main :main
    .local pmc text, builder, cursor, bytes
    text = new 'String'
    $S0 = text
    $I0 = isnull $S0
    say $I0
    text .= "banana"
    text.'replace'("an", "AN")
    text[0] = 66
    say text
    text.'reverse'()
    repeat text, 2
    say text
    text = "zz"
    $I0 = text.'to_int'(36)
    say $I0

    builder = new 'StringBuilder'
    push builder, "a"
    $S0 = builder
    builder.'append_format'("[%1|%,|%k|%%|%q]", 1, 2, 'k' => utf8:"€")
    builder .= "!"
    say $S0
    say builder

    text = utf8:"a€c"
    cursor = iter text
    $S0 = shift cursor
    $I0 = cursor[0]
    say $I0
    cursor = .ITERATE_FROM_END
  backward:
    $S0 = pop cursor
    print $S0
    if cursor goto backward
    say ""

    # Bytes that were cut off do not come back.
    bytes = new 'ByteBuffer'
    bytes = utf8:"né€ss"
    $S0 = bytes.'get_chars'(1, 2, 'utf8')
    say $S0
    bytes = 1
    bytes[3] = 321
    $S0 = bytes.'get_string'('ascii')
    $S0 = escape $S0
    say $S0
.end
