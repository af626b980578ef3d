# Ops reach the override that is named for their operands' types.
.sub main :main
    .local pmc tally
    $P0 = newclass 'Tally'
    addattribute $P0, 'total'
    tally = new 'Tally'
    push tally, 2
    push tally, "three"
    say tally
    $S0 = tally[4]
    say $S0
    $S0 = tally['x']
    say $S0
    tally += 10
    $P1 = tally * tally
    say $P1
    $I0 = tally(5)
    say $I0
    unless tally goto done
    say "true"
  done:
.end

.namespace ['Tally']
.sub init :vtable
    $P0 = box 0
    setattribute self, 'total', $P0
.end
.sub push_integer :vtable
    .param int amount
    self += amount
.end
.sub push_string :vtable
    .param string word
    $I0 = length word
    self += $I0
.end
.sub i_add_int :vtable
    .param int amount
    $P0 = getattribute self, 'total'
    $P0 += amount
.end
.sub get_integer :vtable
    $P0 = getattribute self, 'total'
    .return ($P0)
.end
.sub get_string :vtable
    $I0 = self
    $S0 = $I0
    $S0 = 'total ' . $S0
    .return ($S0)
.end
.sub get_bool :vtable
    .return (1)
.end
.sub get_string_keyed_int :vtable
    .param int place
    .return ('by number')
.end
.sub get_string_keyed :vtable
    .param string name
    .return ('by name')
.end
.sub multiply :vtable
    .param pmc other
    .param pmc result
    $I0 = self
    $I1 = other
    $I0 *= $I1
    result = box $I0
    .return (result)
.end
.sub invoke :vtable
    .param int more
    $I0 = self
    $I0 += more
    .return ($I0)
.end
