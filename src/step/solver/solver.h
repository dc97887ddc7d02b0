// One batch while it is being solved, by substepped soft constraints (Catto, "Solver2D", 2024). All of it is derived.
//
// Each substep integrates velocities, warm-starts, solves with a bias from the position errors (the push), integrates
// positions, and relaxes: it solves again without the bias, so that correcting errors adds no energy.
#ifndef SKUA_STEP_SOLVER_SOLVER_H
#define SKUA_STEP_SOLVER_SOLVER_H

#include "step/arena.h"
#include "step/clusters/strain.h"
#include "step/kernels.h"
#include "step/solver/slots.h"

// Points this near a surface have touched it: when the first one hits, they hit with it.
#define SAME_TIME_GAP(world) in_units(world, 5e-4F)

// A closing speed beyond any real one: allowing it switches a row off. m/s.
#define ANY_SPEED 1e9F

typedef enum solver_pass {
    PASS_START, // prepare the constraints, and warm-start with the impulses of the last step
    PASS_TRIM,  // for contacts: take back the warm start of an impact
    PASS_PUSH,  // solve with the bias
    PASS_RELAX, // follow the bodies' move, and solve without the bias
    PASS_FINISH // store the impulses as forces
} solver_pass;

// A constraint that acts as an implicit spring and damper, whatever the masses.
typedef struct softness {
    wide rate;       // 1/s: the bias velocity for each unit of position error
    wide compliance; // the fraction of its accumulated impulse that it yields by
} softness;

KERNEL softness softness_of(wide hertz, wide damping, float substep) {
    wide omega = TURN * hertz, drag = 2 * damping + substep * omega;
    return (softness){omega * wide_inverse(drag), wide_inverse(substep * omega * drag)};
}

// The softness of constraints that are meant to be rigid, in the form that kernels use.
typedef struct stiffness {
    wide rate;
    wide firm; // 1 / (1 + compliance)
    wide sag;  // s: its error, in m for each m/s that its impulse gives
} stiffness;

typedef struct solver {
    stepper *step;
    skua_world *world;
    const plan *plan;
    const generator_plan *generators;
    event_memory *events;
    const batch *batch;
    uint32_t substeps, substeps_done;
    float seconds, substep, per_substep;
    float held_substep, per_held_substep; // s: converts between rigid rows' impulses and stored forces
    solver_pass pass;
    atomic_bool *some_overshoot; // a contact's warm start needs trimming
    uint32_t first_block;        // of the stage being run
    stiffness contact, fixed_contact, joint;
    wide most_warm[2], free_warm; // see warm_start.h; the second is for contacts with non-dynamic bodies
    wide ringing_speed;           // m/s: the most that the relaxation overshoots by
    wide least_gap;               // m: points nearer than this have touched
    wide least_push;              // m/s, negative: the bias of the deepest overlap
    slot_velocity *velocities;
    slot_shift *shifts;
    slot_frame *frames;
    float *allowed_sags; // m, by slot
    float *embeddings;   // by slot: how many bodies it is deep inside
    struct body_block *bodies;
    struct drag_block *drags;
    struct joint_block *joints;
    struct contact_block *contacts;
    struct contact_extras *extras;
    struct direct *direct;   // NULL unless the batch has clusters
    struct bounces *bounces; // NULL unless it has restitution
    const slot_shift *lags;  // if not NULL, to be added to this substep's move
} solver;

// The velocities of the two bodies of each constraint in a block.
typedef struct body_pair {
    wide2 linear_a, linear_b;
    wide spin_a, spin_b, inverse_mass_a, inverse_mass_b, inverse_inertia_a, inverse_inertia_b;
} body_pair;

typedef struct block_bodies {
    lane_index a, b;
    wide inverse_inertia_a, inverse_inertia_b;
} block_bodies;

KERNEL body_pair load_pair(const slot_velocity *velocities, const block_bodies *bodies) {
    wide_slot_velocity a = load_slot_velocity(velocities, bodies->a.at),
                       b = load_slot_velocity(velocities, bodies->b.at);
    return (body_pair){a.linear,
                       b.linear,
                       a.spin,
                       b.spin,
                       a.inverse_mass,
                       b.inverse_mass,
                       bodies->inverse_inertia_a,
                       bodies->inverse_inertia_b};
}

KERNEL void store_pair(slot_velocity *velocities, const block_bodies *bodies, const body_pair *pair) {
    store_slot_velocity(velocities, bodies->a.at,
                        (wide_slot_velocity){pair->linear_a, pair->spin_a, pair->inverse_mass_a});
    store_slot_velocity(velocities, bodies->b.at,
                        (wide_slot_velocity){pair->linear_b, pair->spin_b, pair->inverse_mass_b});
}

