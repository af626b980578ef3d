.sub main
    $I0 = 1 +
    say 'a' 'b'
    if $I0 got done
    say "a\qb"
    .lcoal int x
    say “quoted”
.end
