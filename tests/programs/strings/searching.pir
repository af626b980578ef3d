# Searches and classes count characters, in narrow strings and in wide ones.
.include 'cclass.pasm'

.sub main :main
    search("-", "ab")
    search(utf8:"€", utf8:"a€b")

    $S0 = "x1 = y_2;\n"
    $I0 = find_cclass .CCLASS_WHITESPACE, $S0, 0, 99
    say $I0
    $I0 = find_not_cclass .CCLASS_WORD, $S0, 5, 99
    say $I0
    $I0 = find_cclass .CCLASS_NEWLINE, $S0, 0, 4
    say $I0
    $I0 = is_cclass .CCLASS_NUMERIC, $S0, 1
    say $I0
    $I0 = is_cclass .CCLASS_ANY, $S0, 10
    say $I0

    $S0 = utf8:"\t\"é€𝄞\\"
    $S0 = escape $S0
    say $S0
    $P0 = box $S0
    $S0 = $P0.'unescape'('utf8')
    say $S0
.end

# The needle occurs twice, far from both ends.
.sub search
    .param string filler
    .param string needle
    $S0 = repeat filler, 100
    $S0 .= needle
    $S0 .= $S0
    $S1 = repeat filler, 300
    $S0 .= $S1
    $I0 = index $S0, needle, 101
    $I1 = rindex $S0, needle
    $I2 = $I1 - 1
    $I2 = rindex $S0, needle, $I2
    $I3 = rindex $S0, needle, 99
    $P0 = new 'ResizableIntegerArray'
    push $P0, $I0
    push $P0, $I1
    push $P0, $I2
    push $P0, $I3
    $S0 = join " ", $P0
    say $S0
.end
