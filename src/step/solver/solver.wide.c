// The order of a batch's passes.
#include "step/solver/solver.h"

// Rigid constraints are springs this stiff, in cycles a substep, so more substeps make everything stiffer. Contacts are
// heavily damped, so that overlaps close slowly; they are stiffer against what cannot move, which bears the most.
// Stiffer still, and one iteration a substep no longer damps a tall pile's swaying.
#define CONTACT_CYCLES 0.15F
#define FIXED_CONTACT_CYCLES 0.3F
#define CONTACT_DAMPING 7.0F
#define JOINT_CYCLES 0.25F
#define JOINT_DAMPING 2.0F

enum { CONSTRAINTS_PER_CHUNK = 128, BODIES_PER_CHUNK = 512 };

static uint32_t body_vectors(const batch *batch) { return (range_size(batch->members) + LANES - 1) / LANES; }

// Gives the solver its arrays from `memory`, which may be NULL, and returns the bytes that they take.
static size_t lay_out(solver *solver, const batch *batch, void *memory) {
    size_t slots = batch->slot_count, contacts = range_size(batch->contact_blocks);
    arena arena = {memory, 0};
    solver->velocities = take_room(&arena, slots * sizeof(slot_velocity));
    solver->shifts = take_room(&arena, slots * sizeof(slot_shift));
    solver->frames = take_room(&arena, slots * sizeof(slot_frame));
    solver->bodies = take_room(&arena, body_vectors(batch) * WIDE(body_block_size));
    solver->joints = take_room(&arena, range_size(batch->joint_blocks) * WIDE(joint_block_size));
    solver->contacts = take_room(&arena, contacts * WIDE(contact_block_size));
    solver->extras = take_room(&arena, contacts * WIDE(contact_extras_size));
    solver->drags = take_room(&arena, range_size(batch->drags) * WIDE(drag_block_size));
    if (!batch->refinable) return arena.used;
    solver->sags = take_room(&arena, slots * sizeof(float));
    solver->impact_memory = take_room(&arena, WIDE(impact_memory)(batch));
    return arena.used;
}

size_t WIDE(batch_memory)(const batch *batch) {
    solver unused;
    return lay_out(&unused, batch, NULL);
}

static stiffness stiffness_of(const solver *solver, float cycles, float damping) {
    softness soft = softness_of(wide_of(cycles * solver->per_held_substep), wide_of(damping), solver->substep);
    float unrefined = TURN * cycles * solver->per_held_substep / (float)(1U << solver->batch->level);
    return (stiffness){soft.rate, 1 / (1 + soft.compliance),
                       wide_of(solver->per_held_substep / (unrefined * unrefined))};
}

// A refined contact is damped so that it closes an overlap no faster than any other, or a stack would hop as it
// stiffened.
static stiffness contact_stiffness(const solver *solver, float cycles) {
    float times = (float)(1U << solver->batch->level);
    return stiffness_of(solver, cycles, times * CONTACT_DAMPING + (times - 1) * TURN * cycles / 2);
}

// A guest has no inverse mass, so its velocity and its shift hold for the whole step.
static void seat_guests(solver *solver) {
    const batch *batch = solver->batch;
    size_t first = (size_t)body_vectors(batch) * LANES, count = batch->slot_count - first;
    memset(solver->velocities + first, 0, count * sizeof(slot_velocity));
    memset(solver->shifts + first, 0, count * sizeof(slot_shift));
    memset(solver->frames + first, 0, count * sizeof(slot_frame));
    for (uint32_t i = batch->guests.first; i < batch->guests.end; i++) {
        const guest *guest = &solver->plan->guests.items[i];
        const motion *motion = &solver->world->motions[guest->body];
        solver->velocities[guest->slot] = (slot_velocity){motion->velocity, motion->spin, 0};
        solver->shifts[guest->slot] =
            (slot_shift){scale(motion->velocity, solver->substep), motion->spin * solver->substep, 0};
    }
}

