// The rows of a batch's clusters. The vector code of each kind of constraint writes their Jacobians and targets, and
// reads their impulses back; the direct solver knows nothing of kinds.
#ifndef SKUA_STEP_SOLVER_DIRECT_ROWS_H
#define SKUA_STEP_SOLVER_DIRECT_ROWS_H

#include "step/solver/solver.h"

// What a row is in its constraint.
typedef enum row_role {
    ROW_FIRST_POINT = 0,
    ROW_SECOND_POINT,
    ROW_FRICTION,
    ROW_ROLLING,
    ROW_FIRST_LOCK = 0,
    ROW_SECOND_LOCK,
    ROW_LIMIT,
    ROW_MOTOR,
    ROW_SPRING,
    ROW_FIRST_LINEAR_SPRING, // of a motor joint, whose locks are its linear motor
    ROW_SECOND_LINEAR_SPRING,
    MOST_ROWS
} row_role;

typedef enum row_law {
    LAW_RIGID,     // a joint's lock
    LAW_ONE_SIDED, // a contact point or a limit: its impulse has the sign of `limit`
    LAW_FRICTION,  // its impulse is within `limit` times that of its contact's points
    LAW_MOTOR,     // its impulse is within `limit`
    LAW_SPRING,    // the same, with its own `stiffness`, and it is not relaxed
    LAW_HELD       // its impulse stays as it is
} row_law;

// Its impulse is `base` + `weight` × (its target − its speed).
typedef struct direct_row {
    vec2 linear;
    float about_a, about_b;
    float push_target, target; // m/s or rad/s: with the bias, and without
    float stiffness, limit;
    float impulse;     // in this substep
    float impact;      // the impulse of bounces in this substep
    float base, prior; // `prior` is what the bodies had been given before this solve
    double weight;     // kg or kg·m²; 0 while it is released
    double shortfall;  // its target less its speed, before this solve
    float response;    // the speed that a unit impulse gives its two bodies alone
    uint8_t law;
    bool angular;
} direct_row;

// For each block of constraints that belong to clusters. Rows that a lane does not have are row 0, which nothing
// solves.
typedef struct direct_block {
    lane_index rows[MOST_ROWS];
    uint32_t roles; // a bit for each that some lane has
    lane_index clusters;
    struct direct_link *coupling; // in the second block of one
} direct_block;

KERNEL void store_jacobian(direct_row *rows, const lane_index *at, wrench value) {
    SCATTER(value, rows, at->at, linear.x, linear.y, about_a, about_b);
}

typedef struct wide_row_law {
    wide push_target, target, stiffness, limit;
} wide_row_law;
KERNEL void store_law(direct_row *rows, const lane_index *at, wide_row_law value) {
    SCATTER(value, rows, at->at, push_target, target, stiffness, limit);
}

typedef struct wide_row_impulse {
    wide impulse, impact;
} wide_row_impulse;
KERNEL wide_row_impulse load_row_impulse(const direct_row *rows, const lane_index *at) {
    return GATHER(wide_row_impulse, rows, at->at, impulse, impact);
}

typedef struct direct {
    direct_block *joints, *contacts;
    direct_row *rows, *saved_rows;
    struct direct_link *links;
    struct direct_cluster *clusters;
    struct direct_node *nodes;
    struct matrix3 *entries;
    bool bounced; // some row's `impact` is not zero
} direct;

// Takes the solver's `direct` from the arena.
void WIDE(lay_out_clusters)(solver *solver, arena *arena);

// After PASS_START: lists the rows, with the impulses of the last step.
void WIDE(start_clusters)(solver *solver);

// A solve of the push takes back what the clusters gave their bodies earlier, so it may be repeated.
void WIDE(push_clusters)(const solver *solver, bool only_disturbed);
void WIDE(relax_clusters)(const solver *solver);

// Resolves the cluster's hits of this round, on the copy of the velocities: see bounces.h.
void WIDE(bounce_cluster)(const solver *solver, uint32_t index);

// `moved`: the bodies have, so the constraints follow them first. Otherwise the step is starting.
void WIDE(write_joint_rows)(const solver *solver, bool moved),
    WIDE(write_contact_rows)(const solver *solver, bool moved);
void WIDE(write_lagging_rows)(const solver *solver);
void WIDE(read_joint_rows)(const solver *solver), WIDE(read_contact_rows)(const solver *solver);

KERNEL const direct_block *direct_contacts_of(const solver *solver, uint32_t block) {
    return &solver->direct->contacts[block - iterated_contact_blocks(solver->batch)];
}

#endif
