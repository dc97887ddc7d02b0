// The contact solver. A contact's two points lie on one tangent line, so they share one friction row, and their two
// normal rows are solved together, exactly. Jacobians hold for the whole step; separations follow them substep by
// substep.
#include "step/narrow_phase/contact_frame.h"
#include "step/solver/contact_block.h"

// A contact that slips more slowly than this is held by static friction: above what the solver leaves in a settling
// stack, and too slow to see.
#define STICKING_SPEED(world) in_units(world, 0.02F)

const size_t WIDE(contact_block_size) = sizeof(contact_block), WIDE(contact_extras_size) = sizeof(contact_extras);

KERNEL void solve_normal_rows(contact_block *block, body_pair *pair, const wide wants[2], const wide mass[2]) {
    wide changes[2];
    solve_both(wants, mass, block->coupling, (wide[2]){-block->impulse[0], -block->impulse[1]}, changes);
    for (int i = 0; i < 2; i++) block->impulse[i] += changes[i];
    apply_wrench(pair, normal_wrench(block, changes));
}

// A point that is apart is a speculative contact: it may close its gap within the substep, and no more. One that
// overlaps is a soft constraint.
KERNEL void push(const solver *solver, contact_block *block, body_pair *pair) {
    wide_mask fixed = wide_min(pair->inverse_mass_a, pair->inverse_mass_b) == 0;
    wide rate = wide_select(fixed, solver->fixed_contact.rate, solver->contact.rate);
    wide give = 1 - wide_select(fixed, solver->fixed_contact.firm, solver->contact.firm);
    wide speeds[2], wants[2], mass[2];
    normal_speeds(block, pair, speeds);
    for (int i = 0; i < 2; i++) {
        wide separation = block->separation[i], given = wide_where(separation <= 0, give);
        wide allowed = wide_positive(separation) * solver->per_substep +
                       wide_clamp(rate * separation, solver->least_push, (wide){0});
        mass[i] = block->mass[i] * (1 - given);
        wants[i] = -mass[i] * (speeds[i] + allowed) - given * block->impulse[i];
    }
    solve_normal_rows(block, pair, wants, mass);
}

KERNEL void follow_bodies(const solver *solver, contact_block *block) {
    wide opened[2];
    opened_by(block, solver->shifts, opened);
    for (int i = 0; i < 2; i++) block->separation[i] += opened[i];
}

KERNEL void relax(const solver *solver, contact_block *block, contact_extras *extras, body_pair *pair) {
    wide speeds[2], wants[2];
    normal_speeds(block, pair, speeds);
    // A point that has not touched yet is left to the next push, so that it bounces and reports from its full speed.
    for (int i = 0; i < 2; i++) {
        wide_mask untouched = (block->separation[i] > solver->least_gap) & (block->impulse[i] == 0);
        wide allowed =
            wide_select(untouched, wide_of(ANY_SPEED), wide_positive(block->separation[i]) * solver->per_substep);
        wants[i] = -block->mass[i] * (speeds[i] + allowed);
    }
    solve_normal_rows(block, pair, wants, block->mass);
    if (block->bounces || block->reports)
        for (int i = 0; i < 2; i++) extras->total_impulse[i] += block->impulse[i];

    // Coulomb friction: the accumulated impulse stays inside the cone. Rolling resistance is the same for torque.
    wide load = block->impulse[0] + block->impulse[1];
    if (block->rolls) {
        wide wanted = (pair->spin_a - pair->spin_b) * wide_inverse(pair->inverse_inertia_a + pair->inverse_inertia_b);
        apply_wrench(pair, with_torque((wrench){0}, accumulate_within(&extras->rolling_impulse, wanted,
                                                                      extras->rolling_arm * load)));
    }
    wrench tangent = tangent_row(block);
    wide slip = speed_along(pair, tangent) + block->surface_speed;
    apply_wrench(pair, wrench_scale(tangent, accumulate_within(&block->friction_impulse, -block->tangent_mass * slip,
                                                               block->friction * load)));
}

// The velocities at the start of the step, before any force or impulse.
KERNEL body_pair initial_velocities(const solver *solver, const pair_bodies *ends) {
    wide_velocity a = load_velocity(solver->world->motions, lanes_in(ends->pair.body_a).at),
                  b = load_velocity(solver->world->motions, lanes_in(ends->pair.body_b).at);
    return (body_pair){.linear_a = a.velocity, .linear_b = b.velocity, .spin_a = a.spin, .spin_b = b.spin};
}

