// The fluids' part of the step: weakly compressible smoothed particle hydrodynamics (SPH), in explicit substeps that
// alternate with the solver's. See "Fluids" in docs/architecture.md. Everything here is derived.
//
// The awake particles are surveyed into islands, and copied into sorted *points*. A point's numbers have no dimension:
// lengths are in its island's kernel radii from its island's origin, times in substeps, and densities in that of its
// island's lightest fluid. No record changes until sk_finish_fluids, so a step that is refused has moved no particle.
#ifndef SKUA_STEP_FLUIDS_FLUIDS_H
#define SKUA_STEP_FLUIDS_FLUIDS_H

#include "step/solver/plan.h"
#include "world/fluid.h"

#include <stdatomic.h>

struct stepper;

enum {
    BIN_SPACINGS = 8, // the side of a bin, in the world's widest spacing
    GROUP_BLOCKS = 8, // a block is one vector of points
    NO_PARTICLE = INT32_MAX
};

// s for which an island must have been still: longer than bodies, since a slow wave pauses at each end of its swing.
#define FLUID_TIME_TO_SLEEP 1.0F

// The pressure is the elastic one less this share of its own recent average, which damps sound as in a standard linear
// solid.
#define RELAXED_SHARE 0.2F

// Kernel radii over which surface tension acts. Over one, the surface sets into a crust and a drop never gets round.
#define COHESION_RANGE 2.0F

typedef struct point_motion {
    vec2 position, velocity;
} point_motion;

// Sums over a bin or an island, as the step starts. Each of its three rows is summed as one vector.
typedef struct particle_sums {
    point_motion low, high;
    float island_pressure, squared_travel, recent_pressure, count;
    float still_time; // the least
    uint32_t fluids;  // bit id - 1 for each
} particle_sums;

// A square of a coarse grid that holds particles. Bins that touch are one island.
typedef struct fluid_bin {
    _Alignas(16) particle_sums sums; // so that no row straddles a cache line
    int32_t column, row;
    uint32_t island; // while islands are being found, a lower bin of the same one
    uint32_t sleeping_bin;
    bounds reach; // of what its particles may feel in this step
    float shear;  // as an island's
} fluid_bin;

typedef struct fluid_island {
    // These two rows are gathered.
    vec2 origin;
    float radius, pressure_unit; // m and N/m: its units
    vec2 corner;                 // where its rows and columns start in this leg
    uint32_t first_row, rows;

    particle_sums sums;
    uint32_t bin_count;
    uint32_t fluid;             // its only one, or 0
    float density, speed_unit;  // kg/m² and m/s: its other units
    float heaviest;             // kg/m²
    float finest_spacing;       // m
    float shear;                // m/s: the widest spread of velocities in any two bins that touch
    float sound_speed;          // m/s in its lightest fluid
    float pressure, still_time; // its particles' next `island_pressure` and `still_time`
    float most_squared_travel;  // m², of any particle, for it to sleep
    vec2 gravity;               // this and the rest have no dimension
    float stiffness;
    float recency;                    // the weight of a substep in the recent pressure
    float viscosity, least_viscosity; // of its only fluid, and the artificial one
    float skin;                       // that keeps points off walls
    bool plain;                       // one liquid without surface tension, which has quicker kernels
    bool viscous, cohesive, granular; // some fluid is
    bool restless;                    // it cannot sleep
    uint32_t first_sleeping_bin;
} fluid_island;

// This and the next are each one row that kernels gather, as a point_motion is.
typedef struct point_pressure {
    vec2 position;
    float pressure;
    float size; // its kernel's radius
} point_pressure;

typedef struct point_history {
    vec2 stress;           // until the first leg starts, the density
    float recent_pressure; // between legs
    uint32_t particle;     // its place among the awake ones, or NO_PARTICLE in a block's spare lanes
} point_history;

typedef struct point_traits { // only in islands that are not plain
    float size, density;
    float viscosity; // dynamic
    uint32_t fluid;
} point_traits;

typedef ARRAY(point_motion) point_rows; // or any of the others

// Points are sorted into rows one kernel radius high, and by column within each. A row starts a new block.
typedef struct point_row {
    uint32_t number, island;
    uint32_t first_key;
    range points;
} point_row;

// Some blocks of one row: the unit of work.
typedef struct point_group {
    uint32_t row;
    range blocks;
    uint32_t first_wall;
} point_group;

