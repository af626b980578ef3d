# The smallest program. Run it with: parrot hello.pasm

.pcc_sub :main main:
        say     "Hello, world!"
        end
