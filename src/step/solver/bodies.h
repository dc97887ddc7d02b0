// A vector of dynamic bodies while they are being solved.
#ifndef SKUA_STEP_SOLVER_BODIES_H
#define SKUA_STEP_SOLVER_BODIES_H

#include "step/solver/solver.h"

typedef struct wide_motion {
    wide2 linear;
    wide angular;
} wide_motion;

typedef struct body_block {
    wide_motion gain;            // of velocity in a substep, from forces
    wide linear_keep, spin_keep; // what damping leaves of it
    wide_motion unconstrained;   // the velocity after this substep's forces
    wide_motion travel;          // so far in this step
    wide_motion at_start;        // the velocity at the start of this substep, if generators or impacts want it
    wide_motion bend;            // its travel at its last impact
    wide bend_time;              // s into the step
    wide_mask driven;            // by a generator that is not steady
} body_block;

KERNEL lane_index members_of(const solver *solver, uint32_t vector) {
    return lanes_listed(solver->plan->members.items, solver->batch->members.first + vector * LANES,
                        solver->batch->members.end);
}

// A vector's slots are consecutive.
static const uint32_t in_order[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
#define LOAD_SLOTS(array, field, vector) GATHER((array) + (size_t)(vector)*LANES, field, in_order)
#define STORE_SLOTS(array, field, vector, ...) SCATTER((array) + (size_t)(vector)*LANES, field, in_order, __VA_ARGS__)

#endif
