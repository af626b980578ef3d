.sub try
    .param string format
    .param pmc arguments :slurpy
    $S0 = sprintf format, arguments
    say $S0
.end

.sub main :main
    try('[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d]', 42, 42, -42, 42, 42, 7)
    try('%x %#X %o %#o %b %u', 255, 255, 8, 8, 5, -1)
    try('%f %.0f %8.2f %-8.2f| %08.2f', 1.5, 2.5, 3.14159, 3.14159, -3.14159)
    try('%e %.2E', 1234.5, 0.00012)
    try('%g %g %g %g %.3g', 100000.0, 1000000.0, 0.0001, 0.00001, 1234.5)
    try('[%6s] [%-6s] [%.2s] %c 100%%', 'abc', 'abc', 'abc', 65)
    try('[%*d] %ld %s', 4, 7, 8, 2.5)
.end
