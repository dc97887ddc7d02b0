// The force that each type of generator gives one body at one moment. These only read, so any worker may call them.
#ifndef SKUA_FORCES_GENERATORS_H
#define SKUA_FORCES_GENERATORS_H

#include "world/generator.h"
#include "world/soft/soft.h"

// Drag and wind are the commonest by far, and are integrated exactly a vector at a time rather than sampled.
static inline bool is_drag(uint32_t type) { return type == SKUA_GENERATOR_DRAG || type == SKUA_GENERATOR_WIND; }

// The same in every substep.
static inline bool is_steady(uint32_t type) {
    return type == SKUA_GENERATOR_CONSTANT || type == SKUA_GENERATOR_GRAVITY;
}

// These pull on each kilogram or lift each square metre, so on a soft body's hub they act on its links too.
static inline bool acts_throughout(uint32_t type) {
    return type == SKUA_GENERATOR_GRAVITY || type == SKUA_GENERATOR_ATTRACTOR || type == SKUA_GENERATOR_BUOYANCY;
}

// A field of any other type gives each body the same, so a soft body's members share that out by their masses. A custom
// function is told the mass, and is left to it.
static inline float strength_on(const skua_world *world, const generator *generator, uint32_t body_id) {
    if (!is_soft_member(world, body_id) || generator->body || acts_throughout(generator->type) ||
        generator->type == SKUA_GENERATOR_CUSTOM)
        return 1;
    const soft_body *soft = soft_body_of(world, body_id);
    return 1 / max_of(has_skin(soft) ? soft->mass * world->bodies[body_id].inverse_mass : (float)soft->link_count, 1);
}

// For every type but drag and wind. The result is finite.
skua_force_load sk_generator_load(const skua_world *world, const generator *generator, uint32_t body_id,
                                  const skua_body_sample *body);

// What a gravity field adds to the body's acceleration. m/s².
vec2 sk_field_acceleration(const skua_world *world, const generator *field, uint32_t body_id);

skua_force_load sk_buoyancy_load(const skua_world *world, const generator *water, uint32_t body_id,
                                 const skua_body_sample *body);

static inline skua_force_load load_at(vec2 force, vec2 arm) { return (skua_force_load){force, cross(arm, force)}; }

// From the body's centre of mass to a world point.
static inline vec2 sample_arm_to(const skua_body_sample *body, vec2 point) {
    return sub(sub(point, body->center), body->center_remainder);
}

static inline vec2 sample_velocity_at(const skua_body_sample *body, vec2 arm) {
    return add(body->velocity, scale(left_of(arm), body->angular_velocity));
}

// The mass that a push meets, if it has this moment about the centre for each newton.
static inline float mass_against(const skua_body_sample *body, float moment) {
    return body->inertia > 0 ? 1 / (1 / body->mass + moment * moment / body->inertia) : body->mass;
}

#endif
