# Bare registers, and the older names of types.
.sub _main @MAIN
    .local float half
    .local ResizableIntegerArray list
    .local Integer boxed
    S1 = "bare"
    $S1 = "dollar"
    I32 = 5
    half = I32 / 2
    list = new ResizableIntegerArray
    push list, I32
    boxed = new .Integer
    boxed = 7
    say S1
    say $S1
    say half
    I0 = list[0]
    say I0
    say boxed
    end
.end
