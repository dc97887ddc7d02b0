#include "forces/generators.h"

#include "forces/aerodynamics.h"
#include "world/blob.h"

// What any generator's force or torque is held to, so that sums of them stay finite. N or N·m.
#define MOST_LOAD 1e24F

vec2 sk_field_acceleration(const skua_world *world, const generator *field, uint32_t body_id) {
    vec2 acceleration =
        field->slot.flags & GENERATOR_REPLACES_GRAVITY ? sub(field->vector, world->globals.gravity) : field->vector;
    return scale(acceleration, world->bodies[body_id].gravity_scale);
}

// Explicit integration holds while a spring turns through less than about a radian of its cycle in a substep, and
// while a damper takes no more than the whole speed. Beyond that each is as strong as the substep allows.
static skua_force_load spring_load(const generator *spring, const skua_body_sample *body) {
    vec2 arm = rotate(body->rotation, spring->offset), stretch = sub(arm, sample_arm_to(body, spring->anchor)),
         outward = direction_of(stretch);
    float extension = length(stretch) - spring->length, most_damping = mass_against(body, length(arm)) / body->seconds;
    float tension = min_of(spring->stiffness, most_damping / body->seconds) * extension +
                    min_of(spring->damping, most_damping) * dot(sample_velocity_at(body, arm), outward);
    if (spring->type == SKUA_GENERATOR_BUNGEE && (extension < 0 || tension < 0)) tension = 0;
    return load_at(scale(outward, -tension), arm);
}

// Within its length it falls off to nothing, as gravity does inside a uniform planet.
static skua_force_load attractor_load(const generator *attractor, const skua_body_sample *body) {
    vec2 inward = sample_arm_to(body, attractor->anchor);
    float distance = max_of(max_of(length(inward), attractor->length), SKUA_MIN_SIZE),
          acceleration = attractor->strength;
    for (uint32_t i = 0; i < attractor->falloff; i++) acceleration /= distance;
    return (skua_force_load){scale(inward, body->mass * acceleration / distance), 0};
}

static skua_force_load flight_load(const skua_world *world, const generator *airframe, const skua_body_sample *body) {
    skua_flight flight = {0};
    sk_blob_read(world, airframe->parameters, &flight, sizeof flight);
    skua_flight_controls controls = {airframe->slot.flags & GENERATOR_ENGINE, airframe->pitch};
    skua_flight_forces forces =
        sk_flight_forces(&flight, body->velocity, body->rotation, airframe->slot.flags & GENERATOR_FACES_LEFT, controls,
                         metre_of(world));
    // Drag may stop a body within a substep, but never reverse it.
    float stopping = body->mass * forces.speed / body->seconds;
    if (forces.drag > stopping)
        forces.force =
            add(add(forces.thrust_force, forces.lift_force), scale(forces.drag_force, stopping / forces.drag));
    return (skua_force_load){forces.force, forces.torque};
}

static skua_force_load custom_load(const skua_world *world, const generator *custom, const skua_body_sample *body) {
    _Alignas(16) uint8_t parameters[SKUA_MAX_PARAMETER_SIZE];
    size_t size = sk_blob_read(world, custom->parameters, parameters, sizeof parameters);
    return sk_bound_force(world, custom->function)(body, parameters, size);
}

static skua_force_load raw_load(const skua_world *world, const generator *generator, uint32_t body_id,
                                const skua_body_sample *body) {
    switch (generator->type) {
    case SKUA_GENERATOR_GRAVITY:
        return (skua_force_load){scale(sk_field_acceleration(world, generator, body_id), body->mass), 0};
    case SKUA_GENERATOR_THRUST:
        return (skua_force_load){rotate(body->rotation, generator->vector),
                                 cross(generator->offset, generator->vector)};
    case SKUA_GENERATOR_SPRING:
    case SKUA_GENERATOR_BUNGEE: return spring_load(generator, body);
    case SKUA_GENERATOR_ATTRACTOR: return attractor_load(generator, body);
    case SKUA_GENERATOR_BUOYANCY: return sk_buoyancy_load(world, generator, body_id, body);
    case SKUA_GENERATOR_FLIGHT: return flight_load(world, generator, body);
    case SKUA_GENERATOR_CUSTOM: return custom_load(world, generator, body);
    default: return (skua_force_load){generator->vector, 0};
    }
}

skua_force_load sk_generator_load(const skua_world *world, const generator *generator, uint32_t body_id,
                                  const skua_body_sample *body) {
    skua_force_load load = raw_load(world, generator, body_id, body);
    if (!__builtin_isfinite(load.force.x) || !__builtin_isfinite(load.force.y) || !__builtin_isfinite(load.torque))
        return (skua_force_load){0};
    const float strength = strength_on(world, generator, body_id);
    return (skua_force_load){clamp_vector(scale(load.force, strength), MOST_LOAD),
                             clamp(load.torque * strength, -MOST_LOAD, MOST_LOAD)};
}
