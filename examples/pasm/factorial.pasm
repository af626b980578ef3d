# Factorials, each made from the one before. 20! is the largest that fits in an integer.
#
#   I0  n        I1  n!

.pcc_sub :main main:
        set     I0, 0
        set     I1, 1
NEXT:   print   I0
        print   "! = "
        say     I1
        eq      I0, 20, DONE
        inc     I0
        mul     I1, I0
        branch  NEXT
DONE:   end
