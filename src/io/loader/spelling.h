// Finds what a misspelt word was meant to be.
#ifndef SKUA_IO_SPELLING_H
#define SKUA_IO_SPELLING_H

#include <stddef.h>

// Start it with `typed` alone.
typedef struct spelling {
    const char *typed;
    const char *nearest; // NULL while no word offered is near enough to suggest
    size_t distance;
} spelling;

// Of equally near words, the first one offered is kept.
void sk_spelling_offer(spelling *spelling, const char *word);

#endif
