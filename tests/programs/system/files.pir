# Reading, writing, appending and seeking.
.loadlib 'io_ops'
.include 'stat.pasm'

.sub main :main
    .local string scratch
    .local pmc file
    scratch = enter_scratch()
    write_file('list', "one\ntwo--three")
    file = open 'list', 'wa'
    print file, "--four\n"
    close file
    $I0 = stat 'list', .STAT_FILESIZE
    say $I0

    file = open 'list'
    $S0 = readline file
    print $S0
    $S0 = peek file
    say $S0
    $S0 = file.'readline'('--')
    say $S0
    $I0 = tell file
    say $I0
    seek file, -5, 2
    $S0 = read file, 100
    print $S0
    $I0 = file.'eof'()
    say $I0
    $S0 = read file, 100
    $I0 = file.'eof'()
    say $I0
    close file

    # A write lands where the program had read to, however far the buffer had.
    file = open 'both', 'rw'
    print file, '0123456789'
    seek file, 2, 0
    $S0 = read file, 3
    print file, 'xy'
    seek file, 0, 0
    $S0 = file.'readall'()
    say $S0
    close file

    push_eh missing
    file = open 'absent'
  missing:
    .get_results ($P0)
    pop_eh
    say $P0
    remove_scratch(scratch)
.end

.include 'scratch.inc'
