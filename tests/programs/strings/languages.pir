# Casing and sorting by language.
.sub main :main
    $S0 = upcase "istanbul", 'tr'
    say $S0
    $S0 = downcase "ISPARTA", 'tr'
    say $S0
    $S0 = foldcase "I", 'az'
    say $S0
    $S0 = titlecase "het ijsselmeer", 'nl'
    say $S0

    order('de', utf8:"Zebra Öl apfel Ofen")
    order('sv', utf8:"Zebra Öl apfel Ofen")
    order('de-u-co-phonebk', utf8:"Ofen Öl")
    order('cs', "chata hrad cibule")
    order('en-u-kn', "a10 a9")

    $P0 = new 'StringCollator'
    $I0 = $P0.'compare'(utf8:"é", utf8:"e\u0301")
    say $I0
    $P1 = split " ", "b C a"
    $P2 = $P0.'sorted'($P1)
    $S0 = join " ", $P2
    say $S0

    push_eh failed
    order('no such tongue', "")
  failed:
    .get_results ($P0)
    say $P0
.end

.sub order
    .param pmc language
    .param string words
    $P0 = new 'StringCollator', language
    $P1 = split " ", words
    $P1 = $P0.'sorted'($P1)
    $S0 = join " ", $P1
    say $S0
.end