// A contact that is not slipping as the step starts has its static friction for the whole step.
KERNEL void choose_friction(const solver *solver, contact_block *block, const lane_index *indices,
                            const pair_bodies *ends) {
    body_pair initial = initial_velocities(solver, ends);
    wide slip = speed_along(&initial, tangent_row(block)) + block->surface_speed, holding = {0};
    FOR_LANES (lane) holding[lane] = solver->world->contacts.items[indices->at[lane]].static_friction;
    wide_mask sticks = wide_has(ends->pair.flags, PAIR_STICKS) & (wide_abs(slip) < STICKING_SPEED(solver->world));
    block->friction = wide_select(sticks, holding, block->friction);
}

// Records the closing speeds before any impulse, for restitution and hit events.
KERNEL void record_closing_speeds(const solver *solver, const contact_block *block, contact_extras *extras,
                                  const pair_bodies *ends) {
    body_pair initial = initial_velocities(solver, ends);
    wide speeds[2];
    normal_speeds(block, &initial, speeds);
    for (int i = 0; i < 2; i++) extras->closing[i] = -speeds[i], extras->total_impulse[i] = (wide){0};
}

// The closing acceleration due to gravity, in m/s².
KERNEL wide pull_of(const solver *solver, const contact_block *block, wide gravity_scale) {
    vec2 gravity = solver->world->globals.gravity;
    return gravity_scale * (block->normal.linear.x * gravity.x + block->normal.linear.y * gravity.y);
}

// A point that is still apart hits with what it gains on the way.
KERNEL void foresee_hit_speeds(const solver *solver, const contact_block *block, contact_extras *extras,
                               wide gravity_scale) {
    for (int i = 0; i < 2; i++) {
        wide closing = extras->closing[i],
             gap = wide_clamp(block->separation[i], (wide){0}, wide_positive(2 * closing * solver->seconds));
        wide at_hit = wide_sqrt(wide_positive(closing * closing + 2 * pull_of(solver, block, gravity_scale) * gap));
        extras->closing[i] = wide_select(gap > 0, at_hit, closing);
    }
}

KERNEL void start_bounce(const solver *solver, const contact_block *block, contact_extras *extras, wide gravity_scale) {
    extras->pull = wide_where(extras->restitution > 0, pull_of(solver, block, gravity_scale));
    for (int i = 0; i < 2; i++)
        extras->impact_squared[i] =
            wide_where((extras->closing[i] > least_impact(solver, extras)) & (extras->restitution > 0),
                       impact_squared(solver, extras, extras->closing[i], block->separation[i]));
}

// Restitution for large islands: once, at the end of the step. Small islands have theirs in impacts.wide.c.
KERNEL void restitute(const solver *solver, contact_block *block, contact_extras *extras, body_pair *pair) {
    wide speeds[2], wants[2], changes[2];
    wide_mask bounced = {0};
    normal_speeds(block, pair, speeds);
    for (int i = 0; i < 2; i++) {
        wide_mask hit = (extras->impact_squared[i] > 0) & (extras->total_impulse[i] > 0);
        wide squared = rebound_squared(extras, extras->impact_squared[i], block->separation[i]);
        wide rebound = wide_sqrt(wide_positive(squared)) + half_substep_of_pull(solver, extras);
        wants[i] = block->mass[i] *
                   (wide_select(hit, rebound, -wide_positive(block->separation[i]) * solver->per_substep) - speeds[i]);
        bounced |= hit;
    }
    solve_both(wants, block->mass, block->coupling, (wide[2]){0}, changes);
    for (int i = 0; i < 2; i++) {
        changes[i] = wide_where(bounced, changes[i]);
        extras->total_impulse[i] += changes[i];
        // An impact's impulse must not warm-start the next step.
        block->impulse[i] = wide_where(~bounced, block->impulse[i]);
    }
    block->friction_impulse = wide_where(~bounced, block->friction_impulse);
    apply_wrench(pair, normal_wrench(block, changes));
}

// Soft contacts let a tall stack bend, and its weight would then buckle it where a rigid one stands. So a lever arm
// keeps the world direction that it had when the manifold was computed, while that is within the manifold's slack of
// its true position.
KERNEL wide2 steady_arm(wide2 arm, wide turned, wide slack) {
    return wide2_along(arm, wide2_left(arm),
                       wide_where(turned * turned * wide2_dot(arm, arm) < slack * slack, -turned));
}

