# What is written to a handle is kept, whether the handle is collected or open at the end.
.loadlib 'io_ops'
.include 'iglobals.pasm'

.sub main :main
    .local string scratch
    scratch = enter_scratch()
    forget('dropped')
    sweep 0
    $S0 = read_file('dropped')
    say $S0

    write_file('child.pir', <<'PIR')
.sub main :main
    $P0 = new 'FileHandle'
    $P0.'open'('plain', 'w')
    print $P0, 'flushed at exit'
    $P1 = new 'GzipHandle'
    $P1.'open'('packed.gz', 'wb')
    $P1.'print'('finished at exit')
    exit 3
.end
PIR
    $P0 = getinterp
    $P0 = $P0[.IGLOBALS_CONFIG_HASH]
    $S0 = $P0['build_dir']
    $S0 .= '/parrot'
    $P0 = new 'ResizableStringArray'
    push $P0, $S0
    push $P0, 'child.pir'
    $I0 = spawnw $P0
    say $I0
    $S0 = read_file('plain')
    say $S0
    $P0 = new 'GzipHandle'
    $P0.'open'('packed.gz')
    $S0 = $P0.'read'(100)
    say $S0

    # Far more files than a process may usually have open.
    $I0 = 0
  more:
    $P0 = open 'plain'
    inc $I0
    if $I0 < 3000 goto more
    $I0 = $P0.'get_fd'()
    $I0 = islt $I0, 1000
    say $I0
    remove_scratch(scratch)
.end

.sub forget
    .param string path
    $P0 = open path, 'w'
    needs_destroy $P0
    print $P0, 'flushed when collected'
.end

.include 'scratch.inc'
