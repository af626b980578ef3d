/* Arrays: the product of two matrices held as arrays of rows. Prints a checksum. */

#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 560 };

static double **matrix(long stride) {
    double **rows = malloc(SIZE * sizeof *rows);
    for (long i = 0; i < SIZE; i++) {
        rows[i] = malloc(SIZE * sizeof **rows);
        for (long j = 0; j < SIZE; j++) rows[i][j] = (i * stride + j) % 17 / 8.0;
    }
    return rows;
}

int main(void) {
    double **a = matrix(3), **b = matrix(5), **product = malloc(SIZE * sizeof *product);
    double total = 0.0;
    for (long i = 0; i < SIZE; i++) {
        double *left = a[i], *row = malloc(SIZE * sizeof *row);
        for (long j = 0; j < SIZE; j++) {
            double sum = 0.0;
            for (long k = 0; k < SIZE; k++) sum += left[k] * b[k][j];
            row[j] = sum;
            total += sum;
        }
        product[i] = row;
    }
    printf("%ld\n", (long)((total + product[SIZE - 1][SIZE - 1]) * 64.0));
}
