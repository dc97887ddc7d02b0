// The contact solver. A contact's two points lie on one tangent line, so they share one friction row, and their two
// normal rows are solved together, exactly. Jacobians hold for the whole step; separations follow them substep by
// substep.
#include "step/narrow_phase/contact_frame.h"
#include "step/solver/warm_start.h"

// A contact that slips more slowly than this is held by static friction: above what the solver leaves in a settling
// stack, and too slow to see.
#define STICKING_SPEED(world) in_units(world, 0.02F)

// The relaxation overshoots by this fraction (successive over-relaxation), which about doubles how fast a tall pile's
// ringing dies away. It is held to a small share of the contact's load, and to a speed at which nothing hops.
#define OVER_RELAXATION 0.375F
#define MOST_OVER_RELAXATION 0.1F

const size_t WIDE(contact_block_size) = sizeof(contact_block), WIDE(contact_extras_size) = sizeof(contact_extras);

KERNEL void solve_normal_rows(contact_block *block, body_pair *pair, const wide wants[2], const wide mass[2]) {
    wide changes[2];
    solve_both(wants, mass, block->coupling, (wide[2]){-block->impulse[0], -block->impulse[1]}, changes);
    for (int i = 0; i < 2; i++) block->impulse[i] += changes[i];
    apply_wrench(pair, normal_wrench(block, changes));
}

