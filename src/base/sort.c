// Least-significant-digit radix sort, with insertion sort for short arrays.
#include "base/sort.h"

#include <string.h>

enum {
    WIDEST_DIGIT = 11, // bits: its counters still fit in the first-level cache
    FEW_ITEMS = 24     // insertion is quicker than clearing and summing counters
};

static void insertion_sort(uint64_t *items, uint32_t count, uint32_t low_bit) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1] >> low_bit > item >> low_bit; place--) items[place] = items[place - 1];
        items[place] = item;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift, uint32_t bits) {
    uint32_t starts[1 << WIDEST_DIGIT], mask = (1U << bits) - 1, total = 0;
    memset(starts, 0, sizeof *starts << bits);
    for (uint32_t i = 0; i < count; i++) starts[from[i] >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & mask]++] = from[i];
}

uint64_t *sk_sort(uint64_t *items, uint64_t *spare, uint32_t count, uint32_t low_bit, uint32_t high_bit) {
    if (high_bit <= low_bit) return items;
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count, low_bit);
        return items;
    }
    uint32_t widest = bits_for(count) < WIDEST_DIGIT ? bits_for(count) + 1 : WIDEST_DIGIT;
    uint32_t passes = (high_bit - low_bit + widest - 1) / widest;
    uint32_t bits = (high_bit - low_bit + passes - 1) / passes;
    for (uint32_t shift = low_bit; shift < high_bit; shift += bits) {
        sort_by_digit(items, spare, count, shift, bits);
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
