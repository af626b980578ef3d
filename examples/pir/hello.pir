# The smallest program. Run it with: parrot hello.pir

.sub main :main
    say "Hello, world!"
.end
