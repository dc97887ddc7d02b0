// The solver's working copy of each body, which is its slot: what Box2D calls the body state. Derived, for one batch.
#ifndef SKUA_STEP_SOLVER_SLOTS_H
#define SKUA_STEP_SOLVER_SLOTS_H

#include "math/gather.h"

// Three arrays, so that a pass loads only the 16 bytes that it needs.
typedef struct slot_velocity {
    vec2 linear;
    float spin, inverse_mass;
} slot_velocity;

typedef struct slot_shift { // its displacement in the last substep: m and rad
    vec2 linear;
    float turn, spare;
} slot_shift;

typedef struct slot_frame {
    vec2 center; // of mass, from its origin, along the world's axes
    float inverse_inertia;
    float gravity_scale; // zero unless it is in flight, since otherwise something bears its weight
} slot_frame;

typedef struct wide_slot_velocity {
    wide2 linear;
    wide spin, inverse_mass;
} wide_slot_velocity;
KERNEL wide_slot_velocity load_slot_velocity(const slot_velocity *velocities, const uint32_t *ids) {
    return GATHER(wide_slot_velocity, velocities, ids, linear.x, linear.y, spin, inverse_mass);
}
KERNEL void store_slot_velocity(slot_velocity *velocities, const uint32_t *ids, wide_slot_velocity value) {
    SCATTER(value, velocities, ids, linear.x, linear.y, spin, inverse_mass);
}

typedef struct wide_slot_shift {
    wide2 linear;
    wide turn, spare;
} wide_slot_shift;
KERNEL wide_slot_shift load_slot_shift(const slot_shift *shifts, const uint32_t *ids) {
    return GATHER(wide_slot_shift, shifts, ids, linear.x, linear.y, turn, spare);
}
KERNEL void store_slot_shift(slot_shift *shifts, const uint32_t *ids, wide_slot_shift value) {
    SCATTER(value, shifts, ids, linear.x, linear.y, turn, spare);
}

typedef struct wide_slot_frame {
    wide2 center;
    wide inverse_inertia, gravity_scale;
} wide_slot_frame;
KERNEL wide_slot_frame load_slot_frame(const slot_frame *frames, const uint32_t *ids) {
    return GATHER(wide_slot_frame, frames, ids, center.x, center.y, inverse_inertia, gravity_scale);
}
KERNEL void store_slot_frame(slot_frame *frames, const uint32_t *ids, wide_slot_frame value) {
    SCATTER(value, frames, ids, center.x, center.y, inverse_inertia, gravity_scale);
}

#endif
