// Restitution. Before each substep's push, every bouncy point that will hit in it is resolved at its own time, in
// rounds.
//
// A round takes the points that are the first to hit each of their bodies, stops them together, and then drives them
// apart. Elastic contacts that are not closing take no part, so an impact is passed along a row from round to round
// (Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on simultaneous impact", 2012). A round looks only at the
// contacts of the bodies that the last one changed, so its work does not depend on the size of their island.
//
// It happens on a copy of the velocities that lacks the warm start, and no impact is ever warm-started. A body whose
// velocity changes some time into the substep gets a lag: the shift that makes up for its moving at the new one
// throughout.
#ifndef SKUA_STEP_SOLVER_BOUNCES_H
#define SKUA_STEP_SOLVER_BOUNCES_H

#include "step/solver/bodies.h"
#include "step/solver/contact_block.h"

// For each block of contacts. It means something only while the block `hits`.
typedef struct hit_block {
    wide_mask hit[2];
    wide closing[2], gap[2], when[2];
    wide rebound[2];  // m/s
    wide impulse[3];  // at the two points, and along the tangent
    uint32_t waiting; // a bit for each lane that hits, in this round or a later one
    bool crowded;     // some lane's body has another hit in this round
    bool settled;     // the last iteration changed nothing
} hit_block;

typedef struct slot_clock {
    float last, next;   // s into the substep: its last impact, and this round's
    uint32_t first_end; // of its contacts, in `next_ends`
    uint16_t rounds;    // in which it has been struck in this substep
    uint16_t hits;      // in this round
} slot_clock;

typedef struct bounces {
    slot_velocity *velocities;
    slot_shift *lags;
    slot_clock *clocks;
    hit_block *hits;
    uint32_t *next_ends; // an end is (its block × LANES + its lane) × 2 + its side + 1
    uint32_t *blocks;    // those that hit in this round
    uint32_t *struck;    // the slots that have been, in this substep
    uint64_t *due;       // a bit for each block that the next round must look at
    float *cluster_times;
    uint32_t block_count, struck_count;
    bool linked;
} bounces;

void WIDE(lay_out_bounces)(solver *solver, arena *arena);

// Leaves the solver's `lags` NULL if nothing bounced.
void WIDE(resolve_bounces)(solver *solver);

// Finds the impulses of the round's hits outside clusters, and applies them to the copy of the velocities.
void WIDE(stop_and_part)(const solver *solver);

#endif
