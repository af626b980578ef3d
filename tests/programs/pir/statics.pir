# Statics are typed, start as zero or null, and are shared by the subs of a file.
.static int calls
.static string last

.sub main :main
    note('a')
    note('b')
    $I0 = get_static calls
    $S0 = get_static last
    say $I0
    say $S0
.end

.sub note
    .param string text
    $I0 = get_static calls
    inc $I0
    set_static calls, $I0
    set_static last, text
.end
