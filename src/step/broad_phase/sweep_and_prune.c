// Prepares the sweep: chooses the size of strips and cells, bins the AABBs and sorts them. The sizes affect speed only,
// never which pairs are found.
#include "base/sort.h"
#include "step/step.h"

// In mean AABB heights. Taller strips hold an AABB fewer times; lower ones test fewer that are far apart in y.
#define STRIP_HEIGHT 3.0F
// In mean AABB widths. Left edges are rounded to cells for sorting; finer cells prune better, but lengthen the keys.
#define CELL_WIDTH 0.5F
// Sizes count for at most this many times the mean, so that a few huge AABBs do not set the scale for the rest.
#define MAX_SIZE_PER_MEAN 4.0F
// Widens the narrowest cell, so that rounding cannot put the rightmost edge beyond MAX_CELL_BITS. A ratio.
#define CELL_ROUNDING_MARGIN 1.01F
// An AABB overlaps at most two strips more than its height alone would fill; the half allows for rounding.
#define EXTRA_STRIPS_PER_AABB 2.5

enum {
    MAX_STRIP_BITS = 10,
    MAX_CELL_BITS = 20,
    ENTRIES_PER_CHUNK = 1024, // enough that taking a chunk costs little beside running it
    SIZE_SAMPLES = 64         // AABBs from which the mean size is estimated
};
_Static_assert(MAX_STRIP_BITS + MAX_CELL_BITS < 31, "keys are compared as int32_t, and must stay below INT32_MAX");
_Static_assert(ENTRIES_PER_CHUNK % MAX_LANES == 0, "workers write whole vectors, which must not overlap");

static vec2 typical_size(const stepper *step) {
    uint32_t stride = step->searching.count / SIZE_SAMPLES | 1;
    vec2 size = {SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE};
    for (int pass = 0; pass < 2; pass++) {
        vec2 sum = {0, 0}, cap = scale(size, MAX_SIZE_PER_MEAN);
        float count = 0;
        for (uint32_t i = 0; i < step->searching.count; i += stride) {
            bounds box = step->world->parts[step->searching.ids[i]].fat_aabb;
            sum = add(sum, (vec2){min_of(box.high.x - box.low.x, cap.x), min_of(box.high.y - box.low.y, cap.y)});
            count += 1;
        }
        size = scale(sum, 1 / count);
    }
    return size;
}

// Returns an upper bound on the number of entries.
static size_t choose_scale(stepper *step) {
    strips *strips = &step->strips;
    bounds all = NO_BOUNDS;
    double heights = 0;
    for (uint32_t i = 0; i < step->searching.count; i++) {
        bounds box = step->world->parts[step->searching.ids[i]].fat_aabb;
        all = bounds_join(all, box);
        heights += box.high.y - box.low.y;
    }
    vec2 size = typical_size(step), extent = sub(all.high, all.low);
    float finest = 1.0F / (1 << MAX_CELL_BITS), mean_height = (float)(heights / step->searching.count);
    float least = CONTACT_DISTANCE(step->world);
    float cell = max_of(max_of(CELL_WIDTH * size.x, CELL_ROUNDING_MARGIN * finest * extent.x), least);
    float height = max_of(max_of(STRIP_HEIGHT * size.y, mean_height), max_of(finest * extent.y, least));
    strips->origin = all.low;
    strips->per_size = (vec2){1 / cell, 1 / height};
    strips->cell_bits = bits_for(cell_at(strips, all.high.x));
    uint32_t strip_bits = bits_for(strip_at(strips, all.high.y));
    strips->strip_mask = (1U << (strip_bits < MAX_STRIP_BITS ? strip_bits : MAX_STRIP_BITS)) - 1;
    return (size_t)(heights / height + EXTRA_STRIPS_PER_AABB * step->searching.count) + 1;
}

static void bin_entries(stepper *step) {
    strips *strips = &step->strips;
    uint32_t count = 0;
    for (uint32_t i = 0; i < step->searching.count; i++) {
        const part *part = &step->world->parts[step->searching.ids[i]];
        if (part->flags & PART_SENSOR) continue;
        uint32_t first = strip_at(strips, part->fat_aabb.low.y), more = strip_at(strips, part->fat_aabb.high.y) - first;
        uint32_t cell = cell_at(strips, part->fat_aabb.low.x);
        if (more > strips->strip_mask) more = strips->strip_mask;
        // Most AABBs overlap one strip or two. A branch on that would be mispredicted, so the second entry is always
        // written.
        for (uint32_t k = 0; k <= (more | 1); k++)
            strips->entries.items[count + k] =
                (uint64_t)(((first + k) & strips->strip_mask) << strips->cell_bits | cell) << 32 | i;
        count += more + 1;
    }
    strips->entries.count = count;
}

bool sk_strips_build(stepper *step) {
    strips *strips = &step->strips;
    heap *heap = &step->world->heap;
    strips->entries.count = 0;
    if (step->searching.count < 2) return true;
    size_t most_entries = choose_scale(step) + 1;
    if (!ARRAY_RESERVE(heap, strips->entries, most_entries)) return false;
    bin_entries(step);
    uint32_t count = strips->entries.count;
    strips->column_length = (count / MAX_LANES + 2) * MAX_LANES;
    if (!ARRAY_RESERVE(heap, step->sort_spare, count) ||
        !ARRAY_RESERVE(heap, strips->columns, (size_t)COLUMN_COUNT * strips->column_length))
        return false;
    strips->sorted = sk_sort(strips->entries.items, step->sort_spare.items, count, 32,
                             32 + strips->cell_bits + bits_for(strips->strip_mask));
    sk_parallel_for(step->workers, count, ENTRIES_PER_CHUNK, step->kernels->fill_strips, step);
    // Sentinel keys past the end stop every sweep.
    const int32_t beyond = INT32_MAX;
    for (uint32_t i = count; i < strips->column_length; i++)
        memcpy(column_of(strips, COLUMN_KEY) + i, &beyond, sizeof beyond);
    return true;
}

void sk_strips_free(heap *heap, strips *strips) {
    ARRAY_FREE(heap, strips->entries);
    ARRAY_FREE(heap, strips->columns);
}
