// Copies the awake particles into points and back, and gives the points their keys for the sort.
#include "step/fluids/kernels.h"

// Spacings by which a new particle is shaken, so that a lattice can collapse and particles on one spot can part.
#define BIRTH_JITTER 0.01F

// Where neighbours are listed out to a whole kernel radius, rows and columns are this much coarser. The listing rounds
// positions, and one that it accepts beyond the cells that it must search would be found by wide blocks alone.
#define CELLS_PER_FULL_RADIUS 0.97F

// Stands for 0 in a particle that has just been dug out, which must not be shaken as a new one is.
#define DUG_OUT_DENSITY 0.01F

typedef struct wide_progress {
    wide2 remainder, travel;
} wide_progress;
typedef struct wide_memory {
    wide island_pressure, still_time, recent_pressure, density;
} wide_memory;
typedef struct wide_units {
    wide2 origin;
    wide radius, pressure_unit;
} wide_units;
typedef struct wide_grid {
    wide2 corner;
    wide_uint first_row, rows;
} wide_grid;

#define MOTION_ROW position.x, position.y, velocity.x, velocity.y
#define PROGRESS_ROW remainder.x, remainder.y, travel.x, travel.y
#define MEMORY_ROW island_pressure, still_time, recent_pressure, density
#define SCATTER_NAMED(...) SCATTER(__VA_ARGS__) // expands a row into its fields

KERNEL lane_index islands_of(const fluid_system *system, const lane_index *places) {
    lane_index islands = {{0}};
    if (system->islands.count > 1)
        FOR_LANES (lane) islands.at[lane] = system->bins.items[system->bin_of.items[places->at[lane]]].island;
    return islands;
}

static void shake_newcomer(const fluid_system *system, uint32_t place) {
    const particle *own = particle_at(system, place);
    const fluid_island *island = island_of_particle(system, place);
    uint32_t mixed = system->particles.ids[place] * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA77U;
    vec2 jitter = {(float)(mixed >> 16) - 32767.5F, (float)(mixed >> 4 & 0xFFFF) - 32767.5F};
    vec2 *position = &point_motions(system)[place].position;
    *position = add(*position,
                    scale(jitter, BIRTH_JITTER / 32768 * system->world->fluids[own->fluid].spacing / island->radius));
}

// Pressures stay below the stiffness, which is under 1, but a saved world or a far shorter step may say otherwise.
void WIDE(load_particles)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    const particle *particles = system->store->particles;
    const uint32_t count = system->particles.count;
    for (uint32_t block = first; block < end; block++) {
        lane_index ids = lanes_listed(system->particles.ids, block * LANES, count),
                   places = lanes_from(block * LANES, count);
        lane_index islands = islands_of(system, &places);
        wide_units units =
            GATHER(wide_units, system->islands.items, islands.at, origin.x, origin.y, radius, pressure_unit);
        wide_point own = GATHER(wide_point, particles, ids.at, MOTION_ROW);
        wide2 remainder = GATHER(wide_progress, particles, ids.at, PROGRESS_ROW).remainder;
        wide_memory memory = GATHER(wide_memory, particles, ids.at, MEMORY_ROW);
        wide per_radius = 1 / units.radius;
        store_points(system, block,
                     (wide_point){wide2_scale(wide2_add(wide2_sub(own.position, units.origin), remainder), per_radius),
                                  wide2_scale(own.velocity, system->substep * per_radius)});
        store_histories(
            system, block,
            (wide_history){{memory.density},
                           wide_min(memory.recent_pressure / units.pressure_unit, wide_of(1 / RELAXED_SHARE)),
                           (wide_uint)wide_load(places.at)});
        for (uint32_t left = wide_bits(memory.density == 0); left; left &= left - 1) {
            uint32_t place = block * LANES + (uint32_t)__builtin_ctz(left);
            if (place < count) shake_newcomer(system, place);
        }
    }
}

