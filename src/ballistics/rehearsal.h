// A flight tried out in a world of its own, which holds a copy of one body and of the generators that can act on it.
// The real step flies it, so there is no second integrator to keep in agreement with the first.
#ifndef SKUA_BALLISTICS_REHEARSAL_H
#define SKUA_BALLISTICS_REHEARSAL_H

#include "ballistics/launch.h"

typedef struct rehearsal {
    skua_world *world, *stage; // the real one, where refusals are recorded, and the copy
    skua_body body, stand_in;
    float step; // s
    int max_steps;
} rehearsal;

// Checks its arguments, of which zero means the default. These three return false once they have recorded a refusal.
bool sk_rehearsal_open(rehearsal *rehearsal, skua_world *world, skua_body body, float step, int max_steps);

// Starts the flight, from the real world's present, as often as is wanted.
bool sk_rehearsal_launch(rehearsal *rehearsal, skua_launch launch);
bool sk_rehearsal_step(rehearsal *rehearsal);

// To be called whether or not it opened.
void sk_rehearsal_close(rehearsal *rehearsal);

static inline skua_body_state rehearsal_state(const rehearsal *rehearsal) {
    return skua_body_get_state(rehearsal->stage, rehearsal->stand_in);
}

#endif
