# A second label is where to go otherwise.
        set I1, 3
@loop:  mod I3, I1, 2
        if I3, ODD, EVEN
ODD:    say "odd"
        branch @next@
EVEN:   say "even"
@next@: dec I1
        eq I1, 0, DONE, @loop
DONE:   end
