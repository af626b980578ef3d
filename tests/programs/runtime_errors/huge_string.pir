.sub main :main
    $S0 = repeat 'abc', 4611686018427387904
.end
