.const 'Integer' ANSWER = '42'

.sub main :main
    .const 'String' greeting = 'hello'
    .const 'FixedIntegerArray' primes = '(2, 3, 0x5)'
    say greeting
    $S0 = join ' ', primes
    say $S0
    $S0 = typeof ANSWER
    say $S0
    show()

    $S0 = 'Hash'
    $P0 = new [$S0]
    $S0 = typeof $P0
    say $S0
.end

.sub show :main
    say ANSWER
    $I0 = getline
    say $I0
.end
