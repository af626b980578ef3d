# Op names are not reserved, and a variable starts as zero.
.sub main :main
    .local int length, end, N1x
    .local string say
    length = 3
    end = length + 1
    say = 'said'
    if end goto finish
    print "skipped\n"
  finish:
    print say
    print end
    print N1x
    print "\n"
.end
