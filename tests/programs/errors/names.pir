.sub main
    .local int count
    pirnt count
    say cuont
    goto fnish
  finish:
    .local string count
.end
