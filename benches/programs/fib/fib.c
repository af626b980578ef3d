/* Calls: Fibonacci numbers by double recursion. */

#include <stdio.h>

static long fib(long n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

int main(void) {
    /* Volatile, so that the compiler cannot work the result out. */
    volatile long n = 37;
    printf("%ld\n", fib(n));
}
