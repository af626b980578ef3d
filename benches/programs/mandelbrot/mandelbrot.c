/* Floats: the area of the Mandelbrot set, in grid points, and the steps taken to find it. */

#include <stdio.h>

enum { SIZE = 1200, DEPTH = 250 };

int main(void) {
    long inside = 0, total = 0;
    for (long row = 0; row < SIZE; row++) {
        double ci = 2.5 * row / SIZE - 1.25;
        for (long column = 0; column < SIZE; column++) {
            double cr = 2.5 * column / SIZE - 2.0, zr = 0.0, zi = 0.0;
            long steps = 0;
            for (; steps < DEPTH; steps++) {
                double rr = zr * zr, ii = zi * zi;
                if (rr + ii > 4.0) break;
                zi = 2.0 * zr * zi + ci;
                zr = rr - ii + cr;
            }
            if (steps == DEPTH) inside++;
            total += steps;
        }
    }
    printf("%ld %ld\n", inside, total);
}
