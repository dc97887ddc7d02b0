// The safety nets for fast bodies. Each stops a body where it first meets something, and the next step's contact does
// the rest. The time that it loses is owed to it.
#ifndef SKUA_STEP_CONTINUOUS_CONTINUOUS_H
#define SKUA_STEP_CONTINUOUS_CONTINUOUS_H

#include "step/step.h"

#define MOST_TRAVEL (SKUA_MAX_SPEED * SKUA_MAX_STEP) // m and rad

// A box that holds the part all along its body's path.
bounds sk_swept_aabb(const skua_world *world, uint32_t part_id, const sweep *path);

// A box that held the part all through the last step.
bounds sk_path_aabb(const stepper *step, uint32_t id);

// If the motor of a hinge to something at rest is about to speed the body up, gives `path` the move and turn that
// would follow with nothing in the way, and returns about how many metres that adds to any corner's way. Otherwise
// returns 0.
float sk_drive_path(const stepper *step, uint32_t body_id, sweep *path);

// How far along its path a part gets before it would pass into another.
float sk_free_fraction(const skua_world *world, uint32_t wall_id, const sweep *wall_path, uint32_t part_id,
                       const sweep *path);

// A body's way through the step: straight, or in two legs if it bounced.
typedef struct flight {
    vec2 travel;
    float turn, seconds;
    vec2 bend;
    float bend_turn, bend_time;
} flight;

typedef struct stray {
    uint32_t body;
    sweep leg;      // its last
    float share;    // of the step that this took
    float fraction; // of it that is free
} stray;

// Notes a swept body's last leg if that is not the way that its contacts were predicted for. Safe on any worker.
void sk_note_stray(stepper *step, uint32_t body_id, const sweep *leg, float seconds);

// Cuts a fast body's flight short where it would pass into something that does not move, and returns the seconds that
// it loses. Safe on any worker.
float sk_stop_short(stepper *step, uint32_t body_id, flight *flight);

#endif