KERNEL void start_geometry(const skua_world *world, contact_block *block, const lane_index *indices,
                           const pair_bodies *ends, const wide_slot_frame frames[2], const body_pair *pair) {
    contact_frame frame = load_contact_frame(world, indices, ends);
    wide_contact_separation found = load_contact_separation(world->contacts.items, indices->at);
    wide turned = wide_wrap_angle(ends->angle_a - found.angle_a);
    wide2 arm_a = steady_arm(wide2_sub(frame.offset_a, frames[0].center), turned, found.slack);
    wide2 arm_b = steady_arm(wide2_sub(frame.offset_b, frames[1].center), turned + frame.turn, found.slack);
    wrench first = row_at(arm_a, arm_b, frame.normal), second = with_torque(first, -frame.span);
    wrench tangent = row_at(arm_a, arm_b, wide2_left(frame.normal));
    wide opened = wide2_dot(frame.drift, frame.normal);
    block->normal = first;
    block->span = frame.span;
    block->mass[0] = 1 / response_along(pair, first);
    block->mass[1] = 1 / response_along(pair, second);
    block->coupling = pair->inverse_mass_a + pair->inverse_mass_b + turning_response(pair, first, second);
    block->separation[0] = found.separation[0] + opened;
    block->separation[1] = found.separation[1] + opened - frame.span * frame.turn;
    block->tangent_about_a = tangent.about_a;
    block->tangent_about_b = tangent.about_b;
    block->tangent_mass = 1 / response_along(pair, tangent);
}

// Only a first test, because these velocities already include part of the warm start.
KERNEL wide_mask may_be_landing(const solver *solver, const contact_block *block, const body_pair *pair) {
    if (solver->batch->braced) return ~(wide_mask){0}; // a rocking load can land on a contact that is loaded
    wide speeds[2];
    normal_speeds(block, pair, speeds);
    return is_fresh(block) & (wide_min(speeds[0], speeds[1]) < -landing_speed(solver));
}

static void start(solver *solver, range rows, contact_block *block, contact_extras *extras) {
    const skua_world *world = solver->world;
    lane_index indices = lanes_listed(solver->plan->ids.items, rows.first, rows.end);
    wide_slot_frame frames[2];
    start_block(solver, rows, &block->bodies, frames);
    body_pair pair = load_pair(solver->velocities, &block->bodies);
    pair_bodies ends = load_pair_bodies(world, &indices);
    start_geometry(world, block, &indices, &ends, frames, &pair);

    wide_contact_forces forces = load_contact_forces(world->contacts.items, indices.at);
    wide_contact_material material = load_contact_material(world->contacts.items, indices.at);
    block->impulse[0] = forces.normal_force[0] * solver->held_substep;
    block->impulse[1] = forces.normal_force[1] * solver->held_substep;
    block->friction_impulse = forces.friction_force * solver->held_substep;
    block->friction = material.friction;
    block->surface_speed = material.surface_speed;
    if (wide_any(wide_has(ends.pair.flags, PAIR_STICKS))) choose_friction(solver, block, &indices, &ends);
    wide rolling_impulse = wide_where(material.rolling_arm > 0, forces.rolling_torque * solver->held_substep);
    block->rolls = wide_any(material.rolling_arm > 0);
    if (block->rolls) extras->rolling_arm = material.rolling_arm, extras->rolling_impulse = rolling_impulse;
    block->has_restitution = block->bounces = wide_any(material.restitution > 0);
    block->reports = wide_any(wide_has(ends.pair.flags, PAIR_REPORTS));
    wide_mask landing = solver->batch->refinable ? may_be_landing(solver, block, &pair) : (wide_mask){0};
    block->lands = wide_any(landing);
    if (block->bounces || block->reports || block->lands) record_closing_speeds(solver, block, extras, &ends);
    if (block->lands) {
        extras->landing = landing & (wide_max(extras->closing[0], extras->closing[1]) > landing_speed(solver));
        if (wide_any(extras->landing)) raise_flag(&solver->some_impact);
    }
    if (block->bounces) {
        extras->restitution = material.restitution;
        start_bounce(solver, block, extras, frames[0].gravity_scale - frames[1].gravity_scale);
        block->bounces = wide_any(will_bounce(extras));
        if (block->bounces) raise_flag(&solver->some_impact);
    }
    if (block->reports) foresee_hit_speeds(solver, block, extras, frames[0].gravity_scale - frames[1].gravity_scale);
    wrench warm =
        wrench_add(normal_wrench(block, block->impulse), wrench_scale(tangent_row(block), block->friction_impulse));
    apply_wrench(&pair, with_torque(warm, rolling_impulse));
    store_pair(solver->velocities, &block->bodies, &pair);
}

