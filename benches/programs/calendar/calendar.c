/* Calls: small helper functions walk the calendar month by month, counting each Friday the 13th. */

#include <stdio.h>

enum { YEARS = 1600000, FRIDAY = 4 };

static int divides(long divisor, long n) {
    return n % divisor == 0;
}

static int is_leap(long year) {
    return divides(4, year) && (!divides(100, year) || divides(400, year));
}

static long days_in(long month, long year) {
    if (month == 2) return is_leap(year) ? 29 : 28;
    if (month == 4 || month == 6 || month == 9 || month == 11) return 30;
    return 31;
}

static long weekday_after(long weekday, long days) {
    return (weekday + days) % 7;
}

int main(void) {
    long weekday = 0, fridays = 0;
    for (long year = 1; year <= YEARS; year++) {
        for (long month = 1; month <= 12; month++) {
            if (weekday_after(weekday, 12) == FRIDAY) fridays++;
            weekday = weekday_after(weekday, days_in(month, year));
        }
    }
    printf("%ld\n", fridays);
}
