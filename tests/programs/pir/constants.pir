# Numbers in each base, escapes, encodings and named constants.
.const int ANSWER = 42

.sub main :main
    .const num HALF = .5
    .const string WORD = 'single \n quotes'
    .globalconst int SHARED = -7
    say 0x1F
    say 0b101
    say 0o17
    say 010
    say -9223372036854775807
    say 1.5e3
    say HALF
    say WORD
    say "\x41\101\x{41}\t\"\\"
    $I0 = length utf8:"\u263a\xe9"
    $I1 = bytelength utf8:"\u263a\xe9"
    $I2 = bytelength iso-8859-1:"\xe9"
    say $I0
    say $I1
    say $I2
    later()
.end

.sub later
    say ANSWER
    say SHARED
.end