// A point that overlaps is a soft constraint.
KERNEL void push(const solver *solver, contact_block *block, const contact_extras *extras, body_pair *pair) {
    wide_mask fixed = has_fixed_body(pair);
    wide rate = wide_select(fixed, solver->fixed_contact.rate, solver->contact.rate);
    wide give = 1 - wide_select(fixed, solver->fixed_contact.firm, solver->contact.firm);
    wide speeds[2], wants[2], mass[2], separation[2], least = least_push_of(solver, block, extras);
    normal_speeds(block, pair, speeds);
    separations_with_lags(solver, block, separation);
    for (int i = 0; i < 2; i++) {
        wide given = wide_where(separation[i] <= 0, give),
             allowed = allowed_closing(solver, separation[i], rate, least);
        mass[i] = block->mass[i] * (1 - given);
        wants[i] = -mass[i] * (speeds[i] + allowed) - given * block->impulse[i];
    }
    solve_normal_rows(block, pair, wants, mass);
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
    wide room = wide_min(MOST_OVER_RELAXATION * wide_min(block->impulse[0], block->impulse[1]),
                         solver->ringing_speed * block->mass[0]);
    for (int i = 0; i < 2; i++) wants[i] += wide_clamp(OVER_RELAXATION * wants[i], -room, room);
    solve_normal_rows(block, pair, wants, block->mass);
    block->overshoots = solver->substeps_done + 1 < solver->substeps && wide_any(overshoots(solver, block, pair));
    if (block->overshoots) raise_flag(solver->some_overshoot);
    if (block->reports)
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

// Records the closing speeds before any impulse, for hit events.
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

// The threshold is at least the speed that gravity gives in one step, so that a resting body never bounces.
KERNEL void start_bounce(const solver *solver, const contact_block *block, contact_extras *extras, wide restitution,
                         wide gravity_scale) {
    extras->restitution = restitution;
    extras->pull = pull_of(solver, block, gravity_scale);
    wide resting = wide_max(wide_abs(pull_of(solver, block, wide_of(1))), extras->pull) * solver->seconds;
    extras->least_bounce =
        wide_select(restitution > 0, wide_max(wide_of(least_bounce_speed(solver->world)), resting), wide_of(ANY_SPEED));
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

// Only overlaps between dynamic bodies count. No other lane or worker has these bodies at the same time.
KERNEL void count_embeddings(const solver *solver, const contact_block *block, wide_mask embedded, range rows) {
    for (uint32_t lanes = wide_bits(embedded) & lanes_used(rows.first, rows.end); lanes; lanes &= lanes - 1)
        solver->embeddings[block->bodies.a.at[__builtin_ctz(lanes)]]++,
            solver->embeddings[block->bodies.b.at[__builtin_ctz(lanes)]]++;
}

static void start(const solver *solver, range rows, contact_block *block, contact_extras *extras, bool direct) {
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
    block->bounces = wide_any(wide_has(ends.pair.flags, PAIR_BOUNCES));
    block->reports = wide_any(wide_has(ends.pair.flags, PAIR_REPORTS));
    block->strained = wide_any(wide_has(ends.pair.flags, PAIR_STRAIN_MASK));
    block->was_direct = wide_any(wide_has(ends.pair.flags, PAIR_DIRECT));
    block->hits = block->lags = false;
    block->embedded = wide_any(wide_has(ends.pair.flags, PAIR_EMBEDDED));
    if (block->embedded) {
        extras->embedded = wide_has(ends.pair.flags, PAIR_EMBEDDED),
        extras->crowded = extras->embedded & ~has_fixed_body(&pair);
        count_embeddings(solver, block, extras->crowded, rows);
    }
    if (block->bounces)
        start_bounce(solver, block, extras, material.restitution, frames[0].gravity_scale - frames[1].gravity_scale);
    if (block->reports) {
        record_closing_speeds(solver, block, extras, &ends);
        foresee_hit_speeds(solver, block, extras, frames[0].gravity_scale - frames[1].gravity_scale);
    }
    if (direct) return;
    wrench warm =
        wrench_add(normal_wrench(block, block->impulse), wrench_scale(tangent_row(block), block->friction_impulse));
    apply_wrench(&pair, with_torque(warm, rolling_impulse));
    if (wide_any(overshoots(solver, block, &pair))) trim_warm_start(solver, block, extras, &pair);
    store_pair(solver->velocities, &block->bodies, &pair);
}

typedef struct wide_outcome {
    wide impulse, speed, separation, along;
} wide_outcome;
KERNEL void store_outcome(contact_outcome *outcomes, const uint32_t *ids, wide_outcome value) {
    SCATTER(value, outcomes, ids, impulse, speed, separation, along);
}

// The strain is the sag that its load would give a contact between two dynamic bodies.
KERNEL void store_strain(const solver *solver, const lane_index *indices, const contact_block *block, bool direct) {
    wide allowed = allowed_sag_of(solver, &block->bodies), ratio = pressure_of(block) * solver->contact.sag / allowed;
    if (!block->strained && !block->was_direct && !direct && !wide_any(strain_level(ratio) > 0)) return;
    contact_pair *pairs = solver->world->pairs.items;
    wide_uint before = load_contact_pair(pairs, indices->at).flags;
    wide_mask sinks = wide_min(block->separation[0], block->separation[1]) < -allowed / 4;
    wide_uint level = (wide_uint)next_strain((wide_int)(before / PAIR_STRAIN_UNIT), ratio, direct, sinks);
    if (!direct && solver->world->globals.step_count % STEPS_PER_MEASURE) level = before / PAIR_STRAIN_UNIT;
    wide_uint after =
        (before & ~(uint32_t)(PAIR_STRAIN_MASK | PAIR_DIRECT)) | level * PAIR_STRAIN_UNIT | (direct ? PAIR_DIRECT : 0);
    if (!wide_any(before != after)) return;
    lane_index stored = lanes_in(after);
    FOR_LANES (lane) pairs[indices->at[LANES - 1 - lane]].flags = stored.at[LANES - 1 - lane];
    if (direct || wide_any(level >= STRAINED)) raise_flag(&solver->step->some_strain_changed);
}

static void finish(const solver *solver, range rows, const contact_block *block, const contact_extras *extras,
                   bool direct) {
    lane_index indices = lanes_listed(solver->plan->ids.items, rows.first, rows.end);
    wide_contact_forces forces = {
        .normal_force = {held_force(solver, block->impulse[0]), held_force(solver, block->impulse[1])},
        .friction_force = held_force(solver, block->friction_impulse),
        .rolling_torque = block->rolls ? held_force(solver, extras->rolling_impulse) : (wide){0}};
    store_contact_forces(solver->world->contacts.items, indices.at, forces);
    if (direct || block->was_direct || solver->world->globals.step_count % STEPS_PER_MEASURE == 0)
        store_strain(solver, &indices, block, direct);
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
        if (pass == PASS_TRIM && !block->overshoots) continue;
        if (pass == PASS_RELAX) follow_contact(solver, block);
        body_pair pair = load_pair(velocities, &block->bodies);
        if (pass == PASS_TRIM) trim_warm_start(solver, block, &solver->extras[i], &pair);
        if (pass == PASS_PUSH) push(solver, block, &solver->extras[i], &pair);
        if (pass == PASS_RELAX) relax(solver, block, &solver->extras[i], &pair);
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
    const solver *solver = context;
    uint32_t skipped = solver->first_block - solver->batch->contact_blocks.first;
    const planned_block *planned = solver->plan->blocks.items + solver->batch->contact_blocks.first;
    range blocks = {skipped + first, skipped + end};
    switch (solver->pass) {
    case PASS_START:
        for (uint32_t i = blocks.first; i < blocks.end; i++) {
            if (i + VECTORS_AHEAD < blocks.end) prefetch_contacts(solver, planned[i + VECTORS_AHEAD].rows);
            start(solver, planned[i].rows, &solver->contacts[i], &solver->extras[i],
                  i >= iterated_contact_blocks(solver->batch));
        }
        break;
    case PASS_TRIM: run(solver, blocks, PASS_TRIM); break;
    case PASS_PUSH: run(solver, blocks, PASS_PUSH); break;
    case PASS_RELAX: run(solver, blocks, PASS_RELAX); break;
    case PASS_FINISH:
        for (uint32_t i = blocks.first; i < blocks.end; i++)
            finish(solver, planned[i].rows, &solver->contacts[i], &solver->extras[i],
                   i >= iterated_contact_blocks(solver->batch));
        break;
    }
}
