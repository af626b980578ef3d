# Reads count characters, and a separator is found only at the start of a character.
.loadlib 'io_ops'

.sub main :main
    .local string scratch
    .local pmc file
    scratch = enter_scratch()
    # In UTF-16, the middle bytes of these two characters spell a newline.
    round_trip('utf16', utf8:"\x{0a41}\x{4100}z\nnext\n")
    round_trip('ucs4', utf8:"\x{0a41}\x{10000}z\nnext\n")
    round_trip('ebcdic', "abc\nnext\n")
    round_trip('shift-jis', utf8:"\x{8868}\x{793a}z\nnext\n")
    # A character straddles every boundary between two reads of the device.
    $S0 = repeat utf8:"\x{20ac}", 50000
    $S0 .= "\nnext\n"
    round_trip('utf8', $S0)

    # Bytes that are not text stay unread.
    write_file('mixed', binary:"ok\n\xff\n")
    file = open 'mixed'
    $S0 = readline file
    push_eh not_text
    $S0 = readline file
  not_text:
    .get_results ($P0)
    pop_eh
    $S0 = $P0
    $P0 = split ';', $S0
    $S0 = $P0[0]
    say $S0
    file.'encoding'('binary')
    $S0 = readline file
    $I0 = ord $S0
    say $I0
    remove_scratch(scratch)
.end

.sub round_trip
    .param string encoding
    .param string text
    $P0 = open 'text', 'w'
    $P0.'encoding'(encoding)
    print $P0, text
    close $P0
    $P0.'open'('text', 'r')
    $S0 = read $P0, 1
    $S1 = readline $P0
    $S2 = readline $P0
    close $P0
    $I0 = length $S1
    $S0 .= $S1
    $S0 .= $S2
    $I1 = iseq $S0, text
    print encoding
    print ' '
    print $I0
    print ' '
    say $I1
.end

.include 'scratch.inc'
