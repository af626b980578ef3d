# OS, File and MappedByteArray.
.loadlib 'io_ops'

.sub main :main
    .local string scratch
    .local pmc os, file, bytes
    scratch = enter_scratch()
    $P0 = loadlib 'file'
    os = new 'OS'
    file = new 'File'
    os.'mkdir'('inner', 0o755)
    write_file('inner/a', 'abcdef')
    file.'copy'('inner/a', 'inner/b')
    os.'symlink'('b', 'inner/c')
    os.'rename'('inner/a', 'inner/d')
    $P0 = os.'readdir'('inner')
    $P0.'sort'()
    $S0 = join ' ', $P0
    say $S0
    $I0 = file.'is_link'('inner/c')
    say $I0
    $P0 = os.'stat'('inner/c')
    $I0 = $P0[7]
    say $I0

    push_eh same
    file.'copy'('inner/b', 'inner/c')
  same:
    .get_results ($P0)
    pop_eh
    say $P0

    bytes = new 'MappedByteArray'
    bytes.'open'('inner/b', 'rw')
    bytes[1] = 66
    $S0 = bytes.'get_string'(0, 3, 'ascii')
    say $S0
    bytes.'close'()
    $S0 = read_file('inner/c')
    say $S0
    remove_scratch(scratch)
.end

.include 'scratch.inc'
