// The bounces of small islands, each at its own time and in order.
//
// A round takes the points that hit first, stops them together while joints and dead contacts hold, and then drives
// them apart. Elastic contacts that are not closing take no part, so a blow is passed along a row from round to round
// (after Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on simultaneous impact", 2012).
//
// It all happens on a copy of the velocities, before the substep's push, so no blow is warm-started. A body whose
// velocity changes some time into the substep gets a lag: the shift that makes up for its moving at the new one
// throughout. Islands share vectors, but what is done for one is never kept for another.
#ifndef SKUA_STEP_SOLVER_IMPACTS_H
#define SKUA_STEP_SOLVER_IMPACTS_H

#include "step/solver/bodies.h"
#include "step/solver/contact_block.h"
#include "step/solver/joints/block.h"

#define NEVER 1e30F

enum { LEAST_ITERATIONS = 12 }; // and all that an island with joints gets

// At the slot of the island's root.
typedef struct island_clock {
    float now, next;           // s into the substep: its last impact, and this round's
    int32_t rounds;            // left in this step
    int32_t iterations, used;  // the most in each half of this round, and how many both have taken
    float change, last_change; // J: the sizes of the last two iterations
    bool due;                  // it has a bounce coming in this step
    bool spent;                // it has had its last round of this substep
    bool jointed;
} island_clock;

typedef struct impact_block {
    contact_block *contacts;
    contact_extras *extras;
    lane_index islands;
    wide_mask due, hit[2], acting;
    wide closing[2], gap[2], when[2];
    wide least[2], rebound[2]; // the speeds to reach in stopping, and in parting
    wide blow[3], trend[3]; // impulses at the two points and along the tangent, and the way that they have been going
    wide most[2];           // impulses
    wide_int iterations;
    wide_mask jointed;
    uint32_t used; // lanes
    bool acts;     // in this round
} impact_block;

typedef struct impacts {
    const skua_world *world;
    impact_block *blocks; // those with a lane that is due
    joint_block *joints;  // copies
    slot_velocity *velocities;
    slot_shift *lags;
    island_clock *clocks;
    uint32_t *islands, *members; // each slot's island; the slots of islands that are due
    uint32_t block_count, member_count;
} impacts;

// Finds the blows of the chosen points, and applies them to the copy of the velocities. `jointed` says whether an
// island with joints takes part.
void WIDE(stop_and_part)(const solver *solver, impacts *impacts, bool jointed);

#endif
