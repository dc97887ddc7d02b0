// A vector of contacts while they are being solved.
#ifndef SKUA_STEP_SOLVER_CONTACT_BLOCK_H
#define SKUA_STEP_SOLVER_CONTACT_BLOCK_H

#include "step/solver/solver.h"

// The least determinant of the two-point block solve, as a fraction of its diagonal's product. For points that nearly
// coincide, a smaller one would be mostly rounding error.
#define MIN_INDEPENDENCE 1e-3F

// A closing speed beyond any real one: allowing it switches a point off. m/s.
#define ANY_SPEED 1e9F

// A contact without restitution that closes faster than this is resolved as an impact, because a soft contact would
// rebound. m/s.
#define LANDING_SPEED 2.0F
#define BRACED_LANDING_SPEED 0.5F // m/s; a far heavier load rebounds from a lower speed

KERNEL float landing_speed(const solver *solver) {
    return in_units(solver->world, solver->batch->braced ? BRACED_LANDING_SPEED : LANDING_SPEED);
}

typedef struct contact_block {
    block_bodies bodies;
    wrench normal; // at the first point; the second has `span` less moment
    wide span;
    wide mass[2], coupling; // effective mass at each point, and the speed that a unit impulse at one gives the other
    wide separation[2], impulse[2];
    wide tangent_about_a, tangent_about_b, tangent_mass, friction, surface_speed, friction_impulse;
    bool rolls, has_restitution, bounces, lands, reports; // in any lane; skipping the others changes nothing
} contact_block;

// Kept apart, so that blocks which neither roll nor bounce never bring it into the cache.
typedef struct contact_extras {
    wide rolling_arm, rolling_impulse;
    wide restitution, pull; // `pull` is the closing acceleration due to gravity, in m/s²
    wide impact_squared[2]; // the speed at which each point would hit, squared; zero if too slow to bounce
    wide total_impulse[2];  // the total normal impulse of each point in the step
    wide_mask landing;
    wide closing[2]; // m/s at the start of the step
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

// Whether the contact carries no load yet.
KERNEL wide_mask is_fresh(const contact_block *block) { return block->impulse[0] + block->impulse[1] == 0; }

KERNEL wide_mask will_bounce(const contact_extras *extras) {
    return (extras->impact_squared[0] > 0) | (extras->impact_squared[1] > 0);
}

// The restitution threshold, in m/s. It is at least the speed that gravity gives in one step, so that a resting body
// never bounces.
KERNEL wide least_impact(const solver *solver, const contact_extras *extras) {
    const globals *globals = &solver->world->globals;
    float threshold = globals->flags & SETTINGS_ALWAYS_BOUNCE ? 0 : globals->bounce_threshold;
    return wide_max(wide_of(threshold), extras->pull * solver->seconds);
}

// Semi-implicit Euler's velocity is that of half a substep ago, and a point is seldom exactly at the surface when it is
// sampled. These two correct for both, by conservation of energy, so that an elastic ball keeps its height.
KERNEL wide half_substep_of_pull(const solver *solver, const contact_extras *extras) {
    return extras->pull * (solver->substep / 2);
}
KERNEL wide impact_squared(const solver *solver, const contact_extras *extras, wide closing, wide separation) {
    closing += half_substep_of_pull(solver, extras);
    return closing * closing + 2 * extras->pull * separation;
}

// The square of the speed with which a point that bounced at the surface passes this separation.
KERNEL wide rebound_squared(const contact_extras *extras, wide impact_squared, wide separation) {
    return extras->restitution * extras->restitution * impact_squared - 2 * extras->pull * separation;
}

#endif
