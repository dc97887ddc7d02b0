#include "io/loader/spelling.h"

#include "io/json/unicode.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 40,    // bytes; longer ones get no suggestion, which bounds the work
    SHORTEST_FRAGMENT = 3 // "pos" suggests "position", but "a" does not suggest "angle"
};

static bool alike(char a, char b) { return lower_case(a) == lower_case(b); }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other.
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void sk_spelling_offer(spelling *spelling, const char *word) {
    size_t typed_size = strlen(spelling->typed), size = strlen(word);
    if (typed_size > LONGEST_WORD || size > LONGEST_WORD) return;
    size_t distance = edit_distance(spelling->typed, typed_size, word, size);
    bool fragment = least(typed_size, size) >= SHORTEST_FRAGMENT &&
                    (strstr(word, spelling->typed) || strstr(spelling->typed, word));
    if (!fragment && 5 * distance > 2 * (size > typed_size ? size : typed_size)) return;
    if (spelling->nearest && distance >= spelling->distance) return;
    spelling->nearest = word;
    spelling->distance = distance;
}
