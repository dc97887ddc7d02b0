// The sweep: copies the sorted entries into columns, and tests each AABB against those that follow it in its strip, a
// vector at a time.
#include "step/kernels.h"

KERNEL void store_column(const strips *strips, uint32_t column, uint32_t at, wide values) {
    memcpy(column_of(strips, column) + at, &values, sizeof values);
}

KERNEL void store_aabb_columns(const strips *strips, uint32_t column, uint32_t at, wide_aabb box) {
    store_column(strips, column, at, box.low.x);
    store_column(strips, column + 1, at, box.low.y);
    store_column(strips, column + 2, at, box.high.x);
    store_column(strips, column + 3, at, box.high.y);
}

void WIDE(fill_strips)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const stepper *step = context;
    const strips *strips = &step->strips;
    for (uint32_t i = first; i < end; i += LANES) {
        lane_index entries = lanes_from(i, end), places, parts, keys;
        FOR_LANES (lane) {
            uint64_t entry = strips->sorted[entries.at[lane]];
            keys.at[lane] = (uint32_t)(entry >> 32);
            places.at[lane] = (uint32_t)entry;
            parts.at[lane] = step->searching.ids[(uint32_t)entry];
        }
        wide_aabb box = load_fat_aabb(step->world->parts, parts.at);
        store_aabb_columns(strips, COLUMN_AABB, i, box);
        store_aabb_columns(strips, COLUMN_PREVIOUS, i, load_aabb(step->previous_aabbs.items, places.at));
        wide_int key = (wide_int)wide_load(keys.at);
        wide_int last_cell = __builtin_convertvector((box.high.x - strips->origin.x) * strips->per_size.x, wide_int);
        store_column(strips, COLUMN_KEY, i, (wide)key);
        store_column(strips, COLUMN_LAST_KEY, i, (wide)((key & -(1 << strips->cell_bits)) | last_cell));
        store_column(strips, COLUMN_PART, i, wide_load(parts.at));
    }
}

// `low_x` is the first of an AABB's four columns.
KERNEL wide_mask overlaps(const float *low_x, size_t length, uint32_t one, uint32_t others) {
    const float *low_y = low_x + length, *high_x = low_y + length, *high_y = high_x + length;
    return (wide_load(low_x + others) <= high_x[one]) & (wide_load(high_x + others) >= low_x[one]) &
           (wide_load(low_y + others) <= high_y[one]) & (wide_load(high_y + others) >= low_y[one]);
}

KERNEL uint32_t integer_at(const float *column, uint32_t at) {
    uint32_t value;
    memcpy(&value, column + at, sizeof value);
    return value;
}

// Two AABBs may share several strips. Only the strip where their overlap starts reports the pair.
static void report(stepper *step, uint32_t one, uint32_t other) {
    const strips *strips = &step->strips;
    const float *low_y = column_of(strips, COLUMN_AABB + 1), *parts = column_of(strips, COLUMN_PART);
    uint32_t strip = integer_at(column_of(strips, COLUMN_KEY), one) >> strips->cell_bits;
    if ((strip_at(strips, max_of(low_y[one], low_y[other])) & strips->strip_mask) == strip)
        sk_propose_pair(step, integer_at(parts, one), integer_at(parts, other));
}

void WIDE(sweep_strips)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    stepper *step = context;
    const strips *strips = &step->strips;
    const float *aabbs = column_of(strips, COLUMN_AABB), *previous = column_of(strips, COLUMN_PREVIOUS);
    const float *keys = column_of(strips, COLUMN_KEY), *last_keys = column_of(strips, COLUMN_LAST_KEY);
    size_t length = strips->column_length;
    for (uint32_t one = first; one < end; one++) {
        int32_t last_key = (int32_t)integer_at(last_keys, one);
        for (uint32_t others = one + 1;; others += LANES) {
            wide_mask within = (wide_int)wide_load(keys + others) <= last_key;
            uint32_t begun =
                wide_bits(within & overlaps(aabbs, length, one, others) & ~overlaps(previous, length, one, others));
            if (begun && atomic_load_explicit(&step->found_count, memory_order_relaxed) > SKUA_MAX_PAIRS) return;
            for (; begun; begun &= begun - 1) report(step, one, others + (uint32_t)__builtin_ctz(begun));
            if ((int32_t)integer_at(keys, others + LANES) > last_key) break;
        }
    }
}
