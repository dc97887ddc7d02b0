// Solves one batch: lays out its memory, and runs the passes of each substep in order.
#include "step/solver/solver.h"

// Rigid constraints are soft constraints with these natural frequencies, in cycles per substep, so more substeps make
// everything stiffer. Any stiffer, and one iteration a substep no longer damps the sway of a tall pile. Contacts with
// non-dynamic bodies are stiffer, because they carry the most load. Dampings are ratios to critical damping: contacts
// are overdamped, so that overlaps are resolved slowly.
#define CONTACT_CYCLES 0.15F
#define FIXED_CONTACT_CYCLES 0.3F
#define CONTACT_DAMPING 7.0F
#define JOINT_CYCLES 0.25F
#define JOINT_DAMPING 2.0F

// Overlaps are pushed apart no faster than this, so that bodies created inside each other do not fly off.
#define MAX_PUSH_SPEED(world) in_units(world, 3.0F)

// Enough that taking a chunk costs little beside running it.
enum { CONSTRAINTS_PER_CHUNK = 128, BODIES_PER_CHUNK = 512 };

static uint32_t body_vectors(const batch *batch) { return (range_size(batch->members) + LANES - 1) / LANES; }

// Gives the solver its arrays from `memory`, which may be NULL, and returns the bytes that they take.
static size_t lay_out(solver *solver, const batch *batch, void *memory) {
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
    if (!batch->refinable) return arena.used;
    solver->sags = arena_take(&arena, slots * sizeof(float));
    solver->impact_memory = arena_take(&arena, WIDE(impact_memory)(batch));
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

// A refined contact gets extra damping, so that it resolves overlap no faster than an unrefined one. Otherwise a stack
// would hop when its level rose.
static stiffness contact_stiffness(const solver *solver, float cycles) {
    float times = (float)(1U << solver->batch->level);
    return stiffness_of(solver, cycles, times * CONTACT_DAMPING + (times - 1) * TURN * cycles / 2);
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
                     .slight_sag = MOST_SAG(step->world),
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
    solver.contact = contact_stiffness(&solver, CONTACT_CYCLES);
    solver.fixed_contact = contact_stiffness(&solver, FIXED_CONTACT_CYCLES);
    solver.joint = stiffness_of(&solver, JOINT_CYCLES, JOINT_DAMPING);
    solver.least_gap = wide_of(SAME_TIME_GAP(step->world));
    solver.least_push = wide_of(-MAX_PUSH_SPEED(step->world));
    lay_out(&solver, batch, memory);

    start_non_dynamic_slots(&solver);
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
