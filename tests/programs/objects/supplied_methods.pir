# An override of find_method is asked once for each name, however the call's arguments convert.
.sub main :main
    $P0 = newclass 'Echo'
    $P1 = new $P0
    $P1.'hello'($P1)
    $P1.'hello'($P1)
    $P1.'goodbye'($P1)
.end

.namespace ['Echo']
.sub find_method :vtable
    .param string name
    print 'finding '
    say name
    .const 'Sub' echo = 'echo'
    .return (echo)
.end

.sub get_string :vtable
    .return ('an echo')
.end

.sub echo :method
    .param string text
    say text
.end
