# sprintf and join, with elements that compute their own strings.
.sub main :main
    show("%5d|%-5d|%05d|%+d|%.3d", 42, 42, -42, 42, 7)
    show("%x %#X %#o %b %hd", 255, 255, 8, 5, 70000)
    show("%.2f %10.3e %g %g", 2.5, 1234.5, 0.0001, 1e20)
    show("%*d|%.*f|%-*s|", 4, 1, 1, 0.75, 3, "a")
    show(utf8:"%3s|%.1s|%c|100%%", utf8:"é", utf8:"€uro", 0x263a)
    show("%-5y", 1)

    $P0 = newclass 'Counter'
    $P1 = box 0
    set_global ['Counter'], 'count', $P1
    $P2 = new $P0
    show("%s %d %s", $P2, 0, $P2)
    $P3 = new 'ResizablePMCArray'
    push $P3, $P2
    push $P3, "-"
    push $P3, $P2
    $S0 = join ",", $P3
    say $S0
    say $P1
.end

.sub show
    .param string format
    .param pmc arguments :slurpy
    push_eh failed
    $S0 = sprintf format, arguments
    say $S0
    .return ()
  failed:
    .get_results ($P0)
    say $P0
.end

.namespace ['Counter']

.sub get_string :vtable
    $P0 = get_global 'count'
    inc $P0
    $S0 = $P0
    .return ($S0)
.end
