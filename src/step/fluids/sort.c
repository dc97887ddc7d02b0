// Sorts the points for a leg, by where they will be in the middle of it: by island, row and column, and then as they
// were. The order is the same for every number of lanes; only the spare points at the end of each row differ.
#include "base/sort.h"

#include "step/fluids/grid.h"
#include "step/step.h"

enum { POINT_MASK = (1U << POINT_BITS) - 1, PLACE_BITS = 64 - POINT_BITS };
_Static_assert(SKUA_MAX_PARTICLES + 1 <= (1U << POINT_BITS) / 8, "each particle may be a block of its own");

// An island spans no more kernel radii than this for each of its bins, unless it is flying apart. What lies outside its
// rows and columns counts as in the outermost, which costs time and misses no neighbour.
enum { MOST_RADII_PER_BIN = 16 };

static void lay_out_grids(fluid_system *system) {
    const float seconds = system->substep * (float)(system->leg.first + system->leg.end) / 2;
    const float most_radii = 1e6F; // so that a float holds each column exactly
    uint32_t rows = 0, columns = 0;
    for (fluid_island *island = system->islands.items; island < system->islands.items + system->islands.count;
         island++) {
        const particle_sums *sums = &island->sums;
        vec2 low = add(sub(sums->low.position, island->origin), scale(sums->low.velocity, seconds));
        vec2 high = add(sub(sums->high.position, island->origin), scale(sums->high.velocity, seconds));
        vec2 size = clamp_vector(scale(sub(high, low), 1 / island->radius),
                                 min_of((float)(MOST_RADII_PER_BIN * island->bin_count), most_radii));
        island->corner = sub(scale(low, 1 / island->radius), (vec2){0.5F, 0.5F});
        island->first_row = rows;
        island->rows = (uint32_t)size.y + 2;
        rows += island->rows;
        uint32_t own_columns = COLUMNS_PER_RADIUS * ((uint32_t)size.x + 2);
        if (own_columns > columns) columns = own_columns;
    }
    uint32_t most_bits = PLACE_BITS - bits_for(rows);
    system->row_count = rows;
    system->column_count = bits_for(columns) <= most_bits ? columns : (uint32_t)(1ULL << most_bits);
    system->column_bits = bits_for(system->column_count - 1);
}

// The first key after `first` that is in another row, by galloping and then halving.
static uint32_t end_of_row(const uint64_t *keys, uint32_t first, uint32_t count, uint32_t shift) {
    uint64_t row = keys[first] >> shift;
    uint32_t stride = 1;
    for (; first + stride < count && keys[first + stride] >> shift == row; stride *= 2) first += stride;
    while (stride /= 2)
        if (first + stride < count && keys[first + stride] >> shift == row) first += stride;
    return first + 1;
}

static bool cut_into_groups(fluid_system *system) {
    heap *heap = &system->world->heap;
    const uint32_t lanes = (uint32_t)system->world->host.lanes, shift = POINT_BITS + system->column_bits;
    uint32_t block = 1, island = 0;
    system->rows.count = system->groups.count = system->blocks.count = 0;
    for (uint32_t first = 0, end; first < system->particles.count; first = end) {
        end = end_of_row(system->keys, first, system->particles.count, shift);
        uint32_t number = (uint32_t)(system->keys[first] >> shift), last = block + (end - first + lanes - 1) / lanes;
        while (number >= system->islands.items[island].first_row + system->islands.items[island].rows) island++;
        point_row row = {number, island, first, {block * lanes, block * lanes + end - first}};
        for (uint32_t next; block < last; block = next) {
            next = block + GROUP_BLOCKS < last ? block + GROUP_BLOCKS : last;
            if (!ARRAY_PUSH(heap, system->groups, (point_group){system->rows.count, {block, next}})) return false;
        }
        if (!ARRAY_PUSH(heap, system->rows, row)) return false;
    }
    if (!ARRAY_RESERVE(heap, system->blocks, block)) return false;
    system->blocks.count = block;
    return true;
}

// Into the two arrays that hold nothing between legs. The last pass of a leg has put the recent pressures back.
static void move_points(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    const uint32_t lanes = (uint32_t)system->world->host.lanes;
    point_motion *motions = system->pressures.items;
    point_history *histories = (void *)system->works.items;
    for (const point_group *group = system->groups.items + first; group < system->groups.items + end; group++) {
        const point_row *row = &system->rows.items[group->row];
        for (uint32_t i = group->blocks.first * lanes; i < group->blocks.end * lanes; i++) {
            if (i >= row->points.end) {
                motions[i] = (point_motion){{-NOWHERE, -NOWHERE}};
                histories[i] = (point_history){.particle = NO_PARTICLE};
                continue;
            }
            uint64_t key = system->keys[row->first_key + i - row->points.first];
            motions[i] = point_motions(system)[key & POINT_MASK];
            histories[i] = point_histories(system)[key & POINT_MASK];
        }
    }
}

static bool reserve_points(fluid_system *system, uint32_t count) {
    heap *heap = &system->world->heap;
    system->pressures.count = system->works.count = 0;
    return ARRAY_RESERVE(heap, system->motions, count + SEARCH_MARGIN) &&
           ARRAY_RESERVE(heap, system->histories, count) && ARRAY_RESERVE(heap, system->pressures, count) &&
           ARRAY_RESERVE(heap, system->works, count) && ARRAY_RESERVE(heap, system->rooms, count) &&
           ARRAY_RESERVE(heap, system->traits, system->has_traits ? count : 0) &&
           ARRAY_RESERVE(heap, system->accelerations, system->has_fields ? count : 0);
}

static void swap_rows(point_rows *one, point_rows *other, uint32_t count) {
    point_rows held = *one;
    *one = *other, *other = held;
    one->count = count;
}

bool sk_sort_points(fluid_system *system) {
    uint32_t unsorted = system->motions.count, lanes = (uint32_t)system->world->host.lanes;
    // The keys borrow the memory of the neighbours, which are listed next.
    if (!ARRAY_RESERVE(&system->world->heap, system->neighbors.bytes, 2 * sizeof(uint64_t) * (unsorted + lanes)))
        return false;
    uint64_t *keys = (void *)system->neighbors.bytes.items;
    lay_out_grids(system);
    sk_for_points(system, unsorted, system->kernels->make_keys);
    system->keys = sk_sort(keys, keys + unsorted, unsorted, POINT_BITS,
                           POINT_BITS + system->column_bits + bits_for(system->row_count));
    if (!cut_into_groups(system) || !reserve_points(system, system->blocks.count * lanes)) return false;
    sk_for_groups(system, move_points);
    uint32_t count = system->blocks.count * lanes;
    swap_rows(&system->motions, &system->pressures, count);
    swap_rows(&system->histories, &system->works, count);
    system->columns = (uint32_t *)(void *)(system->pressures.items + lanes);
    system->spots = system->columns + count + SEARCH_MARGIN;
    memset(system->columns + count, 0, SEARCH_MARGIN * sizeof(uint32_t));
    memset(system->spots + count, 0, SEARCH_MARGIN * sizeof(uint32_t));
    memset(system->spots, 0, lanes * sizeof(uint32_t));
    for (uint32_t i = 0; i < lanes; i++) {
        point_motions(system)[i] = (point_motion){{NOWHERE, NOWHERE}};
        point_pressures(system)[i] = (point_pressure){{NOWHERE, NOWHERE}, .size = 1};
        point_histories(system)[i] = (point_history){.particle = NO_PARTICLE};
        if (system->has_traits) points_traits(system)[i] = (point_traits){.size = 1, .density = 1};
    }
    return true;
}
