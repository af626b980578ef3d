# The nearest candidate wins, even if its class is made after the first call.
.include 'attempt.inc'

.sub main :main
    describe(1)
    describe("one")
    describe(1.5)
    $P0 = box 1
    describe($P0)
    null $P0
    describe($P0)
    $P0 = subclass 'Integer', 'Odd'
    $P0 = subclass 'Odd', 'Prime'
    $P1 = new 'Prime'
    describe($P1)
    describe($P1, 2)
    .attempt({describe()})
.end

.sub describe :multi(_)
    say "anything"
.end
.sub describe :multi(int)
    say "an int"
.end
.sub describe :multi(Integer)
    say "an Integer"
.end
.sub describe :multi(String)
    say "a String"
.end
.sub describe :multi(Odd)
    say "an Odd"
.end
.sub describe :multi(Integer, int)
    say "two"
.end
