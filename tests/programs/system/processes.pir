# Commands see the program's environment, and their output comes in order with the program's.
.loadlib 'io_ops'

.sub main :main
    .local pmc env, pipe
    env = new 'Env'
    env['GREETING'] = 'hello'
    say 'before'
    $I0 = spawnw 'echo $GREETING; exit 2'
    say $I0
    delete env['GREETING']
    pipe = open 'echo "[$GREETING]"; exit 5', 'rp'
    $S0 = readline pipe
    print $S0
    close pipe
    $I0 = pipe.'exit_status'()
    say $I0
    pipe = open 'sort', 'wp'
    print pipe, "b\na\n"
    close pipe
    say 'after'
.end
