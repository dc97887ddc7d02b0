// Starts a leg, and lists each point's neighbours for it: those near it in the middle of the leg, in the order of the
// points. A block is tried against the candidates of its own row and the two beside it, one candidate for all lanes at
// a time, and each lane keeps a bit for each. The bits are then taken off in step, to make vectors of indices.
#include "step/fluids/kernels.h"

// A point's *spot* is its place in the middle of the leg, as two 16-bit numbers of this many to the kernel radius. They
// wrap round, which can only add a neighbour that is too far to count, and one instruction gives a squared distance.
#define SPOT_UNITS 64.0F
typedef uint16_t wide_halves __attribute__((vector_size(sizeof(wide))));

enum {
    MOST_NEIGHBORS = 128, // twice what surface tension needs: it bounds the work where particles are heaped on one spot
    PAGE_VECTORS = 128 * 8,        // what a worker takes at a time; the worst block needs MOST_NEIGHBORS for each lane
    WORD_BITS = SEARCH_MARGIN - 1, // the lowest bit is found by conversion to a float, which takes signed numbers
    WORDS = 3
};
_Static_assert(PAGE_VECTORS >= MOST_NEIGHBORS * LANES, "a page holds any block");
_Static_assert(WORDS *WORD_BITS <= MOST_NEIGHBORS, "one word from each row is within the limit");

static point_traits traits_of(const fluid_system *system, const fluid_island *island, uint32_t particle) {
    if (particle == NO_PARTICLE) return (point_traits){.size = 1, .density = 1};
    uint32_t id = island->fluid ? island->fluid : particle_at(system, particle)->fluid;
    const fluid *fluid = &system->world->fluids[id];
    float density = fluid->density / island->density;
    return (point_traits){KERNEL_RADIUS * fluid->spacing / island->radius, density,
                          density * fluid->viscosity / (island->radius * island->speed_unit), id};
}

KERNEL wide_uint spot_coordinate(wide place) {
    return (wide_uint) __builtin_convertvector(
        wide_clamp(place * SPOT_UNITS, wide_of(-NOWHERE), wide_of(NOWHERE)) + 32768, wide_int);
}

KERNEL void start_block(const fluid_system *system, const point_group *group, uint32_t block) {
    const fluid_island *island = island_of_group(system, group);
    point_history *histories = point_histories(system);
    for (uint32_t i = block * LANES; !island->plain && i < (block + 1) * LANES; i++)
        points_traits(system)[i] = traits_of(system, island, histories[i].particle);
    const point_row *row = &system->rows.items[group->row];
    const uint32_t column_mask = (1U << system->column_bits) - 1;
    uint32_t *columns = system->columns;
    for (uint32_t i = block * LANES; i < (block + 1) * LANES; i++)
        columns[i] = i < row->points.end
                         ? (uint32_t)(system->keys[row->first_key + i - row->points.first] >> POINT_BITS) & column_mask
                         : INT32_MAX;
    wide_point own = load_points(system, block);
    wide2 middle = wide2_along(own.position, own.velocity, wide_of((float)range_size(system->leg) / 2));
    wide_uint spots = spot_coordinate(middle.y) << 16 | (spot_coordinate(middle.x) & 0xFFFF);
    memcpy(system->spots + (size_t)block * LANES, &spots, sizeof spots);
    block_work *work = work_of(system, block);
    wide_history history = load_histories(system, block);
    work->kick = (wide2){{0}, {0}}, work->density = wide_of(MOST_CROWDING),
    work->recent_pressure = history.recent_pressure;
    if (system->substeps_done) return;
    // The first sort carried the density in the place of the stress.
    work->density = history.stress.x;
    for (uint32_t i = block * LANES; island->granular && i < row->points.end && i < (block + 1) * LANES; i++)
        histories[i].stress =
            clamp_vector(scale(particle_at(system, histories[i].particle)->stress, 1 / island->pressure_unit), 1);
    for (uint32_t left = wide_bits((work->density == 0) & (history.particle != NO_PARTICLE)); left; left &= left - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(left);
        vec2 travel = particle_at(system, histories[block * LANES + lane].particle)->travel;
        work->kick.x[lane] = travel.x / island->radius, work->kick.y[lane] = travel.y / island->radius;
    }
}

void WIDE(start_fluid_leg)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    FOR_GROUPS (group, system, first, end) {
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++)
            start_block(system, group, block);
        if (system->has_fields) sk_sample_fields(system, group);
    }
}

