// Keeps a contact's warm start to what its spring bears at its present overlap. Any more was left by an impact, by a
// cluster, or by bodies that have since been made lighter, and repeating it would throw the bodies apart.
#ifndef SKUA_STEP_SOLVER_WARM_START_H
#define SKUA_STEP_SOLVER_WARM_START_H

#include "step/solver/contact_block.h"

// A steady load must never be trimmed, so the spring's share counts this many times, with this speed on top: the
// pressure of a stack of a few bodies that has not sunk in yet.
#define WARM_START_ROOM 3.0F
#define FREE_WARM_START(world) in_units(world, 0.7F)

// m/s, as pressure_of.
KERNEL wide most_pressure(const solver *solver, const contact_block *block, const body_pair *pair) {
    wide overlap = wide_positive(-wide_min(block->separation[0], block->separation[1]));
    return overlap * wide_select(has_fixed_body(pair), solver->most_warm[1], solver->most_warm[0]) + solver->free_warm;
}

KERNEL wide_mask overshoots(const solver *solver, const contact_block *block, const body_pair *pair) {
    wide most = most_pressure(solver, block, pair);
    return (block->impulse[0] > most * block->mass[0]) | (block->impulse[1] > most * block->mass[1]);
}

// The bodies have been given the whole warm start.
KERNEL void trim_warm_start(const solver *solver, contact_block *block, contact_extras *extras, body_pair *pair) {
    wide lost = wide_where(overshoots(solver, block, pair),
                           most_pressure(solver, block, pair) * wide_inverse(pressure_of(block)) - 1);
    wide changes[] = {lost * block->impulse[0], lost * block->impulse[1]}, friction = lost * block->friction_impulse;
    wide rolling = block->rolls ? lost * extras->rolling_impulse : (wide){0};
    apply_wrench(
        pair,
        with_torque(wrench_add(normal_wrench(block, changes), wrench_scale(tangent_row(block), friction)), rolling));
    block->impulse[0] += changes[0], block->impulse[1] += changes[1], block->friction_impulse += friction;
    if (block->rolls) extras->rolling_impulse += rolling;
}

#endif