// An impulse on b, and its moments about the two centres of mass. Body a gets the opposite.
typedef struct wrench {
    wide2 linear;
    wide about_a, about_b;
} wrench;

KERNEL void apply_wrench(body_pair *pair, wrench impulse) {
    pair->linear_a = wide2_sub(pair->linear_a, wide2_scale(impulse.linear, pair->inverse_mass_a));
    pair->linear_b = wide2_add(pair->linear_b, wide2_scale(impulse.linear, pair->inverse_mass_b));
    pair->spin_a -= pair->inverse_inertia_a * impulse.about_a;
    pair->spin_b += pair->inverse_inertia_b * impulse.about_b;
}

// A row of a constraint's Jacobian is the wrench of a unit impulse. These give the speed along it, and how much a unit
// impulse along one row changes the speed along another.
KERNEL wide speed_along(const body_pair *pair, wrench row) {
    return wide2_dot(wide2_sub(pair->linear_b, pair->linear_a), row.linear) +
           (pair->spin_b * row.about_b - pair->spin_a * row.about_a);
}
KERNEL wide turning_response(const body_pair *pair, wrench one, wrench other) {
    return pair->inverse_inertia_a * one.about_a * other.about_a +
           pair->inverse_inertia_b * one.about_b * other.about_b;
}
KERNEL wide response_along(const body_pair *pair, wrench row) {
    return pair->inverse_mass_a + pair->inverse_mass_b + turning_response(pair, row, row);
}
KERNEL wrench row_at(wide2 arm_a, wide2 arm_b, wide2 direction) {
    return (wrench){direction, wide2_cross(arm_a, direction), wide2_cross(arm_b, direction)};
}
KERNEL wrench wrench_scale(wrench row, wide impulse) {
    return (wrench){wide2_scale(row.linear, impulse), row.about_a * impulse, row.about_b * impulse};
}
KERNEL wrench wrench_add(wrench a, wrench b) {
    return (wrench){wide2_add(a.linear, b.linear), a.about_a + b.about_a, a.about_b + b.about_b};
}
KERNEL wrench with_torque(wrench impulse, wide torque) {
    return (wrench){impulse.linear, impulse.about_a + torque, impulse.about_b + torque};
}

// Reads a block's slots from the plan, and the frames that go with them.
KERNEL void start_block(const solver *solver, range rows, block_bodies *bodies, wide_slot_frame frames[2]) {
    bodies->a = lanes_listed(solver->plan->slots[0].items, rows.first, rows.end);
    bodies->b = lanes_listed(solver->plan->slots[1].items, rows.first, rows.end);
    frames[0] = load_slot_frame(solver->frames, bodies->a.at);
    frames[1] = load_slot_frame(solver->frames, bodies->b.at);
    bodies->inverse_inertia_a = frames[0].inverse_inertia;
    bodies->inverse_inertia_b = frames[1].inverse_inertia;
}

// The sag that the thinner body of each lane allows.
KERNEL wide allowed_sag_of(const solver *solver, const block_bodies *bodies) {
    wide a = {0}, b = {0};
    FOR_LANES (lane)
        a[lane] = solver->allowed_sags[bodies->a.at[lane]], b[lane] = solver->allowed_sags[bodies->b.at[lane]];
    return wide_min(a, b);
}

// The cap on stored forces, impulses and speeds, far enough below FLT_MAX (3e38) that their sums stay finite.
#define MAX_STORED_MAGNITUDE 1e30F

KERNEL wide storable_force(const solver *solver, wide impulse) {
    return storable(impulse * solver->per_substep, MAX_STORED_MAGNITUDE);
}

KERNEL wide held_force(const solver *solver, wide impulse) {
    return storable(impulse * solver->per_held_substep, MAX_STORED_MAGNITUDE);
}

// Their context is the solver. Bodies are counted in vectors, and blocks from the solver's `first_block`.
parallel_task WIDE(start_bodies), WIDE(accelerate_bodies), WIDE(move_bodies), WIDE(finish_bodies);
parallel_task WIDE(apply_samples), WIDE(apply_drag), WIDE(solve_contacts), WIDE(solve_joints);

// For the wet batch: takes the fluid through a substep, which is false if there is no memory; and applies its impulses.
bool WIDE(step_fluid)(const solver *solver);
void WIDE(apply_fluid)(const solver *solver);
// Runs one of the passes of step/soft/soft.h, in a world that has soft bodies.
void WIDE(run_skins)(const solver *solver, workers *workers, parallel_task *pass);

// The bytes that a vector of each needs.
extern const size_t WIDE(body_block_size), WIDE(drag_block_size), WIDE(joint_block_size), WIDE(contact_block_size),
    WIDE(contact_extras_size);

#endif
