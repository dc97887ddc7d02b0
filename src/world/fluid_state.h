// The records of fluids. They follow the rules at the top of state.h.
#ifndef SKUA_WORLD_FLUID_STATE_H
#define SKUA_WORLD_FLUID_STATE_H

#include "world/state.h"

#include <skua/fluid.h>

enum fluid_flag { FLUID_DECORATION = RECORD_OWN_FLAGS };

// The fluid's plain numbers, as X(name, default, least, most). `name` is the member, the field of skua_fluid_def and
// the key in scenes and saved worlds.
#define FLUID_SETTINGS(X)                                                                                              \
    X(density, SKUA_AUTO, 1e-12F, 1e12F)                                                                               \
    X(viscosity, 0, 0, SKUA_MAX_MAGNITUDE)                                                                             \
    X(surface_tension, 0, 0, SKUA_MAX_MAGNITUDE)                                                                       \
    X(angle_of_repose, 0, 0, 0.8F)                                                                                     \
    X(lifetime, 0, 0, 1e6F)

typedef struct fluid {
    slot slot;
    float spacing, density, viscosity, surface_tension, angle_of_repose, lifetime;
    collision_filter filter;
    uint32_t color;
    uint32_t name; // a blob
    uint32_t spare;
    uint64_t user_data;
} fluid;

// The most `density` that is stored: beyond what a full list of neighbours on one spot gives.
#define MOST_CROWDING 1000.0F

// Pressures and stresses are in N/m, which is what a pascal is in the plane.
typedef struct particle {
    uint32_t flags;
    uint32_t next; // in its sleeping bin, or in the free list
    uint32_t fluid, tag;
    vec2 position, velocity;
    vec2 remainder; // of the position, as in a motion
    vec2 travel;    // in the last step
    // Each particle carries what its island remembers, so that islands can be derived however they merge and split.
    float island_pressure; // the mean over the island and the last few seconds, which sets its stiffness
    union {
        float still_time; // awake: s since the island last moved
        uint32_t bin;     // asleep
    };
    float recent_pressure; // its own, over the last few steps
    float density;         // in the last substep, over that at rest; 0 until a step has moved it
    uint32_t birth;        // the low bits of the step count
    vec2 stress;           // sand's deviatoric stress: xx, and xy
} particle;

// The particles of a sleeping island that lie in one square of a coarse grid. The island is a ring of these.
typedef struct sleeping_bin {
    uint32_t flags, next;
    uint32_t first_particle;
    bounds box; // holds all that its particles feel
} sleeping_bin;

// The fluid that a store of decoration last knew under an id, or zeros. Derived.
typedef struct decoration_owner {
    uint32_t generation;
    float spacing;
} decoration_owner;

enum tap_flag { TAP_PAUSED = RECORD_OWN_FLAGS };

typedef struct tap {
    slot slot;
    uint32_t type, fluid, body, tag;
    vec2 position, velocity;
    bounds region;
    float width;
    float advance; // spacings, under 1, that the stream has come since its last row
    uint32_t count;
    uint32_t name; // a blob
    uint64_t user_data;
} tap;

#endif
