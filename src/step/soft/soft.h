// Jellies and balloons in the step. Their links collide and are integrated as any bodies are, and each skin adds forces
// between them in every substep: see skin.h. All of this is derived.
#ifndef SKUA_STEP_SOFT_SOFT_H
#define SKUA_STEP_SOFT_SOFT_H

#include "base/workers.h"
#include "step/solver/plan.h"
#include "step/solver/slots.h"
#include "world/soft/soft.h"

#define NO_PAIR UINT32_MAX

// Notes on a contact between a skin and something that is not one.
typedef struct skin_contact {
    uint32_t next; // the index of that skin's next such pair, or NO_PAIR
    bool is_judged, intrudes;
} skin_contact;

typedef struct soft_plan {
    ARRAY(struct soft_skin) skins; // those that are awake, batch by batch
    ARRAY(struct soft_link) links;
    ARRAY(range) batches;           // of skins
    ARRAY(bool) caught;             // by soft body: it is caught in another one
    ARRAY(uint32_t) first_contacts; // by soft body
    ARRAY(skin_contact) contacts;   // by pair
} soft_plan;

// What the solver lends to the skins of one batch.
typedef struct soft_batch {
    const skua_world *world;
    struct soft_skin *skins;
    slot_velocity *velocities;
    const slot_shift *shifts;
    float substep, held_substep; // see solver.h
} soft_batch;

struct stepper;

// Before pairs are found: marks the skins that have become tangled, and those that have mended.
void sk_watch_tangles(struct stepper *step);

// Makes each awake skin one island and one mechanism, before joints and contacts are taken into account.
void sk_unite_skins(const skua_world *world, plan *plan);

// Gives the islands whose skins need more substeps than the world's batches of their own, before the others are filled.
void sk_open_fine_batches(const skua_world *world, plan *plan);

// After the batches have been made. False if there is no memory.
bool sk_plan_skins(struct stepper *step);

// Once nothing can fail: turns the contacts of skins that are caught in each other into ones that part them.
void sk_part_skins(struct stepper *step);

// Whether that is being done to the soft bodies of these two, whose links must then be let through each other.
bool sk_are_parting(const struct stepper *step, uint32_t body_a, uint32_t body_b);

// The same two for a skin and anything else. The second asks of the poses `lag` of the last move ago, and is safe on
// any worker.
void sk_expel_intruders(struct stepper *step);
bool sk_is_through_skin(const skua_world *world, piece a, piece b, float lag);

// After fluids have moved: takes particles out of skins.
void sk_drain_skins(struct stepper *step);

// The solver's passes, whose context is a soft_batch. The second follows the warm start of each later substep.
parallel_task sk_start_skins, sk_renew_skins, sk_push_skins, sk_relax_skins;

void sk_soft_plan_free(heap *heap, soft_plan *plan);

#endif
