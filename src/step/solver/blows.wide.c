// The impulses of one round of impacts.
#include "step/solver/impacts.h"

// An impulse that is worth less than this is not applied, so that iterations come to an end.
#define LEAST_CHANGE(world) in_units(world, 1e-3F)
// How much more than its restitution implies a jointed point may take, for gravity and for friction.
#define PARTING_ROOM 1.05F

KERNEL wide worth_applying(const impacts *impacts, wide_mask live, wide change, wide mass) {
    return wide_where(live & (wide_abs(change) > LEAST_CHANGE(impacts->world) * mass), change);
}

// Friction acts while the points are stopped, for the whole blow. Parting without it then cannot gain energy.
static bool strike(impacts *impacts, impact_block *block, bool parting, int iteration) {
    const contact_block *contacts = block->contacts;
    wide_mask live = block->acting & (block->iterations > iteration);
    body_pair pair = load_pair(impacts->velocities, &contacts->bodies);
    wide speeds[2], wants[2], changes[3] = {0}, size = {0};
    normal_speeds(contacts, &pair, speeds);
    for (int i = 0; i < 2; i++)
        wants[i] = contacts->mass[i] * ((parting ? block->rebound[i] : block->least[i]) - speeds[i]);
    solve_both(wants, contacts->mass, contacts->coupling, (wide[2]){-block->blow[0], -block->blow[1]}, changes);
    for (int i = 0; i < 2 && parting; i++) {
        // Joints are not settled in so few iterations. What stopping took is then the safer measure of the rebound.
        if (!iteration)
            block->most[i] = wide_select(
                block->jointed, PARTING_ROOM * (1 + block->extras->restitution) * block->blow[i], wide_of(NEVER));
        changes[i] = wide_min(changes[i], block->most[i] - block->blow[i]);
    }
    for (int i = 0; i < 2; i++)
        block->blow[i] += changes[i] = worth_applying(impacts, live, changes[i], contacts->mass[i]);
    apply_wrench(&pair, normal_wrench(contacts, changes));
    if (!parting) {
        wide limit =
            contacts->friction * (1 + block->extras->restitution) * wide_positive(block->blow[0] + block->blow[1]);
        wide slip = speed_along(&pair, tangent_row(contacts)) + contacts->surface_speed, total = block->blow[2];
        changes[2] = accumulate_within(&total, -contacts->tangent_mass * slip, limit);
        block->blow[2] += changes[2] = worth_applying(impacts, live, changes[2], contacts->tangent_mass);
        apply_wrench(&pair, wrench_scale(tangent_row(contacts), changes[2]));
    }
    store_pair(impacts->velocities, &contacts->bodies, &pair);
    for (int i = 0; i < 3; i++) {
        block->trend[i] = iteration ? block->trend[i] + changes[i] : changes[i];
        size += changes[i] * changes[i] / (i < 2 ? contacts->mass[i] : contacts->tangent_mass);
    }
    // Rows are in the same order at every width, so these sums are too.
    for (uint32_t lane = 0; lane < block->used; lane++) impacts->clocks[block->islands.at[lane]].change += size[lane];
    return wide_any(size > 0);
}

// Plain iterations take as many turns as a mass is heavier than its support. Going on the way that they were going
// takes about the root of that (Silcowitz-Hansen, Niebe and Erleben, nonsmooth conjugate gradients, 2010).
static void follow_trend(impacts *impacts, impact_block *block, int iteration) {
    wide share;
    for (int lane = 0; lane < LANES; lane++) {
        const island_clock *clock = &impacts->clocks[block->islands.at[lane]];
        bool helps = clock->change < clock->last_change && !clock->jointed && iteration < clock->iterations;
        share[lane] = helps ? clock->change / clock->last_change : 0;
    }
    for (int i = 0; i < 3; i++) block->blow[i] += block->trend[i] *= share;
    const contact_block *contacts = block->contacts;
    body_pair pair = load_pair(impacts->velocities, &contacts->bodies);
    apply_wrench(
        &pair, wrench_add(normal_wrench(contacts, block->trend), wrench_scale(tangent_row(contacts), block->trend[2])));
    store_pair(impacts->velocities, &contacts->bodies, &pair);
}

// `on_copies` is for the joints, if any take part.
static void iterate(impacts *impacts, solver *on_copies, bool parting) {
    impact_block *const blocks = impacts->blocks, *const end = blocks + impacts->block_count;
    for (int i = 0, changed = true; changed; i++) {
        for (impact_block *block = blocks; i && block < end; block++)
            if (block->acts) follow_trend(impacts, block, i);
        for (uint32_t k = 0; k < impacts->member_count; k++) {
            island_clock *clock = &impacts->clocks[impacts->members[k]];
            clock->used += i && clock->change > 0;
            clock->last_change = i ? clock->change : 0, clock->change = 0;
        }
        changed = on_copies && i < LEAST_ITERATIONS;
        if (changed) WIDE(solve_joints)(on_copies, 0, range_size(on_copies->batch->joint_blocks), 0);
        for (impact_block *block = blocks; block < end; block++)
            if (block->acts) changed |= strike(impacts, block, parting, i);
    }
}

void WIDE(stop_and_part)(const solver *solver, impacts *impacts, bool jointed) {
    struct solver on_copies;
    if (jointed) {
        memcpy(&on_copies, solver, sizeof on_copies);
        on_copies.pass = PASS_HOLD, on_copies.first_block = solver->batch->joint_blocks.first;
        on_copies.velocities = impacts->velocities, on_copies.joints = impacts->joints;
        memcpy(impacts->joints, solver->joints, range_size(solver->batch->joint_blocks) * sizeof(joint_block));
    }
    for (int parting = 0; parting < 2; parting++) iterate(impacts, jointed ? &on_copies : NULL, parting);
}
