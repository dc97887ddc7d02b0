// What the rest of the engine asks of fluids' records.
//
// Particles and sleeping bins live in a *store*: the world itself, or for decoration a second world that holds nothing
// else, and is never hashed, saved or rolled back. Fluids and taps are always the world's.
#ifndef SKUA_WORLD_FLUID_H
#define SKUA_WORLD_FLUID_H

#include "world/extras.h"
#include "world/objects.h"

#include <skua/query.h>

// The smoothing kernel's radius, in spacings. About 14 neighbours lie within it.
#define KERNEL_RADIUS 2.25F

// The spacings that sound may cross in a substep, an eighth short of where explicit integration becomes unstable.
#define COURANT_NUMBER 1.75F

// Stiffness is set so that the mean pressure compresses a fluid by this much.
#define AIMED_COMPRESSION 0.016F

// Explicit viscosity and surface tension are stable while ν·dt / s² and σ·dt² / (ρ·s³) are below these.
#define MOST_VISCOUS_NUMBER 0.1F
#define MOST_CAPILLARY_NUMBER 0.05F

enum {
    MOST_FLUID_SUBSTEPS = 128, // in a step of 1 / hz
    MOST_POURED = 100000,      // by one emitter in a step
};

#define LEAST_SPACING(world) in_units(world, 0.002F)
#define MOST_SPACING(world) min_of(in_units(world, 100), SKUA_MAX_COORDINATE / 100)
#define MOST_SPACING_RATIO 3.0F  // a coarse particle among fine ones then has 55 neighbours
#define MOST_DENSITY_RATIO 50.0F // the substeps grow with its square root
#define MOST_PRESSURE 1e30F

static inline bool has_fluids(const skua_world *world) {
    return sk_has_extras && world->globals.pools[TABLE_FLUIDS].living;
}

static inline bool is_decoration(const fluid *fluid) { return fluid->slot.flags & FLUID_DECORATION; }

// kg
static inline float particle_mass(const fluid *fluid) { return fluid->density * fluid->spacing * fluid->spacing; }

// What stays stable in the most substeps that a world of this rate takes.
static inline float most_viscosity(const fluid *fluid, float hz) {
    return MOST_VISCOUS_NUMBER * fluid->spacing * (fluid->spacing * hz * MOST_FLUID_SUBSTEPS);
}
static inline float most_surface_tension(const fluid *fluid, float hz) {
    float speed = fluid->spacing * hz * MOST_FLUID_SUBSTEPS;
    return MOST_CAPILLARY_NUMBER * fluid->density * fluid->spacing * speed * speed;
}

static inline float particle_age(const skua_world *world, const skua_world *store, const particle *particle) {
    return (float)((uint32_t)store->globals.step_count - particle->birth) / world->globals.hz;
}

static inline void place_particle(particle *particle, skua_precise_vec2 position) {
    particle->position = storable_vector((vec2){(float)position.x, (float)position.y}, SKUA_MAX_COORDINATE);
    vec2 left_over = {(float)(position.x - particle->position.x), (float)(position.y - particle->position.y)};
    particle->remainder = storable_vector(left_over, MOST_REMAINDER);
}

// Whether a generator's `ignore` leaves the fluid alone.
static inline bool is_ignored(const fluid *fluid, uint32_t ignore) {
    return !((fluid->filter.category ? fluid->filter.category : 1) & ~ignore);
}

// The others need a body's shape, heading or anchor.
static inline bool acts_on_fluids(const generator *generator) {
    uint32_t type = generator->type;
    return !generator->body && !(generator->slot.flags & GENERATOR_PAUSED) &&
           (type <= SKUA_GENERATOR_WIND || type == SKUA_GENERATOR_ATTRACTOR || type == SKUA_GENERATOR_CUSTOM);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `id` is being declared
#define FOR_LIVING(id, world, table)                                                                                   \
    for (uint32_t id = 1; id < table_end(world, table); id++)                                                          \
        if (*(const uint32_t *)record_at(world, table, id) & ALIVE)
// NOLINTEND(bugprone-macro-parentheses)

// Returns the id, or 0 once it has recorded a refusal.
uint32_t sk_resolve_fluid(skua_world *world, skua_fluid handle);

// Whether a fluid's numbers can be stepped beside another's.
bool sk_fluids_can_mix(const fluid *one, const fluid *other);

// Stores. (particles.c)

// The store of decoration, rid of what belongs to no fluid any more. NULL if there has never been any.
skua_world *sk_decoration(skua_world *world);

// The store that holds a fluid's particles. It may be NULL, as above.
static inline skua_world *store_of(skua_world *world, uint32_t fluid_id) {
    return is_decoration(&world->fluids[fluid_id]) ? sk_decoration(world) : world;
}

// Decoration has been through this step already, and a rollback is repeating it.
static inline bool decoration_is_ahead(const skua_world *world) {
    return world->globals.step_count < world->decoration_step;
}

// Called when decoration is read. A game that shows an earlier step has gone back for good, so decoration goes on.
static inline void show_decoration(skua_world *world) {
    if (decoration_is_ahead(world)) world->decoration_step = world->globals.step_count;
}

// Makes room for `count` more particles, and returns the store; or NULL once it has recorded a refusal.
skua_world *sk_reserve_particles(skua_world *world, bool decoration, uint64_t count);

// Adds a reserved particle, awake and new, and returns it.
particle *sk_add_particle(skua_world *store, uint32_t fluid_id, skua_precise_vec2 position, vec2 velocity,
                          uint32_t tag);

// Wakes its island first.
void sk_remove_particle(skua_world *store, uint32_t id);

// None of these allocates. They wake whole islands: that of a bin, of a particle, and those that feel a box.
void sk_wake_bin(skua_world *store, uint32_t bin_id);
void sk_wake_particle(skua_world *store, uint32_t id);
bool sk_wake_bins_within(skua_world *store, bounds box);

// The same in both of the world's stores.
void sk_wake_fluids_within(skua_world *world, bounds box);

// Regions and selections. (selection.c)

// False once it has recorded a refusal. `box` holds the region, or is EVERYWHERE if it is empty and need not be given.
bool sk_check_region(skua_world *world, const skua_region *region, bool needed, bounds *box);
bool sk_region_holds(const skua_region *region, vec2 point);

// Goes through the particles of a store that are in a box, in a repeatable order. An awake one may be removed.
typedef struct particle_search {
    skua_world *store;
    bounds box;
    id_list awake;
    uint32_t place, bin, sleeper;
} particle_search;

// `store` may be NULL.
particle_search sk_search_particles(skua_world *store, bounds box);

// Returns 0 when there are no more.
uint32_t sk_next_particle(particle_search *search);

// The same, but it gives every awake particle, and every sleeper whose bin meets the box.
uint32_t sk_next_candidate(particle_search *search);

// Taps. (taps.c)

// Removes the taps of a body or of a fluid; the other is 0.
void sk_remove_taps(skua_world *world, uint32_t body_id, uint32_t fluid_id);

// A box of the world that holds a drain's region.
bounds sk_drain_bounds(const skua_world *world, const tap *drain);

static inline uint32_t stream_columns(const tap *emitter, const fluid *fluid) {
    return (uint32_t)clamp(emitter->width / fluid->spacing + 0.5F, 1, MOST_POURED + 1);
}

// Pushes the particles in range of an explosion that has been checked.
void sk_blast_particles(skua_world *world, const skua_explosion *explosion);

#endif
