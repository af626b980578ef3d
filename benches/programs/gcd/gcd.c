/* Integer loops: Euclid's algorithm on pseudo-random pairs, with a hash of the results. */

#include <stdio.h>

enum { PAIRS = 1500000 };

int main(void) {
    long seed = 1, coprime = 0, hash = 0;
    for (long pair = 0; pair < PAIRS; pair++) {
        long a = seed = seed * 48271 % 2147483647;
        long b = seed = seed * 48271 % 2147483647;
        while (b != 0) {
            long rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1) coprime++;
        hash = (hash * 31 + a) % 1000000007;
    }
    printf("%ld %ld\n", coprime, hash);
}
