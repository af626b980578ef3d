# Normal forms, names, classes and case beyond Latin-1.
.include 'cclass.pasm'

.sub main :main
    $P0 = box utf8:"e\u0301\ufb01"
    $S0 = $P0
    $S0 = compose $S0
    show($S0)
    $S0 = $P0.'normalize'('NFKC')
    show($S0)
    $P1 = box iso-8859-1:"\xe5"
    $S0 = $P1.'normalize'('NFD')
    show($S0)
    $P1 = $P0.'graphemes'()
    $S0 = join "|", $P1
    show($S0)

    $S0 = $P0.'char_name'(1)
    say $S0
    $I0 = find_codepoint 'SNOWMAN'
    say $I0
    $I0 = find_codepoint 'FORM FEED (FF)'
    say $I0
    $I0 = find_codepoint 'NO SUCH THING'
    say $I0
    $I0 = find_codepoint '-'
    say $I0
    $I0 = find_codepoint 'A-'
    say $I0

    $S0 = utf8:"Жж٣、"
    $I0 = find_not_cclass .CCLASS_UPPERCASE, $S0, 0, 4
    $I1 = find_cclass .CCLASS_NUMERIC, $S0, 0, 4
    $I2 = find_cclass .CCLASS_PUNCTUATION, $S0, 0, 4
    print $I0
    print $I1
    say $I2

    $S0 = upcase utf8:"straße"
    say $S0
    $S0 = upcase iso-8859-1:"stra\xdfe \xe9"
    show($S0)
    $S0 = downcase utf8:"ΟΔΟΣ"
    say $S0
    $S0 = foldcase utf8:"Maße"
    say $S0
    $S0 = titlecase utf8:"élan VITAL"
    say $S0
.end

.sub show
    .param string text
    text = escape text
    say text
.end
