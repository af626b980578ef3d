/* Calls: counts the ways to place queens that do not attack each other, by recursive search. */

#include <stdio.h>

enum { SIZE = 11 };

static int is_safe(const long *columns, long row, long column) {
    for (long earlier = 0; earlier < row; earlier++) {
        long offset = columns[earlier] - column, distance = row - earlier;
        if (offset == 0 || offset == distance || offset == -distance) return 0;
    }
    return 1;
}

static long solutions(long *columns, long row) {
    if (row == SIZE) return 1;
    long count = 0;
    for (long column = 0; column < SIZE; column++) {
        if (is_safe(columns, row, column)) {
            columns[row] = column;
            count += solutions(columns, row + 1);
        }
    }
    return count;
}

int main(void) {
    long columns[SIZE], total = 0;
    for (long round = 0; round < 5; round++) total += solutions(columns, 0);
    printf("%ld\n", total);
}