static void run_bodies(solver *solver, workers *workers, parallel_task *task) {
    sk_parallel_for(workers, body_vectors(solver->batch), BODIES_PER_CHUNK / LANES, task, solver);
}

static void run_blocks(solver *solver, workers *workers, range blocks, parallel_task *task) {
    solver->first_block = blocks.first;
    sk_parallel_for(workers, range_size(blocks), CONSTRAINTS_PER_CHUNK / LANES, task, solver);
}

// One worker needs no pause between colours: the blocks are in order already.
static void run_stages(solver *solver, workers *workers, range stages, range blocks, parallel_task *task) {
    if (!workers) run_blocks(solver, NULL, blocks, task);
    for (uint32_t i = stages.first; workers && i < stages.end; i++)
        run_blocks(solver, workers, solver->plan->stages.items[i], task);
}

// Contacts come after joints, so that they have the last word.
static void run_pass(solver *solver, workers *workers, solver_pass pass) {
    const batch *batch = solver->batch;
    solver->pass = pass;
    if (pass != PASS_BOUNCE) run_stages(solver, workers, batch->joint_stages, batch->joint_blocks, WIDE(solve_joints));
    run_stages(solver, workers, batch->contact_stages, batch->contact_blocks, WIDE(solve_contacts));
}

void WIDE(solve_batch)(stepper *step, const batch *batch, void *memory, workers *workers) {
    uint32_t substeps = step->world->globals.substeps << batch->level;
    solver solver = {.step = step,
                     .substeps = substeps,
                     .slight_sag = MOST_SAG,
                     .world = step->world,
                     .plan = &step->plan,
                     .generators = &step->generators,
                     .events = &step->events,
                     .batch = batch,
                     .seconds = step->seconds,
                     .substep = step->seconds / (float)substeps};
    solver.per_substep = 1 / solver.substep;
    // A step shorter than the world is meant for is no stiffer, and hands on its impulses unscaled. Otherwise it would
    // mend all errors at once, and the next step would repeat that blow many times over.
    solver.held_substep = max_of(step->seconds, 1 / step->world->globals.hz) / (float)substeps;
    solver.per_held_substep = 1 / solver.held_substep;
    solver.contact = contact_stiffness(&solver, CONTACT_CYCLES);
    solver.fixed_contact = contact_stiffness(&solver, FIXED_CONTACT_CYCLES);
    solver.joint = stiffness_of(&solver, JOINT_CYCLES, JOINT_DAMPING);
    lay_out(&solver, batch, memory);

    seat_guests(&solver);
    if (batch->refinable) memset(solver.sags, 0, batch->slot_count * sizeof(float));
    run_bodies(&solver, workers, WIDE(start_bodies));
    run_pass(&solver, workers, PASS_START);
    if (batch->refinable && atomic_load(&solver.some_impact)) WIDE(start_impacts)(&solver);
    for (; solver.substeps_done < substeps; solver.substeps_done++) {
        if (solver.substeps_done > 0) run_bodies(&solver, workers, WIDE(accelerate_bodies));
        if (solver.impacts) WIDE(resolve_impacts)(&solver);
        if (batch->has_samples) run_bodies(&solver, workers, WIDE(apply_samples));
        if (range_size(batch->drags)) run_bodies(&solver, workers, WIDE(apply_drag));
        if (solver.lags) WIDE(count_lags)(&solver, 1);
        run_pass(&solver, workers, PASS_PUSH);
        if (solver.lags) WIDE(count_lags)(&solver, -1);
        run_bodies(&solver, workers, WIDE(move_bodies));
        run_pass(&solver, workers, PASS_RELAX);
    }
    if (atomic_load(&solver.some_impact)) run_pass(&solver, workers, PASS_BOUNCE);
    solver.pass = PASS_FINISH;
    run_blocks(&solver, workers, batch->joint_blocks, WIDE(solve_joints));
    run_blocks(&solver, workers, batch->contact_blocks, WIDE(solve_contacts));
    run_bodies(&solver, workers, WIDE(finish_bodies));
}