// The first point of a row, from `from` on, whose column is not below `column`.
static uint32_t search_row(const uint32_t *columns, range points, int32_t column) {
    while (points.first < points.end) {
        uint32_t middle = (points.first + points.end) / 2;
        bool before = (int32_t)columns[middle] < column;
        points = (range){before ? middle + 1 : points.first, before ? points.end : middle};
    }
    return points.first;
}

// The same, for one that is near. A window moves on by about a vector, so two are tried at once.
KERNEL uint32_t advance_in_row(const uint32_t *columns, uint32_t from, uint32_t end, int32_t column) {
    uint32_t passed = 0;
    do {
        passed = (uint32_t)__builtin_ctz(~(wide_bits((wide_int)wide_load(columns + from) < column) |
                                           wide_bits((wide_int)wide_load(columns + from + LANES) < column) << LANES));
        from += passed;
    } while (passed == 2 * LANES && from < end);
    return from < end ? from : end;
}

KERNEL wide_int reach_to(const fluid_system *system, const point_traits *other, const wide_traits *own) {
    wide radius = (own->size + other->size) * (SPOT_UNITS / 2);
    if (system->world->fluids[other->fluid].surface_tension > 0)
        radius = wide_select(own->fluid == other->fluid, COHESION_RANGE * radius, radius);
    return __builtin_convertvector(radius * radius, wide_int);
}

// For each lane and each of `words` runs of candidates, a bit for each that is its neighbour. The runs go in step, so
// the shorter are read past their ends.
KERNEL void try_candidates(const fluid_system *system, uint32_t block, const range *runs, int words, wide_int *out,
                           bool plain) {
    const uint32_t *spots = system->spots;
    const wide_halves own = (wide_halves)wide_load(spots + (size_t)block * LANES);
    const wide_traits traits = plain ? (wide_traits){0} : load_own_traits(system, block);
    wide_int bits[WORDS] = {{0}},
             reach = (int32_t)(LISTED_RADIUS * LISTED_RADIUS * SPOT_UNITS * SPOT_UNITS) + (wide_int){0};
    uint32_t longest = 0;
    for (int k = 0; k < words; k++) longest = range_size(runs[k]) > longest ? range_size(runs[k]) : longest;
    for (size_t i = longest; i-- > 0;) {
        _Pragma("GCC unroll 3") for (int k = 0; k < words; k++) {
            if (!plain) reach = reach_to(system, &points_traits(system)[runs[k].first + i], &traits);
            wide_int squared =
                wide_square_halves((wide_int)(own - (wide_halves)((spots + runs[k].first)[i] + (wide_uint){0})));
            bits[k] = bits[k] + bits[k] - (squared > reach);
        }
    }
    _Pragma("GCC unroll 3") for (int k = 0; k < words; k++) out[k] =
        ~bits[k] & (int32_t)((1U << range_size(runs[k])) - 1);
}

// A point is not its own neighbour. Its bit is a power of two, made from a float's exponent.
KERNEL wide_int own_bits(uint32_t block, uint32_t first) {
    wide_int place = lane_offsets() + (int32_t)(block * LANES - first);
    return __builtin_convertvector(
        wide_where((place >= 0) & (place < WORD_BITS), (wide)((wide_uint)(place + 127) << 23)), wide_int);
}

typedef struct listing {
    wide_int bits[WORDS];
    int32_t firsts[WORDS];
    uint32_t word_count;
    wide_int room; // for neighbours, in each lane
    uint32_t *out;
    uint32_t used, capacity; // vectors; those beyond the capacity are only counted
} listing;

// A lane that runs out is given point 0, which is far from everything. Unless `crowded`, no lane can run out of room.
KERNEL void flush_words(listing *list, bool crowded) {
    wide_int a = list->bits[0], b = list->word_count > 1 ? list->bits[1] : (wide_int){0};
    wide_int c = list->word_count > 2 ? list->bits[2] : (wide_int){0}, room = list->room;
    const int32_t *firsts = list->firsts;
    const int32_t first = 2 * (firsts[0] - 127), to_b = 2 * (firsts[1] - firsts[0]), to_c = 2 * (firsts[2] - firsts[1]);
    uint32_t used = list->used, capacity = list->capacity, *out = list->out;
    for (;; used++) {
        wide_mask past_a = a == 0, past_b = (a | b) == 0;
        wide_int lowest = (a & -a) | (b & ~(b + past_a)) | (c & ~(c + past_b));
        wide_mask found = crowded ? (lowest > 0) & (room > 0) : lowest > 0;
        if (!wide_any(found)) break;
        a &= ~lowest, b &= b + past_a, c &= c + past_b;
        room += found;
        // The exponent of its float, doubled.
        wide_int place = (wide_int) __builtin_convertvector(lowest, wide) >> 22;
        wide_int ids = found & (place + first + (past_a & to_b) + (past_b & to_c));
        if (used < capacity) memcpy(out + (size_t)used * LANES, &ids, sizeof ids);
    }
    list->used = used, list->word_count = 0;
    if (crowded) list->room = room;
}