// Spare points go after all the rows.
void WIDE(make_keys)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    uint64_t *keys = (void *)system->neighbors.bytes.items;
    const wide shrink = wide_of(system->has_traits ? CELLS_PER_FULL_RADIUS : 1);
    const wide ahead = wide_of((float)range_size(system->leg) / 2),
               last_column = wide_of((float)(system->column_count - 1));
    for (uint32_t block = first; block < end; block++) {
        wide_uint particles = load_histories(system, block).particle;
        wide_mask spare = particles == NO_PARTICLE;
        lane_index places = lanes_in(particles & ~(wide_uint)spare), islands = islands_of(system, &places);
        wide_grid grid = GATHER(wide_grid, system->islands.items, islands.at, corner.x, corner.y, first_row, rows);
        wide_point own = load_points(system, block);
        wide2 place = wide2_scale(wide2_sub(wide2_along(own.position, own.velocity, ahead), grid.corner), shrink);
        wide last_row = __builtin_convertvector((wide_int)grid.rows - 1, wide);
        wide_int row =
            (wide_int)grid.first_row + __builtin_convertvector(wide_clamp(place.y, (wide){0}, last_row), wide_int);
        wide_int column =
            __builtin_convertvector(wide_clamp(place.x * (float)COLUMNS_PER_RADIUS, (wide){0}, last_column), wide_int);
        lane_index rows = lanes_in((wide_uint)((row & ~spare) | ((int32_t)system->row_count & spare))),
                   columns = lanes_in((wide_uint)column);
        FOR_LANES (lane)
            keys[block * LANES + lane] = ((uint64_t)rows.at[lane] << system->column_bits | columns.at[lane])
                                             << POINT_BITS |
                                         (block * LANES + lane);
    }
}

KERNEL void store_block(const fluid_system *system, const fluid_island *island, uint32_t block, const lane_index *ids) {
    particle *particles = system->store->particles;
    wide_point own = load_points(system, block), before = GATHER(wide_point, particles, ids->at, MOTION_ROW);
    // Knuth's two-sum, as in shift_motion.
    wide2 origin = wide2_of(island->origin), offset = wide2_scale(own.position, wide_of(island->radius));
    wide2 position = wide2_add(origin, offset), taken = wide2_sub(position, origin);
    wide2 remainder = storable_vectors(
        wide2_add(wide2_sub(origin, wide2_sub(position, taken)), wide2_sub(offset, taken)), MOST_REMAINDER);
    position = storable_vectors(position, SKUA_MAX_COORDINATE);
    wide2 travel = wide2_add(wide2_sub(position, before.position),
                             wide2_sub(remainder, GATHER(wide_progress, particles, ids->at, PROGRESS_ROW).remainder));
    wide_point moved = {position,
                        storable_vectors(wide2_scale(own.velocity, wide_of(island->speed_unit)), SKUA_MAX_SPEED)};
    wide_progress progress = {remainder, storable_vectors(travel, 2 * SKUA_MAX_COORDINATE)};
    wide_memory memory = {
        wide_of(island->pressure), wide_of(island->still_time),
        storable(work_of(system, block)->recent_pressure * island->pressure_unit, MOST_PRESSURE / SKUA_MAX_PARTICLES),
        storable(wide_max(work_of(system, block)->density, wide_of(DUG_OUT_DENSITY)), MOST_CROWDING)};
    SCATTER_NAMED(moved, particles, ids->at, MOTION_ROW);
    SCATTER_NAMED(progress, particles, ids->at, PROGRESS_ROW);
    SCATTER_NAMED(memory, particles, ids->at, MEMORY_ROW);
    for (uint32_t lane = LANES; island->granular && lane-- > 0;)
        particles[ids->at[lane]].stress = storable_vector(
            scale(point_histories(system)[block * LANES + lane].stress, island->pressure_unit), MOST_PRESSURE);
}

// A spare lane stands for the row's last particle, whose own lane is lower and so wins each store.
void WIDE(store_particles)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    FOR_GROUPS (group, system, first, end) {
        lane_index ids[GROUP_BLOCKS];
        for (uint32_t at = 0; at < range_size(group->blocks); at++) {
            lane_index points =
                lanes_from((group->blocks.first + at) * LANES, system->rows.items[group->row].points.end);
            FOR_LANES (lane)
                ids[at].at[lane] = system->particles.ids[point_histories(system)[points.at[lane]].particle];
            PREFETCH(system->store->particles, offsetof(particle, stress), ids[at].at, 0, LANES);
        }
        for (uint32_t at = 0; at < range_size(group->blocks); at++)
            store_block(system, island_of_group(system, group), group->blocks.first + at, &ids[at]);
    }
}
