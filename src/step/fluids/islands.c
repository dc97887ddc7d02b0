// Finds the islands of fluid: deals the awake particles into the bins of a coarse grid, and joins the bins that touch.
// A particle is dealt by where it will be in the middle of the step, so islands cannot meet within it unless they close
// by a dozen spacings.
#include "base/sort.h"
#include "math/wide.h"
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

// Open addressing. Returns the entry that holds the bin's index plus 1, or the empty one where it would be.
static inline uint32_t *entry_of(const fluid_system *system, int32_t column, int32_t row) {
    uint32_t *table = system->bin_table.items, mask = system->bin_table.count - 1;
    uint32_t mixed = (uint32_t)column * 0x9E3779B1U + (uint32_t)row * 0x85EBCA77U;
    for (uint32_t at = (uint32_t)((uint64_t)mixed * (mask + 1) >> 32);; at = (at + 1) & mask) {
        if (!table[at]) return &table[at];
        const fluid_bin *bin = &system->bins.items[table[at] - 1];
        if (bin->column == column && bin->row == row) return &table[at];
    }
}

// The table stays under an eighth full, so that a search seldom takes a second look.
static bool make_table(fluid_system *system, uint32_t bins) {
    uint32_t size = 16U << bits_for(bins);
    system->bin_table.count = 0;
    if (!ARRAY_RESERVE(&system->world->heap, system->bin_table, size)) return false;
    system->bin_table.count = size;
    memset(system->bin_table.items, 0, size * sizeof(uint32_t));
    for (uint32_t i = 0; i < system->bins.count; i++)
        *entry_of(system, system->bins.items[i].column, system->bins.items[i].row) = i + 1;
    return true;
}

static uint32_t add_bin(fluid_system *system, int32_t column, int32_t row) {
    uint32_t index = system->bins.count;
    if ((8 * index > system->bin_table.count && !make_table(system, index)) ||
        !ARRAY_PUSH(&system->world->heap, system->bins, (fluid_bin){column, row, index, .sums = no_particles}))
        return 0;
    return *entry_of(system, column, row) = index + 1;
}

static bool deal_particles(fluid_system *system) {
    uint32_t bins_before = system->bins.count;
    system->bins.count = 0;
    if (!make_table(system, bins_before) ||
        !ARRAY_RESERVE(&system->world->heap, system->bin_of, system->particles.count))
        return false;
    const float per_bin = 1 / (BIN_SPACINGS * system->widest_spacing), half_step = system->step->seconds / 2;
    for (uint32_t i = 0; i < system->particles.count; i++) {
        const particle *own = particle_at(system, i);
        wide motion = wide_load((const char *)own + offsetof(particle, position));
        wide_int place = bin_at((motion + WIDE_SHUFFLE(motion, motion, 2, 3, 2, 3) * half_step) * per_bin);
        int32_t column = place[0], row = place[1];
        uint32_t entry = *entry_of(system, column, row);
        if (!entry && !(entry = add_bin(system, column, row))) return false;
        system->bin_of.items[i] = entry - 1;
        particle_sums *sums = &system->bins.items[entry - 1].sums;
        add_rows(sums, motion, motion,
                 (wide){own->island_pressure, dot(own->travel, own->travel), own->recent_pressure, 1});
        sums->still_time = min_of(sums->still_time, own->still_time);
        sums->fluids |= 1U << (own->fluid - 1);
    }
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

static void join_bins(fluid_system *system) {
    static const int32_t onward[4][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    fluid_bin *bins = system->bins.items;
    for (uint32_t i = 0; i < system->bins.count; i++) {
        bins[i].shear = shear_between(&bins[i].sums, &bins[i].sums);
        for (int k = 0; k < 4; k++) {
            uint32_t entry = *entry_of(system, bins[i].column + onward[k][0], bins[i].row + onward[k][1]);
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
    if (!deal_particles(system)) return false;
    join_bins(system);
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
