// Particle fluids: water, oil, syrup and sand. They push bodies and are pushed by them, sleep when they are still, and
// roll back and save with the world. See docs/fluids.md.
//
// A fluid is a substance, and each particle belongs to one. Particles have no handles: calls select them by fluid,
// place and age. They are listed in a repeatable order, which stays the same until one is added or removed.
#ifndef SKUA_FLUID_H
#define SKUA_FLUID_H

#include "shape.h"

#define SKUA_MAX_FLUIDS 32
#define SKUA_MAX_PARTICLES 1000000 // in a world, and as many again of decoration

typedef struct skua_fluid_def {
    float spacing;   // m between particles at rest, from 2 mm; default SKUA_AUTO, which is 0.05 m; cannot be changed
    float density;   // default SKUA_AUTO, which is 1 kg/m², as for shapes
    float viscosity; // kinematic, in m²/s; default 0, which is water. Oil is about 0.005 and syrup 0.1
    float surface_tension; // N; a puddle stands 2·√(surface_tension / (density × gravity)) deep; default 0
    float angle_of_repose; // rad, up to 0.8: above 0 it is sand, which piles at this slope; default 0
    float lifetime;        // s after which a particle vanishes; default 0, which is never
    // It is pushed but pushes nothing, and stays out of the hash, the rollback and saved worlds. So a game's rules must
    // not read it. Cannot be changed after creation.
    bool decoration;
    skua_filter filter; // which shapes it meets, and which generators and explosions; fluids always meet each other
    uint32_t color;     // 0xRRGGBB for drawing; default SKUA_NO_COLOR
    uint64_t user_data;
    const char *name;   // UTF-8, copied; need not be unique
    bool from_defaults; // set by skua_fluid_defaults and skua_fluid_get; leave it as it is
} skua_fluid_def;

SKUA_API skua_fluid_def skua_fluid_defaults(void);

// Creates a fluid with no particles; `def` may be NULL. Refuses one whose spacing is more than 3 times another's, or
// whose density is more than 50 times, unless just one of them is decoration; and a viscosity or a surface tension that
// is too high for its spacing.
SKUA_API skua_fluid skua_fluid_create(skua_world *world, const skua_fluid_def *def);

// Its particles and its taps go with it.
SKUA_API skua_result skua_fluid_destroy(skua_world *world, skua_fluid fluid);

// Says whether the handle names a fluid. It never records an error.
SKUA_API bool skua_fluid_exists(skua_world *world, skua_fluid fluid);

// As skua_body_get and skua_body_set. A change wakes the fluid.
SKUA_API skua_fluid_def skua_fluid_get(skua_world *world, skua_fluid fluid);
SKUA_API skua_result skua_fluid_set(skua_world *world, skua_fluid fluid, const skua_fluid_def *def);

// As skua_body_get_name and skua_body_find.
SKUA_API int skua_fluid_get_name(skua_world *world, skua_fluid fluid, char *out, int capacity);
SKUA_API skua_fluid skua_fluid_find(skua_world *world, const char *name);

// Writes up to `capacity` handles, in a repeatable order, and returns how many there are.
SKUA_API int skua_world_get_fluids(skua_world *world, skua_fluid *out, int capacity);

// A box, a disc, or the inside of any outline. Give one of the three.
typedef struct skua_region {
    skua_bounds bounds;
    skua_vec2 center;
    float radius;
    const skua_vec2 *points; // in the world, in either winding
    int count;               // up to SKUA_MAX_OUTLINE_POINTS
} skua_region;

typedef struct skua_fill {
    skua_region region;
    skua_vec2 velocity;
    uint32_t tag; // of each particle
} skua_fill;

// Fills a region with as much as its area holds, less what solid shapes and other particles cover, and returns how
// many particles that made, or -1. Refuses a region that is smaller than one particle, or deeper than particles so fine
// can bear, and one that would pass SKUA_MAX_PARTICLES.
SKUA_API int skua_fluid_fill(skua_world *world, skua_fluid fluid, const skua_fill *fill);

typedef struct skua_particle {
    skua_vec2 position, velocity;
    // The game's own number. Debug drawing takes one that is not zero as a colour, 0xRRGGBB, in place of the fluid's.
    uint32_t tag;
    float age; // s, counting 1 / hz for each step
} skua_particle;

