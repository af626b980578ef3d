/* Strings: writes Roman numerals piece by piece, reads them back, and compares neighbours. */

#include <stdio.h>
#include <string.h>

enum { COUNT = 1200000, LONGEST = 16 };

static const char *pieces[] = {"M",  "CM", "D",  "CD", "C",  "XC", "L",
                               "XL", "X",  "IX", "V",  "IV", "I"};
static const long values[] = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};

int main(void) {
    long letter_values[128] = {0};
    for (long piece = 0; piece < 13; piece += 2) letter_values[(int)*pieces[piece]] = values[piece];

    char previous[LONGEST] = "", numeral[LONGEST] = "";
    long total = 0, ascents = 0;
    for (long n = 0; n < COUNT; n++) {
        long rest = n % 3999 + 1, piece = 0, length = 0;
        while (rest > 0) {
            if (rest >= values[piece]) {
                for (const char *from = pieces[piece]; *from; from++) numeral[length++] = *from;
                rest -= values[piece];
            } else {
                piece++;
            }
        }
        numeral[length] = '\0';

        long right = 0;
        for (long at = length - 1; at >= 0; at--) {
            long value = letter_values[(int)numeral[at]];
            total += value < right ? -value : value;
            right = value;
        }

        if (strcmp(previous, numeral) < 0) ascents++;
        memcpy(previous, numeral, LONGEST);
    }
    printf("%ld %ld %s\n", total, ascents, previous);
}
