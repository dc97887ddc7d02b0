// The records of soft bodies, which are state as those of world/state.h are. Both are cold: all that moves is in their
// bodies, and the solver finds their forces afresh from those.
#ifndef SKUA_WORLD_SOFT_STATE_H
#define SKUA_WORLD_SOFT_STATE_H

#include "world/state.h"

#include <skua/soft.h>

// See step/soft/tangles.c.
enum soft_flag {
    SOFT_TANGLED =
        RECORD_OWN_FLAGS, // its skin is crossed, inside out or torn, and may pass through itself to mend that
    SOFT_KINKED = 8       // it also has a loop or a fold
};

typedef struct soft_body {
    uint32_t flags, next;
    uint32_t type;
    uint32_t hub; // a member
    uint32_t link_count;
    float area, perimeter; // at rest
    float mass;            // a skin's and its hub's, as they were made
    float displaces;       // that area over its links' own, for buoyancy
    float hertz, damping, pressure;
} soft_body;

// The hub or a link. They form a ring: the hub, and then the links in order. In a skin at rest all have the same angle.
typedef struct soft_member {
    uint32_t flags, next;
    uint32_t owner;
    uint32_t body;  // 0 once a rope's link has been destroyed
    uint32_t place; // 0 for the hub, and from 1 for the links
    float radius;
    vec2 rest;      // a skin's link's origin, in the hub's frame
    vec2 ends[2];   // in its own frame: of its edge of the outline, or of its stretch of rope
    uint64_t hinge; // a rope's: a handle, which may have gone stale, of the joint before it; for the hub, of that to b
} soft_member;

#endif
