// Which generators act on which bodies in this step, arranged by the solver's vectors of bodies.
#ifndef SKUA_STEP_SOLVER_GENERATOR_PLAN_H
#define SKUA_STEP_SOLVER_GENERATOR_PLAN_H

#include "math/wide.h"
#include "step/solver/force_fields.h"
#include "step/solver/plan.h"

// The nth drag or wind of each body in a vector, copied out so that a step need not visit the generators' records.
// A lane without one is all zeros.
typedef struct drag_layer {
    float air_x[MAX_LANES], air_y[MAX_LANES], linear[MAX_LANES], quadratic[MAX_LANES];
    uint32_t shares[MAX_LANES];
    uint32_t lanes; // a bit for each that is used
} drag_layer;

typedef struct sampled_force {
    uint32_t lane, share;
} sampled_force;

typedef struct vector_forces {
    range drags, samples;
} vector_forces;

typedef struct generator_plan {
    uint64_t arrangement;          // of the batches that it was made for; regions make it good for one step only
    ARRAY(generator_share) shares; // the world's next list, without the loads
    bool shares_are_new;
    force_fields fields;
    ARRAY(drag_layer) drags;
    ARRAY(sampled_force) samples;
    ARRAY(vector_forces) vectors;
} generator_plan;

void sk_generator_plan_free(heap *heap, generator_plan *plan);

#endif
