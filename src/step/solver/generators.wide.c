// The solver's passes over force generators, once a substep. They come after the warm start, so that drag sees the
// velocity that a body will really have: none, for one that rests on the ground.
#include "forces/generators.h"
#include "step/solver/bodies.h"

typedef struct drag_block {
    wide2 change; // of velocity, so far in the step
} drag_block;

const size_t WIDE(drag_block_size) = sizeof(drag_block);

KERNEL wide_mask resists(const drag_layer *drag) { return wide_load(drag->linear) + wide_load(drag->quadratic) > 0; }

// Backward Euler, solved exactly: the speed that is left satisfies left × (1 + linear + quadratic × left) = speed.
// So drag cannot overshoot, and terminal speed is exact.
KERNEL wide2 drag_change(const drag_layer *drag, wide2 velocity, wide seconds_per_mass) {
    wide2 through_air = wide2_sub(velocity, (wide2){wide_load(drag->air_x), wide_load(drag->air_y)});
    wide half = 0.5F + 0.5F * seconds_per_mass * wide_load(drag->linear),
         quadratic = seconds_per_mass * wide_load(drag->quadratic);
    wide2 change =
        wide2_scale(through_air, 1 / (half + wide_sqrt(half * half + quadratic * wide2_length(through_air))) - 1);
    // A lane without drag must be left alone even if its speed has overflowed, which times zero is not zero.
    return (wide2){wide_where(resists(drag), change.x), wide_where(resists(drag), change.y)};
}

KERNEL void finish_drag(const solver *solver, const drag_layer *layer, wide2 change, wide inverse_mass) {
    wide per_change = 1 / (inverse_mass * solver->seconds);
    wide x = storable(change.x * per_change, MAX_STORED_MAGNITUDE),
         y = storable(change.y * per_change, MAX_STORED_MAGNITUDE);
    generator_share *shares = solver->world->shares.items;
    FOR_LANES (lane)
        if (layer->lanes >> lane & 1) shares[layer->shares[lane]].load.force = (vec2){x[lane], y[lane]};
}

static skua_body_sample sample_body(const solver *solver, const body_block *block, uint32_t lane, uint32_t id) {
    const skua_world *world = solver->world;
    const body *body = &world->bodies[id];
    const wide_motion *travel = &block->travel, *velocity = &block->at_start;
    vec2 rotation = world->motions[id].pose.rotation, origin = world->motions[id].pose.position;
    vec2 moved = add(world->motions[id].remainder, (vec2){travel->linear.x[lane], travel->linear.y[lane]});
    vec2 way = add(rotate(rotation, body->center), moved), center = add(origin, way);
    return (skua_body_sample){
        .body = body_handle(world, id),
        .user_data = body->user_data,
        .center = center,
        .center_remainder = sub(way, sub(center, origin)),
        .rotation = travel->angular[lane] == 0 ? rotation : rotate(sk_rotation_of(travel->angular[lane]), rotation),
        .velocity = {velocity->linear.x[lane] + 0.0F, velocity->linear.y[lane] + 0.0F},
        .angular_velocity = velocity->angular[lane] + 0.0F,
        .mass = 1 / body->inverse_mass,
        .inertia = body->inverse_inertia > 0 ? 1 / body->inverse_inertia : 0,
        .seconds = solver->substep,
        .step = world->globals.step_count};
}

// Adds the generator's effect in this substep to `change`. A constant force is sampled once, and added to the body's
// own forces for the remaining substeps.
static void apply_sample(const solver *solver, body_block *block, sampled_force sampled, wide_motion *change) {
    skua_world *world = solver->world;
    generator_share *share = &world->shares.items[sampled.share];
    const generator *generator = &world->generators[share->generator];
    bool steady = is_steady(generator->type);
    if (solver->substeps_done == 0)
        share->load = (skua_force_load){0};
    else if (steady)
        return;

    skua_body_sample body = sample_body(solver, block, sampled.lane, share->body);
    skua_force_load load = sk_generator_load(world, generator, share->body, &body);
    float weight = steady ? 1 : 1 / (float)solver->substeps;
    share->load =
        (skua_force_load){add(share->load.force, scale(load.force, weight)), share->load.torque + load.torque * weight};
    vec2 linear = scale(load.force, world->bodies[share->body].inverse_mass * solver->substep);
    // Converting to a force and back would leave a rounding error where a field cancels gravity, and keep the body
    // awake.
    if (generator->type == SKUA_GENERATOR_GRAVITY)
        linear = scale(sk_field_acceleration(world, generator, share->body), solver->substep);
    float angular = load.torque * world->bodies[share->body].inverse_inertia * solver->substep;
    wide_motion *sums[] = {change, &block->gain};
    for (int i = 0; i <= steady; i++) {
        sums[i]->linear.x[sampled.lane] += linear.x;
        sums[i]->linear.y[sampled.lane] += linear.y;
        sums[i]->angular[sampled.lane] += angular;
    }
    if (!steady) block->driven[sampled.lane] = -1;
}

// The shares are written only once a step, so they are out of the cache unless they are prefetched.
KERNEL void prefetch_shares(const solver *solver, const drag_layer *layer) {
    const generator_share *shares = solver->world->shares.items;
    for (int lane = 0; lane < LANES; lane += 2) __builtin_prefetch(&shares[layer->shares[lane]].load, 1);
}

KERNEL void change_velocities(const solver *solver, uint32_t vector, wide_slot_velocity velocity, wide_motion change) {
    wide_motion *unconstrained = &solver->bodies[vector].unconstrained;
    *unconstrained = motion_add(*unconstrained, change);
    store_velocities(solver, vector, motion_add(motion_of(velocity), change), velocity.inverse_mass);
}

void WIDE(apply_samples)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    for (uint32_t i = first; i < end; i++) {
        range samples = solver->generators->vectors.items[solver->batch->first_vector + i].samples;
        wide_motion change = {0};
        for (uint32_t k = samples.first; k < samples.end; k++)
            apply_sample(solver, &solver->bodies[i], solver->generators->samples.items[k], &change);
        if (range_size(samples)) change_velocities(solver, i, load_velocities(solver, i), change);
    }
}

void WIDE(apply_drag)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const solver *solver = context;
    const bool starting = solver->substeps_done == 0;
    const bool finishing = solver->substeps_done + 1 == solver->substeps;
    const vector_forces *forces = solver->generators->vectors.items + solver->batch->first_vector;
    const drag_layer *layers = solver->generators->drags.items;
    const uint32_t first_drag = solver->batch->drags.first;
    for (uint32_t i = first; i < end; i++) {
        for (uint32_t k = forces[i].drags.first; k < forces[i].drags.end; k++) {
            wide_slot_velocity velocity = load_velocities(solver, i);
            wide2 slowed = drag_change(&layers[k], velocity.linear, velocity.inverse_mass * solver->substep),
                  *so_far = &solver->drags[k - first_drag].change;
            change_velocities(solver, i, velocity, (wide_motion){slowed, {0}});
            *so_far = starting ? slowed : wide2_add(*so_far, slowed);
            if (starting) prefetch_shares(solver, &layers[k]);
            if (!finishing) continue;
            solver->bodies[i].driven |= resists(&layers[k]);
            finish_drag(solver, &layers[k], *so_far, velocity.inverse_mass);
        }
    }
}
