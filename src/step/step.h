// The step's stages and its working memory. Everything here is derived: it is rebuilt from the state as needed, and
// kept between steps only so that a steady step allocates nothing.
#ifndef SKUA_STEP_STEP_H
#define SKUA_STEP_STEP_H

#include "step/broad_phase/sweep_and_prune.h"
#include "step/characters/characters.h"
#include "step/clusters/clusters.h"
#include "step/continuous/time_of_impact.h"
#include "step/events/events.h"
#include "step/fluids/fluids.h"
#include "step/soft/soft.h"
#include "step/solver/generator_plan.h"
#include "world/material.h"
#include "world/objects.h"

#include <skua/joint.h>
#include <stdatomic.h>

#define TIME_TO_SLEEP 0.5F // s for which all of an island's bodies must have been still

// The stages' vector (SIMD) code, compiled for the world's number of lanes.
typedef struct kernels {
    parallel_task *predict_motion, *refit_aabbs, *fill_strips, *sweep_strips, *narrow_phase;
    size_t (*batch_memory)(struct stepper *step, const batch *batch);
    bool (*solve_batch)(struct stepper *step, const batch *batch, void *memory, workers *workers);
} kernels;

extern const kernels sk_kernels_4, sk_kernels_8;

typedef struct stepper {
    skua_world *world;
    const kernels *kernels;
    workers *workers; // NULL while the world is too small to gain from threads
    float seconds;
    skua_result result;
    bool first_round; // the second round only adds the pairs of what the first one woke

    id_list searching;            // the awake parts whose pairs this round looks for
    ARRAY(bounds) previous_aabbs; // the fat AABB of each before this round; NO_BOUNDS if it is changed
    atomic_bool some_aabb_moved;
    bool resting_parts_changed;
    strips strips;
    ARRAY(uint64_t) found; // keys of the parts that may have new pairs
    atomic_uint found_count;
    ARRAY(uint64_t) sort_spare;
    ARRAY(piece_pair) new_pairs;
    ARRAY(uint32_t) pair_sources;

    atomic_bool solved_pairs_changed, some_sleeper_touched, some_strain_changed;

    forest moving_solids; // tree 0 holds the parts of the awake kinematic bodies
    paths paths;
    impact_memory impacts;

    character_memory characters;
    bool has_fluids;      // in this step
    fluid_memory *fluids; // made by the first such step
    plan plan;
    clusters clusters;
    generator_plan generators;
    soft_plan soft;
    event_memory events;
    ARRAY(char) memories[SKUA_MAX_THREADS]; // each worker's memory for the batch that it is solving
} stepper;

// Sets a flag from any worker. Reading first avoids taking the cache line from other cores when it is set already.
static inline void raise_flag(atomic_bool *flag) {
    if (!atomic_load_explicit(flag, memory_order_relaxed)) atomic_store_explicit(flag, true, memory_order_relaxed);
}

// m/s: slower impacts do not bounce.
static inline float least_bounce_speed(const skua_world *world) {
    return world->globals.flags & SETTINGS_ALWAYS_BOUNCE ? 0 : world->globals.bounce_threshold;
}

// Whether something bore the body as the step began, and none of its points was moving faster than 0.1 m/s.
static inline bool is_resting(const stepper *step, uint32_t body_id) {
    const prediction *path = &step->paths.predictions.items[body_id];
    float room = in_units(step->world, 0.1F) * step->seconds - path->swing;
    return room > 0 && dot(path->move, path->move) < room * room &&
           !(step->world->motions[body_id].flags & MOTION_FLYING);
}

// The dynamic bodies that fluid may push, in order of id.
static inline id_list wet_bodies(const stepper *step) {
    if (!sk_has_extras || !step->has_fluids) return (id_list){0};
    return (id_list){step->fluids->wet_bodies.items, step->fluids->wet_bodies.count};
}

// Of an awake dynamic body, once the step is planned.
static inline const batch *batch_of(const stepper *step, uint32_t body_id) {
    return &step->plan.batches.items[step->plan.nodes.items[body_id].batch];
}

static inline uint32_t substeps_of(const stepper *step, const batch *batch) {
    if (sk_has_extras && batch->wet) return step->fluids->real.substeps;
    return (uint32_t)step->world->globals.substeps << batch->doublings;
}

// The stages, in order. Those that return a result have changed no pose or velocity if they fail.
void sk_aim_kinematics(stepper *step);
skua_result sk_predict_paths(stepper *step);
skua_result sk_find_pairs(stepper *step);
skua_result sk_index_moving_solids(stepper *step);
bool sk_wake_touched(stepper *step);
skua_result sk_plan_batches(stepper *step);
skua_result sk_plan_generators(stepper *step);
skua_result sk_prepare_events(stepper *step);
skua_result sk_prepare_sleep(stepper *step, bool *some_may_sleep);
skua_result sk_prepare_impacts(stepper *step);
skua_result sk_solve(stepper *step);
void sk_move_kinematics(stepper *step);
void sk_resolve_impacts(stepper *step);
skua_result sk_find_events(stepper *step); // the exception: it follows the motion
void sk_sleep(stepper *step, bool islands_may_sleep);
void sk_finish_events(stepper *step);

// Gives each body's node its root and its mechanism, and each root its weight, and returns how many roots there are.
uint32_t sk_find_islands(const skua_world *world, plan *plan);

// Installs the list of generators' shares that the solver will fill in. Called once nothing can fail any more.
void sk_start_shares(stepper *step);

// Adds the pair to `found` if the parts may collide. Safe on any worker.
void sk_propose_pair(stepper *step, uint32_t part_a, uint32_t part_b);

// Whether the filters, the bodies' types, their joints and their exclusions let two placed parts collide. The second
// leaves out what an uncoupled character's mover sees to.
bool sk_parts_may_touch(const skua_world *world, uint32_t part_a, uint32_t part_b);
bool sk_parts_may_collide(const skua_world *world, uint32_t part_a, uint32_t part_b);

// For bodies that drop through one-way shapes: ends their contacts with those before the narrow phase, and ends each
// drop that is over after the bodies have moved.
void sk_release_drops(skua_world *world);
void sk_finish_drops(skua_world *world);

// Appends the pairs of two parts' pieces to `new_pairs`, and sorts those. False if there is no memory.
skua_result sk_expand_pair(stepper *step, uint32_t part_a, uint32_t part_b);
bool sk_sort_new_pairs(stepper *step);

// For a pair with a cell, of parts that may still collide.
bool sk_cell_pair_lasts(const stepper *step, const contact_pair *pair);

// Merges the sorted `new_pairs` into the world's, drops those that have ended, and clears PART_CHANGED and the marks of
// edited cells.
skua_result sk_update_pairs(stepper *step);

#define OF_NEAR_SHAPES "of shapes near each other: are many bodies on one spot?"
skua_result sk_too_many_pairs(skua_world *world, const char *of_what);

// Returns the pair of two ordinary parts, or NULL.
const contact_pair *sk_find_pair(const skua_world *world, uint32_t part, uint32_t other_part);

#endif
