/* Floats: bodies of equal mass attract each other in a plane. Prints their kinetic energy. */

#include <math.h>
#include <stdio.h>

enum { BODIES = 20, STEPS = 150000 };
static const double DT = 0.001, SOFTENING = 0.01;

int main(void) {
    double x[BODIES], y[BODIES], vx[BODIES] = {0}, vy[BODIES] = {0};
    for (long i = 0; i < BODIES; i++) {
        x[i] = i;
        y[i] = i * i % 11;
    }

    for (long step = 0; step < STEPS; step++) {
        for (long i = 0; i < BODIES; i++) {
            double ax = 0.0, ay = 0.0;
            for (long j = 0; j < BODIES; j++) {
                double dx = x[j] - x[i], dy = y[j] - y[i];
                double square = dx * dx + dy * dy + SOFTENING;
                double pull = DT / (square * sqrt(square));
                ax += dx * pull;
                ay += dy * pull;
            }
            vx[i] += ax;
            vy[i] += ay;
        }
        for (long i = 0; i < BODIES; i++) {
            x[i] += vx[i] * DT;
            y[i] += vy[i] * DT;
        }
    }

    double energy = 0.0;
    for (long i = 0; i < BODIES; i++) energy += vx[i] * vx[i] + vy[i] * vy[i];
    printf("%ld\n", (long)(energy * 500000000.0));
}
