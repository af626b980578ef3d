# Each encoding's bytes for one string, and the string that they decode to.
.sub main :main
    spell(utf8:"Az", 'ascii')
    spell(utf8:"Aé", 'iso-8859-1')
    spell(utf8:"Aé", 'binary')
    spell(utf8:"é€𝄞", 'utf8')
    spell(utf8:"é€𝄞", 'utf16')
    spell(utf8:"é€", 'ucs2')
    spell(utf8:"é𝄞", 'ucs4')
    spell(utf8:"Hi 9é", 'ebcdic')
    spell(utf8:"a日本ｶ", 'shift-jis')

    spell(utf8:"é", 'ascii')
    spell(utf8:"€", 'ebcdic')
    spell(utf8:"𝄞", 'ucs2')
    spell(utf8:"é", 'shift-jis')
    # Shift-JIS would write this as a backslash.
    spell(utf8:"¥", 'shift-jis')
    spell(utf8:"a", 'morse')

    refuse(binary:"a\x80", 'ascii')
    refuse(binary:"\xe2\x82", 'utf8')
    refuse(binary:"\xe0\x80\x80", 'utf8')
    refuse(binary:"\x00\xdc", 'utf16')
    refuse(binary:"\x00\xd8", 'ucs2')
    refuse(binary:"\x00\x00\x11\x00", 'ucs4')
    refuse(binary:"\x93", 'shift-jis')

    mix('ascii', 'ebcdic')
    mix('iso-8859-1', 'shift-jis')
    mix('ucs2', 'utf8')
    mix('ucs4', 'shift-jis')
.end

.sub recoded
    .param string text
    .param string name
    $I0 = find_encoding name
    text = trans_encoding text, $I0
    .return (text)
.end

.sub spell
    .param string text
    .param string name
    print name
    print ": "
    push_eh failed
    $S0 = recoded(text, name)
    pop_eh
    .local pmc bytes
    bytes = new 'ByteBuffer'
    bytes = $S0
    $I0 = bytelength $S0
    $S1 = repeat "%02x ", $I0
    $S1 = sprintf $S1, bytes
    print $S1
    $S2 = bytes.'get_string'(name)
    $I0 = iseq $S2, text
    say $I0
    .return ()
  failed:
    .get_results ($P0)
    say $P0
.end

.sub refuse
    .param string bytes
    .param string name
    $P0 = new 'ByteBuffer'
    $P0 = bytes
    push_eh failed
    $P0.'get_string'(name)
    say "accepted"
    .return ()
  failed:
    .get_results ($P0)
    say $P0
.end

.sub mix
    .param string left
    .param string right
    $S0 = recoded("a", left)
    $S1 = recoded("b", right)
    $S0 .= $S1
    $I0 = encoding $S0
    $S0 = encodingname $I0
    say $S0
.end
