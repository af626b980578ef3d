# Draws the Mandelbrot set. The longer a point takes to escape, the darker its character.
#
#   N0, N1  c, the point        N2, N3  z        N4, N5  their squares
#   I0      steps taken         S0      the shades

.pcc_sub :main main:
        set     S0, " .:-=+*#%@"
        set     N1, 1.125
ROW:    set     N0, -2.0
COLUMN: set     N2, N0
        set     N3, N1
        set     I0, 0

STEP:   mul     N4, N2, N2
        mul     N5, N3, N3
        add     N6, N4, N5
        gt      N6, 4.0, DRAW           # z has escaped
        mul     N3, N2                  # z = z * z + c
        mul     N3, 2.0
        add     N3, N1
        sub     N2, N4, N5
        add     N2, N0
        inc     I0
        lt      I0, 27, STEP

DRAW:   div     I0, 3                   # three steps to a shade
        substr  S1, S0, I0, 1
        print   S1
        add     N0, 0.0390625
        lt      N0, 0.75, COLUMN
        print   "|\n"
        sub     N1, 0.09375
        ge      N1, -1.125, ROW
        end
