# Composition, its conflicts, and the ways round them.
.include 'attempt.inc'

.sub main :main
    .local pmc dog, tree, class, object, excluded, aliases
    .const 'Sub' woof = 'woof'
    .const 'Sub' rough = 'rough'
    dog = role('Dog', woof)
    tree = role('Tree', rough)
    class = newclass 'Dogwood'
    addrole class, dog
    .attempt({addrole class, tree})
    $I0 = does class, 'Tree'
    say $I0

    excluded = split ' ', 'bark'
    aliases = new 'Hash'
    aliases['bark'] = 'rind'
    class.'add_role'(tree, 'exclude_method' => excluded, 'alias_method' => aliases)
    object = new class
    object.'bark'()
    object.'rind'()
    $I0 = does object, 'Tree'
    say $I0
.end

.sub role
    .param string name
    .param pmc bark
    $P0 = new 'Hash'
    $P0['name'] = name
    $P1 = new 'Role', $P0
    $P1.'add_method'('bark', bark)
    .return ($P1)
.end

.sub woof :method
    say "woof"
.end

.sub rough :method
    say "rough"
.end
