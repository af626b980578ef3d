/* Arrays: the sieve of Eratosthenes, run up to each of many limits. */

#include <stdio.h>

enum { FIRST = 100000, LAST = 100800 };

static long is_prime[LAST];

int main(void) {
    long total = 0;
    for (long limit = FIRST; limit < LAST; limit++) {
        for (long n = 2; n <= limit; n++) is_prime[n] = 1;
        for (long n = 2; n <= limit; n++) {
            if (!is_prime[n]) continue;
            total++;
            for (long multiple = n + n; multiple <= limit; multiple += n) is_prime[multiple] = 0;
        }
    }
    printf("%ld\n", total);
}
