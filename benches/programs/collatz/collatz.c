/* Integer loops: the longest Collatz chain that starts below a limit. */

#include <stdio.h>

enum { LIMIT = 400000 };

int main(void) {
    long best = 1, most = 0;
    for (long start = 1; start < LIMIT; start++) {
        long n = start, steps = 0;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        if (steps > most) {
            most = steps;
            best = start;
        }
    }
    printf("%ld %ld\n", best, most);
}
