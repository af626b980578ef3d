/* Runs a command, then writes its wall time in seconds and its peak memory in KiB to a file.
 *
 * A process inherits the peak memory of the one that started it. This launcher is tiny, so the
 * figure is the command's own, which it would not be if Python started it. */

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static int fail(const char *what) {
    perror(what);
    return 127;
}

int main(int count, char **arguments) {
    if (count < 3) {
        fputs("usage: measure REPORT COMMAND [ARGUMENT...]\n", stderr);
        return 2;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(arguments[2], arguments + 2);
        _exit(fail(arguments[2]));
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return fail(arguments[2]);
    double seconds = now() - start;

    FILE *report = fopen(arguments[1], "w");
    if (!report) return fail(arguments[1]);
    fprintf(report, "%.9f %ld\n", seconds, usage.ru_maxrss);
    if (fclose(report) != 0) return fail(arguments[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
