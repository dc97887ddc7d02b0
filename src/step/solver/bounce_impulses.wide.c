// The impulses of one round of bounces between pairs of bodies.
#include "step/solver/bounces.h"

// An impulse that is worth less than this is not applied, so that iterations come to an end.
#define LEAST_CHANGE(world) in_units(world, 1e-3F)
// Only hits that share a body need more than two or three.
enum { MOST_ITERATIONS = 12 };

KERNEL wide worth_applying(const solver *solver, const hit_block *block, wide change, wide mass) {
    return wide_where((block->hit[0] | block->hit[1]) & (wide_abs(change) > LEAST_CHANGE(solver->world) * mass),
                      change);
}

// Friction acts while the points are stopped, for the whole impact. Parting without it then cannot gain energy.
KERNEL bool strike(const solver *solver, uint32_t index, bool parting) {
    const contact_block *contacts = &solver->contacts[index];
    hit_block *block = &solver->bounces->hits[index];
    body_pair pair = load_pair(solver->bounces->velocities, &contacts->bodies);
    wide speeds[2], wants[2], changes[3] = {0};
    normal_speeds(contacts, &pair, speeds);
    for (int i = 0; i < 2; i++)
        wants[i] =
            contacts->mass[i] *
            (wide_select(block->hit[i], parting ? block->rebound[i] : (wide){0}, wide_of(-ANY_SPEED)) - speeds[i]);
    solve_both(wants, contacts->mass, contacts->coupling, (wide[2]){-block->impulse[0], -block->impulse[1]}, changes);
    for (int i = 0; i < 2; i++)
        block->impulse[i] += changes[i] = worth_applying(solver, block, changes[i], contacts->mass[i]);
    apply_wrench(&pair, normal_wrench(contacts, changes));
    if (!parting) {
        wide limit = contacts->friction * (1 + solver->extras[index].restitution) *
                     wide_positive(block->impulse[0] + block->impulse[1]);
        wide slip = speed_along(&pair, tangent_row(contacts)) + contacts->surface_speed, total = block->impulse[2];
        changes[2] = accumulate_within(&total, -contacts->tangent_mass * slip, limit);
        block->impulse[2] += changes[2] = worth_applying(solver, block, changes[2], contacts->tangent_mass);
        apply_wrench(&pair, wrench_scale(tangent_row(contacts), changes[2]));
    }
    store_pair(solver->bounces->velocities, &contacts->bodies, &pair);
    return wide_any((changes[0] != 0) | (changes[1] != 0) | (changes[2] != 0));
}

// A lane that has settled changes nothing when its block is struck again, so its result does not depend on the others.
void WIDE(stop_and_part)(const solver *solver) {
    const bounces *bounces = solver->bounces;
    const uint32_t first_direct = iterated_contact_blocks(solver->batch);
    for (int parting = 0; parting < 2; parting++) {
        bool changed = true;
        for (int iteration = 0; changed && iteration < MOST_ITERATIONS; iteration++) {
            changed = false;
            for (uint32_t i = 0; i < bounces->block_count && bounces->blocks[i] < first_direct; i++) {
                hit_block *block = &bounces->hits[bounces->blocks[i]];
                if (iteration && block->settled && !block->crowded) continue;
                block->settled = !strike(solver, bounces->blocks[i], parting);
                changed |= !block->settled;
            }
        }
    }
}
