/* Strings: joins syllables into lines, cuts the lines into words, and counts each word in a hash. */

#include <stdio.h>
#include <string.h>

enum { LINES = 3000, WORDS = 1000, LONGEST = 16, SLOTS = 16384 };

static const char *syllables[] = {"a",   "ka",  "lo", "mi", "ne",  "po", "ru", "sha",
                                  "ten", "vol", "wi", "zu", "bri", "os", "el"};

static struct entry {
    char word[LONGEST];
    long count;
} counts[SLOTS];

static long distinct;

/* The entry for a word, added if it is new: FNV-1a and linear probing. */
static struct entry *entry(const char *word, size_t length) {
    unsigned hash = 2166136261u;
    for (size_t at = 0; at < length; at++) hash = (hash ^ (unsigned char)word[at]) * 16777619u;
    for (;; hash++) {
        struct entry *slot = &counts[hash % SLOTS];
        if (slot->count == 0) {
            memcpy(slot->word, word, length);
            distinct++;
        }
        if (slot->word[length] == '\0' && memcmp(slot->word, word, length) == 0) return slot;
    }
}

int main(void) {
    static char text[WORDS * LONGEST];
    const char *commonest = "";
    long seed = 1, most = 0;
    for (long line = 0; line < LINES; line++) {
        char *end = text;
        for (long written = 0; written < WORDS; written++) {
            seed = seed * 48271 % 2147483647;
            for (long rest = seed % 4000 + 1; rest > 0; rest /= 15) {
                for (const char *from = syllables[rest % 15]; *from; from++) *end++ = *from;
            }
            *end++ = ' ';
        }

        for (const char *from = text; from < end;) {
            const char *space = memchr(from, ' ', end - from);
            struct entry *found = entry(from, space - from);
            if (++found->count > most) {
                most = found->count;
                commonest = found->word;
            }
            from = space + 1;
        }
    }
    printf("%ld %s %ld\n", distinct, commonest, most);
}
