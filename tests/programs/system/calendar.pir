# Dates in UTC and in the zone that TZ names.
.loadlib 'sys_ops'

.sub main :main
    $S0 = gmtime 951782400
    print $S0
    $S0 = gmtime -1
    print $S0
    $P0 = new 'Env'
    $P0['TZ'] = 'EST5EDT,M3.2.0,M11.1.0'
    $P0 = decodelocaltime 1720000000
    $S0 = join ' ', $P0
    say $S0
.end