typedef struct point_block {
    range neighbors; // vectors of them
    uint32_t shore;  // or 0: see kernels.h
    bool near_mover;
    bool feels_walls, meets_mover; // in this substep
} point_block;

typedef struct weighted_mean {
    float weight;
    vec2 place, normal; // each times the weight
} weighted_mean;

// What lifts a body that lies on the ground under liquid, as the step starts: see seepage.wide.c.
typedef struct seepage {
    weighted_mean ends[2], sides[2]; // of its underside, and of all that is wet: left and right
    vec2 wall;                       // the normal of one that it lies against, or zero
    bool lies, on_ground;            // on anything; and so, through any bodies under it, on what fluid does not move
    float density;                   // of the liquid, or 0 if none seeps
    float lift;                      // N
    uint32_t ground;                 // the mover that it lies on, or 0
} seepage;

// An awake body that particles may meet. The solver moves a *wet* one, which is dynamic and near real fluid, between
// the fluid's substeps. The others keep their velocities.
typedef struct fluid_mover {
    uint32_t body;
    bool wet;
    float size;       // m from its centre to its farthest surface
    pose start;       // of its origin, as the step began
    vec2 remainder;   // of that position
    pose now, before; // its centre's travel and its turn since then: after the last substep, and the one before
    vec2 velocity;
    float spin;
    float allowance, room; // m that its walls were listed for, and what is left of that
    float mobility;        // the sum, over the particles that touch it, of their mass over its own at that place
    float yield;           // the share of the fluid's impulses that it takes: 1 unless it is very light
    vec2 impulse;          // from this substep
    float angular_impulse;
    vec2 sand_impulse; // from all substeps so far
    seepage seepage;
} fluid_mover;

typedef struct mover_part {
    uint32_t part, mover;
} mover_part;

typedef struct island_link {
    uint32_t island, body;
} island_link;

// Memory that workers share out while they list. It is grown, and the listing repeated, if `used` passes its capacity.
typedef struct shared_list {
    ARRAY(char) bytes;
    atomic_uint used; // items
} shared_list;

// The particles of one store.
typedef struct fluid_system {
    struct stepper *step;
    skua_world *world, *store;
    const struct fluid_kernels *kernels;
    bool active; // it has awake particles in this step
    id_list particles;
    float widest_spacing;

    ARRAY(uint32_t) bin_of; // by place among the awake particles
    uint32_t bins_in_run;   // that islands.c makes room for
    ARRAY(fluid_bin) bins;
    ARRAY(fluid_island) islands;
    forest bin_tree;

    id_set mover_bodies;
    ARRAY(fluid_mover) movers; // from 1
    ARRAY(mover_part) mover_parts;
    ARRAY(island_link) links;
    forest mover_tree;
    bool has_wet_movers;

    uint32_t substeps, legs; // a leg is the substeps that share one list of neighbours
    uint32_t substeps_done, legs_done;
    range leg;
    float substep; // s
    bool has_fields, has_traits;
    uint32_t row_count, column_count, column_bits;
    float friction_sines[SKUA_MAX_FLUIDS + 1], friction_tangents[SKUA_MAX_FLUIDS + 1]; // by fluid

    point_rows motions, pressures, histories, traits;
    point_rows works;          // a block_work for each block
    ARRAY(float) rooms;        // that each may still move before the walls near it must be listed again
    uint32_t *columns, *spots; // see neighbors.wide.c; they borrow the pressures' memory until the first pass
    ARRAY(vec2) accelerations; // from generators
    const uint64_t *keys;      // sorted
    ARRAY(point_row) rows;
    ARRAY(point_group) groups;
    ARRAY(point_block) blocks; // block 0 is far from everything, and fills out the lists of neighbours

    shared_list neighbors, walls, wall_pairs, shores;
    range neighbor_pages[SKUA_MAX_THREADS];
    atomic_bool some_strayed; // a point or a mover has used up its room
} fluid_system;

typedef struct fluid_memory {
    fluid_system real, decoration;
    ARRAY(uint32_t) wet_bodies; // as the plan knows them
} fluid_memory;

// The vector code, at the world's number of lanes.
typedef struct fluid_kernels {
    parallel_task *load_points, *make_keys; // these count vectors of points, and the rest groups
    parallel_task *store_points, *start_leg, *list_neighbors, *list_walls, *meet_walls, *find_pressures, *move_points;
    void (*sum_mobilities)(fluid_system *system);
    void (*sum_impulses)(fluid_system *system);
    void (*find_seepage)(fluid_system *system);
    void (*apply_seepage)(fluid_system *system);
} fluid_kernels;

