/* Arrays: heapsort of pseudo-random integers. Prints a hash of the sorted array. */

#include <stdio.h>

enum { COUNT = 1000000 };

static long values[COUNT + 1];

/* Moves the value at `parent` down to its place in the heap of elements 1 to `size`. */
static void sift(long *heap, long parent, long size) {
    long value = heap[parent];
    for (long child = parent * 2; child <= size; child = parent * 2) {
        if (child < size && heap[child] < heap[child + 1]) child++;
        if (value >= heap[child]) break;
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = value;
}

int main(void) {
    long seed = 1;
    for (long i = 1; i <= COUNT; i++) values[i] = seed = seed * 48271 % 2147483647;

    for (long i = COUNT / 2; i >= 1; i--) sift(values, i, COUNT);
    for (long i = COUNT; i >= 2; i--) {
        long largest = values[1];
        values[1] = values[i];
        values[i] = largest;
        sift(values, 1, i - 1);
    }

    long hash = 0;
    for (long i = 1; i <= COUNT; i++) hash = (hash * 31 + values[i]) % 1000000007;
    printf("%ld\n", hash);
}
