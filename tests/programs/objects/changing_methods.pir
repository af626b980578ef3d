# One call site sees each change to the methods of a class and of its parent.
.sub main :main
    .local pmc parent, child, object
    .const 'Sub' first = 'first'
    .const 'Sub' second = 'second'
    parent = newclass 'Parent'
    child = subclass parent, 'Child'
    object = new child
    report(object)
    addmethod parent, 'speak', first
    report(object)
    addmethod child, 'speak', second
    report(object)
    child.'remove_method'('speak')
    report(object)
    parent.'remove_method'('speak')
    report(object)
.end

.sub report
    .param pmc object
    $I0 = can object, 'speak'
    if $I0 goto speak
    say "mute"
    .return ()
  speak:
    object.'speak'()
.end

.sub first :method
    say "first"
.end

.sub second :method
    say "second"
.end
