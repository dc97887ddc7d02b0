// A dry run: a flight simulated in a scratch world, which holds a copy of one body and of the generators that can act
// on it. The ordinary step moves it, so there is no second integrator to keep in agreement with the first.
#ifndef SKUA_BALLISTICS_DRY_RUN_H
#define SKUA_BALLISTICS_DRY_RUN_H

#include "ballistics/launch.h"

typedef struct dry_run {
    skua_world *world, *scratch; // the real one, where refusals are recorded, and the copy
    skua_body body, copy;
    float step; // s
    int max_steps;
} dry_run;

// Checks its arguments, of which zero means the default. These three return false once they have recorded a refusal.
bool sk_dry_run_open(dry_run *dry_run, skua_world *world, skua_body body, float step, int max_steps);

// Starts the flight from the real world's present state. It may be called repeatedly.
bool sk_dry_run_launch(dry_run *dry_run, skua_launch launch);
bool sk_dry_run_step(dry_run *dry_run);

// To be called whether or not it opened.
void sk_dry_run_close(dry_run *dry_run);

static inline skua_body_state dry_run_state(const dry_run *dry_run) {
    return skua_body_get_state(dry_run->scratch, dry_run->copy);
}

#endif
