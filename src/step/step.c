// The step: its stages in order, and the lifetime of its working memory.
#include "step/step.h"

enum {
    MIN_PARALLEL_WORK = 1000, // awake parts, joints and pairs; below this, waking threads costs more than it saves
    PAIRS_PER_CHUNK = 512     // enough that taking a chunk costs little beside running it
};

static void begin_stage(const stepper *step, const char *stage) {
    const skua_host *host = &step->world->host;
    if (host->on_stage) host->on_stage(host->stage_context, stage);
}

// The broad phase, and then the narrow phase.
static skua_result update_contacts(stepper *step, bool first_round) {
    step->first_round = first_round;
    begin_stage(step, "pairs");
    skua_result result = sk_find_pairs(step);
    if (!result && first_round) result = sk_index_moving_solids(step);
    if (result) return result;
    begin_stage(step, "contacts");
    sk_release_drops(step->world);
    sk_parallel_for(step->workers, step->world->pairs.count, PAIRS_PER_CHUNK, step->kernels->narrow_phase, step);
    if (atomic_exchange(&step->solved_pairs_changed, false)) step->world->edits++;
    return SKUA_OK;
}

// Bodies that contacts or fluids wake, and characters that contacts couple, need contacts of their own, so collision
// runs a second round. A step that is retried after a refusal must not wake a further layer of sleeping bodies.
static skua_result find_contacts(stepper *step, bool has_characters, bool has_fluids) {
    skua_result result = update_contacts(step, true);
    if (!result && has_fluids) begin_stage(step, "fluids"), result = sk_survey_fluids(step);
    if (result || step->world->globals.flags & STEP_HAS_WOKEN) return result;
    bool coupled = has_characters && sk_couple_characters(step);
    bool woke = sk_wake_touched(step);
    if (has_fluids) woke |= sk_wake_wet_bodies(step);
    if (!woke && !coupled) return SKUA_OK;
    step->world->globals.flags |= STEP_HAS_WOKEN;
    result = update_contacts(step, false);
    return !result && has_fluids ? sk_survey_fluids(step) : result;
}

static skua_result plan_step(stepper *step, bool *some_may_sleep) {
    skua_result result = sk_plan_batches(step);
    if (!result) result = sk_plan_generators(step);
    if (!result && has_soft_bodies(step->world) && !sk_plan_skins(step)) result = sk_out_of_memory(step->world);
    if (!result) result = sk_prepare_events(step);
    if (!result) result = sk_prepare_sleep(step, some_may_sleep);
    return result ? result : sk_prepare_impacts(step);
}

static skua_result run_stages(stepper *step) {
    bool some_may_sleep = false;
    sk_aim_kinematics(step);
    if (has_soft_bodies(step->world)) sk_watch_tangles(step);
    bool has_characters = sk_has_extras && step->world->globals.pools[TABLE_CHARACTERS].living;
    bool has_fluids = sk_has_extras && step->has_fluids;
    skua_result result = has_fluids ? sk_prepare_taps(step) : SKUA_OK;
    if (result) return result;
    if (has_characters) result = sk_control_characters(step);
    if (!result) result = sk_predict_paths(step);
    if (!result) result = find_contacts(step, has_characters, has_fluids);
    if (!result && has_characters) result = sk_prepare_character_contacts(step);
    begin_stage(step, "plan");
    if (!result) result = plan_step(step, &some_may_sleep);
    if (!result && has_fluids) begin_stage(step, "fluids"), result = sk_start_fluids(step);
    begin_stage(step, "solve");
    if (!result) result = sk_solve(step);
    if (result && has_characters) sk_undo_control(step);
    if (result) return result;
    sk_move_kinematics(step);
    begin_stage(step, "impacts");
    sk_resolve_impacts(step);
    begin_stage(step, "characters");
    if (has_characters) sk_move_characters(step);
    sk_finish_drops(step->world);
    if (has_fluids) begin_stage(step, "fluids"), result = sk_finish_fluids(step);
    if (has_fluids && has_soft_bodies(step->world)) sk_drain_skins(step);
    begin_stage(step, "events");
    skua_result found = sk_find_events(step);
    if (found) result = found;
    begin_stage(step, "sleep");
    // If finding events failed, nothing may fall asleep: a sleeping pair is not examined again, so its event would be
    // lost.
    if (!result) sk_sleep(step, some_may_sleep);
    if (!found) sk_finish_events(step);
    step->world->globals.flags &= ~STEP_HAS_WOKEN;
    step->world->globals.step_count++;
    if (has_fluids) sk_run_taps(step);
    return result;
}

