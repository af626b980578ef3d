# The first Fibonacci numbers. An op writes to its first operand.
#
#   I0  n        I1  fib(n)        I2  fib(n + 1)

.pcc_sub :main main:
        set     I0, 0
        set     I1, 0
        set     I2, 1
NEXT:   print   "fib("
        print   I0
        print   ") = "
        say     I1
        add     I3, I1, I2
        set     I1, I2
        set     I2, I3
        inc     I0
        lt      I0, 20, NEXT
        end
