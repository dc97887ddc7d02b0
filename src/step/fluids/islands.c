// Finds the islands of fluid: deals the awake particles into the bins of a coarse grid, and joins the bins that touch.
// A particle is dealt by where it will be in the middle of the step, so islands cannot meet within it unless they close
// by a dozen spacings.
#include "base/sort.h"
#include "math/wide.h"
#include "step/arena.h"
#include "step/step.h"

// Kernel radii beyond a particle's path that it may feel: half of one for a wall's density, and one for its speed to
// change.
#define FELT_RADII 1.5F

static const particle_sums no_particles = {
    {{1e30F, 1e30F}, {1e30F, 1e30F}}, {{-1e30F, -1e30F}, {-1e30F, -1e30F}}, .still_time = FLUID_TIME_TO_SLEEP};

_Static_assert(LANES == 4, "a row of sums is one vector");
_Static_assert(offsetof(particle, velocity) == offsetof(particle, position) + sizeof(vec2),
               "they are loaded as one row");

static inline void add_rows(particle_sums *to, wide low, wide high, wide totals) {
    low = wide_min(wide_load(&to->low), low), high = wide_max(wide_load(&to->high), high);
    totals += wide_load((char *)to + offsetof(particle_sums, island_pressure));
    memcpy(&to->low, &low, sizeof low), memcpy(&to->high, &high, sizeof high);
    memcpy((char *)to + offsetof(particle_sums, island_pressure), &totals, sizeof totals);
}

static void add_sums(particle_sums *to, const particle_sums *more) {
    add_rows(to, wide_load(&more->low), wide_load(&more->high),
             (wide){more->island_pressure, more->squared_travel, more->recent_pressure, more->count});
    to->still_time = min_of(to->still_time, more->still_time);
    to->fluids |= more->fluids;
}

// The column and the row, in the first two lanes.
static inline wide_int bin_at(wide middle) {
    wide held = wide_clamp(middle, wide_of(-1e9F), wide_of(1e9F));
    wide_int whole = __builtin_convertvector(held, wide_int);
    return whole + (__builtin_convertvector(whole, wide) > held);
}

// Bins by column and row, in scratch memory. It stays under an eighth full, so that a search seldom takes a second
// look.
typedef struct bin_table {
    uint32_t *entries, size;
} bin_table;

static uint32_t table_size_for(uint32_t bins) { return 8U << bits_for(bins); }

static bin_table empty_table(void *memory, uint32_t bins) {
    return (bin_table){memset(memory, 0, table_size_for(bins) * sizeof(uint32_t)), table_size_for(bins)};
}

// Open addressing. Returns the entry that holds the bin's index plus 1, or the empty one where it would be.
static inline uint32_t *entry_of(bin_table table, const fluid_bin *bins, int32_t column, int32_t row) {
    uint32_t mixed = (uint32_t)column * 0x9E3779B1U + (uint32_t)row * 0x85EBCA77U;
    for (uint32_t at = (uint32_t)((uint64_t)mixed * table.size >> 32);; at = (at + 1) & (table.size - 1)) {
        uint32_t entry = table.entries[at];
        if (!entry || (bins[entry - 1].column == column && bins[entry - 1].row == row)) return &table.entries[at];
    }
}

// Workers deal runs of the particles into bins of their own, which are then merged in order. The runs follow from the
// count alone, so the sums are the same on any number of threads.
enum { MOST_RUNS = 8, LEAST_RUN = 2048 };

typedef struct dealing {
    fluid_system *system;
    uint32_t runs;
    fluid_bin *bins[MOST_RUNS];
    uint32_t *entries[MOST_RUNS];
    uint32_t counts[MOST_RUNS]; // of bins; more than `bins_in_run` if that is too few
} dealing;

static range places_in(const dealing *dealing, uint32_t run) {
    uint32_t count = dealing->system->particles.count;
    return (range){count * run / dealing->runs, count * (run + 1) / dealing->runs};
}

static uint32_t deal_run(const dealing *dealing, uint32_t run) {
    const fluid_system *system = dealing->system;
    const float per_bin = 1 / (BIN_SPACINGS * system->widest_spacing), half_step = system->step->seconds / 2;
    const bin_table table = empty_table(dealing->entries[run], system->bins_in_run);
    const range places = places_in(dealing, run);
    const particle *particles = system->store->particles;
    const uint32_t *ids = system->particles.ids;
    fluid_bin *bins = dealing->bins[run];
    uint32_t count = 0, *bin_of = system->bin_of.items;
    for (uint32_t i = places.first; i < places.end; i++) {
        const particle *own = &particles[ids[i]];
        wide motion = wide_load((const char *)own + offsetof(particle, position));
        wide_int place = bin_at((motion + WIDE_SHUFFLE(motion, motion, 2, 3, 2, 3) * half_step) * per_bin);
        uint32_t *entry = entry_of(table, bins, place[0], place[1]);
        if (!*entry) {
            if (count == system->bins_in_run) return count + 1;
            bins[count] = (fluid_bin){no_particles, place[0], place[1]};
            *entry = ++count;
        }
        particle_sums *sums = &bins[bin_of[i] = *entry - 1].sums;
        add_rows(sums, motion, motion,
                 (wide){own->island_pressure, dot(own->travel, own->travel), own->recent_pressure, 1});
        sums->still_time = min_of(sums->still_time, own->still_time);
        sums->fluids |= 1U << (own->fluid - 1);
    }
    return count;
}

static void deal_runs(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    dealing *dealing = context;
    for (uint32_t run = first; run < end; run++) dealing->counts[run] = deal_run(dealing, run);
}

