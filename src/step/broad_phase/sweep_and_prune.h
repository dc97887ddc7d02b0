// Sweep and prune: finds awake parts whose fat AABBs have begun to overlap. AABBs are binned into horizontal strips,
// and sorted along x within each. It is all derived afresh for each search, so there is nothing to maintain or roll
// back.
#ifndef SKUA_STEP_BROAD_PHASE_SWEEP_AND_PRUNE_H
#define SKUA_STEP_BROAD_PHASE_SWEEP_AND_PRUNE_H

#include "base/memory.h"
#include "math/vec2.h"

// The sorted entries are stored as a structure of arrays, with these columns.
typedef enum strip_column {
    COLUMN_AABB = 0,     // four columns: low x, low y, high x, high y
    COLUMN_PREVIOUS = 4, // the same for the previous AABB
    COLUMN_KEY = 8,      // the strip, then the cell of the AABB's left edge
    COLUMN_LAST_KEY,     // the strip, then the cell of its right edge
    COLUMN_PART,
    COLUMN_COUNT
} strip_column;

// Strip numbers wrap around, so that a distant outlier costs nothing; strips that share a number only test more AABBs.
typedef struct strips {
    vec2 origin, per_size; // cells in a metre of x, strips in a metre of y
    uint32_t cell_bits, strip_mask;
    ARRAY(uint64_t) entries; // key << 32 | index in `searching`; one for each strip that an AABB overlaps
    const uint64_t *sorted;
    ARRAY(float) columns; // the sorted entries' fields, with room to read a vector past the end
    uint32_t column_length;
} strips;

static inline uint32_t strip_at(const strips *strips, float y) {
    return (uint32_t)(int32_t)((y - strips->origin.y) * strips->per_size.y);
}
static inline uint32_t cell_at(const strips *strips, float x) {
    return (uint32_t)(int32_t)((x - strips->origin.x) * strips->per_size.x);
}
static inline float *column_of(const strips *strips, uint32_t column) {
    return strips->columns.items + (size_t)column * strips->column_length;
}

// Sorts the parts being searched into strips. False if there is no memory.
struct stepper;
bool sk_strips_build(struct stepper *step);
void sk_strips_free(heap *heap, strips *strips);

#endif