static void step_job(void *context) {
    stepper *step = context;
    step->result = run_stages(step);
}

static void free_stepper(skua_world *world) {
    stepper *step = world->stepper;
    heap *heap = &world->heap;
    sk_strips_free(heap, &step->strips);
    sk_character_memory_free(heap, &step->characters);
    if (sk_has_extras) sk_fluid_memory_free(heap, step->fluids);
    sk_plan_free(heap, &step->plan);
    sk_clusters_free(heap, &step->clusters);
    sk_generator_plan_free(heap, &step->generators);
    if (sk_has_extras) sk_soft_plan_free(heap, &step->soft);
    sk_event_memory_free(heap, &step->events);
    ARRAY_FREE(heap, step->previous_aabbs);
    sk_forest_free(heap, &step->moving_solids);
    sk_paths_free(heap, &step->paths);
    sk_impact_memory_free(heap, &step->impacts);
    ARRAY_FREE(heap, step->found);
    ARRAY_FREE(heap, step->new_pairs);
    ARRAY_FREE(heap, step->sort_spare);
    ARRAY_FREE(heap, step->pair_sources);
    for (int i = 0; i < SKUA_MAX_THREADS; i++) ARRAY_FREE(heap, step->memories[i]);
    sk_release(heap, step);
}

static bool create_stepper(skua_world *world) {
    world->stepper = sk_allocate(&world->heap, sizeof(stepper));
    if (!world->stepper) return false;
    *world->stepper = (stepper){.world = world, .kernels = &sk_kernels_4};
#ifdef SKUA_HAS_AVX2
    if (world->host.lanes == 8) world->stepper->kernels = &sk_kernels_8;
#endif
    world->free_stepper = free_stepper;
    return true;
}

skua_result skua_world_step(skua_world *world, float seconds) {
    STANDARD_FLOATS;
    if (!world || !sk_check_range(world, "seconds", seconds, SKUA_MIN_STEP, SKUA_MAX_STEP)) return refusal(world);
    if (world->globals.pools[TABLE_CHARACTERS].living && !check_has_extras(world, "characters")) return refusal(world);
    if (world->globals.pools[TABLE_FLUIDS].living && !check_has_extras(world, "fluids")) return refusal(world);
    if (!world->stepper && !create_stepper(world)) return sk_out_of_memory(world);
    stepper *step = world->stepper;
    step->seconds = world->last_step_seconds = seconds;
    begin_stage(step, "index");
    sk_run_schedule(world);
    uint32_t work =
        awake_ids(world, TABLE_PARTS).count + awake_ids(world, TABLE_JOINT_LOADS).count + world->pairs.count;
    world->edits += step->has_fluids != has_fluids(world); // the plan may have a wet batch
    step->has_fluids = has_fluids(world);
    world->fluid_substeps = 0;
    if (step->has_fluids) work += awake_ids(world, TABLE_PARTICLES).count;
    if (step->has_fluids && world->decoration) work += awake_ids(world->decoration, TABLE_PARTICLES).count;
    step->workers = work >= MIN_PARALLEL_WORK ? world->workers : NULL;
    if (step->workers)
        sk_workers_run_job(step->workers, step_job, step);
    else
        step_job(step);
    sk_lookups_note_motion(world);
    forget_missing_body(world);
    begin_stage(step, NULL);
    return step->result;
}