KERNEL uint32_t list_crowded_block(const fluid_system *system, uint32_t block, const range windows[3], listing *list,
                                   bool plain) {
    const wide_mask used = load_histories(system, block).particle != NO_PARTICLE;
    list->room = used & MOST_NEIGHBORS;
    for (int row = 0; row < 3; row++) {
        for (uint32_t first = windows[row].first; first < windows[row].end && wide_any(list->room > 0);
             first += WORD_BITS) {
            range candidates = {first, first + WORD_BITS < windows[row].end ? first + WORD_BITS : windows[row].end};
            try_candidates(system, block, &candidates, 1, &list->bits[list->word_count], plain);
            list->bits[list->word_count] &= ~own_bits(block, first);
            list->firsts[list->word_count] = (int32_t)first;
            list->word_count += wide_any(list->bits[list->word_count] != 0);
            if (list->word_count == WORDS) flush_words(list, true);
        }
    }
    if (list->word_count) flush_words(list, true);
    return list->used;
}

// Returns how many vectors the block needs, and writes those that the page holds.
KERNEL uint32_t list_block(const fluid_system *system, uint32_t block, const range windows[3], range page, bool plain) {
    listing list; // clearing all of it would cost a twentieth of the listing
    list.used = list.word_count = 0, list.capacity = range_size(page), list.room = (wide_int){0};
    list.out = list.capacity ? (uint32_t *)neighbors_at(system, page.first) : NULL;
    if (!plain || (range_size(windows[0]) | range_size(windows[1]) | range_size(windows[2])) > WORD_BITS) {
        listing crowded = {.out = list.out, .capacity = list.capacity};
        return list_crowded_block(system, block, windows, &crowded, plain);
    }
    try_candidates(system, block, windows, WORDS, list.bits, true);
    list.bits[1] &= ~own_bits(block, windows[1].first);
    for (int row = 0; row < 3; row++) list.firsts[row] = (int32_t)windows[row].first;
    list.word_count = WORDS;
    flush_words(&list, false);
    return list.used;
}

KERNEL void list_in_page(fluid_system *system, uint32_t block, const range windows[3], range *page, bool plain) {
    for (;;) {
        bool is_there = shared_list_holds(&system->neighbors, page->end, sizeof(wide));
        uint32_t count = list_block(system, block, windows, is_there ? *page : (range){0, 0}, plain);
        if (count <= range_size(*page)) {
            system->blocks.items[block].neighbors = (range){page->first, page->first + count};
            page->first += count;
            return;
        }
        page->first = take_shared(&system->neighbors, PAGE_VECTORS), page->end = page->first + PAGE_VECTORS;
    }
}

KERNEL void list_group(fluid_system *system, const point_group *group, range *page, bool plain) {
    const point_row *own = &system->rows.items[group->row];
    const uint32_t *columns = system->columns;
    range windows[3] = {0};
    uint32_t ends[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t index = group->row + i - 1;
        const point_row *row = index < system->rows.count ? &system->rows.items[index] : NULL;
        if (!row || row->island != own->island || row->number != own->number + i - 1) continue;
        int32_t column = (int32_t)columns[(size_t)group->blocks.first * LANES] - COLUMNS_PER_RADIUS;
        windows[i].first = windows[i].end = search_row(columns, row->points, column);
        ends[i] = row->points.end;
    }
    for (uint32_t block = group->blocks.first; block < group->blocks.end; block++) {
        uint32_t first = block * LANES, end = first + LANES < own->points.end ? first + LANES : own->points.end;
        int32_t low = (int32_t)columns[first] - COLUMNS_PER_RADIUS,
                high = (int32_t)columns[end - 1] + COLUMNS_PER_RADIUS;
        for (uint32_t i = 0; i < 3; i++)
            windows[i] = (range){advance_in_row(columns, windows[i].first, ends[i], low),
                                 advance_in_row(columns, windows[i].end, ends[i], high + 1)};
        list_in_page(system, block, windows, page, plain);
    }
}

void WIDE(list_neighbors)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    fluid_system *system = context;
    range page = system->neighbor_pages[worker];
    FOR_GROUPS (group, system, first, end) {
        if (island_of_group(system, group)->plain)
            list_group(system, group, &page, true);
        else
            list_group(system, group, &page, false);
    }
    system->neighbor_pages[worker] = page;
}