// Adds particles where they are given. A run of them on one spot is spread out round it, and one in a solid
// makes its way out.
SKUA_API skua_result skua_fluid_add(skua_world *world, skua_fluid fluid, const skua_particle *particles, int count);

// Write one fluid's first `capacity` particles, and return how many it has. `lag`, from 0 to 1, gives the positions of
// that share of the last step ago, as in skua_draw_options.
SKUA_API int skua_fluid_get_positions(skua_world *world, skua_fluid fluid, float lag, skua_vec2 *out, int capacity);
SKUA_API int skua_fluid_get_velocities(skua_world *world, skua_fluid fluid, skua_vec2 *out, int capacity);
SKUA_API int skua_fluid_get_tags(skua_world *world, skua_fluid fluid, uint32_t *out, int capacity);

// Which particles a call is about. All of it may be zero, and the pointer NULL.
typedef struct skua_selection {
    skua_fluid fluid;   // default: every fluid that is not decoration
    skua_region region; // default: everywhere
    float min_age;      // s
    bool outside;       // selects what is not in the region, such as all that has left a level
} skua_selection;

// Writes up to `capacity` of the selected particles, and returns how many there are, or -1. With a region, their order
// also changes as they sleep and wake.
SKUA_API int skua_particles_get(skua_world *world, const skua_selection *selection, skua_particle *out, int capacity);

typedef struct skua_amount {
    int count, awake_count;
    float area, mass;           // m² at rest, and kg
    skua_vec2 center, velocity; // of their centre of mass
    float speed;                // their root mean square, by mass: how rough the fluid is
    skua_bounds bounds;         // of their centres; zero if there are none
    skua_result result;
} skua_amount;

// Sums the selected particles: whether a bucket is full, or a hero is swimming.
SKUA_API skua_amount skua_particles_measure(skua_world *world, const skua_selection *selection);

// These three return how many particles were selected, or -1. Removing and stirring wake them.
SKUA_API int skua_particles_remove(skua_world *world, const skua_selection *selection);
SKUA_API int skua_particles_set_tag(skua_world *world, const skua_selection *selection, uint32_t tag);

// Takes each velocity `share` of the way, from 0 to 1, to the one given.
SKUA_API int skua_particles_stir(skua_world *world, const skua_selection *selection, skua_vec2 velocity, float share);

// A tap pours or drains in every step.
typedef enum skua_tap_type {
    // A stream of `fluid`, `width` wide, that leaves `position` at `velocity`. It waits while its mouth is choked, or
    // the world holds SKUA_MAX_PARTICLES.
    SKUA_TAP_EMITTER = 1,
    // Removes the particles in `region`: those of `fluid`, or without one all.
    SKUA_TAP_DRAIN = 2
} skua_tap_type;

// Every default is zero. Each type refuses the other's fields.
typedef struct skua_tap_def {
    skua_tap_type type;
    skua_fluid fluid;
    skua_body body; // optional: the tap is then in that body's frame, moves with it, and is destroyed with it
    skua_vec2 position, velocity;
    float width; // m; at least one particle wide
    uint32_t tag;
    skua_bounds region;
    bool paused;
    uint64_t user_data;
    const char *name; // UTF-8, copied; need not be unique
} skua_tap_def;

// Refuses an emitter with no velocity, and one that would pour more than 100,000 particles in a step.
SKUA_API skua_tap skua_tap_create(skua_world *world, const skua_tap_def *def);
SKUA_API skua_result skua_tap_destroy(skua_world *world, skua_tap tap);

// Says whether the handle names a tap. It never records an error.
SKUA_API bool skua_tap_exists(skua_world *world, skua_tap tap);

// As skua_generator_get and skua_generator_set. Refuses another type.
SKUA_API skua_tap_def skua_tap_get(skua_world *world, skua_tap tap);
SKUA_API skua_result skua_tap_set(skua_world *world, skua_tap tap, const skua_tap_def *def);

// How many particles it has poured or drained since it was created. Decoration is not counted.
SKUA_API uint32_t skua_tap_get_count(skua_world *world, skua_tap tap);

// As skua_body_get_name and skua_body_find.
SKUA_API int skua_tap_get_name(skua_world *world, skua_tap tap, char *out, int capacity);
SKUA_API skua_tap skua_tap_find(skua_world *world, const char *name);

// Writes up to `capacity` handles, in a repeatable order, and returns how many there are.
SKUA_API int skua_world_get_taps(skua_world *world, skua_tap *out, int capacity);

#endif
