// Solves one batch: lays out its memory, and runs the passes of each substep in order.
#include "step/solver/bounces.h"
#include "step/solver/direct/rows.h"
#include "step/solver/warm_start.h"

// The fastest that an overlap is pushed apart. A contact's force stops growing at the depth that asks for this: 0.4 m.
#define MAX_PUSH_SPEED(world) in_units(world, 6.0F)

// The most that the relaxation overshoots by: a hop at this speed is under a twentieth of a millimetre.
#define RINGING_SPEED(world) in_units(world, 0.03F)

// Enough that taking a chunk costs little beside running it.
enum { CONSTRAINTS_PER_CHUNK = 128, BODIES_PER_CHUNK = 512 };

static uint32_t body_vectors(const batch *batch) { return (range_size(batch->members) + LANES - 1) / LANES; }

// Gives the solver its arrays from `memory`, which may be NULL, and returns the bytes that they take.
static size_t lay_out(solver *solver, void *memory) {
    const batch *batch = solver->batch;
    size_t slots = batch->slot_count, contacts = range_size(batch->contact_blocks);
    arena arena = {memory, 0};
    solver->velocities = arena_take(&arena, slots * sizeof(slot_velocity));
    solver->shifts = arena_take(&arena, slots * sizeof(slot_shift));
    solver->frames = arena_take(&arena, slots * sizeof(slot_frame));
    solver->bodies = arena_take(&arena, body_vectors(batch) * WIDE(body_block_size));
    solver->joints = arena_take(&arena, range_size(batch->joint_blocks) * WIDE(joint_block_size));
    solver->contacts = arena_take(&arena, contacts * WIDE(contact_block_size));
    solver->extras = arena_take(&arena, contacts * WIDE(contact_extras_size));
    solver->drags = arena_take(&arena, range_size(batch->drags) * WIDE(drag_block_size));
    solver->allowed_sags = arena_take(&arena, slots * sizeof(float));
    solver->embeddings = arena_take(&arena, slots * sizeof(float));
    WIDE(lay_out_bounces)(solver, &arena);
    WIDE(lay_out_clusters)(solver, &arena);
    return arena.used;
}

size_t WIDE(batch_memory)(stepper *step, const batch *batch) {
    solver measured;
    measured.step = step, measured.batch = batch;
    return lay_out(&measured, NULL);
}

static stiffness stiffness_of(const solver *solver, float cycles, float damping) {
    softness soft = softness_of(wide_of(cycles * solver->per_held_substep), wide_of(damping), solver->substep);
    float omega = TURN * cycles * solver->per_held_substep;
    return (stiffness){soft.rate, 1 / (1 + soft.compliance), wide_of(solver->per_held_substep / (omega * omega))};
}

// Static and kinematic bodies have no inverse mass, so their velocity and displacement hold for the whole step.
static void start_non_dynamic_slots(solver *solver) {
    const batch *batch = solver->batch;
    size_t first = (size_t)body_vectors(batch) * LANES, count = batch->slot_count - first;
    memset(solver->velocities + first, 0, count * sizeof(slot_velocity));
    memset(solver->shifts + first, 0, count * sizeof(slot_shift));
    memset(solver->frames + first, 0, count * sizeof(slot_frame));
    for (uint32_t i = batch->kinematic_slots.first; i < batch->kinematic_slots.end; i++) {
        const kinematic_slot *kinematic = &solver->plan->kinematic_slots.items[i];
        const motion *motion = &solver->world->motions[kinematic->body];
        solver->velocities[kinematic->slot] = (slot_velocity){motion->velocity, motion->spin, 0};
        solver->shifts[kinematic->slot] =
            (slot_shift){scale(motion->velocity, solver->substep), motion->spin * solver->substep, 0};
    }
    for (size_t slot = first; slot < batch->slot_count; slot++) solver->allowed_sags[slot] = MOST_SAG(solver->world);
    if (solver->bounces)
        memcpy(solver->bounces->velocities + first, solver->velocities + first, count * sizeof(slot_velocity));
}

static void run_bodies(solver *solver, workers *workers, parallel_task *task) {
    sk_parallel_for(workers, body_vectors(solver->batch), BODIES_PER_CHUNK / LANES, task, solver);
}

static void run_blocks(solver *solver, workers *workers, range blocks, parallel_task *task) {
    solver->first_block = blocks.first;
    sk_parallel_for(workers, range_size(blocks), CONSTRAINTS_PER_CHUNK / LANES, task, solver);
}

// Workers wait for each other after each colour. A single thread needs no barrier: the blocks are in order already.
static void run_stages(solver *solver, workers *workers, range stages, range blocks, parallel_task *task) {
    if (!workers) run_blocks(solver, NULL, blocks, task);
    for (uint32_t i = stages.first; workers && i < stages.end; i++)
        run_blocks(solver, workers, solver->plan->stages.items[i], task);
}