typedef struct wide_outcome {
    wide impulse, speed, separation, along;
} wide_outcome;
KERNEL void store_outcome(contact_outcome *outcomes, const uint32_t *ids, wide_outcome value) {
    SCATTER(value, outcomes, ids, impulse, speed, separation, along);
}

static void finish(const solver *solver, range rows, const contact_block *block, const contact_extras *extras) {
    lane_index indices = lanes_listed(solver->plan->ids.items, rows.first, rows.end);
    wide_contact_forces forces = {
        .normal_force = {held_force(solver, block->impulse[0]), held_force(solver, block->impulse[1])},
        .friction_force = held_force(solver, block->friction_impulse),
        .rolling_torque = block->rolls ? held_force(solver, extras->rolling_impulse) : (wide){0}};
    store_contact_forces(solver->world->contacts.items, indices.at, forces);
    if (solver->batch->refinable) {
        wide_mask fixed = wide_min(load_slot_velocity(solver->velocities, block->bodies.a.at).inverse_mass,
                                   load_slot_velocity(solver->velocities, block->bodies.b.at).inverse_mass) == 0;
        wide pressure = wide_max(block->impulse[0] / block->mass[0], block->impulse[1] / block->mass[1]);
        note_sag(solver, &block->bodies, pressure * wide_select(fixed, solver->fixed_contact.sag, solver->contact.sag));
    }
    if (!block->reports) return;
    const wide *pressed = extras->total_impulse, impulse = pressed[0] + pressed[1];
    wide speed =
        wide_max(wide_where(pressed[0] > 0, extras->closing[0]), wide_where(pressed[1] > 0, extras->closing[1]));
    wide_outcome outcome = {.impulse = storable(impulse, MAX_STORED_MAGNITUDE),
                            .speed = storable(speed, MAX_STORED_MAGNITUDE),
                            .separation = wide_min(block->separation[0], block->separation[1]),
                            .along = storable(block->span * pressed[1] * wide_inverse(impulse), SKUA_MAX_COORDINATE)};
    store_outcome(solver->events->outcomes.items, indices.at, outcome);
}

KERNEL void run(const solver *solver, range blocks, solver_pass pass) {
    slot_velocity *velocities = solver->velocities;
    for (uint32_t i = blocks.first; i < blocks.end; i++) {
        contact_block *block = &solver->contacts[i];
        if (pass == PASS_BOUNCE && !block->bounces) continue;
        if (pass == PASS_RELAX) follow_bodies(solver, block);
        body_pair pair = load_pair(velocities, &block->bodies);
        if (pass == PASS_PUSH) push(solver, block, &pair);
        if (pass == PASS_RELAX) relax(solver, block, &solver->extras[i], &pair);
        if (pass == PASS_BOUNCE) restitute(solver, block, &solver->extras[i], &pair);
        store_pair(velocities, &block->bodies, &pair);
    }
}

KERNEL void prefetch_contacts(const solver *solver, range rows) {
    PREFETCH(solver->world->pairs.items, 1, solver->plan->ids.items, rows.first, rows.end);
    PREFETCH(solver->world->contacts.items, offsetof(contact, static_friction), solver->plan->ids.items, rows.first,
             rows.end);
}

void WIDE(solve_contacts)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    solver *solver = context;
    uint32_t skipped = solver->first_block - solver->batch->contact_blocks.first;
    const planned_block *planned = solver->plan->blocks.items + solver->batch->contact_blocks.first;
    range blocks = {skipped + first, skipped + end};
    switch (solver->pass) {
    case PASS_START:
        for (uint32_t i = blocks.first; i < blocks.end; i++) {
            if (i + VECTORS_AHEAD < blocks.end) prefetch_contacts(solver, planned[i + VECTORS_AHEAD].rows);
            start(solver, planned[i].rows, &solver->contacts[i], &solver->extras[i]);
        }
        break;
    case PASS_PUSH: run(solver, blocks, PASS_PUSH); break;
    case PASS_RELAX: run(solver, blocks, PASS_RELAX); break;
    case PASS_HOLD: break;
    case PASS_BOUNCE: run(solver, blocks, PASS_BOUNCE); break;
    case PASS_FINISH:
        for (uint32_t i = blocks.first; i < blocks.end; i++)
            finish(solver, planned[i].rows, &solver->contacts[i], &solver->extras[i]);
        break;
    }
}
