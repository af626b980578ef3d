# A folder of the test's own, to work in and then remove.

.sub enter_scratch
    $P0 = open 'mktemp -d', 'rp'
    $S0 = readline $P0
    close $P0
    $S0 = chopn $S0, 1
    $P0 = new 'OS'
    $P0.'chdir'($S0)
    .return ($S0)
.end

.sub remove_scratch
    .param string folder
    $P0 = split ' ', 'rm -r'
    push $P0, folder
    $I0 = spawnw $P0
.end

.sub write_file
    .param string path
    .param string content
    $P0 = open path, 'w'
    print $P0, content
    close $P0
.end

.sub read_file
    .param string path
    $P0 = new 'FileHandle'
    .tailcall $P0.'readall'(path)
.end
