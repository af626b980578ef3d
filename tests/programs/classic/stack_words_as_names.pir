.sub main :main
    .local int depth, ret
    depth = 2
    ret = depth
    save ret
    ret = save(depth)
    restore depth
    ret += depth
    goto saveall
  saveall:
    say ret
.end

.sub save
    .param int pushi
    pushi *= 10
    .return (pushi)
.end
