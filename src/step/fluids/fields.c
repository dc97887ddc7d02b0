// Generators on fluids. A square metre of fluid feels what a body of that size and mass would, sampled once a leg.
#include "forces/generators.h"
#include "step/step.h"

skua_result sk_check_fields(fluid_system *system) {
    skua_world *world = system->world;
    system->has_fields = false;
    FOR_GENERATORS (id, world, 0) {
        const generator *field = &world->generators[id];
        if (!acts_on_fluids(field)) continue;
        system->has_fields = true;
        if (sk_check_bound(world, field)) return refusal(world);
    }
    return SKUA_OK;
}

// Backward Euler over the leg, as for a body's drag over a substep.
static vec2 drag_acceleration(const generator *drag, const skua_body_sample *sample) {
    vec2 through_air = sub(sample->velocity, drag->vector);
    float per_mass = sample->seconds / sample->mass, half = 0.5F + 0.5F * per_mass * drag->linear;
    float kept = 1 / (half + square_root(half * half + per_mass * drag->quadratic * length(through_air)));
    return scale(through_air, (kept - 1) / sample->seconds);
}

static vec2 acceleration_from(const skua_world *world, const generator *field, const skua_body_sample *sample) {
    if (is_drag(field->type)) return drag_acceleration(field, sample);
    if (field->type != SKUA_GENERATOR_GRAVITY)
        return scale(sk_generator_load(world, field, 0, sample).force, 1 / sample->mass);
    return field->slot.flags & GENERATOR_REPLACES_GRAVITY ? sub(field->vector, world->globals.gravity) : field->vector;
}

// Where the point will be in the middle of the leg.
static vec2 middle_of(const fluid_system *system, uint32_t point) {
    const point_motion *motion = &point_motions(system)[point];
    return add(motion->position, scale(motion->velocity, (float)range_size(system->leg) / 2));
}

static vec2 world_point(const fluid_island *island, vec2 point) {
    return add(island->origin, scale(point, island->radius));
}

static void add_field(const fluid_system *system, const fluid_island *island, const generator *field, uint32_t point) {
    const skua_world *world = system->world;
    const fluid *fluid = &world->fluids[fluid_of_point(system, island, point)];
    vec2 local = middle_of(system, point), center = world_point(island, local);
    if (is_ignored(fluid, field->ignore) ||
        (field->slot.flags & GENERATOR_HAS_REGION && !bounds_overlap(field->region, (bounds){center, center})))
        return;
    // Drag comes to balance with the forces before it, so it sees what they add.
    vec2 *sum = &system->accelerations.items[point], velocity = point_motions(system)[point].velocity;
    float substeps = (float)range_size(system->leg);
    if (is_drag(field->type)) velocity = add(velocity, scale(*sum, substeps));
    skua_body_sample sample = {.user_data = fluid->user_data,
                               .center = center,
                               .center_remainder = sub(scale(local, island->radius), sub(center, island->origin)),
                               .rotation = {1, 0},
                               .velocity = scale(velocity, island->speed_unit),
                               .mass = in_units(world, in_units(world, fluid->density)),
                               .seconds = system->substep * substeps,
                               .step = world->globals.step_count};
    vec2 acceleration = storable_vector(acceleration_from(world, field, &sample), SKUA_MAX_SPEED / sample.seconds);
    *sum = add(*sum, scale(acceleration, system->substep / island->speed_unit));
}

void sk_sample_fields(const fluid_system *system, const point_group *group) {
    const skua_world *world = system->world;
    const fluid_island *island = island_of_group(system, group);
    uint32_t lanes = (uint32_t)world->host.lanes, row_end = system->rows.items[group->row].points.end;
    range points = {group->blocks.first * lanes, group->blocks.end * lanes};
    memset(system->accelerations.items + points.first, 0, range_size(points) * sizeof(vec2));
    if (row_end < points.end) points.end = row_end;
    bounds box = NO_BOUNDS;
    for (uint32_t i = points.first; i < points.end; i++) {
        vec2 center = world_point(island, middle_of(system, i));
        box = bounds_join(box, (bounds){center, center});
    }
    FOR_GENERATORS (id, world, 0) {
        const generator *field = &world->generators[id];
        if (!acts_on_fluids(field) || (field->slot.flags & GENERATOR_HAS_REGION && !bounds_overlap(field->region, box)))
            continue;
        for (uint32_t i = points.first; i < points.end; i++) add_field(system, island, field, i);
    }
}