extern const fluid_kernels sk_fluid_kernels_4, sk_fluid_kernels_8;

// Each of the step's systems that has awake particles.
// NOLINTBEGIN(bugprone-macro-parentheses): `system` is being declared
#define FOR_SYSTEMS(system, step)                                                                                      \
    for (fluid_system *system = &(step)->fluids->real; system;                                                         \
         system = system == &(step)->fluids->real ? &(step)->fluids->decoration : NULL)                                \
        if (system->active)
// NOLINTEND(bugprone-macro-parentheses)

static inline fluid_island *island_of_group(const fluid_system *system, const point_group *group) {
    return &system->islands.items[system->rows.items[group->row].island];
}

static inline fluid_island *island_of_particle(const fluid_system *system, uint32_t place) {
    return &system->islands.items[system->bins.items[system->bin_of.items[place]].island];
}

static inline particle *particle_at(const fluid_system *system, uint32_t place) {
    return &system->store->particles[system->particles.ids[place]];
}

static inline point_motion *point_motions(const fluid_system *system) { return system->motions.items; }
static inline point_pressure *point_pressures(const fluid_system *system) { return (void *)system->pressures.items; }
static inline point_history *point_histories(const fluid_system *system) { return (void *)system->histories.items; }
static inline point_traits *points_traits(const fluid_system *system) { return (void *)system->traits.items; }

static inline uint32_t fluid_of_point(const fluid_system *system, const fluid_island *island, uint32_t point) {
    return island->fluid ? island->fluid : points_traits(system)[point].fluid;
}

// Returns the first of `count` items, which are there only if shared_list_holds says so.
static inline uint32_t take_shared(shared_list *list, uint32_t count) {
    return atomic_fetch_add_explicit(&list->used, count, memory_order_relaxed);
}
static inline bool shared_list_holds(const shared_list *list, uint32_t end, size_t item_size) {
    return (uint64_t)end * item_size <= list->bytes.capacity;
}

// The stages, in order. (fluids.c)

// Finds the islands and the bodies near them, and wakes the fluid that either comes near. It may be repeated.
skua_result sk_survey_fluids(struct stepper *step);

// Wakes the bodies that awake fluid comes near. False if there are none.
bool sk_wake_wet_bodies(struct stepper *step);

// Chooses the substeps, and takes through them every particle that pushes no body.
skua_result sk_start_fluids(struct stepper *step);

// For the solver, before each substep of the wet bodies. It has brought their movers up to date, and then applies
// their impulses. False if there is no memory.
bool sk_fluid_substep(fluid_system *system);

// Keeps the particles out of where the bodies ended, and stores them. It is whole even if it returns an error.
skua_result sk_finish_fluids(struct stepper *step);

// Keeps awake the islands of bodies and of fluid that touch a restless one, and puts the other fluid to sleep.
// Unless `bodies_may_sleep`, all bodies are restless.
void sk_sleep_fluids(struct stepper *step, bool bodies_may_sleep);

// Removes what has drained or expired, and pours.
void sk_run_taps(struct stepper *step);

void sk_fluid_memory_free(heap *heap, fluid_memory *memory);

// Their parts. Those that return a bool return false if there is no memory.

bool sk_find_fluid_islands(fluid_system *system); // islands.c
void sk_set_fluid_pace(fluid_system *system);     // pace.c
bool sk_find_movers(fluid_system *system);        // movers.c
bool sk_index_movers(fluid_system *system);
fluid_mover *sk_mover_of(const fluid_system *system, uint32_t body_id); // or NULL
void sk_move_mover(fluid_system *system, fluid_mover *mover, vec2 travel, vec2 turn);
pose sk_mover_pose(const fluid_system *system, const fluid_mover *mover, pose progress);
bool sk_sort_points(fluid_system *system);                                   // sort.c
void sk_sample_fields(const fluid_system *system, const point_group *group); // fields.c
skua_result sk_check_fields(fluid_system *system);
skua_result sk_prepare_taps(struct stepper *step); // taps.c
bool sk_prepare_fluid_sleep(fluid_system *system); // sleep.c
bool sk_is_nearly_still(const fluid_system *system, const fluid_island *island);

// Runs a task whose context is the system, over the vectors that hold `count` points, or over the groups.
void sk_for_points(fluid_system *system, uint32_t count, parallel_task *task);
void sk_for_groups(fluid_system *system, parallel_task *task);

#endif
