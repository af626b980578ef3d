# The standard handles can be replaced by a built-in handle or by an object.
.loadlib 'io_ops'

.sub main :main
    .local pmc original, buffer
    original = getstdout
    buffer = new 'StringHandle'
    buffer.'open'('buffer', 'w')
    setstdout buffer
    print 1
    say utf8:" \x{20ac}"
    setstdout original
    setstdin buffer
    $S0 = read 3
    say $S0

    $P0 = newclass 'Shouter'
    addattribute $P0, 'target'
    $P0 = new $P0
    setattribute $P0, 'target', original
    setstdout $P0
    say 'quiet'
    setstdout original
    say 'quiet'

    $P0 = subclass 'StringHandle', 'Note'
    $P0 = new $P0
    $P0.'open'('note', 'w')
    print $P0, "inherited\n"
    $S0 = readline $P0
    print $S0

    close original
    original.'open'('tr a-z A-Z', 'wp')
    say 'reopened'
.end

.namespace ['Shouter']

.sub 'print' :method
    .param string text
    $P0 = getattribute self, 'target'
    text = upcase text
    print $P0, text
.end
