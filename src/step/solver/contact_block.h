// A vector of contacts while they are being solved.
#ifndef SKUA_STEP_SOLVER_CONTACT_BLOCK_H
#define SKUA_STEP_SOLVER_CONTACT_BLOCK_H

#include "step/solver/solver.h"

// The least determinant of the two-point block solve, as a fraction of its diagonal's product. For points that nearly
// coincide, a smaller one would be mostly rounding error.
#define MIN_INDEPENDENCE 1e-3F

// Bodies that were put inside each other are pushed apart no faster than this, so that they do not fly off.
#define PARTING_SPEED(world) in_units(world, 3.0F)

// In a crowd of this many, a body's overlaps lie in rows whose speeds add up, and not only side by side.
#define DENSE_CROWD 32.0F

typedef struct contact_block {
    block_bodies bodies;
    wrench normal; // at the first point; the second has `span` less moment
    wide span;
    wide mass[2], coupling; // effective mass at each point, and the speed that a unit impulse at one gives the other
    wide separation[2], impulse[2];
    wide tangent_about_a, tangent_about_b, tangent_mass, friction, surface_speed, friction_impulse;
    // In any lane; skipping the others changes nothing.
    bool rolls, bounces, reports, strained, was_direct, overshoots, embedded;
    bool hits, lags; // in this round of bounces; and a body has bounced in this substep
} contact_block;

// Kept apart, so that blocks which neither roll nor bounce never bring it into the cache.
typedef struct contact_extras {
    wide rolling_arm, rolling_impulse;
    wide restitution;
    wide least_bounce;           // m/s
    wide pull;                   // m/s²: the closing acceleration due to gravity
    wide total_impulse[2];       // the total normal impulse of each point in the step
    wide closing[2];             // m/s at the start of the step
    wide_mask embedded, crowded; // PAIR_EMBEDDED; and that between dynamic bodies
} contact_extras;

KERNEL wrench tangent_row(const contact_block *block) {
    return (wrench){wide2_left(block->normal.linear), block->tangent_about_a, block->tangent_about_b};
}

KERNEL void normal_speeds(const contact_block *block, const body_pair *pair, wide speeds[2]) {
    speeds[0] = speed_along(pair, block->normal);
    speeds[1] = speeds[0] - block->span * (pair->spin_b - pair->spin_a);
}

KERNEL wrench normal_wrench(const contact_block *block, const wide impulses[2]) {
    return with_torque(wrench_scale(block->normal, impulses[0] + impulses[1]), -block->span * impulses[1]);
}

// The block solver for a contact's two points. Finds the changes that give each point the impulse it `wants`, less
// `mass` × what the other's change does to it, with neither change below `least`. Of the four cases of this linear
// complementarity problem, the unclamped solution tells which holds, and one more update of each point then gives the
// exact answer.
KERNEL void solve_both(const wide wants[2], const wide mass[2], wide coupling, const wide least[2], wide changes[2]) {
    wide on_first = mass[0] * coupling, on_second = mass[1] * coupling;
    wide per_independence = 1 / wide_max(1 - on_first * on_second, wide_of(MIN_INDEPENDENCE));
    wide guess = wide_max((wants[0] - on_first * wants[1]) * per_independence, least[0]);
    changes[1] = wide_max(wants[1] - on_second * guess, least[1]);
    changes[0] = wide_max(wants[0] - on_first * changes[1], least[0]);
}

// Adds `wanted` to an accumulated impulse, within a limit either way, and returns what was added.
KERNEL wide accumulate_within(wide *impulse, wide wanted, wide limit) {
    wide before = *impulse;
    *impulse = wide_clamp(before + wanted, -limit, limit);
    return *impulse - before;
}

// How much these displacements of the bodies add to each point's separation.
KERNEL void opened_by(const contact_block *block, const slot_shift *shifts, wide opened[2]) {
    wide_slot_shift a = load_slot_shift(shifts, block->bodies.a.at), b = load_slot_shift(shifts, block->bodies.b.at);
    normal_speeds(block, &(body_pair){.linear_a = a.linear, .linear_b = b.linear, .spin_a = a.turn, .spin_b = b.turn},
                  opened);
}

KERNEL wide_mask has_fixed_body(const body_pair *pair) {
    return wide_min(pair->inverse_mass_a, pair->inverse_mass_b) == 0;
}

// Whether the contact carries no load yet.
KERNEL wide_mask is_fresh(const contact_block *block) { return block->impulse[0] + block->impulse[1] == 0; }

KERNEL void follow_contact(const solver *solver, contact_block *block) {
    wide opened[2];
    opened_by(block, solver->shifts, opened);
    for (int i = 0; i < 2; i++) block->separation[i] += opened[i];
}

// The push must see the lags of bodies that have bounced. The relaxation follows the whole move, which includes them.
KERNEL void separations_with_lags(const solver *solver, contact_block *block, wide separation[2]) {
    wide opened[2] = {0};
    if (block->lags) opened_by(block, solver->lags, opened);
    for (int i = 0; i < 2; i++) separation[i] = block->lags ? block->separation[i] + opened[i] : block->separation[i];
    block->lags = false;
}

// A point that is apart is a speculative contact: it may close its gap within the substep, and no more. One that
// overlaps must part.
KERNEL wide allowed_closing(const solver *solver, wide separation, wide rate, wide least) {
    return wide_positive(separation) * solver->per_substep + wide_clamp(rate * separation, least, (wide){0});
}

// Bodies that were put inside each other part slowly, and the more slowly the more others they are inside. Otherwise
// the speeds would add up through a crowd that was created on one spot.
KERNEL wide least_push_of(const solver *solver, const contact_block *block, const contact_extras *extras) {
    if (!block->embedded) return solver->least_push;
    wide a = {0}, b = {0};
    FOR_LANES (lane)
        a[lane] = solver->embeddings[block->bodies.a.at[lane]], b[lane] = solver->embeddings[block->bodies.b.at[lane]];
    wide others = wide_where(extras->crowded, wide_max(a, b));
    wide parting = -PARTING_SPEED(solver->world) / wide_max(others * (1 + others / DENSE_CROWD), wide_of(1));
    return wide_select(extras->embedded, parting, solver->least_push);
}

// The speed that the impulse of its more loaded point would give that point.
KERNEL wide pressure_of(const contact_block *block) {
    return wide_max(block->impulse[0] / block->mass[0], block->impulse[1] / block->mass[1]);
}

#endif