static void renumber_runs(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const dealing *dealing = context;
    uint32_t *bin_of = dealing->system->bin_of.items;
    for (uint32_t run = first; run < end; run++) {
        const range places = places_in(dealing, run);
        for (uint32_t i = places.first; run && i < places.end; i++) bin_of[i] = dealing->bins[run][bin_of[i]].island;
    }
}

// The runs' tables come first, since the merged one takes their place.
static size_t lay_out(dealing *dealing, void *memory) {
    const uint32_t room = dealing->system->bins_in_run;
    arena arena = {memory, 0};
    for (uint32_t run = 0; run < dealing->runs; run++)
        dealing->entries[run] = arena_take(&arena, table_size_for(room) * sizeof(uint32_t));
    for (uint32_t run = 0; run < dealing->runs; run++)
        dealing->bins[run] = arena_take(&arena, room * sizeof(fluid_bin));
    return arena.used;
}

// It borrows the memory of the neighbours. Returns how many bins the runs have in all, or 0 if there is no memory.
static uint32_t deal_particles(dealing *dealing) {
    fluid_system *system = dealing->system;
    heap *heap = &system->world->heap;
    if (!ARRAY_RESERVE(heap, system->bin_of, system->particles.count)) return 0;
    for (;; system->bins_in_run = 2 * system->bins_in_run + 16) {
        if (!ARRAY_RESERVE(heap, system->neighbors.bytes, lay_out(dealing, NULL))) return 0;
        lay_out(dealing, system->neighbors.bytes.items);
        sk_parallel_for(system->step->workers, dealing->runs, 1, deal_runs, dealing);
        uint32_t total = 0, most = 0;
        for (uint32_t run = 0; run < dealing->runs; run++)
            total += dealing->counts[run], most = dealing->counts[run] > most ? dealing->counts[run] : most;
        if (most > system->bins_in_run) continue;
        system->bins_in_run = most + most / 4 + 4;
        return total;
    }
}

static bool merge_runs(dealing *dealing, bin_table table) {
    fluid_system *system = dealing->system;
    system->bins.count = 0;
    for (uint32_t run = 0; run < dealing->runs; run++) {
        for (fluid_bin *own = dealing->bins[run]; own < dealing->bins[run] + dealing->counts[run]; own++) {
            uint32_t *entry = entry_of(table, system->bins.items, own->column, own->row);
            own->island = *entry ? *entry - 1 : system->bins.count;
            if (*entry)
                add_sums(&system->bins.items[own->island].sums, &own->sums);
            else if (!ARRAY_PUSH(&system->world->heap, system->bins, *own))
                return false;
            *entry = own->island + 1;
        }
    }
    sk_parallel_for(system->step->workers, dealing->runs, 1, renumber_runs, dealing);
    return true;
}

static uint32_t find_root(fluid_bin *bins, uint32_t index) {
    while (bins[index].island != index) index = bins[index].island = bins[bins[index].island].island;
    return index;
}

static float shear_between(const particle_sums *a, const particle_sums *b) {
    bounds both = bounds_join((bounds){a->low.velocity, a->high.velocity}, (bounds){b->low.velocity, b->high.velocity});
    return max_of(both.high.x - both.low.x, both.high.y - both.low.y);
}

static void join_bins(fluid_system *system, bin_table table) {
    static const int32_t onward[4][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    fluid_bin *bins = system->bins.items;
    for (uint32_t i = 0; i < system->bins.count; i++) {
        bins[i].shear = shear_between(&bins[i].sums, &bins[i].sums);
        for (int k = 0; k < 4; k++) {
            uint32_t entry = *entry_of(table, bins, bins[i].column + onward[k][0], bins[i].row + onward[k][1]);
            if (!entry) continue;
            bins[i].shear = max_of(bins[i].shear, shear_between(&bins[i].sums, &bins[entry - 1].sums));
            uint32_t a = find_root(bins, i), b = find_root(bins, entry - 1);
            bins[a < b ? b : a].island = a < b ? a : b;
        }
    }
}

static bounds reach_of(const fluid_system *system, const particle_sums *sums) {
    bounds start = {sums->low.position, sums->high.position};
    float seconds = system->step->seconds;
    bounds end = {add(start.low, scale(sums->low.velocity, seconds)),
                  add(start.high, scale(sums->high.velocity, seconds))};
    return bounds_grow(bounds_join(start, end),
                       FELT_RADII * KERNEL_RADIUS * system->widest_spacing + rounding_at(start.low));
}

bool sk_find_fluid_islands(fluid_system *system) {
    dealing dealing = {system, 1};
    while (dealing.runs < MOST_RUNS && system->particles.count >= 2 * LEAST_RUN * dealing.runs) dealing.runs *= 2;
    uint32_t dealt = deal_particles(&dealing);
    if (!dealt) return false;
    const bin_table table = empty_table(dealing.entries[0], dealt);
    if (!merge_runs(&dealing, table)) return false;
    join_bins(system, table);
    system->islands.count = 0;
    // Each bin points at a lower one, which already has its island's number.
    for (uint32_t i = 0; i < system->bins.count; i++) {
        fluid_bin *bin = &system->bins.items[i];
        bool is_root = bin->island == i;
        if (is_root && !ARRAY_PUSH(&system->world->heap, system->islands, (fluid_island){.sums = no_particles}))
            return false;
        bin->island = is_root ? system->islands.count - 1 : system->bins.items[bin->island].island;
        bin->reach = reach_of(system, &bin->sums);
        fluid_island *island = &system->islands.items[bin->island];
        add_sums(&island->sums, &bin->sums);
        island->shear = max_of(island->shear, bin->shear);
        island->bin_count++;
    }
    return true;
}
