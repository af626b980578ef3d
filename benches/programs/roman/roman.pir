# Strings: writes Roman numerals piece by piece, reads them back, and compares neighbours.

.const int COUNT = 1200000

.sub main :main
    .local pmc pieces, digits, values, letter_values
    .local string previous, numeral
    .local int piece, total, ascents, n, rest, at, right, value
    pieces = split " ", "M CM D CD C XC L XL X IX V IV I"
    digits = split " ", "1000 900 500 400 100 90 50 40 10 9 5 4 1"
    values = new 'FixedIntegerArray', 13
    letter_values = new 'FixedIntegerArray', 128
    piece = 0
  prepare:
    $S0 = digits[piece]
    value = $S0
    values[piece] = value
    $I0 = piece % 2
    if $I0 goto prepared
    $S0 = pieces[piece]
    $I0 = ord $S0
    letter_values[$I0] = value
  prepared:
    inc piece
    if piece < 13 goto prepare

    previous = ""
    total = 0
    ascents = 0
    n = 0
  number:
    rest = n % 3999
    inc rest
    numeral = ""
    piece = 0
  write:
    value = values[piece]
    if rest >= value goto append
    inc piece
    goto write
  append:
    $S0 = pieces[piece]
    numeral .= $S0
    rest -= value
    if rest > 0 goto write

    at = length numeral
    right = 0
  letter:
    dec at
    $I0 = ord numeral, at
    value = letter_values[$I0]
    if value < right goto subtract
    total += value
    goto counted
  subtract:
    total -= value
  counted:
    right = value
    if at > 0 goto letter

    unless previous < numeral goto compared
    inc ascents
  compared:
    previous = numeral
    inc n
    if n < COUNT goto number

    print total
    print " "
    print ascents
    print " "
    say previous
.end
