// A two-level bit set: the summary lets listing skip empty words.
#include "base/id_set.h"

#include <string.h>

static size_t words_for(size_t bits) { return (bits + 63) / 64; }

bool sk_id_set_reserve(heap *heap, id_set *set, uint32_t capacity) {
    if (capacity <= set->capacity) return true;
    size_t words = words_for(capacity), summary_words = words_for(words);
    uint64_t *bits = sk_allocate(heap, (words + summary_words) * sizeof *bits + capacity * sizeof *set->list);
    if (!bits) return false;
    memset(bits, 0, (words + summary_words) * sizeof *bits);
    if (set->capacity) {
        memcpy(bits, set->bits, words_for(set->capacity) * sizeof *bits);
        memcpy(bits + words, set->summary, words_for(words_for(set->capacity)) * sizeof *bits);
    }
    sk_release(heap, set->bits);
    *set = (id_set){bits, bits + words, (uint32_t *)(bits + words + summary_words), set->count, capacity, false};
    return true;
}

void sk_id_set_free(heap *heap, id_set *set) {
    sk_release(heap, set->bits);
    *set = (id_set){0};
}

id_list sk_id_set_list(id_set *set) {
    uint32_t found = set->listed ? set->count : 0;
    for (uint32_t group = 0; found < set->count; group++) {
        for (uint64_t words = set->summary[group]; words; words &= words - 1) {
            uint32_t word = group * 64 + (uint32_t)__builtin_ctzll(words);
            for (uint64_t bits = set->bits[word]; bits; bits &= bits - 1)
                set->list[found++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
        }
    }
    set->listed = true;
    return (id_list){set->list, set->count};
}

void sk_id_set_clear(id_set *set) {
    id_list members = sk_id_set_list(set);
    for (uint32_t i = 0; i < members.count; i++)
        set->bits[members.ids[i] / 64] = set->summary[members.ids[i] / 4096] = 0;
    set->count = 0;
}
