# Paths, a global and a child with one name, and exporting.
.include 'attempt.inc'

.sub main :main
    .local pmc here, tools, names
    here = get_namespace
    tools = get_root_namespace ['parrot'; 'Shed'; 'Tools']
    $P0 = tools.'get_name'()
    $S0 = join '/', $P0
    say $S0

    $P0 = get_global ['Shed'], 'Tools'
    $P0()
    $P0 = here['Shed'; 'Tools']
    $S0 = typeof $P0
    say $S0

    # Reading makes no namespace.
    $P0 = get_global ['Attic'], 'box'
    $P0 = get_namespace ['Attic']
    $I0 = isnull $P0
    say $I0

    names = new 'Hash'
    names['saw'] = 'cut'
    tools.'export_to'(here, names)
    cut()
    names = split ' ', 'drill'
    .attempt({tools.'export_to'(here, names)})
    here.'del_sub'('cut')
    .attempt({cut()})
.end

.namespace ['Shed']
.sub Tools
    say "the sub"
.end

.namespace ['Shed'; 'Tools']
.sub saw
    say "sawing"
.end