// Contacts are solved after joints, so that non-penetration takes priority.
static void iterate(solver *solver, workers *workers, solver_pass pass) {
    const batch *batch = solver->batch;
    solver->pass = pass;
    if (has_soft_bodies(solver->world) && pass != PASS_TRIM) {
        parallel_task *task = pass == PASS_START ? sk_start_skins : pass == PASS_PUSH ? sk_push_skins : sk_relax_skins;
        WIDE(run_skins)(solver, workers, task);
    }
    if (pass != PASS_TRIM)
        run_stages(solver, workers, batch->joint_stages,
                   (range){batch->joint_blocks.first, batch->joint_blocks.end - batch->direct_joint_blocks},
                   WIDE(solve_joints));
    run_stages(solver, workers, batch->contact_stages,
               (range){batch->contact_blocks.first, batch->contact_blocks.end - batch->direct_contact_blocks},
               WIDE(solve_contacts));
}

static void start(solver *solver, workers *workers) {
    const batch *batch = solver->batch;
    start_non_dynamic_slots(solver);
    memset(solver->embeddings, 0, batch->slot_count * sizeof(float));
    run_bodies(solver, workers, WIDE(start_bodies));
    iterate(solver, workers, PASS_START);
    if (!solver->direct) return;
    run_blocks(solver, NULL, (range){batch->joint_blocks.end - batch->direct_joint_blocks, batch->joint_blocks.end},
               WIDE(solve_joints));
    run_blocks(solver, NULL,
               (range){batch->contact_blocks.end - batch->direct_contact_blocks, batch->contact_blocks.end},
               WIDE(solve_contacts));
    WIDE(start_clusters)(solver);
}

// Clusters are solved before the iterated constraints, which must not see the warm start repeat a heavy impact, and
// last before the move.
static void run_substep(solver *solver, workers *workers) {
    const batch *batch = solver->batch;
    if (solver->substeps_done > 0) run_bodies(solver, workers, WIDE(accelerate_bodies));
    if (solver->substeps_done > 0 && has_soft_bodies(solver->world)) WIDE(run_skins)(solver, workers, sk_renew_skins);
    if (atomic_load(solver->some_overshoot))
        atomic_store(solver->some_overshoot, false), iterate(solver, workers, PASS_TRIM);
    if (solver->bounces) WIDE(resolve_bounces)(solver);
    if (sk_has_extras && batch->wet) WIDE(apply_fluid)(solver);
    if (batch->has_samples) run_bodies(solver, workers, WIDE(apply_samples));
    if (range_size(batch->drags)) run_bodies(solver, workers, WIDE(apply_drag));
    if (solver->direct && solver->lags) WIDE(write_lagging_rows)(solver);
    if (solver->direct) WIDE(push_clusters)(solver, false);
    iterate(solver, workers, PASS_PUSH);
    if (solver->direct) WIDE(push_clusters)(solver, true);
    run_bodies(solver, workers, WIDE(move_bodies));
    if (solver->direct) WIDE(relax_clusters)(solver);
    iterate(solver, workers, PASS_RELAX);
}

bool WIDE(solve_batch)(stepper *step, const batch *batch, void *memory, workers *workers) {
    uint32_t substeps = substeps_of(step, batch);
    bool wet = sk_has_extras && batch->wet;
    atomic_bool some_overshoot = false;
    solver solver = {.step = step,
                     .some_overshoot = &some_overshoot,
                     .substeps = substeps,
                     .world = step->world,
                     .plan = &step->plan,
                     .generators = &step->generators,
                     .events = &step->events,
                     .batch = batch,
                     .seconds = step->seconds,
                     .substep = step->seconds / (float)substeps};
    solver.per_substep = 1 / solver.substep;
    // A step shorter than 1 / hz keeps the stiffness of a full one, and its impulses are stored unscaled. Otherwise it
    // would correct all errors at once, and warm starting would repeat that impulse many times over in the next step.
    solver.held_substep = max_of(step->seconds, 1 / step->world->globals.hz) / (float)substeps;
    solver.per_held_substep = 1 / solver.held_substep;
    solver.contact = stiffness_of(&solver, CONTACT_CYCLES, CONTACT_DAMPING);
    solver.fixed_contact = stiffness_of(&solver, FIXED_CONTACT_CYCLES, CONTACT_DAMPING);
    solver.joint = stiffness_of(&solver, JOINT_CYCLES, JOINT_DAMPING);
    solver.most_warm[0] = WARM_START_ROOM / solver.contact.sag;
    solver.most_warm[1] = WARM_START_ROOM / solver.fixed_contact.sag;
    solver.free_warm = wide_of(FREE_WARM_START(step->world));
    solver.ringing_speed = wide_of(RINGING_SPEED(step->world));
    solver.least_gap = wide_of(SAME_TIME_GAP(step->world));
    solver.least_push = wide_of(-MAX_PUSH_SPEED(step->world));
    lay_out(&solver, memory);

    start(&solver, workers);
    for (; solver.substeps_done < substeps; solver.substeps_done++) {
        if (wet && !WIDE(step_fluid)(&solver)) return false;
        run_substep(&solver, workers);
    }
    solver.pass = PASS_FINISH;
    run_blocks(&solver, workers, batch->joint_blocks, WIDE(solve_joints));
    run_blocks(&solver, workers, batch->contact_blocks, WIDE(solve_contacts));
    run_bodies(&solver, workers, WIDE(finish_bodies));
    return true;
}
