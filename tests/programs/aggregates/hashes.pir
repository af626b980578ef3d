# Hashes with typed keys and values, and those that are built on them.
.include 'attempt.inc'
.include 'datatypes.pasm'
.include 'hash_key_type.pasm'

.sub main :main
    .local pmc hash
    hash = new 'Hash', .DATATYPE_INTVAL
    hash.'set_key_type'(.Hash_key_type_int)
    hash['007'] = 3.9
    hash[0x7fffffffffffffff] = '12 eggs'
    $S0 = hash[7]
    say $S0
    $S0 = hash[0x7fffffffffffffff]
    say $S0
    $P0 = new 'Hash'
    $P0['7'] = 'replaced'
    $P0['8'] = 8
    hash.'update'($P0)
    $I0 = hash[7]
    say $I0
    $I0 = elements hash
    say $I0
    .attempt({ hash = 99 })

    # Arrays of integers are keys by their contents.
    hash = new 'Hash'
    hash = .Hash_key_type_PMC
    $P0 = new 'FixedIntegerArray', 2
    $P0[1] = 5
    hash[$P0] = 'found'
    $P1 = clone $P0
    $S0 = hash[$P1]
    say $S0
    $P1[0] = 1
    $I0 = exists hash[$P1]
    say $I0

    # Objects are keys by their overrides.
    $P0 = newclass 'Word'
    addattribute $P0, 'text'
    $P0 = word('Ant')
    hash[$P0] = 'first'
    $P0 = word('Bee')
    hash[$P0] = 'second'
    $P0 = word('ANT')
    $S0 = hash[$P0]
    say $S0
    $I0 = elements hash
    say $I0

    hash = new 'OrderedHash'
    hash['x'] = 1
    hash['y'] = 2
    hash['z'] = 3
    delete hash['y']
    push hash, 4
    $I0 = hash[1]
    say $I0
    $I0 = hash[-1]
    say $I0

    hash = new 'AddrRegistry'
    hash[$P0] = $P0
    hash[$P0] = $P0
    delete hash[$P0]
    $I0 = hash[$P0]
    say $I0

    # A clone has its own values, nested hashes included.
    hash = new 'Hash'
    $P0 = vivify hash, 'inner', ['Hash']
    $P0['n'] = 1
    $P1 = clone hash
    $P2 = $P0['n']
    inc $P2
    $I0 = $P1['inner';'n']
    say $I0
    $I0 = iseq hash, $P1
    say $I0
    $P0 = fetch hash, 'absent', ['Float']
    $I0 = elements hash
    say $I0
    null $S0
    .attempt({ $P0 = hash[$S0] })
.end

.sub word
    .param pmc text
    $P0 = new 'Word'
    setattribute $P0, 'text', text
    .return ($P0)
.end

.namespace ['Word']

.sub hashvalue :vtable :method
    .return (3)
.end

.sub get_string :vtable :method
    $P0 = getattribute self, 'text'
    $S0 = $P0
    $S0 = downcase $S0
    .return ($S0)
.end

.sub is_equal :vtable :method
    .param pmc other
    $S0 = self
    $S1 = other
    $I0 = iseq $S0, $S1
    .return ($I0)
.end
